//! Changing a scenario's currency without changing what its amounts mean.

use crate::Path;
use crate::number::{rounded, to_json};
use crate::path::items;
use portcost_model::field::{FieldValue, Shape, Unit};
use portcost_model::scenario::SCENARIO;
use portcost_model::{Scenario, order};
use serde_json::Value;

/// The currency of the dataset's defaults, and of a scenario that names none.
pub const DOLLARS: &str = "USD";

pub fn of(tree: &Value) -> &str {
    tree["currency"].as_str().unwrap_or(DOLLARS)
}

/// Whether anything is entered in the scenario's currency, so that changing it needs a decision.
pub fn has_amounts(tree: &Value) -> bool {
    amounts(tree).iter().any(|path| path.key_at(0) != Some(SCENARIO.exchange_rates.key))
}

/// The places of all money that is entered, as the fields' definitions tell it.
fn amounts(tree: &Value) -> Vec<Path> {
    let mut found = Vec::new();
    collect_amounts(tree, Scenario::SHAPE, &Path::default(), &mut found);
    found
}

fn collect_amounts(value: &Value, shape: Shape, path: &Path, found: &mut Vec<Path>) {
    let entries = value.as_object().into_iter().flatten();
    match shape {
        Shape::Table(fields) => {
            for field in fields.iter().filter(|field| !value[field.key].is_null()) {
                match field.unit {
                    Unit::Money(_) => found.push(path.key(field.key)),
                    Unit::None => {
                        collect_amounts(&value[field.key], field.shape, &path.key(field.key), found)
                    }
                    Unit::Plain(_) | Unit::Share => {}
                }
            }
        }
        Shape::List(shape) => {
            for (index, entry) in items(value).iter().enumerate() {
                collect_amounts(entry, *shape, &path.index(index), found);
            }
        }
        Shape::Map(shape) => {
            entries.for_each(|(key, entry)| collect_amounts(entry, *shape, &path.key(key), found))
        }
        Shape::Text
        | Shape::Date
        | Shape::Flag
        | Shape::Word(_)
        | Shape::Count
        | Shape::Number
        | Shape::Amount
        | Shape::Opaque => {}
    }
}

/// The currencies for which the scenario has an exchange rate or may need one.
pub fn foreign(tree: &Value) -> Vec<String> {
    let quoted = items(&tree["options"]).iter().filter_map(|offer| offer["currency"].as_str());
    let mut codes: Vec<String> =
        quoted.chain([DOLLARS]).filter(|code| *code != of(tree)).map(str::to_owned).collect();
    codes.extend(
        tree["exchange_rates"].as_object().into_iter().flat_map(|rates| rates.keys().cloned()),
    );
    order::distinct(codes)
}

/// Moves to currency `to`, of which one unit of the old costs `rate`. Quotes stay as they were quoted.
pub fn convert(tree: &mut Value, to: &str, rate: f64) {
    let from = of(tree).to_owned();
    let rates = Path::of("exchange_rates");
    for path in amounts(tree).iter().filter(|path| path.key_at(0) != Some(SCENARIO.options.key)) {
        let converted = path.find(tree).map(|amount| scaled(amount, rate));
        path.set(tree, converted);
    }
    rates.key(to).set(tree, None);
    rates.key(&from).set(tree, Some(to_json(rate)));
    for index in 0..items(&tree["options"]).len() {
        let place = Path::of("options").index(index).key("currency");
        let quoted_in = place.get(tree).as_str().unwrap_or(&from).to_owned();
        place.set(tree, (quoted_in != to).then(|| quoted_in.into()));
    }
    Path::of("currency").set(tree, Some(to.into()));
}

/// Says that the amounts were in `to` all along. The exchange rates no longer hold, so they go.
pub fn relabel(tree: &mut Value, to: &str) {
    Path::of("exchange_rates").set(tree, None);
    Path::of("currency").set(tree, Some(to.into()));
}

/// Unfinished text is dropped: finished later, it would be read in the wrong currency.
fn scaled(amount: &Value, rate: f64) -> Value {
    match amount {
        Value::Object(parts) => parts
            .iter()
            .map(|(key, part)| (key.clone(), scaled(part, rate)))
            .filter(|(_, part)| !part.is_null())
            .collect(),
        _ => amount.as_f64().map_or(Value::Null, |value| to_json(rounded(value * rate))),
    }
}
