//! What every chart gives.

use crate::table::{Cell, Column, Row, Table};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chart {
    pub title: String,
    /// What the picture shows, for a caption and for those who cannot see it.
    pub description: String,
    /// Holds the legend but not the title, and takes the font of its surroundings.
    pub svg: String,
    pub table: Table,
}

/// Text is the same size in both, so a narrow chart is laid out anew and not shrunk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// For paper and desktops.
    Wide,
    /// For phones.
    Narrow,
}

impl Size {
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Wide => 640.0,
            Self::Narrow => 330.0,
        }
    }
}

/// A chart's table, in which all but the first column hold figures.
pub fn table_of(titles: &[&str], rows: Vec<Vec<String>>) -> Table {
    let column =
        |(place, title): (usize, &&str)| Column { is_numeric: place > 0, ..Column::words(title) };
    let row = |texts: Vec<String>| Row::new(texts.into_iter().map(Cell::from).collect());
    Table::new(titles.iter().enumerate().map(column).collect(), rows.into_iter().map(row).collect())
}

/// A sentence for a chart that draws fewer things than its table lists.
pub fn left_out(drawn: usize, all: usize, things: &str) -> String {
    if drawn < all {
        format!(" The first {drawn} of {all} {things} are drawn; the table has them all.")
    } else {
        String::new()
    }
}
