//! The few pieces that every view is built from. Each is compiled once, which keeps the page small.

mod chart;
mod controls;
mod elements;
mod message;
mod source;
pub mod state;
mod table;
mod tone;

pub use chart::*;
pub use controls::*;
pub use elements::*;
pub use message::*;
pub use source::*;
pub use table::*;
pub use tone::*;
