//! A table that is small enough to hold, found by its columns.

use super::header::Header;
use super::lines::{Line, Lines};
use super::row::{Row, Separator};
use super::stream::Table;
use portcost_model::Problem;
use std::cmp::Reverse;

/// Title rows that may stand above the header.
pub const TITLE_LINES: usize = 100;

/// The header of the table in `text`, and the rows under it. `likeness` counts the columns that the
/// caller knows in a line that may be the header; the result is None if it knows none.
///
/// Empty rows, rules and repeats of the header are left out. A row that is wider than the header or
/// has an open quote is kept, for the caller to refuse.
pub fn read(
    text: &str,
    likeness: &dyn Fn(&Header) -> usize,
) -> Result<Option<(Header, Vec<Row>)>, Problem> {
    let mut bytes = text.as_bytes();
    let mut lines = Lines::new(&mut bytes);
    let split = |line: &Line, separator| Row::split(line.number, &line.text, separator);
    let Some(header) = likeliest_header(lines.peek(TITLE_LINES)?, split, likeness) else {
        return Ok(None);
    };
    for _ in 0..header.line {
        lines.next()?;
    }
    let (mut table, mut rows) = (Table::new(header, &mut lines), Vec::new());
    while let Some(row) = table.next()? {
        rows.extend((!table.header.is_repeated_by(&row)).then_some(row));
    }
    Ok(Some((table.header, rows)))
}

/// The first line and separator that give the most known columns.
pub fn likeliest_header<'l>(
    lines: impl Iterator<Item = &'l Line>,
    split: fn(&Line, Separator) -> Row,
    likeness: &dyn Fn(&Header) -> usize,
) -> Option<Header> {
    let headers =
        lines.flat_map(|line| Separator::ALL.map(|mark| Header::new(&split(line, mark), mark)));
    let known = headers.map(|header| (likeness(&header), header)).filter(|(known, _)| *known > 0);
    known.min_by_key(|(known, _)| Reverse(*known)).map(|(_, header)| header)
}
