//! Text as lines, rows of cells, numbers, days and money, in any separator and locale.
//!
//! Outside this crate, [`read`] gives a table's header and rows, and [`Numbers`] reads their cells.

pub(crate) mod date;
mod exact;
mod header;
mod lines;
pub(crate) mod money;
mod number;
mod prefix;
mod row;
mod stream;
pub(crate) mod units;
mod whole;
mod words;
mod written;

pub use header::{Column, Header};
pub use number::Numbers;
pub use row::{Row, Separator};
pub use units::nanoseconds;
pub use whole::read;

pub(crate) use exact::{as_typed, exact_cell};
pub(crate) use lines::{Line, Lines};
pub(crate) use number::NumberKind;
pub(crate) use prefix::Prefix;
pub(crate) use stream::{Table, is_total, note_if_cut_short, starts_with_digit};
pub(crate) use whole::{TITLE_LINES, likeliest_header};
pub(crate) use words::{has_any, is_among, narrowed, normalised};
pub(crate) use written::WrittenNumber;
