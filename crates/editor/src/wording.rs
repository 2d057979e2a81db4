//! Problems are worded for people who edit files. These are the same for people who fill in a form.

use crate::edits;
use portcost_model::{Catalog, Problem, labels};
use serde_json::Value;

/// A part of a problem's message, and what the form says instead.
const REWORDED: [(&str, &str); 17] = [
    ("a share from 0 to 1", "Must be from 0 to 100 %."),
    ("a share above 0 and at most 1", "Must be above 0 and at most 100 %."),
    ("a share from 0 to below 1", "Must be from 0 to below 100 %."),
    ("above −1 and at most 1", "Must be above −100 % and at most 100 %."),
    ("from one month", "Must be from one month to 30 years."),
    ("the option has no price", "Type the quoted price."),
    ("Add an option with a `sku`", "Add an option: choose a card, and type its price."),
    ("is needed for cards that are kept", "Say how many machines you own."),
    ("has no exchange rate", "Needs an exchange rate. Type it beside the scenario's currency."),
    ("is before `quote_date`", "Is before the quote's date. Correct one of them."),
    ("needs cards to stay on", "Needs cards to stay on. List them under “Cards that you keep”."),
    ("the shares add up to", "The shares of time add up to more than 100 %. Lower them."),
    ("Name the card that the work runs on", "Choose the card that you use today."),
    ("is empty. Fill it in", "Fill this in."),
    ("found string", "Is not a number yet."),
    ("found null", "Fill this in."),
    ("is missing. Add it", "Fill this in."),
];

/// The message that stands beside the field, whose value the user can see.
pub fn message(problem: &Problem) -> String {
    let original = &problem.message;
    if let Some((_, reworded)) = REWORDED.iter().find(|(part, _)| original.contains(part)) {
        return (*reworded).to_owned();
    }
    let rule = original.split_once(", but must be ").map(|(_, rule)| format!("must be {rule}"));
    capitalised(&labels::in_words(rule.as_ref().unwrap_or(original)).replace('`', ""))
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
