//! The words, figures, tables and charts of a plan. The page, the documents and the terminal only
//! lay them out, so all call a figure by one name and write it one way.
//!
//! From the bottom up: [`glossary`], [`tone`] and [`phrases`]; [`table`]; [`figure`]; [`tables`];
//! [`charts`].

pub mod charts;
pub mod figure;
pub mod glossary;
pub mod phrases;
pub mod table;
pub mod tables;
pub mod tone;
