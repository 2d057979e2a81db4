//! What to order, what it costs and why.

use super::compatibility::findings_by_kind;
use super::figures::{Figure, standing};
use crate::glossary::Word;
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::plan::{DecisionStatus, Finding, Severity};
use portcost_model::{OptionPlan, Plan, text};
use portcost_present::charts::throughput_unit;

pub fn summary(plan: &Plan) -> AnyView {
    let decision = &plan.decision;
    let cost =
        chart(&plan.locale(), &|size| portcost_present::charts::cost_per_throughput(plan, size));
    let reasons = messages(plan, &decision.reasons).map(|list| {
        topic("Why", None, (list, plan.recommended().and_then(|it| conditions(plan, it))))
    });
    let warnings = messages(plan, &plan.warnings)
        .map(|list| div("notice warn", topic("Take care", None, list)));
    section(
        "card stack verdict",
        (
            heading(plan),
            plan.recommended()
                .filter(|_| decision.order.is_some())
                .map(|option| key_figures(plan, option)),
            div("columns wide-left", (cost, reasons)),
            warnings,
        ),
    )
}

/// A close call is not headed by an order, which a hasty reader would place.
fn heading(plan: &Plan) -> AnyView {
    let decision = &plan.decision;
    let order = decision.order.as_deref().unwrap_or("Nothing to order yet");
    let close_call =
        plan.recommendation.as_ref().filter(|_| decision.status == DecisionStatus::Close);
    let title = close_call
        .map_or(order.to_owned(), |name| format!("{name} leads, but check before you order"));
    let if_pressed = close_call.map(|_| p("", (span("muted", "If you must order now: "), order)));
    let headline = p("verdict-headline", message(plan, &decision.headline));
    div("stack tight", (standing(plan), h2("verdict-title", title), headline, if_pressed))
}

/// What must be done or checked if the winner is ordered, one sentence for each kind.
fn conditions(plan: &Plan, winner: &OptionPlan) -> Option<AnyView> {
    let mut kinds = findings_by_kind(winner);
    kinds.retain(|kind| kind[0].severity != Severity::Note);
    let item = |kind: &Vec<&Finding>| {
        let more = (kind.len() > 1).then(|| format!(" ({} more like it)", kind.len() - 1));
        li("", (finding_text(plan, &winner.name, kind[0]), more))
    };
    let title = format!("{} comes with {}", winner.name, text::count(kinds.len(), "condition"));
    (!kinds.is_empty())
        .then(|| disclosure("decision/conditions", &title, &|| ul("bullets", each(&kinds, item))))
}

fn key_figures(plan: &Plan, option: &OptionPlan) -> AnyView {
    let show = |figure: Figure, unit: String| {
        let note = (unit, div("", figure.note(plan, option)));
        key_figure(&figure.title(plan), figure.word(), figure.text(plan, option), note)
    };
    let years = plan.locale().number(plan.terms.years);
    let horizon = format!("expected over {}, in today's money", text::count(years, "year"));
    let sureness = plan.chance_of(option).map(|chance| {
        key_figure(
            "Chance of being cheapest",
            Word::ChanceCheapest,
            chance,
            "given what is uncertain",
        )
    });
    let figures = (
        show(Figure::Order, String::new()),
        show(Figure::Total, horizon),
        show(Figure::Rate, throughput_unit(plan)),
        plan.unit.is_some().then(|| show(Figure::OwnUnit, String::new())),
        sureness,
    );
    dl("key-figures", figures)
}
