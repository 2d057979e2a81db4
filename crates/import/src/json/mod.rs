//! JSON files: an audit, a trace, a tool's report, a list of packages, or anything else that lists kernels.

mod kernel_list;
mod nsys_table;

use crate::input::read_up_to;
use crate::job::Job;
use crate::profile::{jax, torch};
use crate::reading::{Content, Format, Found};
use crate::report::{packages, rocm_check, rocmporter};
use crate::smi;
use crate::table::Lines;
use crate::text;
use portcost_model::limits::DOCUMENT_BYTES;
use portcost_model::{Audit, Problem, Problems, parse};
use serde_json::{Map, Value};
use std::io::{BufRead, Cursor, Read};

/// The refusal of a scenario, which a caller may want to open instead.
pub const IS_A_SCENARIO: &str = "is a scenario, not an inventory. Give it to `portcost plan`.";

/// A profiled program may print JSON of its own before the profile.
pub fn opens(opening: &str) -> bool {
    let text = unwrapped(opening);
    let text = text.trim_start();
    let has_profile =
        text.lines().any(|line| line.starts_with("==") || line.starts_with("\"ID\","));
    let inside = |bracket| text.strip_prefix(bracket).map(str::trim_start);
    !has_profile
        && (inside('{').is_some_and(|rest| rest.starts_with(['"', '}']))
            || inside('[').is_some_and(|rest| rest.starts_with(['{', '"', ']'])))
}

/// Without the comments and code fences that copying from a page leaves. No line of JSON starts so.
fn unwrapped(text: &str) -> String {
    let is_wrapping =
        |line: &str| ["```", "//", "# "].iter().any(|start| line.trim_start().starts_with(start));
    text.split_inclusive('\n').map(|line| if is_wrapping(line) { "\n" } else { line }).collect()
}

pub fn read(input: &mut dyn BufRead, job: &mut Job<'_>) -> Result<Found, Problem> {
    let head = read_up_to(DOCUMENT_BYTES as u64 + 1, input)?;
    // The limit may fall inside a character.
    let text = unwrapped(head.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
    let has_key = |key| {
        text.match_indices(key).any(|(start, key): (usize, &str)| {
            text[start + key.len()..].trim_start().starts_with(':')
        })
    };
    // PyTorch lists the devices first, so a trace that is cut short may have nothing else.
    let is_torch = has_key("\"schemaVersion\"") && has_key("\"deviceProperties\"");
    if is_torch
        || has_key("\"traceEvents\"")
        || text.trim_start().starts_with('[') && has_key("\"ph\"")
    {
        let read = if !is_torch && jax::opens(&text) { jax::read } else { torch::read };
        return read(&mut Cursor::new(head).chain(input), job);
    }
    if head.len() > DOCUMENT_BYTES {
        let megabytes = DOCUMENT_BYTES >> 20;
        return Err(Problem::new(
            "",
            format!("is JSON other than a trace, and larger than the limit of {megabytes} MB."),
        ));
    }
    let document = parse::json(&text)?;
    let format = document["format"].as_str().unwrap_or_default();
    if format.starts_with("portcost-scenario/") {
        Err(Problem::new("", IS_A_SCENARIO))
    } else if format.trim().to_lowercase().starts_with("portcost") {
        Ok((
            Format::Audit,
            Content::Inventory(Box::new(Audit::from_value(document).map_err(as_one)?)),
        ))
    } else if rocm_check::opens(&document) {
        Ok(rocm_check::read(&document, job))
    } else if rocmporter::opens(&document) {
        Ok(rocmporter::read(&document, job))
    } else if let Some(found) = workload(&document).or_else(|| smi::read_json(&document)) {
        Ok(found)
    } else if let Some(found) = packages::read_json(&document, job) {
        Ok(found)
    } else if let Some(csv) = nsys_table::as_csv(&document) {
        text::read(&mut Lines::new(&mut csv.as_bytes()), job)
    } else {
        kernel_list::read(&document, job)
    }
}

/// The keys of all a list's entries, as a table's columns.
fn keys_of<'a>(entries: impl IntoIterator<Item = &'a Map<String, Value>>) -> Vec<&'a str> {
    const MOST_COLUMNS: usize = 200;
    let mut keys: Vec<&str> = Vec::new();
    for key in entries.into_iter().flat_map(Map::keys) {
        if keys.len() < MOST_COLUMNS && !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    keys
}

fn as_one(problems: Problems) -> Problem {
    let mut problems = problems.0.into_iter();
    let first = problems.next().unwrap_or_else(|| Problem::new("", "is not a valid audit."));
    let message = problems.fold(first.message, |message, next| format!("{message} {next}"));
    Problem::new(first.field, message)
}

/// A workload copied out of a scenario, where an audit may lack its `format`.
fn workload(document: &Value) -> Option<Found> {
    let audit: Audit = parse::read(document).ok()?;
    (audit.kernels.is_some() && audit.validate().is_ok())
        .then(|| (Format::Audit, Content::Inventory(Box::new(audit))))
}
