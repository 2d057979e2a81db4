//! The dataset: cards, releases, support ranges, libraries, routes and the model's assumptions.

mod calibration;
mod card;
mod check;
mod checked;
mod dataset;
mod kinds;
mod library;
mod lookup;
mod os;
mod records;
mod route;
mod support;
mod unknown_card;

pub use calibration::*;
pub use card::*;
pub use checked::*;
pub use dataset::*;
pub use kinds::{OWN_SOURCE, Record};
pub use library::*;
pub use records::*;
pub use route::*;
pub use support::*;
pub use unknown_card::*;
