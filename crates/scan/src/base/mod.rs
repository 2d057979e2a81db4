//! Text, paths, notes and graph search, for every phase.

pub mod graph;
pub mod notes;
pub mod paths;
pub mod text;
