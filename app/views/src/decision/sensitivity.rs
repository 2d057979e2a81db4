//! How sure the answer is, and what would change it.

use crate::glossary::Word;
use crate::parts::*;
use crate::progressive::Progressive;
use leptos::prelude::{AnyView, ElementChild, IntoAny};
use leptos::view;
use portcost_model::Plan;

pub fn how_sure(plans: &Progressive) -> AnyView {
    let plan = &plans.now;
    let record = view! { <a href="#/accuracy">"How far portcost's estimates usually miss"</a> };
    let words = (
        plan.decision.how_sure.as_ref().map(|words| p("", words)),
        next_step(plan),
        plans.in_full(&|plan| {
            let changes = bullets(&plan.decision.would_change);
            changes.map(|list| topic("What would change it", Some(Word::BreakEven), list)).view()
        }),
        p("small no-print", record.into_any()),
    );
    let tornado = chart(&plan.locale(), &|size| portcost_present::charts::tornado(plan, size));
    panel("How sure is this?", div("columns wide-right", (div("stack", words), tornado)))
}

fn next_step(plan: &Plan) -> Option<AnyView> {
    let step = plan.decision.next_step.as_ref()?;
    let worth = format!(
        "Knowing this before you order is worth about {}.",
        plan.locale().money_short(step.worth?)
    );
    Some(div("notice info", topic("Next step", None, (p("", &step.action), p("small", worth)))))
}

pub fn fleet(plan: &Plan) -> AnyView {
    chart(&plan.locale(), &|size| portcost_present::charts::fleet_curve(plan, size)).unwrap_or_else(
        || p("muted", "This needs an option that is bought or rented, and can be priced."),
    )
}
