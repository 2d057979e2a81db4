//! The words, figures, tables and charts of a plan, for every output.

pub mod charts;
