//! What the code depends on: libraries that have a record, and GPU packages and headers that have none.

mod headers;
mod lists;
mod packages;

pub use headers::{is_nvidia_style, of_header};
pub use lists::{Environment, of_requirements};
pub use packages::{of_import, of_mention, of_switched_import};

use crate::evidence::libraries::LibraryIndex;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependency {
    Recorded(LibraryIndex),
    Unrecorded(String),
}
