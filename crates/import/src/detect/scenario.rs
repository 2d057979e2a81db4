//! A scenario, which is refused here because other code opens it.

use crate::reading::{Refusal, RefusalKind};
use portcost_model::Problem;

/// Starts the `format` of a scenario of any version.
pub const FORMAT_PREFIX: &str = "portcost-scenario/";

pub fn refusal() -> Refusal {
    let message = "is a scenario, not an inventory. Give it to `portcost plan`.";
    Refusal::new(RefusalKind::Scenario, Problem::new("", message))
}
