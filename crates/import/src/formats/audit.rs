//! An audit that portcost wrote.

use super::format::{Format, Reader};
use crate::content::Content;
use portcost_model::{Audit, Problem, Problems, parse};
use serde_json::Value;

pub const FORMAT: Format = Format {
    id: "audit",
    label: "portcost audit",
    readers: &[Reader::Json(|document, _| read(document))],
};

fn read(document: &Value) -> Result<Option<Content>, Problem> {
    let format = document["format"].as_str().unwrap_or_default();
    let audit = if format.trim().to_lowercase().starts_with("portcost") {
        Some(Audit::from_tree(document).map_err(as_one)?)
    } else {
        workload(document)
    };
    Ok(audit.map(|audit| Content::Inventory(Box::new(audit))))
}

/// A workload copied out of a scenario, where an audit may lack its `format`.
fn workload(document: &Value) -> Option<Audit> {
    let audit: Audit = parse::read(document).ok()?;
    (audit.kernels.is_some() && audit.validate().is_ok()).then_some(audit)
}

fn as_one(problems: Problems) -> Problem {
    let mut problems = problems.0.into_iter();
    let first = problems.next().unwrap_or_else(|| Problem::new("", "is not a valid audit."));
    let message = problems.fold(first.message, |message, next| format!("{message} {next}"));
    Problem::new(first.field, message)
}
