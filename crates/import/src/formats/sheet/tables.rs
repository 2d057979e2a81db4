//! Finds the tables in a text: where each header stands, and which rows are its own.

use super::grid::{Grid, MOST_COLUMNS};
use super::{markdown, quotes};
use crate::table::{Header, Line, Lines, Row, Separator, TITLE_LINES, Table, likeliest_header};
use portcost_model::{Catalog, Problem};
use std::cmp::Reverse;

/// Rows without a number that are tried as the header of a further table.
const TRIED_HEADERS: usize = 2_000;

/// `likeness` counts the known columns of a header. No answer moves a header, so that a column
/// keeps its key.
pub fn find(
    text: &str,
    likeness: fn(&Header) -> usize,
    catalog: &Catalog,
) -> Result<Vec<Grid>, Problem> {
    let likeness = |header: &Header| if is_too_odd(header) { 0 } else { likeness(header) };
    let mut bytes = text.as_bytes();
    let mut stream = Lines::new(&mut bytes);
    let lines: Vec<Line> =
        std::iter::from_fn(|| stream.next().transpose()).collect::<Result<_, _>>()?;
    let mut ruled = markdown::tables(&lines);
    ruled.retain(|grid| !is_too_odd(&grid.header));
    let opening = &lines[..lines.len().min(TITLE_LINES)];
    let header = match ruled.iter().any(|grid| likeness(&grid.header) > 0) {
        true => None,
        false => known_header(opening, &likeness)
            .or_else(|| ruled.is_empty().then(|| unknown_header(opening, catalog)).flatten()),
    };
    let grids = match header {
        Some(header) => under(header, text, &likeness)?,
        None => ruled,
    };
    Ok(grids.into_iter().map(Grid::widened).collect())
}

/// `"kernels": [` opens a list in JSON, and heads no column.
fn is_too_odd(header: &Header) -> bool {
    header.columns.len() > MOST_COLUMNS
        || header.columns.iter().any(|column| column.written.ends_with(['[', '{']))
}

fn split(line: &Line, separator: Separator) -> Row {
    unmarked(Row::split(line.number, &line.text, separator), separator)
}

fn unmarked(row: Row, separator: Separator) -> Row {
    if separator != Separator::BAR || row.is_open {
        return row;
    }
    Row::of(row.line, (0..row.width).map(|index| markdown::plain(row.get(index))))
}

/// The row that names the most known columns, or the header of an earlier table like it.
fn known_header(opening: &[Line], likeness: &dyn Fn(&Header) -> usize) -> Option<Header> {
    let header = |line: &Line, separator| Header::new(&split(line, separator), separator);
    let best = likeliest_header(opening.iter(), split, likeness)?;
    let opens_table = |pair: &&[Line]| {
        likeness(&header(&pair[0], best.separator)) > 1
            && !split(&pair[0], best.separator).has_figure()
            && split(&pair[1], best.separator).has_figure()
    };
    let earlier = opening[..best.line as usize - 1].windows(2).find(opens_table);
    Some(earlier.map(|pair| header(&pair[0], best.separator)).unwrap_or(best))
}

/// The row with the most words and no number that has cells under it. Quotes may have none at all.
fn unknown_header(opening: &[Line], catalog: &Catalog) -> Option<Header> {
    let filled = |row: &Row| row.iter().filter(|cell| !cell.is_empty()).count();
    let mut candidates = Vec::new();
    for separator in Separator::ALL {
        let rows = opening.iter().map(|line| split(line, separator));
        let rows = Vec::from_iter(rows.filter(|row| !row.is_filler()));
        for (at, row) in rows.iter().enumerate() {
            let under = rows.iter().skip(at + 1).take(3).map(Row::len).max().unwrap_or(0);
            let shared = filled(row).min(under);
            let is_sentence = |cell: &str| cell.ends_with('.') && cell.split(' ').count() > 2;
            if shared > 1 && !row.iter().any(is_sentence) {
                let words = if row.has_figure() { 0 } else { shared };
                candidates.push((Reverse(words), row.clone(), separator));
            }
        }
    }
    let (_, row, separator) =
        candidates.into_iter().min_by_key(|(words, row, _)| (*words, row.line))?;
    let is_quote = row.has_figure() && row.iter().any(|cell| quotes::mentions_card(cell, catalog));
    let header = if is_quote { Row::of(row.line - 1, vec![""; row.width]) } else { row };
    Some(Header::new(&header, separator)).filter(|header| !is_too_odd(header))
}

/// The table under `header`, and those that follow it with headers of their own.
fn under(
    header: Header,
    text: &str,
    likeness: &dyn Fn(&Header) -> usize,
) -> Result<Vec<Grid>, Problem> {
    let (mut bytes, separator) = (text.as_bytes(), header.separator);
    let mut lines = Lines::new(&mut bytes);
    let mut titles = Vec::new();
    for _ in 0..header.line {
        let line = lines.next()?.filter(|line| line.number < header.line);
        titles.extend(line.map(|line| split(&line, separator)).filter(|row| !row.is_empty()));
    }
    let mut table = Table::open(header, &mut lines)?;
    let (mut grids, mut grid) = (Vec::new(), Grid::new(table.header.clone(), titles));
    let mut tries = 0..TRIED_HEADERS;
    while let Some(row) = table.next()? {
        let row = unmarked(row, separator);
        let may_head = row.len() > 1 && !row.has_figure() && !grid.header.is_repeated_by(&row);
        let header = (may_head && tries.next().is_some()).then(|| Header::new(&row, separator));
        match header.filter(|header| likeness(header) > 1) {
            Some(header) => {
                let last_line = grid.rows.last().map_or(0, |last| last.line);
                let title = grid.remarks.pop_if(|remark| remark.line > last_line).or_else(|| {
                    grid.rows.pop_if(|last| last.len() == 1 && last.line + 1 == row.line)
                });
                table.header = header.clone();
                grids.push(std::mem::replace(&mut grid, Grid::new(header, Vec::from_iter(title))));
            }
            None => grid.push(row),
        }
    }
    grids.push(grid);
    Ok(grids)
}
