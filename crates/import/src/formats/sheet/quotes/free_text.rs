//! The text around and inside a table that no column reads, and the terms that it surely gives.

use super::claims::{self, Claim};
use super::cues::is_quote;
use super::fields::{Field, Quotes};
use super::wording::{Tenure, Wording};
use crate::base::{ReadLog, TAB_LINE};
use crate::formats::sheet::cells::yes_or_no;
use crate::formats::sheet::columns::LocatedColumn;
use crate::formats::sheet::grid::Grid;
use crate::table::{Row, is_among};

/// Words that make a sentence of terms, and add nothing to them.
const SENTENCE: &str = "all alle are is sind note shown given stated listed below above instances \
    dollars pounds francs us canadian australian swiss";

/// A title, a remark, a row that is no quote, or the name of a workbook's tab.
pub(super) struct FreeText {
    pub line: u64,
    pub text: String,
}

impl FreeText {
    pub fn of(row: &Row) -> Self {
        let cells = Vec::from_iter(row.iter().filter(|cell| !cell.is_empty()));
        Self { line: row.line, text: cells.join(" ") }
    }

    /// Whether it speaks of every table of the sheet.
    pub fn is_general(&self) -> bool {
        self.line == TAB_LINE || claims::has_any(&claims::words(&self.text), "all alle")
    }

    /// What a heading such as `Monthly rentals` says of the rows under it.
    pub fn heading(&self) -> Option<Wording> {
        const MOST_WORDS: usize = 5;
        let said = Wording::of(&self.text);
        let claims = claims::of(&self.text);
        let is_of_rent =
            [Claim::Rent, Claim::Period, Claim::Spot].iter().any(|it| claims.contains(it));
        // A tab may be called `Week` or `Owned` for any reason.
        if self.line == TAB_LINE && !is_of_rent {
            return None;
        }
        if !said.is_foreign {
            let has_terms = said.tenure.is_some() || said.hours.is_some();
            return (has_terms && said.charge.is_none()).then_some(said);
        }
        // `Servers to buy` ends the rents above it.
        if said.tenure == Some(Tenure::Buy) && self.text.split(' ').count() <= MOST_WORDS {
            return Some(Wording::default());
        }
        // `Rents are per month` does not make every price a rent.
        Some(of_sentence(&self.text)).filter(|said| {
            is_of_rent
                && !said.is_foreign
                && said.charge.is_none()
                && said.tenure.is_none_or(|tenure| tenure == Tenure::Spot)
        })
    }
}

pub(super) fn of_sentence(text: &str) -> Wording {
    let adds_nothing = |word: &str| {
        is_among(&word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase(), SENTENCE)
    };
    Wording::of(&Vec::from_iter(text.split([' ', '_']).filter(|it| !adds_nothing(it))).join(" "))
}

pub(super) fn around(grid: &Grid, log: &ReadLog<'_>) -> Vec<FreeText> {
    let tab = log.tab.iter().map(|name| FreeText { line: TAB_LINE, text: name.clone() });
    tab.chain(grid.titles.iter().chain(&grid.remarks).map(FreeText::of)).collect()
}

/// In the order of their lines.
pub(super) fn of_table(grid: &Grid, sheet: &Quotes<'_>, log: &ReadLog<'_>) -> Vec<FreeText> {
    let others = sheet.rows.iter().filter(|row| !is_quote(sheet, row, log.catalog));
    let mut free_texts = around(grid, log);
    free_texts.extend(others.map(|row| FreeText::of(row)));
    free_texts.sort_by_key(|free_text| free_text.line);
    free_texts
}

/// The columns of free text: those not read, the terms and the name.
pub(super) fn columns<'s>(sheet: &'s Quotes<'_>) -> impl Iterator<Item = &'s LocatedColumn> {
    let partly_read = sheet.columns.all(|field| matches!(field, Field::Terms | Field::Name));
    sheet.columns.unread.iter().chain(partly_read.map(|(_, column)| column))
}

/// A cell with what its header adds: `yes` under `Spot`, or `annual` under `Support period`.
pub(super) fn in_cell(column: &LocatedColumn, row: &Row) -> Option<String> {
    let cell = column.text(row)?;
    Some(match yes_or_no(cell) {
        Some(true) if cell != "1" || !of_sentence(&column.written).is_foreign => {
            column.written.clone()
        }
        _ if Wording::of(&column.written).charge.is_some() => format!("{} {cell}", column.written),
        _ => cell.to_owned(),
    })
}

/// By a column such as `Interruptible`.
pub(super) fn is_marked_spot(sheet: &Quotes<'_>, row: &Row) -> bool {
    sheet.columns.unread.iter().filter_map(|column| in_cell(column, row)).any(|text| {
        let said = of_sentence(&text);
        said.tenure == Some(Tenure::Spot) && !said.is_foreign
    })
}

/// Only a remark that is nothing but a rent's terms, such as `per month`.
pub(super) fn terms_in_remark(cell: &str) -> Option<Wording> {
    let said = of_sentence(cell);
    let is_of_rent = said.hours.is_some() || said.tenure > Some(Tenure::Buy);
    (is_of_rent && !said.is_foreign && said.charge.is_none()).then_some(said)
}
