//! JSON, with one reader and one writer in the bundle for each type.

use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    let unreadable = |cause: String| format!("The answer cannot be read: {cause}");
    // Through a value, so that the bundle holds one reader for each type.
    let value = serde_json::from_str(json).map_err(|error| unreadable(format!("{error}.")))?;
    portcost_model::parse::read(&value).map_err(|problem| unreadable(problem.to_string()))
}

/// Through text, so that the bundle holds one serialiser for each type.
pub fn to_tree(value: &impl serde::Serialize) -> Value {
    parse(&to_json(value)).unwrap_or_default()
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
