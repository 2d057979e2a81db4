//! Any bytes, as a scenario file that is then planned.
#![no_main]

use portcost_model::Scenario;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = portcost_import::decode_text(bytes)
        && let Ok(scenario) = Scenario::from_text(&text)
    {
        portcost_fuzz::plan(&scenario);
    }
});
