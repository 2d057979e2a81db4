//! Why a document could not be written.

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
    pub(crate) fn failed(cause: impl fmt::Display) -> Self {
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
