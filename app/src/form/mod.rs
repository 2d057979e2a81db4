//! The form's building blocks. A page lists [`Control`]s, each of which edits one of the model's fields.

mod binding;
pub mod choices;
mod control;
mod groups;
mod labelled;
mod number;
mod select;
mod text;

pub use binding::faults;
pub use control::{Control, Widget};
pub use groups::{EntryList, fold, folded_fields, remove_button};
pub use labelled::{cell, fields};
pub use select::{select, tick_box};
