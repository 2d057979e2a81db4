//! The dataset, to browse: cards, support, libraries, routes and the model's assumptions.

mod assumptions;
mod cards;
mod libraries;
mod routes;
mod support;

use crate::glossary::{Word, help};
use crate::parts::*;
use leptos::component;
use leptos::prelude::{AnyView, Get, IntoView, Signal};
use portcost_model::catalog::Checked;
use portcost_model::{Card, Catalog, Date, Locale};
use std::sync::Arc;

/// What every tab of the catalog is drawn from.
struct Shelf {
    catalog: Arc<Catalog>,
    today: Date,
    locale: Locale,
}

/// Every fact that a plan rests on, each with its source and age.
#[component]
pub fn CatalogView(
    /// With the user's own records laid over it.
    #[prop(into)]
    catalog: Signal<Arc<Catalog>>,
    #[prop(into)] today: Signal<Date>,
    #[prop(into)] locale: Signal<Locale>,
) -> impl IntoView {
    let matrix = support::matrix(catalog);
    move || {
        let shelf = Shelf { catalog: catalog.get(), today: today.get(), locale: locale.get() };
        let parts = tabs(
            "catalog/tab",
            "Part of the catalog",
            &[
                ("Cards", &|| cards::cards(&shelf)),
                ("Support", &|| support::support(&shelf, matrix)),
                ("Libraries", &|| libraries::libraries(&shelf)),
                ("Routes", &|| routes::routes(&shelf)),
                ("Assumptions", &|| assumptions::assumptions(&shelf)),
            ],
        );
        let credits = credits(&shelf.catalog.dataset, &shelf.catalog.credits);
        div("catalog stack", (section("card stack", parts), p("", credits)))
    }
}

impl Shelf {
    /// A record's age, which opens into its sources; and a mark unless it is verified and built in.
    fn cite(&self, subject: &str, record: &Record) -> AnyView {
        let source = cite_dated(subject, &record.sources.join(" ; "), record.date, self.today);
        let doubt = record.checked.filter(|checked| *checked != Checked::Yes).map(Toned::badge);
        span("citation", (source, doubt, own_badge(record.is_own)))
    }
}

/// What the dataset says of where a record comes from.
struct Record<'a> {
    sources: &'a [String],
    date: Date,
    checked: Option<Checked>,
    is_own: bool,
}

/// The heading of a tab, and what the reader needs in order to read its table.
fn introduction(title: &str, word: Option<Word>, guide: &str) -> AnyView {
    div("", (div("titled", (h2("", title), word.map(help))), p("muted measure small", guide)))
}

/// By any of its names, its architecture or its compile target.
fn finds_card(search: &Search, card: &Card) -> bool {
    let name = card.full_name();
    let others = card.aliases.iter().chain(&card.architecture).chain(&card.isa_target);
    search.finds(&Vec::from_iter([&name, &card.id].into_iter().chain(others).map(String::as_str)))
}
