//! One table of a sheet, held whole.

use crate::table::{Column, Header, Row, Separator};

/// A wider row heads no sheet that a person keeps.
pub const MOST_COLUMNS: usize = 1_000;
/// The fault of a row among [`Grid::broken`].
pub const BROKEN_ROW: &str = "the row has more cells than the header, or an open quote, and was left \
    out. Put quotes around a cell that holds the separator.";

/// One table, and the text around it.
pub struct Grid {
    pub header: Header,
    pub rows: Vec<Row>,
    /// Rows whose cells do not stand under their headers.
    pub broken: Vec<Row>,
    /// Text above the header.
    pub titles: Vec<Row>,
    /// Text in and under the table.
    pub remarks: Vec<Row>,
}

impl Grid {
    pub fn new(header: Header, titles: Vec<Row>) -> Self {
        Self { header, rows: Vec::new(), broken: Vec::new(), titles, remarks: Vec::new() }
    }

    pub fn push(&mut self, row: Row) {
        if row.is_open || has_slipped(&row, &self.header) {
            self.broken.push(row);
        } else if row.len() == 1
            && self.header.columns.len() > 1
            && row.get(0).split(' ').count() > 2
        {
            self.remarks.push(row);
        } else if !(self.header.is_repeated_by(&row)
            || self.rows.is_empty() && self.header.take_units(&row))
        {
            self.rows.push(row);
        }
    }

    /// Gives the cells to the right of the header a column, so that they can be assigned.
    pub fn widened(mut self) -> Self {
        let widest = self.rows.iter().map(Row::len).max().unwrap_or(0).min(MOST_COLUMNS);
        self.header.columns.resize(widest.max(self.header.columns.len()), Column::new(""));
        self
    }
}

/// Whether a separator inside a cell, as in an unquoted `235,000`, has moved the cells after it.
fn has_slipped(row: &Row, header: &Header) -> bool {
    let is_one_number = |(left, right): (&str, &str)| {
        left.ends_with(|c: char| c.is_ascii_digit())
            && right.bytes().take_while(u8::is_ascii_digit).count() == 3
    };
    match header.separator {
        Separator::Mark('\t') => false,
        Separator::COMMA
            if row.width > header.width
                && row.iter().zip(row.iter().skip(1)).any(is_one_number) =>
        {
            true
        }
        _ => row.len() > header.width,
    }
}
