//! JSON of no known tool that lists kernels, wherever in it the list stands.

use super::format::Format;
use super::shared::json_rows::keys_of;
use super::sheet;
use crate::base::{ReadLog, listed};
use crate::content::Content;
use crate::table::{Header, Row, Separator, exact_cell, normalised};
use portcost_model::Problem;
use serde_json::{Map, Value};

pub const FORMAT: Format = Format::named("kernel-list", "JSON list of kernels");

/// Reads the list as a sheet whose columns are its entries' keys.
pub fn read(document: &Value, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let mut entries = Vec::new();
    collect_kernels(document, "", None, &mut entries);
    let keys = keys_of(&entries);
    if entries.is_empty() {
        let top = document.as_object().or_else(|| document[0].as_object());
        let found: Vec<&String> = top.into_iter().flat_map(Map::keys).collect();
        let found = if found.is_empty() { "none".to_owned() } else { listed(&found) };
        return Err(Problem::new(
            "",
            format!(
                "is JSON with no list of kernels. Keys found: {found}. Needed: a list under `kernels` whose entries have a \
             `name`; they may also have `file`, `line`, `features`, `class`, `time_share` or `time_ms`, and `bound`."
            ),
        ));
    }
    let row = |(entry, number): (&Map<String, Value>, u64)| {
        Row::of(number, keys.iter().map(|key| entry.get(*key).map(cell).unwrap_or_default()))
    };
    let rows: Vec<Row> = entries.iter().zip(1..).map(row).collect();
    log.sheet = Some("the list of kernels".to_owned());
    let mut audit =
        sheet::read_inventory(&Header::new(&Row::of(0, &keys), Separator::COMMA), &rows, log)?;
    if let Some(libraries) = document.get("libraries").filter(|libraries| libraries.is_array()) {
        let names = cell(libraries);
        let ids = names
            .split(';')
            .filter(|name| !name.is_empty() && *name != "none")
            .map(|name| sheet::library_id(name, log.catalog));
        let libraries = audit.libraries.get_or_insert_default();
        libraries.extend(ids);
        libraries.sort();
        libraries.dedup();
    }
    Ok(Content::Inventory(Box::new(audit)))
}

/// Gathers the entries of every list of kernels, which may be grouped by file.
fn collect_kernels(
    value: &Value,
    key: &str,
    file: Option<&Value>,
    entries: &mut Vec<Map<String, Value>>,
) {
    let is_kernels = normalised(key).ends_with("kernels")
        || ["kernellist", "kernel", "kernelinventory"].contains(&normalised(key).as_str());
    let named = |name: &str, fields: Option<&Map<String, Value>>| {
        let mut entry = fields.cloned().unwrap_or_default();
        if !name.is_empty() {
            entry.insert("kernel".to_owned(), name.into());
        }
        if let Some(file) = file {
            entry.entry("file").or_insert_with(|| file.clone());
        }
        entry
    };
    let is_kernel = |fields: &Map<String, Value>| {
        !fields.get("kernels").is_some_and(|inner| inner.is_array() || inner.is_object())
            && sheet::is_inventory(fields.keys().map(String::as_str), is_kernels)
    };
    match value {
        Value::Array(items) if items.iter().filter_map(Value::as_object).any(is_kernel) => {
            entries.extend(
                items.iter().map(|item| named(item.as_str().unwrap_or_default(), item.as_object())),
            );
        }
        Value::Array(items) if is_kernels && items.iter().all(Value::is_string) => {
            entries.extend(items.iter().filter_map(Value::as_str).map(|name| named(name, None)));
        }
        Value::Array(items) => {
            items.iter().for_each(|item| collect_kernels(item, "", file, entries))
        }
        Value::Object(fields) if is_kernels && fields.values().all(Value::is_object) => {
            entries.extend(fields.iter().map(|(name, entry)| named(name, entry.as_object())));
        }
        Value::Object(fields) => {
            let file = ["file", "path"]
                .iter()
                .find_map(|key| fields.get(*key))
                .filter(|_| key.is_empty())
                .or(file);
            fields.iter().for_each(|(key, field)| collect_kernels(field, key, file, entries));
        }
        _ => {}
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => exact_cell(number.as_f64().unwrap_or_default()),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(";"),
        Value::Bool(flag) => flag.to_string(),
        Value::Null | Value::Object(_) => String::new(),
    }
}
