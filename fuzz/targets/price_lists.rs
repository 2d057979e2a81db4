//! Any bytes, as a price list: with its questions open, answered, and its columns assigned by hand.
#![no_main]

use portcost_import::{Answers, PriceBasis, Scope, column_fields};
use portcost_model::Catalog;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let seed = bytes.len();
    let basis = |seed: usize| Some(PriceBasis::ALL[seed % PriceBasis::ALL.len()]);
    let scope = |seed: usize| Some(Scope::ALL[seed % Scope::ALL.len()]);
    let mut answers = Answers { scenario_currency: Some("CAD".into()), ..Answers::default() };
    portcost_fuzz::import("list.csv", bytes, &answers);
    (answers.prices, answers.rents) = (basis(seed), basis(seed / 7));
    (answers.extras, answers.cards, answers.quantity) =
        (scope(seed), scope(seed / 3), scope(seed / 9));
    answers.dollars = Some("USD".into());
    portcost_fuzz::import("list.csv", bytes, &answers);
    let fields = column_fields();
    let mut outline = portcost_import::read("list.csv", bytes, Catalog::built_in(), &answers)
        .map_or_else(|refusal| refusal.outline, |reading| reading.outline);
    if let Some(column) = outline.columns.pop() {
        answers.columns.insert(column.key, fields[seed % fields.len()].word.to_owned());
        portcost_fuzz::import("list.csv", bytes, &answers);
    }
});
