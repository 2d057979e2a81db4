//! Messages name a field by its key, in back quotes. The page and the documents show its label.

use super::document::{SCENARIO, Scenario};
use super::offer::Offer;
use crate::Audit;
use crate::field::{FieldValue, Shape};

/// The table that holds a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Scenario,
    Workload,
    Option,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    /// Dotted keys from its owner.
    pub key: String,
    pub text: String,
    pub owner: Owner,
}

/// The field that a message cites, such as `team.cost_per_week` or `owned = true`.
pub fn of(cited: &str) -> Option<Label> {
    let key = cited.strip_suffix(" = true").unwrap_or(cited);
    let label = |text, owner| Label { key: key.to_owned(), text, owner };
    let rates = &SCENARIO.exchange_rates;
    if let Some((_, code)) = key.split_once('.').filter(|(table, _)| *table == rates.key) {
        return Some(label(format!("{} for {code}", rates.label), Owner::Scenario));
    }
    let inside = |table: Shape| match key.split_once('.') {
        Some((outer, inner)) => table.field(outer)?.shape.field(inner),
        None => table.field(key),
    };
    let tables = [
        (Owner::Scenario, Scenario::SHAPE),
        (Owner::Workload, Audit::SHAPE),
        (Owner::Option, Offer::SHAPE),
    ];
    tables.into_iter().find_map(|(owner, table)| {
        inside(table)
            .filter(|field| field.is_cited)
            .map(|field| label(field.label.to_owned(), owner))
    })
}

/// `message` as runs of plain text, each with the field that is named after it.
pub fn pieces(message: &str) -> Vec<(&str, Option<Label>)> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let mut quotes = message.match_indices('`').map(|(at, _)| at);
    while let (Some(open), Some(close)) = (quotes.next(), quotes.next()) {
        if let Some(label) = of(&message[open + 1..close]) {
            pieces.push((&message[start..open], Some(label)));
            start = close + 1;
        }
    }
    pieces.push((&message[start..], None));
    pieces
}

/// `message` with each field's label in place of its key.
pub fn in_words(message: &str) -> String {
    let worded = |(text, label): (&str, Option<Label>)| match label {
        Some(label) => format!("{text}“{}”", label.text),
        None => text.to_owned(),
    };
    pieces(message).into_iter().map(worded).collect()
}
