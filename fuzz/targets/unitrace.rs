//! Any bytes, alone and under the opening of unitrace's output.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| portcost_fuzz::import_under(
    "=== Device Timing Summary ===\n",
    bytes
));
