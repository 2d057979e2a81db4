//! Any bytes, alone and under the opening of a list of packages.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| portcost_fuzz::import_under(
    "Package Version\n------- -------\n",
    bytes
));
