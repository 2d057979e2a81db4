//! Any bytes, alone and under the opening of a JAX trace.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| portcost_fuzz::import_under(
    "{\"traceEvents\": [{\"ph\": \"M\", \"pid\": 1, \"name\": \"process_name\", \"args\": {\"name\": \"/device:GPU:0\"}},\n",
    bytes
));
