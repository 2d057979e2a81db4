//! The numbers of the sections, by which one refers to another.

use crate::pdf::document::Blocks;
use std::fmt;

/// The numbered sections, which follow the first page.
#[derive(Clone, Copy)]
pub enum Section {
    Comparison = 1,
    Requirements,
    Costs,
    Quotes,
    Derivation,
    Assumptions,
    Sensitivity,
    Conditions,
    LockIn,
    SignOff,
}

impl Section {
    pub fn open(self, out: &mut Blocks, title: &str) {
        out.section(Some(self as usize), title);
    }
}

/// A reference within a sentence.
impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "section\u{a0}{}", *self as usize)
    }
}
