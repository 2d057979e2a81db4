//! The scenario, `portcost-scenario/1`: the workloads, the quotes and the assumptions of one purchase.
//!
//! An absent field takes a default, and the plan lists it as a default.

mod check;
mod document;
pub mod labels;
mod offer;
mod saved;
mod settings;

pub use document::*;
pub use offer::*;
pub use saved::*;
pub use settings::*;
