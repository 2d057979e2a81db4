//! Decides which profiles time the audit, and which measure another card against it.

use super::preview::Preview;
use super::runs::{CardProfiles, GivenProfile, Machine, difference};
use super::{host_time, origins, timing};
use crate::base::quoted;
use portcost_model::audit::{Measured, Origin, OriginKind};
use portcost_model::vocabulary::Vendor;
use portcost_model::{Audit, Card, Catalog, Route};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Profiles<'p> {
    /// Each with what it, or the user, says of its card.
    pub given: Vec<(GivenProfile<'p>, Machine<'p>)>,
    /// The cards that `nvidia-smi` and its like named.
    pub listed: Vec<Machine<'p>>,
    /// The card that the user says the work runs on today.
    pub today: Option<&'p Card>,
    /// The card whose times those without a card count as.
    pub reference: Option<&'p Card>,
    /// The place among the files of the last that states a host share.
    pub host_share_stated_at: Option<usize>,
}

impl<'p> Profiles<'p> {
    /// Takes the names from a machine's list of GPUs.
    pub fn list(&mut self, names: &[String], catalog: &'p Catalog) {
        for name in BTreeSet::from_iter(names) {
            let machine = Machine::named(name, catalog);
            if !self.listed.contains(&machine) {
                self.listed.push(machine);
            }
        }
    }

    /// Says whether the audit got new times.
    pub fn apply(mut self, audit: &mut Audit, catalog: &'p Catalog, preview: &mut Preview) -> bool {
        let first_note = preview.notes.len();
        if self.listed.len() > 1 && self.given.is_empty() {
            preview
                .notes
                .push("The lists of GPUs name unlike cards, so none was taken.".to_owned());
        }
        let has_times =
            audit.kernel_rows().iter().any(|kernel| kernel.time_ns.or(kernel.time_share).is_some());
        let earlier = audit
            .profiled_on
            .as_deref()
            .filter(|_| has_times)
            .map(|name| Machine::named(name, catalog));
        let is_cuda = has_times && audit.written_in.is_none_or(|route| route == Route::Cuda);
        let unnamed = Machine { vendor: is_cuda.then_some(Vendor::Nvidia), ..Machine::default() };
        let is_settled = self.today.is_some();
        let would_be_overwritten = earlier.is_some() && !is_settled;
        let assumed = self
            .reference
            .filter(|_| has_times && earlier.is_none() && !is_settled && !self.given.is_empty());
        if has_times && !is_settled {
            self.name_by_lists();
        }
        let first = self.today.or(assumed).map(Machine::of_card).or(earlier);
        let stated_at = self.host_share_stated_at;
        let mut groups = self.grouped(first.unwrap_or(unnamed.clone())).into_iter();
        let mut baseline = groups.next().unwrap_or_default();
        if assumed.is_some() && !baseline.profiles.iter().any(|given| given.is_named) {
            baseline.machine = Machine { is_slice: baseline.machine.is_slice, ..unnamed };
        }
        let mut others: Vec<CardProfiles<'_>> = groups.collect();
        if baseline.profiles.is_empty() && !has_times && !others.is_empty() {
            let only = others.remove(0);
            preview.notes.push(format!(
                "{} says that it ran on {}, which does not fit the card given for it. The given card was used: check it.", only.files(), only.machine.described()
            ));
            baseline.profiles = only.profiles;
        }
        for group in others.iter().chain([&baseline]) {
            for given in &group.profiles {
                preview.files[given.position].card = group.machine.card.map(|card| card.id.clone());
            }
        }
        let has_rival = |other: &CardProfiles<'_>| {
            other.machine.is_named() && other.machine.vendor == baseline.machine.vendor
        };
        let old_ns: f64 = audit.kernel_rows().iter().filter_map(|kernel| kernel.time_ns).sum();
        let is_doubtful = would_be_overwritten || !is_settled && others.iter().any(has_rival);
        for given in baseline.profiles.iter().filter(|given| !given.is_named) {
            let is_known = (old_ns - given.profile.time_ns()).abs() < 1.0;
            preview.files[given.position].needs_card =
                is_doubtful && !is_known || !is_settled && baseline.runs_at_another_speed(given);
        }
        set_card(audit, &baseline, preview);
        if !baseline.profiles.is_empty() {
            origins::withdraw(audit, |origin| origin.kind == OriginKind::Profile);
            let known = audit.library_ids().to_vec();
            let route = match baseline.machine.vendor.filter(|_| audit.kernels.is_none()) {
                Some(Vendor::Amd) => Some(Route::Hip),
                Some(Vendor::Intel) => Some(Route::Sycl),
                _ => None,
            };
            audit.written_in = audit.written_in.or(route);
            let run = baseline.run(&mut preview.notes);
            let is_same_run = (old_ns - run.time_ns()).abs() < 1.0;
            if !is_same_run && !std::mem::take(&mut audit.measured).is_empty() {
                preview.notes.push("Earlier measurements on other cards were against the old profile, and were dropped. Add those profiles again.".to_owned());
            }
            timing::apply(audit, &run, catalog, preview);
            let is_latest = baseline.profiles.iter().any(|given| Some(given.position) >= stated_at);
            if let Some(host) = run.host_time.filter(|_| is_latest) {
                host_time::apply(audit, host, &mut preview.notes);
            }
            record(audit, &baseline, &known, &preview.notes[first_note..]);
        }
        for group in &others {
            if let Err(cause) = measure(audit, group, preview) {
                preview.notes.push(format!(
                    "{} is from another card, but was not used as a measurement: {cause}.",
                    group.files()
                ));
            }
        }
        !baseline.profiles.is_empty()
    }

    /// Beside earlier times, a list of GPUs speaks of the profiles that came with it.
    fn name_by_lists(&mut self) {
        for (given, machine) in self.given.iter_mut().filter(|(given, _)| !given.is_named) {
            if let Some(listed) = only_fit(&self.listed, machine) {
                (given.is_named, *machine) = (true, listed.clone());
            }
        }
    }

    /// The first group is today's card. Code in CUDA runs on NVIDIA today, so those profiles come first.
    fn grouped(mut self, today: Machine<'p>) -> Vec<CardProfiles<'p>> {
        self.given.sort_by_key(|(_, machine)| {
            machine.vendor.is_some_and(|vendor| vendor != Vendor::Nvidia)
        });
        let mut groups = vec![CardProfiles { machine: today, profiles: Vec::new() }];
        for (given, machine) in self.given {
            match groups.iter_mut().find(|group| group.machine.may_be(&machine)) {
                Some(group) => {
                    group.machine = group.machine.clone().or(&machine);
                    group.profiles.push(given);
                }
                None => groups.push(CardProfiles { machine, profiles: vec![given] }),
            }
        }
        for group in &mut groups {
            if let Some(only) = only_fit(&self.listed, &group.machine) {
                group.machine = group.machine.clone().or(only);
            }
        }
        groups
    }
}

fn only_fit<'l, 'c>(listed: &'l [Machine<'c>], machine: &Machine<'c>) -> Option<&'l Machine<'c>> {
    let mut fits = listed.iter().filter(|listed| listed.may_be(machine));
    fits.next().filter(|_| fits.next().is_none())
}

/// The first of the profiles stands for what they gave together.
fn record(
    audit: &mut Audit,
    baseline: &CardProfiles<'_>,
    known_libraries: &[String],
    notes: &[String],
) {
    let origin = |given: &GivenProfile<'_>| Origin::new(given.file, OriginKind::Profile);
    let mut profiles: Vec<Origin> = baseline.profiles.iter().map(origin).collect();
    let added = audit.library_ids().iter().filter(|id| !known_libraries.contains(id));
    profiles[0].libraries = added.cloned().collect();
    profiles[0].notes = notes.to_vec();
    profiles[0].slice = baseline.machine.is_slice.then_some(true);
    origins::extend(audit, profiles);
}

fn set_card(audit: &mut Audit, baseline: &CardProfiles<'_>, preview: &mut Preview) {
    let advice = "Unless `profiled_on` names one, its times count as the reference card's.";
    if baseline.machine.is_slice && !baseline.profiles.is_empty() {
        preview.notes.push(format!(
            "{} ran on a MIG slice, which is not a whole card. Its shares of time are used, but a comparison of its times with another card's does not hold. Profile on a whole card for that.",
            baseline.files()
        ));
    }
    match (&baseline.machine, baseline.profiles.is_empty()) {
        (Machine { card: Some(card), .. }, _) => audit.profiled_on = Some(card.id.clone()),
        (Machine { unknown: Some((name, cause)), .. }, _)
            if audit.profiled_on.as_ref() != Some(name) =>
        {
            let advice = audit.profiled_on.as_ref().map_or(advice.to_owned(), |card| {
                format!("Its times count as those of the audit's card, {}.", quoted(card))
            });
            preview.notes.push(format!(
                "The card is {}, which the dataset does not settle: {cause} {advice}",
                quoted(name)
            ));
        }
        _ if audit.profiled_on.is_some() => {}
        (Machine { target, .. }, false) => {
            let known =
                target.as_ref().map(|target| format!(", only {target}")).unwrap_or_default();
            preview.notes.push(format!("{} names no card{known}. {advice}", baseline.files()));
        }
        (_, true) => {}
    }
}

fn measure(
    audit: &mut Audit,
    group: &CardProfiles<'_>,
    preview: &mut Preview,
) -> Result<(), String> {
    let card = group.machine.card.ok_or_else(|| match &group.machine.unknown {
        Some((_, cause)) => cause.trim_end_matches('.').to_owned(),
        None => "it names no card. Name the card, or add that machine's `rocm-smi --showproductname` or `nvidia-smi -L`".to_owned(),
    })?;
    if group.machine.is_slice || audit.ran_on_slice() {
        return Err("one of the two ran on a MIG slice, so the comparison does not hold".to_owned());
    }
    let run = group.run(&mut preview.notes);
    let timed = || audit.kernel_rows().iter().filter(|kernel| kernel.time_ns.is_some());
    let baseline_time_ns: f64 = timed().filter_map(|kernel| kernel.time_ns).sum();
    if baseline_time_ns <= 0.0 {
        return Err("there is no profile from today's card to compare it with".to_owned());
    }
    if let Some(cause) =
        difference(&run, timed().map(|kernel| (kernel.name.as_str(), kernel.launches)))
    {
        return Err(cause);
    }
    let speed = baseline_time_ns / run.time_ns();
    preview.notes.push(format!(
        "{} measures the {}: it runs these kernels {speed:.2} times as fast.",
        group.files(),
        card.short()
    ));
    audit.measured.retain(|measured| measured.sku != card.id);
    audit.measured.push(Measured {
        sku: card.id.clone(),
        time_ns: run.time_ns(),
        baseline_time_ns,
        source: Some(group.files()),
    });
    Ok(())
}
