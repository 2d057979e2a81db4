//! Tells a cost line that is 0 from one that is unknown. The plan's `costs` leaves both out.

use portcost_model::plan::CostKind;
use portcost_model::{OptionPlan, Plan};

/// None if it cannot be priced. With no number of machines, no line can.
pub fn amount(option: &OptionPlan, kind: CostKind) -> Option<f64> {
    let is_known = !option.costs.is_empty() && !option.unpriced.contains(&kind);
    option.cost(kind).or(is_known.then_some(0.0))
}

/// The lines that some option pays, whether or not they can be priced.
pub fn kinds_paid(plan: &Plan) -> Vec<CostKind> {
    let sized = || plan.options.iter().filter(|option| !option.costs.is_empty());
    let is_paid = |&kind: &CostKind| sized().any(|option| amount(option, kind) != Some(0.0));
    CostKind::ALL.iter().copied().filter(is_paid).collect()
}
