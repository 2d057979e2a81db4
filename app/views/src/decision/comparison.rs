//! The options side by side. Each figure opens into its working.

use super::figures::{Figure, working_table};
use super::{OnAccept, compatibility};
use crate::glossary::{Word, help};
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::plan::{Basis, Severity, Verdict};
use portcost_model::{OptionPlan, Plan};
use portcost_present::charts::{NOT_KNOWN, throughput_unit};

const VERDICT: &str = "Verdict";
const CHANCE: &str = "Chance cheapest";
const SAVING: &str = "Expected saving";
const PAYBACK: &str = "Pays back";

pub fn comparison(plan: &Plan, on_accept: OnAccept) -> AnyView {
    let mut figures = vec![Figure::Rate];
    figures.extend(plan.unit.is_some().then_some(Figure::OwnUnit));
    figures.extend([Figure::Total, Figure::Order, Figure::Nodes]);
    // With a demand, every option that can be recommended has the same capacity.
    figures.extend(plan.terms.demand.is_none().then_some(Figure::Capacity));
    figures.extend([Figure::Speed, Figure::Weeks]);
    let mut columns = vec![Column::text("Option"), Column::text(VERDICT).explained(Word::Verdict)];
    columns.extend(figures.iter().map(|it| Column::number(&it.title(plan)).explained(it.word())));
    columns.push(Column::number(CHANCE).explained(Word::ChanceCheapest));
    let rows = plan.ranked().into_iter().map(|it| option_row(plan, it, &figures, on_accept));
    let guide = format!(
        "Select a figure to see its working. Costs are expected values, with an allowance for risk. Cost per throughput is {}, and speed is against one {}. Under each figure is its 10–90\u{a0}% range.",
        throughput_unit(plan),
        plan.reference_name
    );
    panel(
        "The options compared",
        (
            div("comparison", table("The options compared", columns, rows.collect())),
            p("remark", (guide, help(Word::Range))),
            plan.status_quo.as_ref().and_then(|name| savings(plan, name)),
        ),
    )
}

fn option_row(plan: &Plan, option: &OptionPlan, figures: &[Figure], on_accept: OnAccept) -> Row {
    let key = format!("working/{}", option.name);
    let opener = |class, title: &str| {
        Setter::opener(class, &key, title).hinting(&format!("{title} of {}", option.name))
    };
    let mut cells = vec![
        (&option.name, remark(compatibility::how_it_runs(option))).view(),
        (opener("badge-button", VERDICT).button(option.verdict.badge()), gravest(option)).view(),
    ];
    cells.extend(figures.iter().map(|figure| {
        let button = opener("figure", &figure.title(plan)).button(figure.text(plan, option).view());
        (
            button,
            div(
                "remark",
                (figure.note(plan, option), basis(*figure, option).map(|it| div("", it))),
            ),
        )
            .view()
    }));
    let chance = plan.chance_of(option).map(|it| opener("figure", CHANCE).button(it.view()));
    cells.push(chance.unwrap_or_else(|| span("muted", "n/a")));

    let open = state::get(&key);
    let body = match figures.iter().find(|figure| figure.title(plan) == open) {
        Some(figure) => Some(figure.working(plan, option)),
        None if open == CHANCE => Some(working_table(CHANCE, &option.working.chance_cheapest)),
        None => (open == VERDICT).then(|| compatibility::findings(plan, option, on_accept)),
    };
    let detail = body.map(|body| (h3("", format!("{open} of {}", option.name)), body).view());
    Row { detail, ..Row::of(cells).marked_if(plan.recommendation.as_ref() == Some(&option.name)) }
}

/// What the verdict chiefly rests on.
fn gravest(option: &OptionPlan) -> Option<AnyView> {
    let finding = option.findings.first().filter(|finding| finding.severity != Severity::Note)?;
    Some(remark(finding.code.label()))
}

/// Marks a figure that is the user's and not an estimate.
fn basis(figure: Figure, option: &OptionPlan) -> Option<&'static str> {
    match (figure, option.speed_basis, option.porting_basis) {
        (Figure::Speed, Basis::Measured, _) => Some("measured"),
        (Figure::Speed, Basis::Partly, _) => Some("partly measured"),
        (Figure::Weeks, _, Basis::Measured) => Some("your figure"),
        (Figure::Weeks, _, Basis::Partly) => Some("partly yours"),
        _ => None,
    }
}

fn savings(plan: &Plan, status_quo: &str) -> Option<AnyView> {
    let title = format!("Against {status_quo}, for the same throughput");
    let columns = vec![Column::text("Option"), Column::number(SAVING), Column::number(PAYBACK)];
    let others = plan.ranked().into_iter().filter(|option| option.name != status_quo);
    let rows: Vec<Row> = others.map(|option| saving_row(plan, option)).collect();
    (!rows.is_empty())
        .then(|| div("measure", topic(&title, Some(Word::Payback), table(&title, columns, rows))))
}

fn saving_row(plan: &Plan, option: &OptionPlan) -> Row {
    let caveat = (!option.verdict.can_be_recommended()).then(|| (" ", option.verdict.badge()));
    let name = (&option.name, caveat);
    // It cannot do the job, so it saves nothing however little it costs.
    if option.verdict == Verdict::Blocked {
        return row![name, "–", "–"];
    }
    let Some(saving) = option.saving else { return row![name, NOT_KNOWN, NOT_KNOWN] };
    let payback = match saving.payback_month {
        Some(..=1) => "from the start".to_owned(),
        Some(month) => format!("in month {month}"),
        None => "not within the horizon".to_owned(),
    };
    let key = format!("saving/{}", option.name);
    let figure = |title: &str, text: String| {
        let hint = format!("{title} of {}", option.name);
        Setter::opener("figure", &key, title).hinting(&hint).button(text.view())
    };
    let open = state::get(&key);
    let workings = [(SAVING, &option.working.saving), (PAYBACK, &option.working.payback)];
    let detail = workings.into_iter().find(|(title, _)| *title == open).map(|(title, steps)| {
        (h3("", format!("{title} of {}", option.name)), working_table(title, steps)).view()
    });
    let amount = figure(SAVING, plan.locale().money(saving.amount));
    Row { detail, ..row![name, amount, figure(PAYBACK, payback)] }
}
