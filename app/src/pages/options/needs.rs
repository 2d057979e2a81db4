//! What every option has to meet: the demand, the budget and the power cap.

use super::currency;
use crate::form::{self, Control, EntryList, choices};
use crate::pages::layout::section;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::Path;
use portcost_model::scenario::{BUDGET, EXISTING, SCENARIO};
use portcost_views::Word;
use serde_json::json;

const REFERENCE: Control = Control::of(SCENARIO.reference.default("Choose a card"))
    .offering(choices::cards)
    .term(Word::ReferenceCard);

const DEMAND: Control = Control::of(SCENARIO.demand).term(Word::Demand);

const LIMITS: &[Control] = &[
    Control::of(BUDGET.amount).inside(SCENARIO.budget).term(Word::Budget),
    Control::of(SCENARIO.power_cap_kw).term(Word::PowerCap),
    Control::of(BUDGET.covers_tax).inside(SCENARIO.budget),
    Control::of(BUDGET.covers_staff).inside(SCENARIO.budget),
    Control::of(BUDGET.covers_running).inside(SCENARIO.budget),
];

const KEPT: &[Control] = &[
    Control::of(EXISTING.sku).offering(choices::cards).term(Word::ExistingCards),
    Control::of(EXISTING.cards),
    Control::of(EXISTING.years_left),
    Control::of(EXISTING.power_kw),
    Control::of(EXISTING.speed).term(Word::Speed),
];

const KEPT_CARDS: EntryList = EntryList {
    field: SCENARIO.existing,
    noun: "group of kept cards",
    entry: |cards| form::fields(cards, KEPT),
    adders: &[("Add cards that you keep", || json!({}))],
    first: "sku",
};

pub fn view() -> AnyView {
    let root = Path::default();
    let main = div("fields", (REFERENCE.view(&root), DEMAND.view(&root), currency::fields()));
    let folds =
        (form::folded_fields("Budget and power cap", &root, LIMITS), KEPT_CARDS.folded(&root));
    section("What you need", vec![main, div("", folds)])
}
