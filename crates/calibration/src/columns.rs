//! A table's cells by the names of their columns, and the faults of a header or a row.

use portcost_import::table::{self, Header, Separator};
use portcost_model::{Problem, problem};

/// The rows under a header that has every required column.
pub struct Table {
    pub separator: Separator,
    pub names: Vec<String>,
    rows: Vec<table::Row>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub number: u64,
    names: &'a [String],
    cells: &'a table::Row,
}

impl Table {
    pub fn read(text: &str, required: &[&str]) -> Result<Self, Problem> {
        let likeness = |header: &Header| match header.separator {
            // Between spaces an empty cell vanishes, and the next would be read in its place.
            Separator::Gap => 0,
            Separator::Mark(_) => required.len() - missing(required, &names(header)).len(),
        };
        let (header, mut rows) = table::read(text, &likeness)?.ok_or_else(|| {
            let columns = required.join("`, `");
            Problem::new("", format!("is not a CSV file with the columns `{columns}`."))
        })?;
        let names = names(&header);
        check_header(header.line, &names, required)?;
        rows.retain(|row| !row.get(0).starts_with("# "));
        rows.iter().try_for_each(|row| check_row(row, names.len()))?;
        Ok(Self { separator: header.separator, names, rows })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|cells| Row { number: cells.line, names: &self.names, cells })
    }
}

impl<'a> Row<'a> {
    /// Empty if the cell is, or if there is no such column.
    pub fn text(&self, column: &str) -> &'a str {
        self.cells.at(self.names.iter().position(|name| name == column))
    }

    pub fn problem(&self, column: &str, message: impl Into<String>) -> Problem {
        Problem::new(format!("row {}, column `{column}`", self.number), message)
    }
}

/// A unit stays part of the name: `value (ms)` must not pass for `value`, which is a rate by default.
fn names(header: &Header) -> Vec<String> {
    let name = |written: &str| written.to_lowercase().replace([' ', '-', '\u{a0}'], "_");
    header.columns.iter().map(|column| name(&column.written)).collect()
}

fn missing<'a>(required: &[&'a str], names: &[String]) -> Vec<&'a str> {
    required.iter().copied().filter(|column| !names.iter().any(|name| name == column)).collect()
}

fn check_header(line: u64, names: &[String], required: &[&str]) -> Result<(), Problem> {
    let missing = missing(required, names);
    if let Some(first) = missing.first() {
        let others = names.iter().map(String::as_str).filter(|name| !required.contains(name));
        let fix = problem::nearest(first, others).map(|name| format!(" Is it `{name}`?"));
        let message =
            format!("the header lacks `{}`.{}", missing.join("`, `"), fix.unwrap_or_default());
        return Err(Problem::new(format!("row {line}"), message));
    }
    let mut seen = std::collections::BTreeSet::new();
    match names.iter().find(|name| !name.is_empty() && !seen.insert(*name)) {
        Some(name) => {
            Err(Problem::new("header", format!("has the column `{name}` twice. Remove one.")))
        }
        None => Ok(()),
    }
}

fn check_row(row: &table::Row, columns: usize) -> Result<(), Problem> {
    if row.is_open {
        let fix = "has a quote that is not closed. Close it, and double each quote inside a cell.";
        return Err(Problem::new(format!("line {}", row.line), fix));
    }
    if row.len() > columns {
        let fix =
            "has more cells than the header. Put quotes around a cell that holds the separator.";
        return Err(Problem::new(format!("row {}", row.line), fix));
    }
    Ok(())
}
