//! Other ways to reach a card, and the price of a port as insurance.

use super::cost::in_plan;
use super::figures::{Write, known, times};
use crate::glossary::Word;
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::plan::{Insurance, RouteChoice};
use portcost_model::{Locale, OptionPlan, Plan, text};

pub fn routes(plan: &Plan, option: &OptionPlan) -> AnyView {
    if option.routes.is_empty() {
        return p("muted", "There are no routes to compare for this option.");
    }
    let locale = plan.locale();
    let columns = vec![
        Column::text("Route"),
        Column::text("Verdict"),
        Column::number("Speed"),
        Column::number("Porting weeks"),
        Column::number("Cost per throughput"),
        Column::text("Notes"),
    ];
    let route_row = |choice: &&RouteChoice| {
        let figure = |value, write: Write| choice.available.then(|| known(&locale, value, write));
        row![
            (choice.route.label(), in_plan(choice.chosen)),
            if choice.available {
                choice.verdict.badge()
            } else {
                Tone::Plain.badge("Not available")
            },
            figure(choice.speed, times),
            figure(choice.porting_weeks, Locale::weeks),
            figure(choice.cost_per_throughput, Locale::rate),
            notes(choice),
        ]
        .marked_if(choice.chosen)
    };
    let (open, closed): (Vec<_>, Vec<_>) =
        option.routes.iter().partition(|choice| choice.available);
    let title = format!("Every route to the {}", option.card_name);
    let routes = table(&title, columns, open.iter().chain(&closed).map(route_row).collect());
    topic(&title, Some(Word::Route), div("noted", routes))
}

/// Why a route is closed is short, and always shown.
fn notes(choice: &RouteChoice) -> AnyView {
    if !choice.available || choice.notes.is_empty() {
        return each(&choice.notes, |note| {
            remark(portcost_model::scenario::labels::in_words(note))
        });
    }
    let title = format!("{} on {}", text::count(choice.notes.len(), "note"), choice.route.label());
    let key = format!("route-notes/{}", choice.route);
    div("small", disclosure(&key, &title, &|| bullets(&choice.notes).view()))
}

pub fn insurance(plan: &Plan) -> AnyView {
    if plan.insurance.is_empty() {
        return p(
            "muted",
            "This needs an NVIDIA option that can be priced, and CUDA code of your own to port.",
        );
    }
    let locale = plan.locale();
    let columns = vec![
        Column::text("On"),
        Column::text("Ported to"),
        Column::number("Porting weeks"),
        Column::number("Change in speed"),
        Column::number("Extra cost"),
        Column::number("Share of its cost"),
    ];
    let insurance_row = |cover: &Insurance| {
        row![
            &cover.option,
            cover.route.label(),
            locale.weeks(cover.porting_weeks),
            locale.percent(cover.speed_change),
            locale.money(cover.extra_cost),
            locale.percent(cover.extra_share),
        ]
    };
    let title = "The price of insurance";
    let lead = p(
        "remark",
        "What portable code adds, in today's money and for the same throughput, so that the next purchase can go to any vendor.",
    );
    let rows = plan.insurance.iter().map(insurance_row).collect();
    topic(title, Some(Word::Insurance), (lead, table(title, columns, rows)))
}
