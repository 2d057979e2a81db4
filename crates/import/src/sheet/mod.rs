//! Sheets that people keep: inventories of kernels, and quotes.

mod assignment;
mod cells;
mod columns;
mod date;
mod inventory;
mod markdown;
mod money;
mod quotes;
mod shares;
mod tables;
mod totals;
mod workbook;

pub use assignment::{
    ColumnField, IGNORE_COLUMN, Outline, SheetColumn, check_answers, column_fields,
};
pub use inventory::{library_id, read_list as read_inventory};
pub use workbook::read as read_workbook;

use crate::Answers;
use crate::job::{Job, listed};
use crate::reading::{Content, Format, Found};
use crate::table::{Header, Row, Separator};
use columns::Columns;
use portcost_model::Problem;
use tables::Grid;

const MOST_TABLES: usize = 100;
const BROKEN_ROW: &str = "the row has more cells than the header, or an open quote, and was left \
    out. Put quotes around a cell that holds the separator.";

/// A number from a workbook or from JSON, written so that no locale can misread it.
pub fn exact_cell(number: f64) -> String {
    if number.fract() == 0.0 { number.to_string() } else { format!("{number}e0") }
}

/// A cell without the exponent that [`exact_cell`] gave it.
fn as_typed(cell: &str) -> String {
    let is_exact = |word: &&str| {
        let number = word.trim_start_matches(|c: char| !c.is_ascii_digit());
        number.contains('.') && number.parse::<f64>().is_ok()
    };
    let typed = |word| str::strip_suffix(word, "e0").filter(is_exact).unwrap_or(word);
    Vec::from_iter(cell.split(' ').map(typed)).join(" ")
}

/// Whether these keys describe a kernel. In a list of kernels, a name is enough.
pub fn is_inventory<'k>(keys: impl Iterator<Item = &'k str>, is_list_of_kernels: bool) -> bool {
    let header = Header::new(&Row::of(0, keys), Separator::COMMA);
    inventory::likeness(&header) > 0 || is_list_of_kernels && header.has("name")
}

/// The tables of one text, by what they hold.
#[derive(Default)]
struct Sorted<'g> {
    quotes: Vec<(&'g Grid, Columns<quotes::Field>)>,
    kernels: Vec<(&'g Grid, Columns<inventory::Field>)>,
    others: Vec<&'g Grid>,
}

pub fn read(text: &str, job: &mut Job<'_>) -> Result<Found, Problem> {
    let likeness = |header: &Header| inventory::likeness(header).max(quotes::likeness(header));
    let grids = tables::find(text, likeness, job.catalog)?;
    if grids.len() > MOST_TABLES {
        return Err(Problem::new("", format!("has more than the limit of {MOST_TABLES} tables.")));
    }
    let mut sorted = Sorted::default();
    // Every table's columns are listed, whatever is wrong with an earlier one.
    let checks = Vec::from_iter(grids.iter().map(|grid| sorted.add(grid, job)));
    let Sorted { quotes, kernels, others } = sorted;
    let known = quotes.iter().map(|(grid, _)| *grid).chain(kernels.iter().map(|(grid, _)| *grid));
    let known = Vec::from_iter(known);
    if job.sheet.is_none() {
        for grid in if known.is_empty() { &others } else { &known } {
            check_encoding(grid, !quotes.is_empty())?;
        }
    }
    checks.into_iter().collect::<Result<(), _>>()?;
    // In a report on kernels, a table of prices is an aside.
    let is_quotes = !quotes.is_empty() && quotes.len() >= kernels.len();
    let mut passed = others.clone();
    match is_quotes {
        true => passed.extend(kernels.iter().map(|(grid, _)| *grid)),
        false => passed.extend(quotes.iter().map(|(grid, _)| *grid)),
    }
    for grid in &passed {
        let place = job.place(grid.header.line.max(1));
        if (is_quotes || kernels.is_empty()) && quotes::seems_to_hold_quotes(grid, job.catalog) {
            job.lose_quote(format!(
                "{place}: the table has cards and prices, but its columns are not known."
            ));
        } else if !known.is_empty() {
            job.note(format!("{place}: the table with {} was not read.", headers(grid)));
        }
    }
    if is_quotes {
        Ok((Format::Quotes, Content::Quotes(quotes::read(quotes, &passed, job)?)))
    } else if kernels.is_empty() {
        Err(unrecognised(others.first().copied(), job))
    } else {
        Ok((Format::Inventory, Content::Inventory(Box::new(inventory::read(kernels, job)?))))
    }
}

impl<'g> Sorted<'g> {
    fn add(&mut self, grid: &'g Grid, job: &mut Job<'_>) -> Result<(), Problem> {
        let (header, answers): (_, &Answers) = (&grid.header, job.answers);
        let as_quotes = quotes::columns_of(grid, job);
        let as_kernels = inventory::columns_of(header, &grid.rows, answers);
        let is_quotes = quotes::has_card_and_price(&as_quotes);
        let is_kernels = inventory::lists_kernels(grid, &as_kernels, job.catalog);
        let leans_to_quotes = assignment::assigns::<quotes::Field>(header, answers)
            || !assignment::assigns::<inventory::Field>(header, answers)
                && (is_quotes, as_quotes.count()) >= (is_kernels, as_kernels.count());
        if leans_to_quotes {
            assignment::record(grid, &as_quotes, job);
            assignment::check_all_read(header, &as_quotes, answers)?;
        } else {
            assignment::record(grid, &as_kernels, job);
            assignment::check_all_read(header, &as_kernels, answers)?;
        }
        match leans_to_quotes {
            true if is_quotes => self.quotes.push((grid, as_quotes)),
            false if is_kernels => self.kernels.push((grid, as_kernels)),
            _ => self.others.push(grid),
        }
        Ok(())
    }
}

/// A byte that was not UTF-8 may have been a currency's sign, which a title can give too.
fn check_encoding(grid: &Grid, is_quotes: bool) -> Result<(), Problem> {
    let is_garbled = |cell: &str| cell.contains(char::REPLACEMENT_CHARACTER);
    let around = grid.titles.iter().chain(&grid.remarks).filter(|_| is_quotes);
    let rows = grid.rows.iter().chain(&grid.broken).chain(around);
    let in_rows = rows.filter(|row| row.iter().any(is_garbled)).map(|row| row.line);
    let in_header = grid
        .header
        .columns
        .iter()
        .any(|column| is_garbled(&column.written) || is_garbled(&column.unit));
    match in_rows.chain(in_header.then_some(grid.header.line)).min() {
        None => Ok(()),
        Some(line) => Err(Problem::new(
            format!("line {line}"),
            "has a character that is not UTF-8, so names and currency signs may be wrong. Save the \
             sheet again: in Excel, choose Save As and \"CSV UTF-8\", or save it as xlsx.",
        )),
    }
}

fn headers(grid: &Grid) -> String {
    let written = grid.header.columns.iter().map(|column| &column.written);
    listed(&Vec::from_iter(written.filter(|header| !header.is_empty())))
}

fn unrecognised(grid: Option<&Grid>, job: &Job<'_>) -> Problem {
    const NEEDED: &str = "An inventory needs a `kernel` column; a sheet of quotes needs a `card` \
        column and a price, such as `price per machine`.";
    const ASSIGN: &str = "If it has them under other headers, its columns can be assigned by hand.";
    let found = match grid {
        None => NEEDED.to_owned(),
        Some(grid) if grid.header.columns.iter().all(|column| column.written.is_empty()) => {
            format!(
                "Its table has no header. {NEEDED} Add a header, or its columns can be assigned by hand."
            )
        }
        Some(grid) => {
            let lacks = match quotes::names_cards(grid, job.catalog) {
                true => "names cards, but its headers do not say which columns hold card and price",
                false => "lists neither kernels nor prices of cards",
            };
            let (line, headers) = (grid.header.line, headers(grid));
            format!("The table on line {line}, with {headers}, {lacks}. {NEEDED} {ASSIGN}")
        }
    };
    Problem::new("", format!("is not a profile, a report or a sheet that portcost knows. {found}"))
}
