//! A table's column names, in a form that case, spaces and punctuation do not change.

use super::row::{Row, Separator};
use super::units;
use super::words::{narrowed, normalised};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    pub written: String,
    /// [`normalised`], and without its unit.
    pub name: String,
    /// From brackets after the name, or from a row of units.
    pub unit: String,
}

#[derive(Debug, Clone)]
pub struct Header {
    pub line: u64,
    pub separator: Separator,
    /// With the unnamed columns at the end.
    pub width: usize,
    pub columns: Vec<Column>,
}

impl Column {
    pub fn new(written: &str) -> Self {
        let plain = narrowed(written);
        let (name, unit) = match plain
            .trim()
            .strip_suffix([')', ']'])
            .and_then(|rest| rest.rsplit_once(['(', '[']))
        {
            Some((name, unit)) => (name, unit.trim()),
            None => (plain.as_str(), if plain.contains('%') { "%" } else { "" }),
        };
        Self { written: written.to_owned(), name: normalised(name), unit: unit.to_owned() }
    }
}

impl Header {
    pub fn new(row: &Row, separator: Separator) -> Self {
        Self {
            line: row.line,
            width: row.width,
            separator,
            columns: row.iter().map(Column::new).collect(),
        }
    }

    /// The first of `names` that is a column, other than one of percentages.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| {
            self.columns.iter().position(|column| column.name == *name && column.unit != "%")
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name)
    }

    pub fn unit(&self, index: usize) -> &str {
        self.columns.get(index).map_or("", |column| &column.unit)
    }

    pub fn is_repeated_by(&self, row: &Row) -> bool {
        row.iter().eq(self.columns.iter().map(|column| column.written.as_str()))
    }

    /// Takes the units from `row`, if it is a row of units.
    pub fn take_units(&mut self, row: &Row) -> bool {
        let bare = |cell| str::trim_matches(cell, ['(', ')', '[', ']']);
        // A kernel may be called `min` or `w`.
        let is_name = |(column, cell): (&Column, &str)| {
            let endings = ["kernel", "kernels", "name", "function", "routine", "symbol"];
            endings.iter().any(|ending| column.name.ends_with(ending)) && units::is_unit(cell)
        };
        let is_units = row.iter().any(|cell| units::is_unit(bare(cell)))
            && !row.iter().any(is_figure)
            && !row.get(0).contains(is_nonzero_digit)
            && !self.columns.iter().zip(row.iter()).any(is_name);
        if is_units {
            for (column, unit) in self
                .columns
                .iter_mut()
                .zip(row.iter())
                .filter(|(_, unit)| !["", "-", "–"].contains(&bare(unit)))
            {
                column.unit = bare(unit).to_owned();
            }
        }
        is_units
    }
}

fn is_nonzero_digit(c: char) -> bool {
    matches!(c, '1'..='9')
}

impl Row {
    /// Whether any cell is a number, as none of a header's is.
    pub fn has_figure(&self) -> bool {
        // `1-year reserved` heads a column.
        let is_heading = |cell: &str| {
            cell.starts_with(|c: char| c.is_ascii_digit())
                && cell.chars().filter(|c| c.is_alphabetic()).count() > "months".len()
        };
        // `H100` and `L40S` are no amounts in a currency.
        let is_model = |cell: &str| {
            cell.starts_with(char::is_alphabetic)
                && cell.split(' ').next().is_some_and(|word| word.contains(is_nonzero_digit))
        };
        self.iter().any(|cell| is_figure(cell) && !is_heading(cell) && !is_model(cell))
    }
}

/// A number, after at most its currency. `$000` is a unit, and `as of 2026` a remark.
fn is_figure(cell: &str) -> bool {
    let Some((before, _)) = cell.split_once(is_nonzero_digit) else { return cell.starts_with('0') };
    let letters = before.trim_matches(|c: char| !c.is_alphabetic());
    letters.len() <= "USD".len() && !letters.contains(char::is_lowercase)
}
