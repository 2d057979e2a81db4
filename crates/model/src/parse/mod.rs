//! Text to typed documents, with errors that name the place and the fix.
//!
//! JSON and TOML both become a JSON value first, so that they share one model and one set of errors.

mod deserializer;
mod strict;

pub use deserializer::read;

use crate::problem::{Cause, join};
use crate::{Problem, limits};
use serde::de::DeserializeSeed;
use serde_json::Value;
use strict::{StrictValue, too_deep, whole_if_possible};

/// Reads JSON. A key given twice is refused, since either value could be the one meant.
pub fn json(text: &str) -> Result<Value, Problem> {
    let text = within_limit(text)?;
    let mut reader = serde_json::Deserializer::from_str(text);
    StrictValue::default()
        .deserialize(&mut reader)
        .and_then(|value| reader.end().map(|()| value))
        .map_err(|error| json_problem(text, &error))
}

/// Reads TOML.
pub fn toml(text: &str) -> Result<Value, Problem> {
    let text = within_limit(text)?;
    if text.len() > limits::TOML_BYTES {
        let megabytes = limits::TOML_BYTES >> 20;
        return Err(Problem::new(
            "",
            format!("is larger than the limit of {megabytes} MB for TOML. Write it as JSON."),
        ));
    }
    if count_of(b".{[", text) > limits::TOML_MARKS {
        let marks = limits::TOML_MARKS;
        return Err(Problem::new(
            "",
            format!(
                "holds more dots and brackets than the limit of {marks} for TOML. Write it as JSON."
            ),
        ));
    }
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let shown: String =
            text.lines().nth(line - 1).unwrap_or_default().chars().take(80).collect();
        let cause = error.message().trim().replace('\n', "; ");
        Problem::new(
            format!("line {line}"),
            format!("not valid TOML: {cause}. Correct `{}`.", shown.trim()),
        )
    })?;
    toml_to_json(toml::Value::Table(table), "", 0)
}

/// Reads JSON if the text opens like JSON, else TOML.
pub fn json_or_toml(text: &str) -> Result<Value, Problem> {
    match within_limit(text)?.trim_start().as_bytes() {
        [b'{', ..] => json(text),
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'{' | b']', ..]) => json(text),
        [b'/', b'/' | b'*', ..] => {
            Err(Problem::new("line 1", "is a comment, which JSON does not allow. Remove it."))
        }
        _ => toml(text),
    }
}

/// Refuses a document of another kind, or of a format newer than this program reads.
pub fn expect_format(document: &Value, expected: &str) -> Result<(), Problem> {
    let Some(fields) = document.as_object() else {
        return Err(Problem::new("", format!("expected an object with `format` \"{expected}\".")));
    };
    match fields.get("format") {
        Some(Value::String(found)) => check_format(found, expected),
        _ => Err(Problem::new("format", format!("is missing. Set it to \"{expected}\"."))),
    }
}

pub(crate) fn check_format(found: &str, expected: &str) -> Result<(), Problem> {
    let kind_and_number = |format: &str| {
        let (kind, number) = format.rsplit_once('/')?;
        Some((kind.to_owned(), number.parse::<u64>().ok()?))
    };
    let message = match (kind_and_number(found), kind_and_number(expected)) {
        _ if found == expected => return Ok(()),
        (Some((kind, number)), Some((known_kind, known)))
            if kind == known_kind && number > known =>
        {
            format!(
                "`{found}` is newer than `{expected}`, which this portcost reads. Open it with a newer portcost."
            )
        }
        _ => format!("is `{found}`, but `{expected}` is needed here."),
    };
    Err(Problem::new("format", message))
}

fn within_limit(text: &str) -> Result<&str, Problem> {
    if text.len() > limits::DOCUMENT_BYTES {
        let megabytes = limits::DOCUMENT_BYTES >> 20;
        return Err(Problem::new("", format!("is larger than the limit of {megabytes} MB.")));
    }
    // Counted before parsing, since tiny values take many times their size in memory.
    if count_of(b",{[", text) > limits::VALUES {
        return Err(Problem::new(
            "",
            format!("holds more values than the limit of {}.", limits::VALUES),
        ));
    }
    Ok(text.trim_start_matches('\u{feff}'))
}

fn count_of(&[a, b, c]: &[u8; 3], text: &str) -> usize {
    text.bytes().filter(|&byte| byte == a || byte == b || byte == c).count()
}

fn json_problem(text: &str, error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let (before, after) = line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
    let place = format!("line {}, column {}", error.line(), error.column());
    let is_not_finite = ["NaN", "Infinity"].iter().any(|word| after.starts_with(word))
        || cause == "number out of range";
    let key = before
        .rsplit_once(':')
        .and_then(|(head, _)| head.trim_end().strip_suffix('"')?.rsplit('"').next());
    match key {
        Some(key) if is_not_finite => Problem::new(key, format!("{} ({place})", Cause::NotFinite)),
        _ if error.is_data() => Problem::new(place, format!("{cause}.")),
        _ if error.is_eof() => Problem::new(
            place,
            "the JSON ends too soon. Check that the file is whole and every bracket is closed.",
        ),
        _ => Problem::new(
            place,
            format!("not valid JSON: {cause}. Check the commas, quotes and brackets there."),
        ),
    }
}

fn toml_to_json(value: toml::Value, path: &str, depth: usize) -> Result<Value, Problem> {
    if depth > limits::NESTING {
        return Err(Problem::new(path, too_deep()));
    }
    Ok(match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) if number.is_finite() => whole_if_possible(number),
        toml::Value::Float(_) => return Err(Problem::of(path, Cause::NotFinite)),
        toml::Value::Boolean(flag) => flag.into(),
        toml::Value::Datetime(day) => day.to_string().into(),
        toml::Value::Array(items) => items
            .into_iter()
            .enumerate()
            .map(|(index, item)| toml_to_json(item, &format!("{path}[{index}]"), depth + 1))
            .collect::<Result<_, _>>()?,
        toml::Value::Table(table) => Value::Object(
            table
                .into_iter()
                .map(|(key, item)| {
                    toml_to_json(item, &join(path, &key), depth + 1).map(|item| (key, item))
                })
                .collect::<Result<_, _>>()?,
        ),
    })
}
