//! Charts of a plan, as SVG for the page and the PDF alike.
//!
//! Each chart comes with its table, and is `None` when the plan has no figures for it. The SVG
//! holds light colours as attributes and names them by class, so a style sheet can replace them.

mod accuracy;
mod canvas;
mod cash;
mod cost;
mod fleet;
mod legend;
mod plot;
mod rows;
mod scale;
mod text;
mod tornado;
mod tuning;

pub use accuracy::{estimated_against_reported, predicted_against_measured};
pub use cash::cash_by_year;
pub use cost::cost_per_throughput;
pub use fleet::fleet_curve;
pub use tornado::tornado;
pub use tuning::tuning;

use portcost_model::plan::Step;
use portcost_model::{OptionPlan, Plan};

/// What stands in a table for a figure that cannot be known.
pub const NOT_KNOWN: &str = "not known";
/// The name of the expected cost less the summed lines.
pub const ALLOWANCE: &str = "Allowance for risk";
const RANGE_LABEL: &str = "10–90\u{a0}% range";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chart {
    pub title: String,
    /// What the picture shows, for a caption and for those who cannot see it.
    pub description: String,
    /// Holds the legend but not the title, and takes the font of its surroundings.
    pub svg: String,
    pub table: Table,
}

/// The figures of a chart. The first column names the row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    fn new(columns: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self { columns: columns.iter().map(|&column| column.to_owned()).collect(), rows }
    }
}

/// Text is the same size in both, so a narrow chart is laid out anew and not shrunk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// For paper and desktops.
    Wide,
    /// For phones.
    Narrow,
}

impl Size {
    fn width(self) -> f64 {
        match self {
            Self::Wide => 640.0,
            Self::Narrow => 330.0,
        }
    }
}

/// What a cost per throughput is counted in, such as `per hour of H100 work`.
pub fn throughput_unit(plan: &Plan) -> String {
    format!("per hour of {} work", plan.reference_name)
}

/// The option's name, with its verdict if it cannot be recommended.
fn marked_name(option: &OptionPlan) -> String {
    if option.verdict.can_be_recommended() {
        option.name.clone()
    } else {
        format!("{} ({})", option.name, option.verdict.label().to_lowercase())
    }
}

/// A sentence for a chart that draws fewer things than its table lists.
fn left_out(drawn: usize, all: usize, things: &str) -> String {
    if drawn < all {
        format!(" The first {drawn} of {all} {things} are drawn; the table has them all.")
    } else {
        String::new()
    }
}

/// An option's cost lines with their workings, those that cannot be priced, and the allowance for risk.
pub fn cost_steps(plan: &Plan, option: &OptionPlan) -> impl Iterator<Item = Step> {
    let priced = option.costs.iter().map(|cost| Step {
        label: cost.kind.label().to_owned(),
        working: cost.working.clone(),
        result: plan.locale().money(cost.amount),
    });
    let unpriced = option.unpriced.iter().map(|kind| Step {
        label: kind.label().to_owned(),
        working: "It applies, but cannot be priced".to_owned(),
        result: NOT_KNOWN.to_owned(),
    });
    priced.chain(unpriced).chain(allowance_step(plan, option))
}

/// None if nothing in the option's cost is uncertain.
pub fn allowance_step(plan: &Plan, option: &OptionPlan) -> Option<Step> {
    let (total, locale) = (option.total_cost?, plan.locale());
    Some(Step {
        result: locale.money(option.risk_allowance.filter(|allowance| *allowance != 0.0)?),
        label: ALLOWANCE.to_owned(),
        working: format!(
            "{}, the mean of the simulation, − {}, the lines at their middle values",
            locale.money(total.expected),
            locale.money(total.mid)
        ),
    })
}
