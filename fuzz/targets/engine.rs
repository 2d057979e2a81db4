//! A scenario with every field, changed value by value. Changed text seldom parses; this always does.
#![no_main]

use portcost_model::{Catalog, Route, Scenario, limits, parse};
use serde_json::{Value, json};
use std::sync::LazyLock;

const EVERY_FIELD: &str = include_str!("../../tests/fixtures/format-1/scenario.json");
const NUMBERS: [f64; 16] = [
    0.0,
    limits::SMALLEST,
    1e-4,
    0.01,
    0.5,
    0.999_999,
    1.0,
    2.0,
    7.0,
    limits::YEARS,
    1e3,
    1e6,
    1e9,
    limits::LARGEST,
    -0.5,
    -0.999_999,
];

static START: LazyLock<(Value, Vec<String>)> = LazyLock::new(|| {
    let document = parse::json(EVERY_FIELD).unwrap();
    let mut places = Vec::new();
    list_places(&document, "", &mut places);
    (document, places)
});

libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let (start, places) = &*START;
    let mut document = start.clone();
    for &[high, low, choice] in changes.as_chunks().0 {
        let place = &places[usize::from(u16::from_be_bytes([high, low])) % places.len()];
        change(&mut document, place, usize::from(choice));
    }
    if let Ok(scenario) = Scenario::from_tree(&document) {
        portcost_fuzz::plan(&scenario);
    }
});

/// The JSON pointer of every value inside this one.
fn list_places(value: &Value, place: &str, places: &mut Vec<String>) {
    let fields = value.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner));
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, inner)| (index.to_string(), inner));
    for (key, inner) in fields.chain(items) {
        let place = format!("{place}/{key}");
        list_places(inner, &place, places);
        places.push(place);
    }
}

fn change(document: &mut Value, place: &str, choice: usize) -> Option<()> {
    let (parent, key) = place.rsplit_once('/')?;
    let cards = &Catalog::built_in().cards;
    let number = |choice: usize| parse::json(&NUMBERS[choice % NUMBERS.len()].to_string()).unwrap();
    let value = document.pointer_mut(place)?;
    match (&*value, key, choice) {
        (Value::Number(_), _, ..128) => *value = number(choice),
        (Value::Number(mid), _, 128..192) => {
            *value = json!({ "low": number(choice / 16), "mid": mid, "high": number(choice) })
        }
        (Value::Bool(flag), _, ..192) => *value = json!(!flag),
        (_, "sku" | "reference" | "profiled_on", ..192) => {
            *value = json!(cards[choice % cards.len()].id)
        }
        (_, "route" | "written_in", ..192) => *value = json!(Route::ALL[choice % Route::ALL.len()]),
        _ => match document.pointer_mut(parent)? {
            Value::Array(items) => drop(items.remove(key.parse().ok()?)),
            fields => drop(fields.as_object_mut()?.shift_remove(key)),
        },
    }
    Some(())
}
