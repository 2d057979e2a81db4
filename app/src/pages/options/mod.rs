//! Step 2: the quotes to compare.

mod currency;
mod needs;
mod offer;
mod outcome;

pub use outcome::accept;

use crate::form::EntryList;
use crate::import::{self, PasteTarget, Pickers, Wanted};
use crate::pages::layout::taking_paste;
use crate::state::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::{Path, edits, example};
use portcost_model::field::Field;
use portcost_model::scenario::SCENARIO;
use serde_json::json;
use std::sync::Arc;

const UNREAD: EntryList = EntryList {
    field: SCENARIO.unread_quotes,
    noun: "unread quote",
    entry: |quote| {
        let quote = quote.clone();
        let text = Store::current().watch(move |tree| quote.get(tree).as_str().map(str::to_owned));
        p("", live(move || text.get().map(|text| sentence(&text))))
    },
    adders: &[],
    first: "",
};

const NOTES: EntryList = EntryList { field: SCENARIO.quote_notes, noun: "note", ..UNREAD };

fn remarks(list: EntryList, class: &'static str) -> AnyView {
    let Field { key, label, hint, .. } = list.field;
    let has_any = Store::current().watch(move |tree| !Path::of(key).items(tree).is_empty());
    let notice = move || {
        div(class, (strong("", label), p("", hint), untrack(|| list.view(&Path::default()))))
    };
    live(move || has_any.get().then(notice))
}

pub fn view() -> AnyView {
    let store = Store::current();
    let add = Button::new("primary", (Icon::Add.view(), "Add an option")).on_click(move || {
        let mut offer = json!({ "sku": "" });
        if store.example.read_untracked().is_some() {
            offer[example::OWN] = true.into();
        }
        let added = store.edit(|tree, catalog| edits::add_option(tree, offer, catalog));
        store.reveal(&added.key("sku").to_string());
    });
    let pickers = view! { <Pickers wanted=Wanted::Quotes /> }.into_any();
    let list = (
        EntryList::each(&Path::of("options"), Arc::new(offer::card)),
        remarks(UNREAD, "notice warn stack tight"),
        remarks(NOTES, "notice stack tight"),
        div("row no-print", (add, pickers)),
    );
    let paste = Box::new(|cells, _: &str| import::paste(cells, PasteTarget::Quotes));
    let options = taking_paste("stack", "options".to_owned(), paste, list.view());
    view! { {needs::view()} {options} }.into_any()
}
