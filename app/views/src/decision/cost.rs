//! One option's money: cost lines, what the money buys, cash by year, break-evens and code paths.

use super::figures::{Figure, Write, times, working_table};
use crate::glossary::Word;
use crate::parts::*;
use crate::progressive::Progressive;
use leptos::prelude::AnyView;
use portcost_model::plan::Step;
use portcost_model::{Locale, OptionPlan, Plan};

pub fn cost(plans: &Progressive, option: &OptionPlan) -> AnyView {
    let plan = &plans.now;
    let in_full = |draw| plans.option_in_full(&option.name, draw);
    let ledgers = (
        topic("Fleet and calendar", None, fleet(plan, option)),
        cash(plan, option).map(|list| topic("Cash by year, at the middle values", None, list)),
        topic("Break-evens", Some(Word::BreakEven), in_full(&break_evens)),
    );
    (
        topic("Cost lines, in today's money", Some(Word::Allowance), cost_lines(plan, option)),
        div("columns thirds", ledgers),
        in_full(&code_paths),
    )
        .view()
}

pub fn cost_lines(plan: &Plan, option: &OptionPlan) -> AnyView {
    let working = match option.total_cost {
        Some(_) => "The sum of the lines above: the expected cost",
        None => "The findings say what is missing",
    };
    let total = Step {
        label: Figure::Total.title(plan),
        working: working.to_owned(),
        result: Figure::Total.text(plan, option),
    };
    let steps: Vec<Step> =
        portcost_present::charts::cost_steps(plan, option).chain([total]).collect();
    div("totalled", working_table(&format!("Cost lines of {}", option.name), &steps))
}

/// A ledger of those figures that are there.
fn ledger(locale: &Locale, lines: &[(&str, Option<f64>, Write)]) -> AnyView {
    let line = |&(name, value, write): &(&str, Option<f64>, Write)| {
        value.map(|value| fact(name, write(locale, value))).view()
    };
    dl("ledger", each(lines, line))
}

fn fleet(plan: &Plan, option: &OptionPlan) -> AnyView {
    let capacity = format!("Capacity in {} cards", plan.reference_name);
    let replica = Some(f64::from(option.cards_per_replica)).filter(|cards| *cards > 1.0);
    ledger(
        &plan.locale(),
        &[
            ("Nodes", option.nodes.map(|nodes| nodes as f64), Locale::number),
            ("Cards per node", option.nodes.map(|_| option.cards_per_node.into()), Locale::number),
            ("Cards that one job spans", replica, Locale::number),
            (&capacity, option.capacity, Locale::weeks),
            ("Rated power in kW", option.power_kw, Locale::weeks),
            ("Porting, in engineer-weeks", option.porting_weeks.map(|it| it.mid), Locale::weeks),
            ("Porting, in calendar weeks", option.calendar_weeks, Locale::weeks),
            ("Upkeep, in weeks a year", option.upkeep_weeks_per_year, Locale::weeks),
            ("Months until in service", option.start_months, Locale::weeks),
        ],
    )
}

fn cash(plan: &Plan, option: &OptionPlan) -> Option<AnyView> {
    option.total_cost?;
    let years = (1..).zip(&option.cash_by_year);
    let line =
        |(year, amount): (u32, &f64)| fact(format!("Year {year}"), plan.locale().money(*amount));
    Some(dl("ledger", each(years, line)))
}

fn break_evens(plan: &Plan, option: &OptionPlan) -> AnyView {
    let even = &option.break_even;
    let Some(against) = &even.against else {
        return p("muted", "There is no other option to hold it against.");
    };
    let quoted = plan.locale().in_currency(&even.currency);
    let prices: [(&str, Option<f64>, Write); 2] = [
        ("Price of a node", even.node_price, Locale::money),
        ("Price of a card-hour", even.card_hour_price, Locale::rate),
    ];
    let fleet =
        format!("Demand from which it beats {}", even.fleet_against.as_deref().unwrap_or(against));
    let others: [(&str, Option<f64>, Write); 3] =
        [
            ("Speed", even.speed, times),
            ("Porting weeks", even.porting_weeks, Locale::weeks),
            (&fleet, even.fleet_size, |locale, size| {
                if size > 1.0 { locale.number(size) } else { "any".to_owned() }
            }),
        ];
    let lead = if prices.iter().chain(&others).any(|line| line.1.is_some()) {
        format!(
            "It starts or stops beating {against} at any one of these, if it were known for certain."
        )
    } else {
        format!("No one change of price, speed or weeks changes how it stands against {against}.")
    };
    div("", (p("remark", lead), ledger(&quoted, &prices), ledger(&plan.locale(), &others)))
}

fn code_paths(plan: &Plan, option: &OptionPlan) -> AnyView {
    let locale = plan.locale();
    let columns = vec![
        Column::text("After the port"),
        Column::number("Upkeep, weeks a year").explained(Word::Upkeep),
        Column::number("Total cost"),
        Column::number("Cost per throughput"),
    ];
    let rows = option.code_paths.iter().map(|choice| {
        row![
            (choice.code_paths.label(), in_plan(choice.chosen)),
            locale.weeks(choice.upkeep_weeks_per_year),
            locale.money(choice.total_cost),
            locale.rate(choice.cost_per_throughput),
        ]
        .marked_if(choice.chosen)
    });
    let title = "One code path or two";
    let paths = || topic(title, Some(Word::CodePaths), table(title, columns, rows.collect()));
    (!option.code_paths.is_empty()).then(paths).view()
}

/// Marks the one of several choices that the plan's figures rest on.
pub fn in_plan(is_chosen: bool) -> Option<AnyView> {
    is_chosen.then(|| (" ", Tone::Info.badge("In the plan")).view())
}
