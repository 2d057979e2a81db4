//! A list of JSON objects as a table.

use serde_json::{Map, Value};

/// The keys of all a list's entries, as a table's columns.
pub fn keys_of<'a>(entries: impl IntoIterator<Item = &'a Map<String, Value>>) -> Vec<&'a str> {
    const MOST_COLUMNS: usize = 200;
    let mut keys: Vec<&str> = Vec::new();
    for key in entries.into_iter().flat_map(Map::keys) {
        if keys.len() < MOST_COLUMNS && !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    keys
}
