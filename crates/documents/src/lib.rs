//! Plan in, documents out: the purchasing PDF, a supplier's edition, a workbook and CSV.
//!
//! Nothing here reads a file or a clock, so the same inputs give the same bytes.

mod attachment;
pub mod cost_line;
mod flat;
mod fonts;
mod pdf;
pub mod recognise;
mod text;
mod workbook;

pub use attachment::{attached_scenario, is_pdf};
pub use flat::csv;
pub use fonts::Fonts;
pub use pdf::{Pdf, purchasing_pdf, supplier_pdf};
pub use portcost_model::limits::PDF_BYTES;
pub use workbook::workbook;

use portcost_model::Problems;
use std::fmt;

#[derive(Debug)]
pub enum Error {
    /// Something that the user can put right.
    Input(Problems),
    /// A fault in portcost.
    Failed(String),
}

impl Error {
    fn failed(cause: impl fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(problems) => problems.fmt(f),
            Self::Failed(cause) => write!(f, "The document could not be written: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
