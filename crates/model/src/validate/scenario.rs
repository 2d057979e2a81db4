//! Checks on a scenario's sizes and on what its options share.

use super::audit::check_audit;
use super::offer::check_offer;
use super::{Checker, Rule};
use crate::{Audit, Problems, Scenario, limits, order, parse, scenario};
use std::collections::BTreeSet;

pub fn scenario(scenario: &Scenario) -> Result<(), Problems> {
    parse::check_format(&scenario.format, scenario::FORMAT)?;
    let mut problems = Problems::default();
    let check = &mut Checker { path: String::new(), problems: &mut problems };
    let records = &scenario.records;
    let record_count = [
        &records.cards,
        &records.releases,
        &records.support,
        &records.libraries,
        &records.routes,
        &records.assumptions,
    ]
    .map(Vec::len);
    let kernel_count = scenario.workloads.iter().map(|workload| workload.kernel_rows().len()).sum();
    let line_count =
        scenario.options.iter().map(|offer| offer.extras.len() + offer.accept.len()).sum();
    if check.within("options", scenario.options.len(), limits::OPTIONS)
        && check.within("workloads", scenario.workloads.len(), limits::WORKLOADS)
        && check.within("workloads[].kernels", kernel_count, limits::KERNELS)
        && check.within(
            "options × kernels",
            kernel_count * scenario.options.len(),
            limits::OPTION_KERNELS,
        )
        && check.within(
            "options × workloads",
            scenario.workloads.len() * scenario.options.len(),
            limits::OPTION_WORKLOADS,
        )
        && check.within("workloads[].libraries", library_count(scenario), limits::LIBRARIES)
        && check.within("options[].extras and accept", line_count, limits::OPTION_LINES)
        && check.within("existing", scenario.existing.len(), limits::EXISTING)
        && check.within("records", record_count.iter().sum(), limits::LIST_ENTRIES)
    {
        check_settings(check, scenario);
        check_workloads(check, scenario);
        for (index, offer) in scenario.options.iter().enumerate() {
            check_offer(&mut check.at(&format!("options[{index}]")), offer, scenario);
        }
    }
    problems.into_result()
}

fn library_count(scenario: &Scenario) -> usize {
    let of_workload = |workload: &Audit| {
        let of_kernels = workload.kernel_rows().iter().filter_map(|row| row.library.as_ref());
        order::distinct(of_kernels.chain(workload.library_ids()).collect()).len()
    };
    scenario.workloads.iter().map(of_workload).sum()
}

fn check_settings(check: &mut Checker<'_>, scenario: &Scenario) {
    if scenario.options.is_empty() {
        check.fault("options", "is empty. Add an option with a `sku` and a price.");
    }
    check.text("title", scenario.title.as_deref());
    check.text("locale", scenario.locale.as_deref());
    for (index, quote) in scenario.unread_quotes.iter().enumerate() {
        check.text(&format!("unread_quotes[{index}]"), Some(quote));
    }
    check.within("quote_notes", scenario.quote_notes.len(), limits::LIST_ENTRIES);
    for (index, note) in scenario.quote_notes.iter().enumerate() {
        check.text(&format!("quote_notes[{index}]"), Some(note));
    }
    check.currency("currency", scenario.currency.as_deref());
    check.number("demand", scenario.demand, Rule::Positive);
    check.number("power_cap_kw", scenario.power_cap_kw, Rule::Positive);
    check.number(
        "budget.amount",
        scenario.budget.as_ref().map(|budget| budget.amount),
        Rule::Positive,
    );
    if let Some(unit) = &scenario.unit {
        check.name("unit.name", Some(&unit.name));
        check.amount("unit.per_card_hour", Some(unit.per_card_hour), Rule::Positive);
    }
    for (code, rate) in &scenario.exchange_rates {
        check.at("exchange_rates").currency(code, Some(code));
        check.at("exchange_rates").number(code, Some(*rate), Rule::Positive);
        if code == scenario.currency() && *rate != 1.0 {
            check.at("exchange_rates").fault(code, "is the scenario's own currency. Give the other currency's code, and what one unit of it costs.");
        }
    }
    let (finance, team) = (&scenario.finance, &scenario.team);
    check.number("finance.years", finance.years, Rule::Years);
    check.amount("finance.discount_rate", finance.discount_rate, Rule::ShareBelowOne);
    check.amount("finance.busy", finance.busy, Rule::PositiveShare);
    check.amount("finance.electricity_per_kwh", finance.electricity_per_kwh, Rule::NotNegative);
    check.amount("finance.pue", finance.pue, Rule::AtLeastOne);
    check.amount("finance.power_draw", finance.power_draw, Rule::Share);
    check.amount("finance.hosting_per_kw_month", finance.hosting_per_kw_month, Rule::NotNegative);
    check.amount("team.cost_per_week", team.cost_per_week, Rule::NotNegative);
    check.number("team.engineers", team.engineers, Rule::Positive);
    check.amount("team.bridge_per_card_hour", team.bridge_per_card_hour, Rule::NotNegative);
    check.amount("team.ai_multiplier", team.ai_multiplier, Rule::Positive);
    for (index, existing) in scenario.existing.iter().enumerate() {
        let check = &mut check.at(&format!("existing[{index}]"));
        check.number("cards", Some(existing.cards), Rule::AtLeastOne);
        check.number("years_left", Some(existing.years_left), Rule::Years);
        check.number("power_kw", existing.power_kw, Rule::NotNegative);
        check.number("speed", existing.speed, Rule::Positive);
    }
}

fn check_workloads(check: &mut Checker<'_>, scenario: &Scenario) {
    let mut names = BTreeSet::new();
    for (index, workload) in scenario.workloads.iter().enumerate() {
        let check = &mut check.at(&format!("workloads[{index}]"));
        check_audit(check, workload);
        let name = scenario.workload_name(index);
        if !names.insert(name.clone()) {
            check.fault("name", format!("`{name}` names two workloads. Give each its own name."));
        }
    }
}
