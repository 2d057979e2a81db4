//! Where a fact comes from, and how old it is.

use super::badge::{Tone, badge};
use super::controls::popover;
use super::elements::{Content, each, remark, span};
use leptos::prelude::*;
use portcost_model::Date;
use portcost_model::catalog::{Credit, Dataset};
use portcost_model::text::count;

/// Sources as the dataset writes them, separated by ` ; `.
pub fn sources(list: &str) -> AnyView {
    each(list.split(" ; "), |source| span("source", link(source, source)))
}

/// A link if `source` has an address on the web, else plain text.
fn link(source: &str, text: &str) -> AnyView {
    let Some(address) = address(source) else { return text.view() };
    view! { <a href=address target="_blank" rel="noreferrer">{text.view()}</a> }.into_any()
}

/// A source is a web address, `owner/repository:path` on GitHub, or words.
fn address(source: &str) -> Option<String> {
    if source.contains(char::is_whitespace) {
        return None;
    }
    if source.starts_with("https://") || source.starts_with("http://") {
        return Some(source.to_owned());
    }
    let (repository, path) = source.split_once(':')?;
    (repository.split('/').count() == 2)
        .then(|| format!("https://github.com/{repository}/blob/HEAD/{path}"))
}

fn age(date: Date, today: Date) -> String {
    match today.days_since(date) {
        ..0 => "later than today".to_owned(),
        0 => "today".to_owned(),
        days => format!("{} old", count(days, "day")),
    }
}

/// The sources of one fact, with its date and its age on the day `today`.
pub fn provenance(list: &str, date: Date, today: Date) -> AnyView {
    remark((sources(list), format!("{date} ({})", age(date, today))))
}

/// A small button that opens into the sources of `subject`.
pub fn cite(subject: &str, list: &str) -> AnyView {
    popover("link cite", format!("Source of {subject}"), "Source".view(), sources(list))
}

/// The same, showing the fact's age.
pub fn cite_dated(subject: &str, list: &str, date: Date, today: Date) -> AnyView {
    let face = format!("Source · {}", age(date, today));
    popover("link cite", format!("{face}: {subject}"), face.view(), provenance(list, date, today))
}

pub fn own_badge(is_own: bool) -> Option<AnyView> {
    is_own.then(|| badge(Tone::Info, "Your record"))
}

pub fn credits(dataset: &Dataset, credits: &[Credit]) -> AnyView {
    let dated = format!("Dataset {}, brought up to date on {}.", dataset.version, dataset.date);
    span("remark credits", (dated, each(credits, |it| span("source", link(&it.url, &it.text)))))
}
