//! How sure the answer is, and what would change it.

use crate::parts::*;
use crate::progressive::Progressive;
use leptos::prelude::{AnyView, ElementChild, IntoAny};
use leptos::view;
use portcost_model::Plan;
use portcost_present::charts;
use portcost_present::glossary::Word;
use portcost_present::phrases::{NEXT_STEP, WOULD_CHANGE, next_step};

pub fn how_sure(plans: &Progressive) -> AnyView {
    let plan = &plans.now;
    let record = view! { <a href="#/accuracy">"How far portcost's estimates usually miss"</a> };
    let words = (
        plan.decision.how_sure.as_ref().map(|words| p("", words)),
        next_step(plan).map(|step| div("notice info", topic(NEXT_STEP, None, p("", step)))),
        plans.in_full(&|plan| {
            let changes = bullets(&plan.decision.would_change);
            changes.map(|list| topic(WOULD_CHANGE, Some(Word::BreakEven), list)).view()
        }),
        p("small no-print", record.into_any()),
    );
    let tornado = chart(&plan.locale(), &|size| charts::tornado(plan, size));
    panel("How sure is this?", div("columns wide-right", (div("stack", words), tornado)))
}

pub fn fleet(plan: &Plan) -> AnyView {
    chart(&plan.locale(), &|size| charts::fleet_curve(plan, size)).unwrap_or_else(|| {
        p("muted", "This needs an option that is bought or rented, and can be priced.")
    })
}
