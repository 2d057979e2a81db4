//! A plan for people: the decision, the comparison, the findings and the defaults.

use crate::error::Result;
use crate::terminal::{Table, heading, print_line};
use portcost_documents::cost_line;
use portcost_model::plan::{Finding, Missing, Origin, Verdict};
use portcost_model::{CostRange, Locale, OptionPlan, Plan, Range};
use portcost_present::charts::{ALLOWANCE, NOT_KNOWN, throughput_unit};

type Writer = fn(&Locale, f64) -> String;

pub fn print(plan: &Plan) -> Result<()> {
    print_line(&plan.title)?;
    print_line(format!("As of {}, on dataset {}.", plan.date, plan.dataset.version))?;
    heading(format!("Decision: {}", plan.decision.status.label().to_lowercase()))?;
    print_line(&plan.decision.headline)?;
    plan.decision.order.iter().try_for_each(print_line)?;
    let supply = |input: &Missing| format!("{} ({}). {}", input.action, input.field, input.reason);
    list("To supply first", &plan.decision.missing.iter().map(supply).collect::<Vec<_>>())?;
    comparison(plan)?;
    ranges(plan)?;
    cost_lines(plan)?;
    advice(plan)?;
    plan.ranked().into_iter().try_for_each(findings)?;
    defaults(plan)
}

fn comparison(plan: &Plan) -> Result<()> {
    let locale = plan.locale();
    let written = |value: Option<f64>, write: Writer| {
        value.map_or(NOT_KNOWN.to_owned(), |value| write(&locale, value))
    };
    let mid = |range: Option<Range>, write: Writer| written(range.map(|range| range.mid), write);
    let expected =
        |cost: Option<CostRange>, write: Writer| written(cost.map(|it| it.expected), write);
    heading(format!(
        "Comparison (speed: one card against one {}; cost: expected, {})",
        plan.reference_name,
        throughput_unit(plan)
    ))?;
    let mut headings =
        ["Option", "Verdict", "Speed", "Porting weeks", "Nodes", "Order", "Total cost", "Cost"]
            .map(String::from)
            .to_vec();
    headings.extend(plan.unit.iter().map(|unit| format!("Per {unit}")));
    let mut table = Table::new(&headings).numbers(2..headings.len());
    for option in plan.ranked() {
        let mut row = vec![
            option.name.clone(),
            option.verdict.label().to_owned(),
            mid(option.speed, Locale::speed),
            mid(option.porting_weeks, Locale::weeks),
            written(option.nodes.map(|nodes| nodes as f64), Locale::number),
            written(option.order_amount, Locale::money),
            expected(option.total_cost, Locale::money),
            expected(option.cost_per_throughput, Locale::rate),
        ];
        row.extend(plan.unit.iter().map(|_| expected(option.cost_per_unit, Locale::rate)));
        table.row(row);
    }
    table.print()
}

fn ranges(plan: &Plan) -> Result<()> {
    let locale = plan.locale();
    let span = |range: Option<Range>, write: Writer| match range {
        Some(range) => locale.span(range, write).unwrap_or_else(|| write(&locale, range.mid)),
        None => NOT_KNOWN.to_owned(),
    };
    heading("Ranges (10th to 90th percentile)")?;
    let mut table =
        Table::new(["Option", "Speed", "Porting weeks", "Total cost", "Cost", "Chance cheapest"])
            .numbers(1..6);
    for option in plan.ranked() {
        table.row([
            option.name.clone(),
            span(option.speed, Locale::speed),
            span(option.porting_weeks, Locale::weeks),
            span(option.total_cost.map(CostRange::range), Locale::money_short),
            span(option.cost_per_throughput.map(CostRange::range), Locale::rate),
            plan.chance_of(option).unwrap_or_else(|| "-".to_owned()),
        ]);
    }
    table.print()
}

fn cost_lines(plan: &Plan) -> Result<()> {
    let locale = plan.locale();
    let kinds = cost_line::kinds_paid(plan);
    if kinds.is_empty() {
        return Ok(());
    }
    heading("Cost lines (present values)")?;
    let lines = kinds.iter().map(|kind| kind.label()).chain([ALLOWANCE]);
    let mut table = Table::new(["Option"].into_iter().chain(lines)).numbers(1..=kinds.len() + 1);
    for option in plan.ranked() {
        let amounts = kinds.iter().map(|&kind| cost_line::amount(option, kind));
        let amounts = amounts.chain([option.risk_allowance]).map(|amount| match amount {
            Some(0.0) => "-".to_owned(),
            Some(amount) => locale.money(amount),
            None => NOT_KNOWN.to_owned(),
        });
        table.row([option.name.clone()].into_iter().chain(amounts));
    }
    table.print()
}

fn advice(plan: &Plan) -> Result<()> {
    let decision = &plan.decision;
    list("Why", &decision.reasons)?;
    list(&format!("Against {}", plan.status_quo.as_deref().unwrap_or_default()), &savings(plan))?;
    list("How sure", decision.how_sure.as_slice())?;
    list("What would change it", &decision.would_change)?;
    let step = decision.next_step.as_ref().filter(|_| decision.missing.is_empty());
    list("Next step", step.map(|step| step.action.clone()).as_slice())
}

fn savings(plan: &Plan) -> Vec<String> {
    let locale = plan.locale();
    let describe = |option: &OptionPlan| {
        let saving = option.saving.filter(|_| option.verdict != Verdict::Blocked)?;
        let (name, amount) = (&option.name, locale.money(saving.amount.abs()));
        Some(match saving.payback_month {
            _ if saving.amount < 0.0 => format!("{name} costs {amount} more for the same work."),
            Some(month) => format!("{name} saves {amount}, and stays ahead from month {month}."),
            None => format!("{name} saves {amount}."),
        })
    };
    let others =
        plan.ranked().into_iter().filter(|option| Some(&option.name) != plan.status_quo.as_ref());
    others.filter_map(describe).collect()
}

fn findings(option: &OptionPlan) -> Result<()> {
    let describe = |finding: &Finding| {
        let accepted = finding.accepted.as_ref().map(|reason| format!(" Accepted: {reason}"));
        format!(
            "{} ({}): {}{}",
            finding.severity.label(),
            finding.code,
            finding.message,
            accepted.unwrap_or_default()
        )
    };
    let title =
        format!("Findings for {} ({}, by {})", option.name, option.card_name, option.route.label());
    list(&title, &option.findings.iter().map(describe).collect::<Vec<_>>())
}

fn defaults(plan: &Plan) -> Result<()> {
    let mut used = plan.inputs.iter().filter(|input| input.origin == Origin::Default).peekable();
    if used.peek().is_none() {
        return Ok(());
    }
    heading("Defaults used")?;
    let mut table = Table::new(["Key to set", "Option", "Default"]);
    for input in used {
        table.row([input.field.as_str(), input.option.as_deref().unwrap_or_default(), &input.text]);
    }
    table.print()
}

fn list(title: &str, entries: &[String]) -> Result<()> {
    if !entries.is_empty() {
        heading(title)?;
    }
    entries.iter().try_for_each(|entry| print_line(format!("- {entry}")))
}
