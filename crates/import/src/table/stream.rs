//! The rows under a header, one at a time.

use super::header::Header;
use super::lines::{Line, Lines};
use super::number::Numbers;
use super::row::{Row, Separator};
use crate::base::ReadLog;
use portcost_model::Problem;

/// Rows looked at to learn the decimal mark.
const SAMPLED_ROWS: usize = 300;
/// Lines that one quoted cell may span.
const CELL_LINES: usize = 20;

pub struct Table<'t, 'a> {
    pub header: Header,
    pub numbers: Numbers,
    lines: &'t mut Lines<'a>,
}

impl<'t, 'a> Table<'t, 'a> {
    pub fn new(header: Header, lines: &'t mut Lines<'a>) -> Self {
        Self { numbers: Numbers::new(header.separator == Separator::COMMA), header, lines }
    }

    /// Takes a row of units too, if one follows the header.
    pub fn open(header: Header, lines: &'t mut Lines<'a>) -> Result<Self, Problem> {
        let mut table = Self::new(header, lines);
        while let Some(line) = table.lines.next()? {
            let row = table.split(&line);
            if !row.is_filler() {
                if !table.header.take_units(&row) {
                    table.lines.put_back(line);
                }
                break;
            }
        }
        Ok(table)
    }

    /// Learns the decimal mark from the first rows, in the columns that `holds_numbers` picks by name.
    pub fn learn(&mut self, holds_numbers: impl Fn(&str) -> bool) -> Result<(), Problem> {
        for line in self.lines.peek(SAMPLED_ROWS)? {
            let row = Row::split(line.number, &line.text, self.header.separator);
            if row.len() <= self.header.columns.len() {
                let cells = self.header.columns.iter().zip(row.iter());
                cells
                    .filter(|(column, _)| holds_numbers(&column.name))
                    .for_each(|(_, cell)| self.numbers.learn(cell));
            }
        }
        Ok(())
    }

    pub fn next(&mut self) -> Result<Option<Row>, Problem> {
        while let Some(line) = self.lines.next()? {
            let row = self.split(&line);
            if row.is_open {
                return Ok(Some(self.continued(line)?.unwrap_or(row)));
            }
            if !row.is_filler() {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// The next row of a tool's table that reaches `last_column`. Messages from the tool or the
    /// program are passed over, and so is a total; a row that was cut short is a fault.
    pub fn next_reaching(
        &mut self,
        last_column: usize,
        log: &mut ReadLog<'_>,
    ) -> Result<Option<Row>, Problem> {
        while let Some(row) = self.next()? {
            if row.len() > last_column && !row.is_open && !is_total(row.get(0)) {
                return Ok(Some(row));
            }
            note_if_cut_short(&row, log);
        }
        Ok(None)
    }

    /// A cell with its column's unit.
    pub fn cell<'r>(&'r self, row: &'r Row, column: usize) -> (&'r str, &'r str) {
        (row.get(column), self.header.unit(column))
    }

    fn split(&self, line: &Line) -> Row {
        Row::split(line.number, &line.text, self.header.separator)
    }

    /// The row whose quoted cell runs on from `line`, if its quote closes soon.
    fn continued(&mut self, mut line: Line) -> Result<Option<Row>, Problem> {
        let closes = |later: &Line| later.text.matches('"').count() % 2 == 1;
        let Some(last) = self.lines.peek(CELL_LINES)?.position(closes) else { return Ok(None) };
        for later in self.lines.peek(last + 1)? {
            line.text.extend([" ", &later.text]);
        }
        let row = self.split(&line);
        if row.is_open || row.len() > self.header.columns.len() {
            return Ok(None);
        }
        for _ in 0..=last {
            self.lines.next()?;
        }
        Ok(Some(row))
    }
}

/// For a row that lacks cells. One that opens with a number was the tool's, and no message.
pub fn note_if_cut_short(row: &Row, log: &mut ReadLog<'_>) {
    if row.len() > 2 && row.iter().take(2).any(starts_with_digit) && !is_total(row.get(0)) {
        log.fault(row.line, "the row is cut short, and was left out.");
    }
}

pub fn starts_with_digit(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether a cell labels a row that adds up the others. A plain `sum` is as likely a kernel.
pub fn is_total(cell: &str) -> bool {
    const LABELS: [&str; 11] = [
        "total",
        "totals",
        "sum",
        "subtotal",
        "sub-total",
        "grand total",
        "summe",
        "zwischensumme",
        "gesamtsumme",
        "gesamt",
        "totaal",
    ];
    cell != "sum"
        && LABELS.iter().any(|label| cell.trim_end_matches(':').eq_ignore_ascii_case(label))
}
