//! rocm-check's JSON: a finding for each rule and source line.

use super::format::{Format, Reader};
use super::shared::report::{ReportFacts, last_part};
use crate::base::ReadLog;
use crate::content::Content;
use portcost_model::Audit;
use serde_json::Value;

pub const FORMAT: Format = Format {
    id: "rocm-check",
    label: "rocm-check report",
    readers: &[Reader::Json(|document, log| Ok(recognises(document).then(|| read(document, log))))],
};

fn recognises(document: &Value) -> bool {
    document["tool"] == "rocm-check"
        || document["findings"][0]["rule_id"].is_string() && document["grade"].is_string()
}

fn read(document: &Value, log: &mut ReadLog<'_>) -> Content {
    let mut facts = ReportFacts::default();
    let findings = document["findings"].as_array().map_or(&[][..], Vec::as_slice);
    for finding in findings {
        let text = |key| finding[key].as_str().unwrap_or_default();
        facts.add_excerpt(text("file"), text("excerpt"), log.catalog);
        if text("rule_id").starts_with("torch-") || text("rule_id") == "tensor-dot-cuda" {
            facts.add_package("torch", log.catalog);
        }
    }
    let counted: f64 = ["blocker", "warning", "info"]
        .iter()
        .filter_map(|key| document["summary"][key].as_f64())
        .sum();
    if counted > findings.len() as f64 {
        log.note(format!(
            "It counts {counted} findings but lists {}, so libraries may be missing.",
            findings.len()
        ));
    }
    let name = document["target"].as_str().and_then(last_part);
    facts.finish(Audit { name, ..Audit::default() }, log)
}
