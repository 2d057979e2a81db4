//! The few pieces that every view is built from. Each is compiled once, which keeps the page small.

mod badge;
mod chart;
mod controls;
mod elements;
mod message;
mod sheet;
mod source;
pub mod state;
mod table;
mod terms;

pub use badge::*;
pub use chart::*;
pub use controls::*;
pub use elements::*;
pub use message::*;
pub use sheet::*;
pub use source::*;
pub use table::*;
pub use terms::*;
