//! Chooses the files by their paths: which are read, and which are the user's own code.

pub mod excluded;
mod ignores;
mod language;

pub use ignores::Ignores;
pub use language::{Language, ManifestKind, enters, is_source, wants};
