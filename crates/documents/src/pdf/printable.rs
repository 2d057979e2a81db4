//! The one pass that every string of a PDF goes through on its way to Typst.

use super::document::{Blocks, Document};
use super::long_names::LongNames;
use crate::error::Error;
use crate::fonts::Fonts;
use crate::text;
use portcost_model::scenario::labels;
use serde_json::Value;
use std::collections::BTreeSet;

/// The document as JSON, with long names shortened, labels for keys and control characters spelt
/// out, and a warning if the fonts lack a character. The warning is printed too, since a browser's user sees no other.
pub fn printable(
    document: Document,
    names: &LongNames,
    fonts: &Fonts,
) -> Result<(Value, Vec<String>), Error> {
    let mut characters = BTreeSet::new();
    let mut data = cleaned(document, names, &mut characters)?;
    let as_they_are = LongNames::default();
    let in_full = cleaned(names.in_full().0, &as_they_are, &mut characters)?;
    let warnings = Vec::from_iter(fonts.warning_for(characters));
    let mut notes = Blocks::default();
    warnings.iter().for_each(|warning| notes.note(warning));
    let notes = serde_json::to_value(notes.0).map_err(Error::failed)?;
    if let (Value::Array(body), Value::Array(in_full), Value::Array(notes)) =
        (&mut data["body"], in_full, notes)
    {
        body.extend(in_full.into_iter().chain(notes));
    }
    Ok((data, warnings))
}

fn cleaned(
    content: impl serde::Serialize,
    names: &LongNames,
    characters: &mut BTreeSet<char>,
) -> Result<Value, Error> {
    let mut data = serde_json::to_value(content).map_err(Error::failed)?;
    let mut pending = vec![(&mut data, false)];
    while let Some((value, is_picture)) = pending.pop() {
        match value {
            Value::String(string) => {
                // A chart has fitted and escaped its own names.
                if !is_picture {
                    *string = text::visible(&labels::in_words(&names.shorten(string)));
                }
                characters.extend(string.chars().filter(|character| !character.is_ascii()));
            }
            Value::Array(items) => pending.extend(items.iter_mut().map(|item| (item, false))),
            Value::Object(fields) => {
                pending.extend(fields.iter_mut().map(|(key, field)| (field, key == "svg")))
            }
            _ => {}
        }
    }
    Ok(data)
}
