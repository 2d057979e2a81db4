//! Each figure's working, in words and numbers.

pub mod comparison;
mod costs;
mod porting;
mod speed;

pub use costs::{budget_covers, cost_lines};

use crate::candidate::Candidate;
use portcost_model::plan::Working;

/// `per_unit` is the expected cost in the user's own unit.
pub fn of(candidate: &Candidate<'_>, per_unit: Option<f64>) -> Working {
    let mut working = Working {
        speed: speed::steps(candidate),
        porting_weeks: porting::steps(candidate),
        ..Working::default()
    };
    if let Some(outcome) = &candidate.outcome {
        working.nodes = costs::nodes(candidate, outcome);
        working.order_amount = costs::order_amount(candidate, outcome);
    }
    if let Some(outcome) = &candidate.priced() {
        working.cost_per_throughput = costs::cost_per_throughput(candidate, outcome, per_unit);
    }
    working
}

/// Puts the workload's name before a label, where there is more than one workload.
fn labelled(candidate: &Candidate<'_>, workload: &str, label: &str) -> String {
    if candidate.costing.legs.len() > 1 { format!("{workload}: {label}") } else { label.to_owned() }
}
