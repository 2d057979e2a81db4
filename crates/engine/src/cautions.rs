//! Warnings about the whole scenario.

use crate::candidate::Candidate;
use crate::clock::Discount;
use crate::cost;
use crate::money::doubted_rate;
use crate::prose::{count, duration};
use crate::setting::Setting;
use portcost_model::order;
use portcost_model::problem::nearest;
use portcost_model::scenario::ExtraKind;
use portcost_model::terms::{MONTHS_PER_YEAR, Tenure};
use portcost_model::text::{list, with_quotation_marks};

pub fn warnings(setting: &Setting<'_>, candidates: &[Candidate<'_>]) -> Vec<String> {
    let context = setting.context;
    let (scenario, locale) = (context.scenario, &context.locale);
    let mut warnings = Vec::from_iter(doubted_dollar(setting));
    warnings.extend(outlying_price(setting, candidates));
    warnings.extend(setting.existing_fit.warnings.iter().cloned());
    warnings.extend(nothing_needed_yet(setting));
    if scenario.workloads.is_empty() {
        warnings.push("No workload is given, so speeds come from an assumed mix of work, and any port is that of a usual code base.".to_owned());
    }
    let age = context.date.days_since(context.catalog.dataset.date) as f64;
    if age > context.constant("advice.stale_data_days") {
        let (days, date) = (count(locale, age, "day"), context.catalog.dataset.date);
        warnings.push(format!("The dataset is stale: it dates from {date}, {days} before the order. Support lists and cards may have changed."));
    }
    for workload in &setting.purchase.workloads {
        let has_profile =
            workload.audit.kernel_rows().iter().any(|kernel| kernel.time_ns.is_some());
        if has_profile && workload.audit.profiled_on.is_none() {
            let (name, card) = (&workload.name, workload.home.short());
            warnings.push(format!("The profile of {name} names no card in the dataset, so it is taken to be from the {card}. If it is from another, the speeds are off: set `profiled_on`."));
        }
        if workload.audit.ran_on_slice() {
            let (name, card) = (&workload.name, workload.home.short());
            warnings.push(format!("The profile of {name} is from a MIG slice, not a whole {card}. Its shares of time are used, but speeds are against a whole card, and no time measured on another card can be compared with it."));
        }
        for id in workload.libraries.iter().filter(|id| context.catalog.library(id).is_none()) {
            let ids = context.catalog.libraries.iter().map(|library| library.id.as_str());
            let meant = nearest(id, ids).map(|meant| format!(" Did you mean `{meant}`?"));
            warnings.push(format!(
                "{} uses `{id}`, which is not in the dataset. On another maker's card it counts as an open risk.{}",
                workload.name,
                meant.unwrap_or_default()
            ));
        }
    }
    let capacities: Vec<f64> = candidates
        .iter()
        .filter_map(|candidate| Some(candidate.priced()?.fleet.capacity))
        .collect();
    let is_sized =
        scenario.demand.is_some() || scenario.budget.is_some() || scenario.power_cap_kw.is_some();
    if !is_sized && capacities.iter().any(|capacity| *capacity != capacities[0]) {
        warnings.push("No demand is given, so the options differ in size: compare their cost per hour of work, not their totals. A port weighs less on a larger fleet.".to_owned());
    }
    warnings.extend(uneven_tax(candidates));
    warnings.extend(existing_cards(setting));
    let mut unused: Vec<String> = candidates.iter().flat_map(unused_inputs).collect();
    order::sort(&mut unused);
    warnings.extend(unused);
    warnings.extend(scenario.quote_notes.iter().map(|note| with_quotation_marks(note)));
    warnings
}

/// A wrong rate blocks the quotes in its currency. The defaults go by the reference rate instead.
fn doubted_dollar(setting: &Setting<'_>) -> Option<String> {
    let usual = setting.context.locale.number(doubted_rate(setting.context, "USD")?);
    Some(format!(
        "Your exchange rate for USD is far from the reference rate of {usual}, and may be upside down. The defaults are converted at the reference rate."
    ))
}

/// A digit too many or too few in a price.
fn outlying_price(setting: &Setting<'_>, candidates: &[Candidate<'_>]) -> Option<String> {
    let bought = candidates.iter().filter(|candidate| {
        candidate.verdict().can_be_recommended() && candidate.terms.node_price > 0.0
    });
    let mut prices: Vec<(f64, &str)> = bought
        .map(|candidate| {
            (
                candidate.terms.node_price
                    / (f64::from(candidate.terms.cards_per_node) * candidate.terms.speed),
                candidate.name(),
            )
        })
        .collect();
    order::sort_by(&mut prices, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1)));
    let [(least, cheapest), .., (most, dearest)] = prices[..] else { return None };
    let times = setting.context.locale.fixed(most / least, 0);
    (most / least > setting.context.constant("advice.price_gap"))
        .then(|| format!("For the same speed, the price of {dearest} is {times} times that of {cheapest}. Check both for a typing error."))
}

fn uneven_tax(candidates: &[Candidate<'_>]) -> Option<String> {
    let is_taxed = |candidate: &&Candidate<'_>| {
        candidate.terms.extras.iter().any(|extra| extra.kind == ExtraKind::Tax)
    };
    let (taxed, untaxed): (Vec<_>, Vec<_>) = candidates
        .iter()
        .filter(|candidate| candidate.terms.tenure != Tenure::Keep)
        .partition(is_taxed);
    let mut names: Vec<&str> = untaxed.iter().map(|candidate| candidate.name()).collect();
    order::sort(&mut names);
    (!taxed.is_empty() && !names.is_empty()).then(|| format!("Tax is counted for some options but not for {}. Check that the quotes are alike in this.", list(&names)))
}

fn existing_cards(setting: &Setting<'_>) -> Option<String> {
    let (shared, locale) = (&setting.shared.terms, &setting.context.locale);
    setting.existing.first()?;
    let discount = Discount::monthly(shared.discount_rate / MONTHS_PER_YEAR);
    let kilowatt_months: f64 = setting
        .existing
        .iter()
        .map(|existing| existing.power_kw * discount.annuity(existing.months))
        .sum();
    let cost = match cost::of_power(shared, kilowatt_months) {
        [Some(energy), Some(hosting)] => format!(" ({})", locale.money(energy + hosting)),
        _ => String::new(),
    };
    let mut warning = format!(
        "The existing cards do the work of {} {} cards beside every option. Their running cost{cost} is the same in each case, so it is in no total.",
        locale.weeks(setting.existing_capacity()),
        setting.purchase.reference.short()
    );
    for is_replaced in [true, false] {
        let cards = || setting.retiring.iter().filter(|cards| cards.is_replaced == is_replaced);
        let Some(first) = cards().find(|cards| cards.demand > 0.0) else { continue };
        let remedy = match is_replaced {
            true => "so every option is sized to take that over",
            false => "and what an option's spare cards cannot take of that is priced as rent",
        };
        warning += &format!(
            " From {} on, retiring cards leave the work of {} behind, {remedy}.",
            duration(locale, first.month, "month"),
            locale.weeks(cards().map(|cards| cards.demand).sum())
        );
    }
    Some(warning)
}

/// Inputs that were typed but have no effect, which the user would otherwise believe to count.
fn unused_inputs(candidate: &Candidate<'_>) -> Option<String> {
    let (offer, tenure) = (candidate.costing.offer, candidate.terms.tenure);
    let keys = [
        ("`resale_share`", offer.resale_share.is_some() && tenure != Tenure::Buy),
        ("`host_price`", offer.host_price.is_some() && offer.card_price.is_none()),
        ("`paid_hours`", offer.paid_hours.is_some() && tenure != Tenure::Rent),
        (
            "`price_change_per_year`",
            offer.price_change_per_year.is_some() && tenure != Tenure::Rent,
        ),
        (
            "`licence_per_year`",
            offer.licence_per_year.is_some() && !candidate.costing.quote.needs_licence,
        ),
        (
            "an entry of `accept` that meets no blocker",
            candidate.costing.accepted_weeks.len() < offer.accept.len(),
        ),
        (
            "a workload's own `speed`",
            offer.speed.is_some()
                && offer.workloads.values().any(|settings| settings.speed.is_some()),
        ),
    ];
    let unused: Vec<&str> =
        keys.into_iter().filter_map(|(key, is_unused)| is_unused.then_some(key)).collect();
    (!unused.is_empty())
        .then(|| format!("{}: not used by this option: {}.", candidate.name(), list(&unused)))
}

fn nothing_needed_yet(setting: &Setting<'_>) -> Option<String> {
    let is_covered = setting.existing_capacity() >= setting.shared.terms.demand?;
    let first = setting.retiring.iter().find(|cards| is_covered && cards.demand > 0.0)?;
    (first.month > setting.context.threshold("advice.early_order_months")).then(|| {
        format!(
            "The existing cards do all of the work for {}. Machines bought now stand idle until then, so a later order may cost less.",
            duration(&setting.context.locale, first.month, "month")
        )
    })
}
