//! Named scenarios in the browser's storage, one key each.

use portcost_model::{order, parse, scenario};
use serde_json::{Value, json};

pub const FORMAT: &str = "portcost-storage/1";
const PREFIX: &str = "portcost:scenario:";

/// Text by key, as `localStorage` keeps it.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Whether it was stored. If not, the old text is still there.
    fn set(&self, key: &str, text: &str) -> bool;
    fn remove(&self, key: &str);
}

/// One stored scenario.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    pub id: String,
    /// Counts the saves, so that a tab can tell that another has written. 0 if never saved.
    pub revision: u64,
    /// Milliseconds since 1970.
    pub updated: f64,
    /// The scenario as the form holds it, finished or not.
    pub draft: Value,
    /// The example that it started from; null for the user's own purchase.
    pub example: Value,
    /// The `date` and `saved` of its last answer; null if it had none.
    pub answered: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveError {
    /// Another tab, or a newer portcost, has written this scenario since it was read.
    Conflict,
    Full,
}

pub fn key(id: &str) -> String {
    format!("{PREFIX}{id}")
}

/// Every stored scenario by id, newest first, with the reason for each that cannot be opened.
pub fn list(storage: &dyn Storage) -> Vec<(String, Result<Entry, String>)> {
    let read = |key: &String| {
        let id = key.strip_prefix(PREFIX)?;
        Some((id.to_owned(), load(storage, id)?))
    };
    let mut entries: Vec<_> = storage.keys().iter().filter_map(read).collect();
    let updated = |entry: &Result<Entry, String>| entry.as_ref().map_or(0.0, |entry| entry.updated);
    order::sort_by(&mut entries, |a, b| updated(&b.1).total_cmp(&updated(&a.1)));
    entries
}

/// None if nothing is stored under `id`.
pub fn load(storage: &dyn Storage, id: &str) -> Option<Result<Entry, String>> {
    let text = storage.get(&key(id))?;
    let read = || {
        let mut stored = parse::json(&text)?;
        parse::expect_format(&stored, FORMAT)?;
        parse::expect_format(&stored["draft"], scenario::FORMAT)?;
        Ok(Entry {
            id: id.to_owned(),
            revision: stored["revision"].as_u64().unwrap_or_default(),
            updated: stored["updated"].as_f64().unwrap_or_default(),
            draft: stored["draft"].take(),
            example: stored["example"].take(),
            answered: stored["answered"].take(),
        })
    };
    Some(read().map_err(|problem: portcost_model::Problem| problem.to_string()))
}

/// Stores `entry` and gives its new revision. Nothing that this tab has not read is overwritten.
pub fn save(storage: &dyn Storage, entry: Entry) -> Result<u64, SaveError> {
    match load(storage, &entry.id) {
        Some(Ok(stored)) if stored.revision == entry.revision => {}
        Some(_) => return Err(SaveError::Conflict),
        None => {}
    }
    let revision = entry.revision.wrapping_add(1);
    let mut stored = json!({ "format": FORMAT, "revision": revision, "updated": entry.updated });
    stored["draft"] = entry.draft;
    stored["example"] = entry.example;
    stored["answered"] = entry.answered;
    if storage.set(&key(&entry.id), &stored.to_string()) {
        Ok(revision)
    } else {
        Err(SaveError::Full)
    }
}

impl Entry {
    pub fn title(&self) -> &str {
        title(&self.draft)
    }
}

/// The name under which a draft is listed.
pub fn title(draft: &Value) -> &str {
    draft["title"].as_str().unwrap_or("Untitled purchase")
}
