//! Any bytes, alone and under the opening of the PyTorch profiler's table.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| portcost_fuzz::import_under(
    "Name  Self CPU %  Self CPU  CPU total %  CPU total  Self CUDA  Self CUDA %  CUDA total  # of Calls\n",
    bytes
));
