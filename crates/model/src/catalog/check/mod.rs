//! The dataset's lint.
//!
//! A *fault* would break the arithmetic or point at nothing, so a user's record with one is refused.
//! A *doubt* is for whoever keeps the data, and only [`Catalog::check`] raises it.

mod assumptions;
mod cards;
mod libraries;
mod support;

use super::Catalog;
use crate::rule::Rule;
use crate::validate::Checker;
use crate::{Date, Problems, Route, Version};
use std::collections::BTreeSet;

/// The rules for one kind of record.
pub(super) trait Lint {
    /// What tells the record from others of its kind.
    fn key(&self) -> String;
    fn faults(&self, _catalog: &Catalog, _check: &mut Checker) {}
    fn doubts(&self, catalog: &Catalog, check: &mut Checker);
}

impl Catalog {
    /// Everything amiss in the dataset. A field names its record, as in `cards[nvidia-t4].lanes`.
    pub fn check(&self) -> Problems {
        let mut problems = Problems::default();
        let check = &mut Checker { path: String::new(), problems: &mut problems };
        self.check_each("cards", &self.cards, check);
        self.check_each("releases", &self.releases, check);
        self.check_each("support", &self.support, check);
        self.check_each("retirements", &self.retirements, check);
        self.check_each("libraries", &self.libraries, check);
        self.check_each("routes", &self.routes, check);
        self.check_each("assumptions", &self.assumptions, check);
        for route in Route::ALL.iter().filter(|route| self.route(**route).is_none()) {
            check.fault("routes", format!("has no record for `{route}`. Add one."));
        }
        self.check_reference_rates(&mut check.at("reference_rates"));
        problems
    }

    fn check_reference_rates(&self, check: &mut Checker) {
        let rates = &self.reference_rates;
        check.name("source", Some(&rates.source));
        not_in_future(check, "date", Some(&rates.date.to_string()), self);
        let check = &mut check.at("per_usd");
        for (code, rate) in &rates.per_usd {
            check.currency(code, Some(code));
            check.number(code, Some(*rate), Rule::Positive);
        }
        if rates.per_usd.get("USD") != Some(&1.0) {
            check.fault("USD", "must be 1. Give what one US dollar costs in each currency.");
        }
    }

    fn check_each<T: Lint>(&self, kind: &str, records: &[T], check: &mut Checker) {
        let mut seen = BTreeSet::new();
        for record in records {
            let key = record.key();
            let check = &mut check.at(&format!("{kind}[{key}]"));
            if !seen.insert(key) {
                check.fault("", "is given twice. Keep one.");
            }
            record.faults(self, check);
            record.doubts(self, check);
        }
    }
}

/// Where a record comes from. Users may cite anything, and may know of later days.
struct Origin<'a> {
    sources: &'a [String],
    date: Date,
    is_own: bool,
}

impl Origin<'_> {
    fn check(&self, catalog: &Catalog, check: &mut Checker) {
        if self.sources.iter().all(|source| source.trim().is_empty()) {
            check.fault("sources", "is empty. Say where the facts come from.");
        }
        if self.is_own {
            return;
        }
        for source in self.sources.iter().filter(|source| !is_reference(source)) {
            let forms = "a URL, `owner/repo:path` or `the Python package NAME VERSION`";
            check.fault("sources", format!("has `{source}`. Write {forms}."));
        }
        if self.date > catalog.dataset.date {
            let day = catalog.dataset.date;
            check.fault("date", format!("is after the dataset's date, {day}. Move one of them."));
        }
    }
}

fn is_reference(source: &str) -> bool {
    if let Some(package) = source.strip_prefix("the Python package ") {
        return package
            .split_once(' ')
            .is_some_and(|(_, version)| version.parse::<Version>().is_ok());
    }
    let is_file = source
        .split_once(':')
        .is_some_and(|(repository, path)| repository.contains('/') && !path.is_empty());
    !source.contains(char::is_whitespace) && (source.starts_with("https://") || is_file)
}

/// A day or a month; a fault if it is neither.
fn day_or_month(check: &mut Checker, key: &str, text: Option<&str>) -> Option<Date> {
    let text = text?;
    let day = Date::from_day_or_month(text);
    if day.is_none() {
        check.fault(key, format!("is `{text}`. Write a month or a day, such as \"2026-12\"."));
    }
    day
}

/// A built-in record tells of the past.
fn not_in_future(check: &mut Checker, key: &str, text: Option<&str>, catalog: &Catalog) {
    if text.and_then(Date::from_day_or_month).is_some_and(|day| day > catalog.dataset.date) {
        check.fault(key, format!("is after the dataset's date, {}.", catalog.dataset.date));
    }
}
