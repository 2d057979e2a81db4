//! Problems are worded for people who edit files. These are the same for people who fill in a form.

use crate::edits;
use portcost_model::problem::{Cause, Found};
use portcost_model::rule::Rule;
use portcost_model::scenario::{SCENARIO, labels};
use portcost_model::{Catalog, Problem};
use serde_json::Value;

/// The message that stands beside the field, whose value the user can see.
pub fn message(problem: &Problem) -> String {
    let own = problem.cause.as_deref().and_then(for_form);
    own.unwrap_or_else(|| capitalised(&labels::in_words(&problem.message).replace('`', "")))
}

/// None where the words for files serve the form too.
fn for_form(cause: &Cause) -> Option<String> {
    let words = match cause {
        Cause::Missing
        | Cause::MissingText
        | Cause::Empty
        | Cause::WrongType { found: Found::Null, .. } => "Fill this in.",
        Cause::WrongType { found: Found::Text(_), .. } => "Is not a number yet.",
        Cause::BreaksRule(_, rule) => &format!("Must be {}.", wanted(*rule)),
        Cause::OutOfBounds { bounds, .. } => {
            &format!("Must be {bounds}. Check its unit, or leave it out if unknown.")
        }
        Cause::NoExchangeRate { .. } => {
            "Needs an exchange rate. Type it beside the scenario's currency."
        }
        Cause::NoOptions => "Add an option: choose a card, and type its price.",
        Cause::NoReference => "Choose the card that you use today.",
        Cause::NoPrice => "Type the quoted price.",
        Cause::NoMachineCount => "Say how many machines you own.",
        Cause::ExpiresBeforeQuote => "Is before the quote's date. Correct one of them.",
        Cause::NothingToStayOn => {
            &format!("Needs cards to stay on. List them under “{}”.", SCENARIO.existing.label)
        }
        Cause::SharesOverOne(_) => "The shares of time add up to more than 100 %. Lower them.",
        Cause::WrongType { found: Found::Other(_), .. }
        | Cause::UnknownKey { .. }
        | Cause::UnknownValue { .. }
        | Cause::NotFinite
        | Cause::TooLarge(_)
        | Cause::TooSmall(_)
        | Cause::RangeOutOfOrder
        | Cause::TextTooLong
        | Cause::TooManyEntries { .. }
        | Cause::NotACurrency(_)
        | Cause::OwnCurrency
        | Cause::SecondPrice(_)
        | Cause::WorkloadNameTaken(_)
        | Cause::UnknownWorkload { .. }
        | Cause::EveryWorkloadStays => return None,
    };
    Some(words.to_owned())
}

/// The form takes shares as percentages.
fn wanted(rule: Rule) -> &'static str {
    match rule {
        Rule::Share => "from 0 to 100 %",
        Rule::PositiveShare => "above 0 and at most 100 %",
        Rule::ShareBelowOne => "from 0 to below 100 %",
        Rule::Change => "above −100 % and at most 100 %",
        Rule::Years => "from one month to 30 years",
        Rule::Positive | Rule::NotNegative | Rule::AtLeastOne => rule.wanted(),
    }
}

/// The place of `field` in words, such as `MI300X, machine price`.
pub fn place(field: &str, tree: &Value, catalog: &Catalog) -> String {
    let named = |list: &str, names: Vec<String>| {
        let (index, rest) = field.strip_prefix(list)?.strip_prefix('[')?.split_once(']')?;
        Some((names.into_iter().nth(index.parse().ok()?), rest))
    };
    let (name, rest) = named("options", edits::option_names(tree, catalog))
        .or_else(|| named("workloads", edits::workload_names(tree)))
        .unwrap_or((None, field));
    let label = labels::of(rest.trim_start_matches('.'))
        .map(|label| label.text[..1].to_lowercase() + &label.text[1..]);
    let keys = rest.split('.').filter(|key| !["", "finance", "team"].contains(key));
    let words = label.map_or_else(|| keys.map(key_in_words).collect(), |label| vec![label]);
    let parts: Vec<String> =
        name.filter(|name| !name.trim().is_empty()).into_iter().chain(words).collect();
    capitalised(&parts.join(", "))
}

fn key_in_words(key: &str) -> String {
    let (word, index) = key.split_once('[').unwrap_or((key, ""));
    let word = word.replace('_', " ").replace("node", "machine").replace("sku", "card");
    match index.trim_end_matches(']').parse::<usize>() {
        Ok(index) => format!("{word} row {}", index.saturating_add(1)),
        Err(_) => word,
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
