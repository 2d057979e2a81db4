//! Other ways to reach a card, and the price of a port as insurance.

use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::plan::RouteChoice;
use portcost_model::{OptionPlan, Plan, text};
use portcost_present::table::{Role, Table};
use portcost_present::tables::routes;

pub fn routes(plan: &Plan, option: &OptionPlan) -> AnyView {
    if option.routes.is_empty() {
        return p("muted", "There are no routes to compare for this option.");
    }
    let (mut choices, closed): (Vec<_>, Vec<_>) =
        option.routes.iter().partition(|choice| choice.available);
    choices.extend(closed);
    let routes = routes::routes(plan, option, &choices);
    let (mut columns, mut rows) = (columns_of(&routes), choice_rows(&routes));
    columns.push(Column::text("Notes"));
    rows.iter_mut().zip(choices).for_each(|(row, choice)| row.push(route_notes(choice)));
    captioned(&routes, div("noted", table(&routes.title, columns, rows)))
}

/// Marks the one of several choices that the plan's figures rest on.
pub fn choice_rows(choices: &Table) -> Vec<Row> {
    let mut rows = rows_of(&choices.rows);
    for (row, choice) in rows.iter_mut().zip(&choices.rows) {
        if choice.role == Role::Chosen {
            row.cells[0].0 = (face(&choice.cells[0]), " ", badge(Tone::Info, "In the plan")).view();
        }
    }
    rows
}

/// Why a route is closed is short, and always shown.
fn route_notes(choice: &RouteChoice) -> AnyView {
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
    let insurance = routes::insurance(plan);
    captioned(&insurance, sheet(&insurance))
}
