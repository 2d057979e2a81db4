//! `nsys stats --format json`: a list with a flat object for each row.

use crate::formats::shared::json_rows::keys_of;
use serde_json::{Map, Value};

/// The same table as CSV, if `document` is one.
pub fn as_csv(document: &Value) -> Option<String> {
    let rows: Vec<_> = document.as_array()?.iter().filter_map(Value::as_object).collect();
    let keys = keys_of(rows.iter().copied());
    keys.iter().find(|key| key.contains("StdDev (") || key.contains("Start ("))?;
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let cell = |value: Option<&Value>| match value {
        None | Some(Value::Null) => Some(String::new()),
        Some(Value::String(text)) => Some(quoted(text)),
        Some(Value::Array(_) | Value::Object(_)) => None,
        Some(plain) => Some(plain.to_string()),
    };
    let line = |row: &Map<String, Value>| {
        let cells: Option<Vec<String>> = keys.iter().map(|key| cell(row.get(*key))).collect();
        Some(cells?.join(","))
    };
    let header = Vec::from_iter(keys.iter().map(|key| quoted(key))).join(",");
    let lines = [Some(header)].into_iter().chain(rows.into_iter().map(line));
    Some(lines.collect::<Option<Vec<_>>>()?.join("\n"))
}
