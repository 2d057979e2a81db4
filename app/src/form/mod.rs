//! The form's building blocks. A step is tables of [`Field`]s, each bound to a place in the draft.

pub mod choices;
mod field;
mod frame;
mod groups;
mod number;
mod picks;

pub use field::{Field, Kind, Unit, cell, fields};
pub use frame::{faults, id_of};
pub use groups::{Entries, fold, folded_fields, remove_button};
pub use picks::{select, tick_box};
