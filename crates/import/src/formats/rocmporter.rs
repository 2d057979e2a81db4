//! ROCmPorter's `report.json`: a finding for each rule, with the first match in up to eight files.

use super::format::{Format, Reader};
use super::shared::report::{ReportFacts, last_part};
use crate::base::ReadLog;
use crate::content::Content;
use portcost_model::Audit;
use serde_json::Value;

pub const FORMAT: Format = Format {
    id: "rocmporter",
    label: "ROCmPorter report",
    readers: &[Reader::Json(|document, log| Ok(recognises(document).then(|| read(document, log))))],
};

fn recognises(document: &Value) -> bool {
    document["summary"].get("portabilityScore").is_some()
}

fn read(document: &Value, log: &mut ReadLog<'_>) -> Content {
    let mut facts = ReportFacts::default();
    let findings = document["findings"].as_array().into_iter().flatten();
    for evidence in findings.filter_map(|finding| finding["evidence"].as_array()).flatten() {
        let text = |key| evidence[key].as_str().unwrap_or_default();
        facts.add_excerpt(text("path"), text("snippet"), log.catalog);
    }
    log.note("It quotes only the first match in each file, so libraries may be missing.");
    let name = document["repo"]["name"].as_str().and_then(last_part);
    facts.finish(Audit { name, ..Audit::default() }, log)
}
