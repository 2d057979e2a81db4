//! Why a command stopped.

use std::{fmt::Display, io, path::Path};

pub type Result<T> = std::result::Result<T, Error>;

/// Each line of a message is one fault.
#[derive(Debug)]
pub enum Error {
    /// Bad input or usage: status 2.
    Input(String),
    /// Anything else: status 1.
    Other(String),
    /// The reader of standard output has had enough, as `head` does: status 0, no message.
    ClosedPipe,
}

impl Error {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// Bad input, with the file's name before each fault.
    pub fn in_file(path: &Path, faults: impl Display) -> Self {
        let faults = faults.to_string();
        let lines: Vec<_> =
            faults.lines().map(|line| format!("{}: {line}", path.display())).collect();
        Self::Input(lines.join("\n"))
    }

    /// A file or folder that the user named cannot be read.
    pub fn reading(path: &Path, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => Self::in_file(path, "not found. Check the path."),
            io::ErrorKind::IsADirectory => Self::in_file(path, "is a folder. Name a file."),
            _ => Self::in_file(path, format!("cannot be read: {cause}.")),
        }
    }
}

impl From<portcost_model::Problems> for Error {
    fn from(problems: portcost_model::Problems) -> Self {
        Self::input(problems)
    }
}

impl From<portcost_documents::Error> for Error {
    fn from(error: portcost_documents::Error) -> Self {
        match error {
            portcost_documents::Error::Input(problems) => problems.into(),
            portcost_documents::Error::Failed(cause) => Self::Other(cause),
        }
    }
}

impl From<portcost_model::Problem> for Error {
    fn from(problem: portcost_model::Problem) -> Self {
        Self::input(problem)
    }
}
