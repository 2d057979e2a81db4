//! The glossary, and headings that can explain their term.

use super::controls::popover;
use super::elements::{Content, div, dl, each, fact, h3, span};
use leptos::component;
use leptos::prelude::{AnyView, IntoView};
use portcost_present::glossary::{ENTRIES, Word};

/// Every term with its meaning.
#[component]
pub fn Glossary() -> impl IntoView {
    dl("definitions", each(ENTRIES, |&(title, meaning)| fact(title, meaning)))
}

/// A question mark that opens a term's meaning. Put it beside a label, not inside it.
pub fn help(word: Word) -> AnyView {
    let note = (span("popover-title", word.title()), word.meaning()).view();
    popover("term", format!("Explain: {}", word.title()), None::<AnyView>.view(), note)
}

/// A part of a panel.
pub fn topic(title: &str, word: Option<Word>, content: impl Content) -> AnyView {
    div("stack tight", (div("titled", (h3("", title), word.map(help))), content))
}

/// One entry of a `dl` of class `key-figures`.
pub fn key_figure(name: &str, word: Word, figure: impl Content, note: impl Content) -> AnyView {
    fact((name, help(word)), (div("key-figure", figure), div("remark", note)))
}
