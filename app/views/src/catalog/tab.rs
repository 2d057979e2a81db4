//! What the tabs of the catalog share.

use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::catalog::Checked;
use portcost_model::{Card, Catalog, Date, Locale};
use portcost_present::glossary::Word;
use std::sync::Arc;

/// What every tab of the catalog is drawn from.
pub struct TabContext {
    pub catalog: Arc<Catalog>,
    pub today: Date,
    pub locale: Locale,
}

impl TabContext {
    /// A record's age, which opens into its sources; and a mark unless it is verified and built in.
    pub fn cite(&self, subject: &str, record: &Record) -> AnyView {
        let source = cite_dated(subject, &record.sources.join(" ; "), record.date, self.today);
        let doubt = record.checked.filter(|checked| *checked != Checked::Yes).map(badge_of);
        span("citation", (source, doubt, own_badge(record.is_own)))
    }
}

/// What the dataset says of where a record comes from.
pub struct Record<'a> {
    pub sources: &'a [String],
    pub date: Date,
    pub checked: Option<Checked>,
    pub is_own: bool,
}

/// The heading of a tab, and what the reader needs in order to read its table.
pub fn introduction(title: &str, word: Option<Word>, guide: &str) -> AnyView {
    div("", (div("titled", (h2("", title), word.map(help))), p("muted measure small", guide)))
}

/// By any of its names, its architecture or its compile target.
pub fn finds_card(search: &Search, card: &Card) -> bool {
    let name = card.full_name();
    let others = card.aliases.iter().chain(&card.architecture).chain(&card.isa_target);
    search.finds(&Vec::from_iter([&name, &card.id].into_iter().chain(others).map(String::as_str)))
}
