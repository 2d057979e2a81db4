//! Sorts profiles by the card that they ran on, and makes one run of each card's.

use super::duration::duration;
use crate::base::{listed, quoted};
use crate::profile::name::last_segment;
use crate::profile::{HostTime, Profile, ProfiledKernel, without_slice};
use portcost_model::vocabulary::Vendor;
use portcost_model::{Card, Catalog};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// What is known of the card that a profile ran on.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Machine<'c> {
    pub card: Option<&'c Card>,
    /// A name that the dataset does not settle, with the reason.
    pub unknown: Option<(String, String)>,
    pub vendor: Option<Vendor>,
    /// Such as `sm_90`.
    pub target: Option<String>,
    /// Whether it is a MIG slice of the card.
    pub is_slice: bool,
}

impl<'c> Machine<'c> {
    pub fn of_card(card: &'c Card) -> Self {
        Self {
            card: Some(card),
            unknown: None,
            vendor: Some(card.vendor()),
            target: card.isa_target.clone(),
            is_slice: false,
        }
    }

    pub fn named(name: &str, catalog: &'c Catalog) -> Self {
        let (name, is_slice) = without_slice(name);
        let whole = catalog.find_card(name).map_or_else(
            |cause| Self { unknown: Some((name.to_owned(), cause.to_string())), ..Self::default() },
            Self::of_card,
        );
        Self { is_slice, ..whole }
    }

    pub fn of_profile(profile: &Profile, catalog: &'c Catalog) -> Self {
        let named =
            profile.device.as_deref().map(|name| Self::named(name, catalog)).unwrap_or_default();
        let target = profile
            .compute_capability
            .as_ref()
            .map(|capability| format!("sm_{}", capability.replace('.', "")));
        named.or(&Self { vendor: profile.vendor, target, ..Self::default() })
    }

    pub fn is_named(&self) -> bool {
        self.card.is_some() || self.unknown.is_some()
    }

    fn name(&self) -> Option<&str> {
        self.card
            .map(|card| card.id.as_str())
            .or(self.unknown.as_ref().map(|(name, _)| name.as_str()))
    }

    pub fn described(&self) -> String {
        let known = self.name().or(self.target.as_deref()).map(quoted);
        known.unwrap_or_else(|| {
            format!("a card from {}", self.vendor.map_or("some vendor", Vendor::label))
        })
    }

    /// Whether nothing says that the two are different cards.
    pub fn may_be(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.zip(other).is_none_or(|(one, other)| one == other)
        }
        agree(self.name(), other.name())
            && agree(self.vendor, other.vendor)
            && agree(self.target.as_ref(), other.target.as_ref())
    }

    /// What either knows.
    pub fn or(self, other: &Self) -> Self {
        let named = if self.is_named() { &self } else { other };
        Self {
            card: named.card,
            unknown: named.unknown.clone(),
            vendor: self.vendor.or(other.vendor),
            target: self.target.clone().or_else(|| other.target.clone()),
            is_slice: self.is_slice || other.is_slice,
        }
    }
}

#[derive(Clone)]
pub struct GivenProfile<'p> {
    /// Its place among the files.
    pub position: usize,
    pub file: &'p str,
    pub profile: &'p Profile,
    /// Whether it, the user or a list of GPUs names its card.
    pub is_named: bool,
}

/// The profiles from one card.
#[derive(Default)]
pub struct CardProfiles<'p> {
    pub machine: Machine<'p>,
    pub profiles: Vec<GivenProfile<'p>>,
}

/// One card's kernels, each counted once.
pub struct Run {
    pub rows: Vec<ProfiledKernel>,
    /// Rows of other profiles of the same work, which may know more of what limits a kernel.
    pub details: Vec<ProfiledKernel>,
    pub host_time: Option<HostTime>,
}

impl Run {
    pub fn time_ns(&self) -> f64 {
        self.rows.iter().map(|row| row.time_ns).sum()
    }
}

impl CardProfiles<'_> {
    pub fn files(&self) -> String {
        self.profiles.iter().map(|given| given.file).collect::<Vec<_>>().join(", ")
    }

    /// Whether `given` has the launches of the group's surest profile by the same tool, but not its time.
    pub fn runs_at_another_speed(&self, given: &GivenProfile<'_>) -> bool {
        const REPEATS_WITHIN: f64 = 0.05;
        fn launches(profile: &Profile) -> HashSet<(&str, Option<u64>)> {
            profile.rows.iter().map(|row| (row.name.as_str(), row.launches)).collect()
        }
        let own = given.profile;
        let alike = self.profiles.iter().filter(|it| it.profile.tool.id == own.tool.id);
        let surest =
            alike.filter(|it| launches(it.profile) == launches(own)).min_by_key(|it| !it.is_named);
        surest.is_some_and(|it| (own.time_ns() / it.profile.time_ns() - 1.0).abs() > REPEATS_WITHIN)
    }

    /// Profiles that share a kernel are taken as views of the same work, and are never added up.
    pub fn run(&self, notes: &mut Vec<String>) -> Run {
        let mut profiles = self.profiles.clone();
        // Replayed launches have cold caches, and most may be skipped, so they time a run worst.
        profiles.sort_by_key(|GivenProfile { profile, .. }| {
            let launches =
                profile.rows.iter().filter_map(|row| row.launches).fold(0, u64::saturating_add);
            (
                profile.tool.replays_launches,
                Reverse(launches),
                !profile.rows.iter().any(ProfiledKernel::has_utilisation),
            )
        });
        let mut run = Run { rows: Vec::new(), details: Vec::new(), host_time: None };
        let mut timed: HashSet<&str> = HashSet::new();
        for GivenProfile { file, profile, .. } in &profiles {
            let names = profile.rows.iter().map(|row| last_segment(&row.name));
            if names.clone().any(|name| timed.contains(name)) {
                let (own, kept) = (duration(profile.time_ns()), duration(run.time_ns()));
                notes.push(format!(
                    "{file} ({own}) has kernels of {} ({kept}), so was taken as the same work on the same card, and its times were not added. If it ran on another card, name that card.",
                    profiles[0].file
                ));
                let left: Vec<&str> = names.filter(|name| !timed.contains(name)).collect();
                if !left.is_empty() {
                    notes.push(format!("Only {file} has {}, so they get no time.", listed(&left)));
                }
                run.details.extend(profile.rows.iter().cloned());
                run.host_time = run.host_time.or(profile.host_time);
            } else {
                if !timed.is_empty() {
                    notes.push(format!(
                        "{file} shares no kernel with {}, so their times were added up.",
                        profiles[0].file
                    ));
                }
                run.host_time = profile.host_time.filter(|_| timed.is_empty());
                timed.extend(names);
                run.rows.extend(profile.rows.iter().cloned());
            }
        }
        run
    }
}

/// Why a run on another card is not the baseline's work, if it is not. A library may pick other
/// kernels on another card, but the kernels that both ran must have run as often.
pub fn difference<'r>(
    run: &Run,
    baseline: impl Iterator<Item = (&'r str, Option<u64>)>,
) -> Option<String> {
    fn totals<'r>(
        rows: impl Iterator<Item = (&'r str, Option<u64>)>,
    ) -> HashMap<&'r str, Option<u64>> {
        let mut totals = HashMap::new();
        for (name, launches) in rows {
            let total = totals.entry(last_segment(name)).or_insert(Some(0_u64));
            *total = total.zip(launches).map(|(total, more)| total.saturating_add(more));
        }
        totals
    }
    let (baseline, own) =
        (totals(baseline), totals(run.rows.iter().map(|row| (row.name.as_str(), row.launches))));
    let mut shared: Vec<_> = own
        .iter()
        .filter_map(|(name, launches)| Some((*name, launches.zip(*baseline.get(name)?))))
        .collect();
    shared.sort();
    let unlike: Vec<_> = shared
        .iter()
        .filter_map(|(name, counts)| Some((name, counts.filter(|(there, here)| there != here)?)))
        .collect();
    match unlike.first() {
        _ if shared.is_empty() => Some("it shares no kernel with the first profile".to_owned()),
        Some((name, (there, here))) if unlike.len() * 2 >= shared.len() => Some(format!(
            "it is a different amount of work ({} ran {there} times there and {here} times in the first profile)",
            quoted(name)
        )),
        _ => None,
    }
}
