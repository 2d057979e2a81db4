//! One card's support ranges in one stack, and which of them decides.

use portcost_model::catalog::{LINUX, Release, SupportRange, is_distribution};
use portcost_model::vocabulary::Status;
use portcost_model::{Card, Catalog, Stack, Version, order};

pub struct Matrix<'a> {
    /// In order of precedence: the user's own follow the built-in ones in the catalog, so last first.
    ranges: Vec<&'a SupportRange>,
    releases: Vec<&'a Release>,
}

/// Why the built-in ranges say nothing of a version that lies inside them.
#[derive(Clone, Copy)]
pub enum Unlisted {
    Preview,
    NoSuchRelease,
}

impl<'a> Matrix<'a> {
    pub fn new(catalog: &'a Catalog, card: &Card, stack: Stack) -> Self {
        let ranges = catalog.support.iter().rev();
        Self {
            ranges: ranges.filter(|range| range.stack == stack && range.sku == card.id).collect(),
            releases: catalog.releases.iter().filter(|release| release.stack == stack).collect(),
        }
    }

    pub fn ranges_on(&self, os: &str) -> impl Iterator<Item = &'a SupportRange> {
        self.ranges.iter().copied().filter(move |range| range.os == os)
    }

    /// The range that answers for `version` on `os`, if any does.
    pub fn deciding(&self, os: &str, version: Version) -> Option<&'a SupportRange> {
        let is_listed = self.unlisted(version).is_none();
        let holds = |range: &&SupportRange| range.covers(version) && (is_listed || range.is_own());
        // Linux as a whole speaks for a distribution only to rule it out.
        let ban = (self.ranges_on(LINUX).find(holds))
            .filter(|range| range.status == Status::Unsupported && is_distribution(os));
        let speaks = |range: &&SupportRange| {
            range.os == os
                || ban == Some(range)
                || (os == LINUX && range.is_own() && range.works() && is_distribution(&range.os))
        };
        self.ranges.iter().copied().filter(holds).find(speaks)
    }

    /// A patch that the dataset lacks is taken to be like the rest of its line.
    pub fn unlisted(&self, version: Version) -> Option<Unlisted> {
        let line = || {
            let numbers = version.numbers();
            self.releases.iter().filter(move |known| known.version.numbers()[..2] == numbers[..2])
        };
        let is_preview = match line().find(|release| release.version == version) {
            Some(release) => release.preview,
            None if line().next().is_none() => return Some(Unlisted::NoSuchRelease),
            None => line().all(|release| release.preview),
        };
        is_preview.then_some(Unlisted::Preview)
    }

    pub fn newest_verified(&self, os: &str) -> Option<Version> {
        let newest_on_linux = || self.newest_decided(LINUX).filter(|_| is_distribution(os));
        // An old ban on all of Linux is not the newest word on a distribution with no rows.
        match self.ranges_on(os).next() {
            None if os != LINUX => newest_on_linux(),
            _ => self.newest_decided(os),
        }
    }

    fn newest_decided(&self, os: &str) -> Option<Version> {
        let ends = self.ranges.iter().map(|range| range.last_verified());
        ends.filter(|end| self.deciding(os, *end).is_some()).max()
    }

    /// The working release that is the fewest releases away; of two as near, the newer.
    pub fn nearest_working(&self, os: &str, version: Version) -> Option<Version> {
        let versions = self.versions();
        let works = |known: &Version| self.deciding(os, *known).is_some_and(SupportRange::works);
        let older = versions.iter().rev().filter(|known| **known < version);
        let newer = versions.iter().filter(|known| **known > version);
        let found = [
            newer.enumerate().find(|(_, known)| works(known)),
            older.enumerate().find(|(_, known)| works(known)),
        ];
        found.into_iter().flatten().min_by_key(|(distance, _)| *distance).map(|(_, known)| *known)
    }

    /// The release from which the card stays unsupported, if an earlier one worked.
    pub fn dropped_in(&self, os: &str) -> Option<Version> {
        let decided: Vec<(Version, &SupportRange)> = (self.versions().into_iter())
            .filter_map(|version| Some((version, self.deciding(os, version)?)))
            .collect();
        let last_working = decided.iter().rposition(|(_, range)| range.works())?;
        let mut later = decided[last_working..].iter();
        later.find(|(_, range)| range.status == Status::Unsupported).map(|(version, _)| *version)
    }

    /// The record to cite for an unknown: the last one that starts before `version`, else the first.
    pub fn closest_evidence(&self, os: &str, version: Version) -> Option<&'a SupportRange> {
        let start = |range: &&SupportRange| range.from_version;
        let closest = |os: &str| {
            let earlier = self.ranges_on(os).filter(|range| range.from_version <= version);
            earlier.max_by_key(start).or_else(|| self.ranges_on(os).min_by_key(start))
        };
        closest(os).or_else(|| closest(LINUX).filter(|_| is_distribution(os)))
    }

    /// The distributions on which `version` is known to work.
    pub fn working_distributions(&self, version: Version) -> Vec<&'a str> {
        let mut systems =
            order::distinct(self.ranges.iter().map(|range| range.os.as_str()).collect());
        systems.retain(|os| {
            is_distribution(os) && self.deciding(os, version).is_some_and(SupportRange::works)
        });
        systems
    }

    /// Every release and every end of a range, oldest first.
    fn versions(&self) -> Vec<Version> {
        let ends = self.ranges.iter().flat_map(|range| [range.from_version, range.last_verified()]);
        order::distinct(self.releases.iter().map(|release| release.version).chain(ends).collect())
    }
}
