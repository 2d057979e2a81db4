//! Errors in what the user gave: where, why, and what to do.

mod cause;

pub use cause::{Cause, Found, Wanted};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One fault in the input.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    /// The place: a path such as `options[1].node_price`, or a line. Empty for the whole input.
    pub field: String,
    /// The cause and the fix.
    pub message: String,
    /// None for a fault that has only words. It is not part of the JSON.
    #[serde(skip)]
    pub cause: Option<Box<Cause>>,
}

impl Problem {
    pub fn of(field: impl Into<String>, cause: Cause) -> Self {
        Self { field: field.into(), message: cause.to_string(), cause: Some(Box::new(cause)) }
    }

    /// For a fault that no code needs to tell from others, such as a reader's.
    pub fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { field: field.into(), message: message.into(), cause: None }
    }

    /// The same problem, as seen from the document that holds this one at `parent`.
    pub fn under(self, parent: &str) -> Self {
        Self { field: join(parent, &self.field), ..self }
    }
}

/// The path of `child` inside `parent`.
pub fn join(parent: &str, child: &str) -> String {
    if parent.is_empty() || child.is_empty() || child.starts_with('[') {
        format!("{parent}{child}")
    } else {
        format!("{parent}.{child}")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.field, self.message)
        }
    }
}

impl std::error::Error for Problem {}

/// Every fault found in one input.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn add(&mut self, field: impl Into<String>, message: impl Into<String>) {
        self.0.push(Problem::new(field, message));
    }

    /// `Ok` when nothing was found.
    pub fn into_result(self) -> Result<(), Problems> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}

/// The known word that `typed` was most likely meant to be.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.4;
    const COMPARED_CHARS: usize = 80;
    let typed: String = typed.chars().take(COMPARED_CHARS).collect::<String>().to_lowercase();
    known
        .into_iter()
        .map(|word| {
            let lower = word.to_lowercase();
            let likeness = strsim::normalized_damerau_levenshtein(&typed, &lower);
            let is_part = typed.len() > 2 && (lower.contains(&typed) || typed.contains(&lower));
            (word, if is_part { likeness.max(0.5 + likeness / 2.0) } else { likeness })
        })
        .filter(|(_, likeness)| *likeness >= LEAST_LIKENESS)
        .min_by(|a, b| b.1.total_cmp(&a.1))
        .map(|(word, _)| word)
}

/// A sentence that offers the nearest known word, or else lists the known ones.
pub fn suggestion(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(word) => format!("Did you mean `{word}`?"),
        None if known.is_empty() => "Remove it.".to_owned(),
        None => format!("Use one of: {}.", known.join(", ")),
    }
}
