//! Follows macros, names and calls across the files, and gives the kernels with all that they reach.

pub mod cpp;
pub mod precision;
pub mod scripts;
