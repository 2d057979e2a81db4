//! Cost lines, cash by year, payback, and the sums behind them.

use super::numbering::Section;
use crate::cost_line;
use crate::pdf::document::{Blocks, Cell, Column, Row};
use crate::pdf::purchase::{Choice, Purchase, across};
use portcost_model::Locale;
use portcost_model::plan::{CostKind, Step, Verdict};
use portcost_present::charts::{ALLOWANCE, Size, allowance_step};

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    Section::Costs.open(out, "Costs and cash by year");
    lines(out, purchase);
    cash(out, purchase);
    payback(out, purchase);
    out.subsection("The sums");
    out.introduction("A node is one machine. Each result is worked from unrounded figures.");
    out.table(step_columns(), purchase.ranked.iter().flat_map(|choice| sums(purchase, choice)));
}

pub fn step_columns() -> [Column; 3] {
    [Column::words("Step", 1.75), Column::words("Working", 4.0), Column::figures("Result", 1.2)]
}

pub fn step_row(step: &Step) -> Row {
    Row::new([&step.label, &step.working, &step.result])
}

fn lines(out: &mut Blocks, purchase: &Purchase) {
    out.introduction(format!(
        "Present values over {}, discounted at {}\u{a0}% a year. Each line is rounded by itself. \
         The lines take every input at its middle value. Most can turn out further above that than \
         below it, and the allowance for risk is what this adds on average. It is below 0 where \
         the last machine may well not be needed.",
        purchase.horizon(),
        purchase.locale.number(purchase.plan.terms.discount_rate * 100.0)
    ));
    let kinds = cost_line::kinds_paid(purchase.plan);
    purchase.side_by_side(out, Column::words("Cost", 1.3), |part| {
        let line = |&kind: &CostKind| {
            across(kind.label(), part, |choice| match cost_line::amount(choice.option, kind) {
                Some(0.0) => Cell::blank(),
                amount => purchase.figure(amount, Locale::money),
            })
        };
        let allowance = across(ALLOWANCE, part, |choice| match choice.option.risk_allowance {
            Some(0.0) => Cell::blank(),
            amount => purchase.figure(amount, Locale::money),
        });
        let total = across("Lifetime cost", part, |choice| {
            purchase.figure(choice.option.total_cost.map(|total| total.expected), Locale::money)
        });
        kinds.iter().map(line).chain([allowance, total.total()]).collect()
    });
}

fn cash(out: &mut Blocks, purchase: &Purchase) {
    let lengths = purchase.ranked.iter().map(|choice| choice.option.cash_by_year.len());
    let Some(years @ 1..) = lengths.max() else { return };
    out.subsection("When the money is paid");
    out.introduction(format!(
        "What is paid in each year from {}, at the middle values and not discounted. Any resale \
         counts against the last year.",
        purchase.plan.date
    ));
    purchase.side_by_side(out, Column::words("Year", 1.3), |part| {
        let year = |index: usize| {
            across(format!("Year {}", index + 1), part, |choice| {
                purchase.figure(choice.option.cash_by_year.get(index).copied(), Locale::money)
            })
        };
        let total = across("Total paid", part, |choice| {
            let cash = &choice.option.cash_by_year;
            purchase.figure((!cash.is_empty()).then(|| cash.iter().sum()), Locale::money)
        });
        (0..years).map(year).chain([total.total()]).collect()
    });
    out.chart(portcost_present::charts::cash_by_year(purchase.plan, Size::Wide));
}

fn payback(out: &mut Blocks, purchase: &Purchase) {
    let Some(status_quo) = &purchase.plan.status_quo else {
        return out.note("No option was named as the status quo, so no payback is stated.");
    };
    let others = purchase.ranked.iter().filter(|choice| choice.option.name != *status_quo);
    let rows: Vec<Row> = others
        .map(|choice| {
            // It cannot do the job, so it saves nothing however little it costs.
            if choice.option.verdict == Verdict::Blocked {
                return choice.row([choice.status(), Cell::blank(), Cell::blank()]);
            }
            let saving = choice.option.saving;
            let payback = match saving.map(|saving| saving.payback_month) {
                Some(Some(..=1)) => Cell::new("from the start"),
                Some(Some(month)) => Cell::new(format!("month {month}")),
                Some(None) => Cell::new(format!("not within {}", purchase.horizon())),
                None => purchase.figure(None, Locale::money),
            };
            let amount = purchase.figure(saving.map(|saving| saving.amount), Locale::money);
            choice.row([choice.status(), amount, payback])
        })
        .collect();
    if rows.is_empty() {
        return;
    }
    out.subsection("Payback");
    out.introduction(format!(
        "Against the status quo, {status_quo}, for the same amount of work. A negative saving is an \
         extra cost."
    ));
    let columns = [
        Column::words("Option", 1.6),
        Column::words("Status", 1.0),
        Column::figures("Expected saving", 1.2),
        Column::figures("Pays back", 1.2),
    ];
    out.table(columns, rows);
}

fn sums(purchase: &Purchase, choice: &Choice) -> Vec<Row> {
    let (option, working) = (choice.option, &choice.option.working);
    let lines = option.costs.iter().filter(|cost| cost.amount != 0.0).map(|cost| {
        Row::new([cost.kind.label(), &cost.working, &purchase.locale.money(cost.amount)])
    });
    // An order of one line would only repeat the hardware.
    let order = working.order_amount.iter().filter(|_| working.order_amount.len() > 1);
    let order = order
        .map(|step| Row::new([&format!("Order: {}", step.label), &step.working, &step.result]));
    let mut rows: Vec<Row> = (working.nodes.iter().map(step_row).chain(order))
        .chain(lines)
        .chain(allowance_step(purchase.plan, option).as_ref().map(step_row))
        .chain(working.cost_per_throughput.iter().map(step_row))
        .collect();
    if !rows.is_empty() {
        rows.insert(0, Row::group(&option.name));
    }
    rows
}
