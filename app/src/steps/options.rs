//! Step 2: the quotes to compare.

use super::{needs, offer, taking_paste};
use crate::form::Entries;
use crate::import::{self, PasteTarget, Pickers, Wanted, sentence};
use crate::shell::Icon;
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::{Path, edits, example};
use serde_json::json;
use std::sync::Arc;

pub use super::outcome::accept;

const UNREAD: Entries = Entries {
    key: "unread_quotes",
    noun: "unread quote",
    entry: |quote| {
        let quote = quote.clone();
        let text = Store::current().watch(move |tree| quote.get(tree).as_str().map(str::to_owned));
        p("", live(move || text.get().map(|text| sentence(&text))))
    },
    adders: &[],
    first: "",
};

const NOTES: Entries = Entries { key: "quote_notes", noun: "note", ..UNREAD };

fn remarks(
    list: Entries,
    class: &'static str,
    title: &'static str,
    advice: &'static str,
) -> AnyView {
    let has_any = Store::current().watch(move |tree| !Path::of(list.key).items(tree).is_empty());
    let notice = move || {
        div(class, (strong("", title), p("", advice), untrack(|| list.view(&Path::default()))))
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
        Entries::each(&Path::of("options"), Arc::new(offer::card)),
        remarks(
            UNREAD,
            "notice warn stack tight",
            "Quotes that could not be read",
            "Add each as an option, or decide to do without it. Then remove it here.",
        ),
        remarks(
            NOTES,
            "notice stack tight",
            "How the quotes were read",
            "The documents print these notes until you remove them.",
        ),
        div("row no-print", (add, pickers)),
    );
    let paste = Box::new(|cells, _: &str| import::paste(cells, PasteTarget::Quotes));
    let options = taking_paste("stack", "options".to_owned(), paste, list.view());
    view! { {needs::view()} {options} }.into_any()
}
