//! A scenario from the bytes of any file that holds one.

use portcost_model::{Problems, Scenario};

/// Reads TOML or JSON, or the scenario attached to one of portcost's PDFs.
pub fn read(bytes: &[u8]) -> Result<Scenario, Problems> {
    if portcost_documents::is_pdf(bytes) {
        portcost_documents::attached_scenario(bytes)
    } else {
        Scenario::from_text(&portcost_import::decode_text(bytes)?)
    }
}
