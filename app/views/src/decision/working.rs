//! How a figure was reached.

use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::{OptionPlan, Plan};
use portcost_present::figure::Figure;
use portcost_present::phrases::UNKNOWN;
use portcost_present::tables::evidence;

pub fn heading(plan: &Plan, figure: Figure, option: &OptionPlan) -> String {
    format!("{} of {}", figure.name(plan), option.name)
}

pub fn working(plan: &Plan, figure: Figure, option: &OptionPlan) -> AnyView {
    let steps = figure.working(plan, option);
    if !steps.is_empty() {
        let steps = evidence::working(&steps).titled(&heading(plan, figure, option), None);
        div(
            if figure == Figure::LifetimeCost { "working totalled" } else { "working" },
            sheet(&steps),
        )
    } else if figure.text(plan, option) == UNKNOWN {
        p("", "This cannot be worked out. Open the verdict to see why.")
    } else {
        p("", "There is nothing to add up.")
    }
}
