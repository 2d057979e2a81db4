//! The decision: the answer and the comparison first, and everything behind them on request.

mod code;
mod comparison;
mod cost;
pub mod figures;
mod fitness;
mod inputs;
mod routes;
mod sensitivity;
mod summary;
mod tuning;

use crate::depths::Depths;
use crate::parts::*;
use leptos::component;
use leptos::prelude::{AnyView, Callback, IntoView, Signal};
use portcost_model::Plan;
use portcost_model::plan::Finding;
use std::sync::Arc;

/// Takes an option's name and the blocker that the user wants to accept.
type OnAccept = Callback<(String, Finding)>;

const OPTION: &str = "decision/option";

/// The whole result. Feed it each depth of a plan as it arrives.
#[component]
pub fn DecisionView(
    #[prop(into)] plan: Signal<Arc<Plan>>,
    /// Called with an option's name and a blocker, when the user has a way round it.
    #[prop(into)]
    on_accept: Callback<(String, Finding)>,
) -> impl IntoView {
    Depths::follow(plan, move |depths| {
        let plan = &depths.now;
        let stamp = format!(
            "Worked out for {} by portcost {}; inputs {}.",
            plan.date, plan.program_version, plan.inputs_hash
        );
        div(
            "decision stack roomy",
            (
                summary::summary(plan),
                comparison::comparison(plan, on_accept),
                plan.recommended().map(|_| sensitivity::how_sure(depths)),
                one_option(depths, on_accept),
                background(depths),
                p("", (remark(stamp), credits(&plan.dataset, &plan.credits))),
            ),
        )
    })
}

fn one_option(depths: &Depths, on_accept: OnAccept) -> Option<AnyView> {
    let plan = &depths.now;
    let ranked = plan.ranked();
    let names: Vec<&str> = ranked.iter().map(|option| option.name.as_str()).collect();
    let option = *ranked.get(chosen(OPTION, &names))?;
    let in_full = |draw| depths.option_in_full(&option.name, draw);
    let topics = tabs(
        "decision/topic",
        "Topic",
        &[
            ("Will it run?", &|| fitness::fitness(plan, option, on_accept)),
            ("Cost", &|| cost::cost(depths, option)),
            ("Code", &|| code::code(plan, option)),
            ("Tuning", &|| in_full(&tuning::tuning)),
            ("Routes", &|| in_full(&routes::routes)),
        ],
    );
    let choice = (names.len() > 1).then(|| switch("pill-row", OPTION, "Option", &names));
    Some(panel("Each option in detail", (choice, topics)))
}

fn background(depths: &Depths) -> AnyView {
    let plan = &depths.now;
    let parts = (
        disclosure("decision/cash", "When is the money paid?", &|| {
            chart(&plan.locale(), &|size| portcost_present::charts::cash_by_year(plan, size))
                .unwrap_or_else(|| p("muted", "No option can be priced."))
        }),
        disclosure("decision/fleet", "From what fleet size does a port pay?", &|| {
            depths.in_full(&sensitivity::fleet)
        }),
        disclosure("decision/insurance", "Port now, and stay on NVIDIA?", &|| {
            depths.in_full(&routes::insurance)
        }),
        disclosure("decision/inputs", "Every input and where it comes from", &|| {
            inputs::inputs(plan)
        }),
    );
    panel("Behind the figures", div("disclosures", parts))
}
