//! Rules for releases, support ranges and retirements.

use super::lint::{Lint, Origin, day_or_month, not_in_future};
use crate::catalog::{Catalog, LINUX, Release, Retirement, SupportRange, is_distribution};
use crate::validate::Checker;
use crate::vocabulary::Status;

impl Lint for Release {
    fn key(&self) -> String {
        // In full, since 6.4 and 6.4.0 are one release.
        let [major, minor, patch] = self.version.numbers();
        format!("{} {major}.{minor}.{patch}", self.stack)
    }

    fn faults(&self, _: &Catalog, check: &mut Checker) {
        day_or_month(check, "released", self.released.as_deref());
    }

    fn doubts(&self, catalog: &Catalog, check: &mut Checker) {
        let is_own = !self.own.is_empty();
        Origin { sources: &self.sources, date: self.date, is_own }.check(catalog, check);
        if !is_own {
            not_in_future(check, "released", self.released.as_deref(), catalog);
        }
    }
}

impl Lint for SupportRange {
    fn key(&self) -> String {
        let whose = if self.is_own() { "your " } else { "" };
        format!("{whose}{} {} {} from {}", self.stack, self.sku, self.os, self.from_version)
    }

    fn faults(&self, catalog: &Catalog, check: &mut Checker) {
        if catalog.card(&self.sku).is_none() {
            let found = catalog.find_card(&self.sku);
            check.fault(
                "sku",
                found.map_or_else(|why| why.to_string(), |card| format!("must be `{}`.", card.id)),
            );
        }
        match catalog.find_os(&self.os) {
            Ok(os) if os == self.os => {}
            Ok(os) => check.fault("os", format!("must be `{os}`.")),
            Err(why) => check.fault("os", why),
        }
        let (start, end) = (self.from_version, self.last_verified());
        if end < start {
            let key = if self.to_version == Some(end) { "to_version" } else { "verified_up_to" };
            check.fault(
                key,
                format!("is {end}, before `from_version` {start}. Versions compare as numbers."),
            );
        }
    }

    fn doubts(&self, catalog: &Catalog, check: &mut Checker) {
        Origin { sources: &self.sources, date: self.date, is_own: self.is_own() }
            .check(catalog, check);
        // A user's range is meant to overlap the built-in ones.
        let rivals = catalog.support.iter().filter(|other| {
            (other.stack, &other.sku, other.is_own()) == (self.stack, &self.sku, self.is_own())
                && meet(self, other)
        });
        for other in rivals {
            let start = other.from_version;
            if other.os == self.os && start < self.from_version {
                check.fault("from_version", format!("overlaps the range that starts at {start}."));
            }
            let is_ban = other.os == LINUX && other.status == Status::Unsupported;
            if is_ban && is_distribution(&self.os) && self.works() {
                check.fault("status", format!("contradicts `linux`, unsupported from {start}."));
            }
        }
        if !self.is_own() {
            check_ends(self, catalog, check);
        }
    }
}

fn meet(one: &SupportRange, other: &SupportRange) -> bool {
    let end = |range: &SupportRange| range.to_version.unwrap_or(range.verified_up_to);
    one.from_version <= end(other) && other.from_version <= end(one)
}

fn check_ends(range: &SupportRange, catalog: &Catalog, check: &mut Checker) {
    let releases = || catalog.releases.iter().filter(|release| release.stack == range.stack);
    for (key, end) in [
        ("from_version", Some(range.from_version)),
        ("to_version", range.to_version),
        ("verified_up_to", Some(range.verified_up_to)),
    ] {
        if let Some(end) = end.filter(|end| releases().all(|release| release.version != *end)) {
            check
                .fault(key, format!("is {end}, which is no release of `{}`. Add it.", range.stack));
        }
    }
    if range.to_version > Some(range.verified_up_to) && range.note.is_none() {
        check.fault("to_version", "passes `verified_up_to`. Say in `note` what it rests on.");
    }
}

impl Lint for Retirement {
    fn key(&self) -> String {
        self.architecture.clone()
    }

    fn doubts(&self, catalog: &Catalog, check: &mut Checker) {
        Origin { sources: &self.sources, date: self.date, is_own: false }.check(catalog, check);
        let released = day_or_month(check, "released", Some(&self.released));
        let dropped = day_or_month(check, "dropped", Some(&self.dropped));
        if released.zip(dropped).is_some_and(|(released, dropped)| dropped <= released) {
            check.fault("dropped", "is not after `released`.");
        }
        not_in_future(check, "dropped", Some(&self.dropped), catalog);
    }
}
