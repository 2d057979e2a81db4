//! Typed values from a sheet's cells. What cannot be read is a fault or a question, never a guess.

use super::columns::{Columns, LocatedColumn, SheetField};
use super::totals;
use crate::base::{DateOrder, ReadLog, Topic, quoted};
use crate::table::date::WrittenDate;
use crate::table::{
    Header, NumberKind, Numbers, Row, Separator, WrittenNumber, as_typed, is_among, money,
    normalised,
};
use portcost_model::Date;
use std::cell::RefCell;

/// What people and spreadsheets write for a value that they lack.
const MISSING: [&str; 12] =
    ["", "-", "–", "—", "?", "n/a", "na", "#n/a", "null", "nan", "unknown", "tbd"];

/// The cell held something that could not be used. The log says why.
pub struct Unread;

/// None for an empty cell or an absent column.
pub type Cell<T> = Result<Option<T>, Unread>;

impl LocatedColumn {
    pub fn text<'r>(&self, row: &'r Row) -> Option<&'r str> {
        let cell = row.get(self.index);
        (!MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing))).then_some(cell)
    }

    /// The row's cell and this header, for a message.
    pub fn shown(&self, row: &Row) -> String {
        format!("{} under {}", quoted(&as_typed(row.get(self.index))), self.title())
    }

    pub fn refuse(&self, row: &Row, wanted: &str, log: &mut ReadLog<'_>) -> Unread {
        log.fault(row.line, &format!("{} is not {wanted}, and was left out.", self.shown(row)));
        Unread
    }
}

pub struct Sheet<'s, F> {
    pub columns: Columns<F>,
    pub rows: Vec<&'s Row>,
    pub numbers: Numbers,
    /// What each column of dates shows of their order.
    date_orders: RefCell<Vec<(F, Option<DateOrder>)>>,
}

impl<'s, F: SheetField> Sheet<'s, F> {
    /// `is_numeric` picks the fields whose cells show the decimal mark.
    pub fn new(
        header: &Header,
        rows: Vec<&'s Row>,
        columns: Columns<F>,
        is_numeric: fn(F) -> bool,
        log: &mut ReadLog<'_>,
    ) -> Self {
        let numeric: Vec<usize> = columns.all(is_numeric).map(|(_, column)| column.index).collect();
        let mut numbers = Numbers::new(header.separator == Separator::COMMA);
        for row in &rows {
            numeric.iter().for_each(|column| numbers.learn(row.get(*column)));
        }
        let rows = totals::rows_but_totals(&rows, &numeric, numbers, log);
        Self { columns, rows, numbers, date_orders: RefCell::default() }
    }

    pub fn text<'r>(&self, row: &'r Row, field: F) -> Option<&'r str> {
        self.columns.get(field)?.text(row)
    }

    /// The cell as `read` takes it, or else a fault that says what is `wanted`.
    pub fn parsed<T>(
        &self,
        row: &Row,
        field: F,
        wanted: &str,
        log: &mut ReadLog<'_>,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Cell<T> {
        let Some(cell) = self.text(row, field) else { return Ok(None) };
        read(cell).map(Some).ok_or_else(|| self.refuse(row, field, wanted, log))
    }

    pub fn refuse(&self, row: &Row, field: F, wanted: &str, log: &mut ReadLog<'_>) -> Unread {
        self.columns.get(field).map_or(Unread, |column| column.refuse(row, wanted, log))
    }

    /// A number, which `scale` converts from the cell's own unit, given its column.
    pub fn number<T>(
        &self,
        row: &Row,
        (field, kind, wanted): (F, NumberKind, &str),
        log: &mut ReadLog<'_>,
        scale: impl FnOnce(f64, &str, &LocatedColumn) -> Option<T>,
    ) -> Cell<T> {
        let (Some(written), Some(column)) =
            (self.parsed(row, field, wanted, log, WrittenNumber::parse)?, self.columns.get(field))
        else {
            return Ok(None);
        };
        let value = self
            .numbers
            .value(&written, kind, row.get(column.index), row.line, log)
            .ok_or(Unread)?;
        scale(value, &written.unit, column)
            .map(Some)
            .ok_or_else(|| self.refuse(row, field, wanted, log))
    }

    /// A number in one of `units`, each with its size. The first is for a number without one.
    pub fn measure(
        &self,
        row: &Row,
        field: F,
        wanted: &str,
        units: &[(&str, f64)],
        log: &mut ReadLog<'_>,
    ) -> Cell<f64> {
        self.number(row, (field, NumberKind::Measure, wanted), log, |value, unit, column| {
            let unit = if unit.is_empty() { &column.unit } else { unit };
            let size = match normalised(unit).as_str() {
                _ if unit.contains(['-', '−', '–', '%', '(']) || money::has_sign(unit) => None,
                "" => units.first(),
                unit => units.iter().find(|(known, _)| is_among(unit, known)),
            };
            Some(value * size?.1)
        })
    }

    /// A whole number from `least` up. A word may follow it, as in `8 GPUs`.
    pub fn whole<T: TryFrom<u64>>(
        &self,
        row: &Row,
        field: F,
        least: u64,
        log: &mut ReadLog<'_>,
    ) -> Cell<T> {
        self.number(
            row,
            (field, NumberKind::Whole, &format!("a whole number from {least} up")),
            log,
            |value, unit, column| {
                let is_scale = |unit| money::scale_of(&normalised(unit)).is_some();
                let is_word = unit.chars().all(|c| c.is_alphabetic() || c == '×')
                    && !is_scale(unit)
                    && !is_scale(&column.unit);
                (is_word && value.fract() == 0.0 && (least as f64..1e15).contains(&value))
                    .then(|| T::try_from(value as u64).ok())
                    .flatten()
            },
        )
    }

    pub fn date(&self, row: &Row, field: F, log: &mut ReadLog<'_>) -> Cell<Date> {
        let Some(written) =
            self.parsed(row, field, "a day such as 2026-12-25", log, WrittenDate::parse)?
        else {
            return Ok(None);
        };
        let (day_first, month_first) = match (written.day_first, written.month_first) {
            (Some(one), Some(other)) if one != other => (one, other),
            (one, other) => return Ok(one.or(other)),
        };
        match log.answers.date_order.or_else(|| self.date_order(field)) {
            Some(DateOrder::DayFirst) => Ok(Some(day_first)),
            Some(DateOrder::MonthFirst) => Ok(Some(month_first)),
            None => {
                let text =
                    format!("Which day is {}?", quoted(self.text(row, field).unwrap_or_default()));
                log.ask(
                    Topic::DateOrder,
                    row.line,
                    text,
                    &[
                        (DateOrder::DayFirst.word(), &format!("{day_first}, day first")),
                        (DateOrder::MonthFirst.word(), &format!("{month_first}, month first")),
                    ],
                );
                Err(Unread)
            }
        }
    }

    fn date_order(&self, field: F) -> Option<DateOrder> {
        let mut orders = self.date_orders.borrow_mut();
        if let Some((_, order)) = orders.iter().find(|(known, _)| *known == field) {
            return *order;
        }
        let dates = self.rows.iter().filter_map(|row| WrittenDate::parse(self.text(row, field)?));
        let mut shown = dates.filter_map(WrittenDate::order);
        let order = shown.next().filter(|first| shown.all(|other| other == *first));
        orders.push((field, order));
        order
    }
}

/// The word of a closed list that `text` spells, by its word or its label.
pub fn word_of<T: Copy>(
    text: &str,
    all: &[T],
    spellings: impl Fn(T) -> [&'static str; 2],
) -> Option<T> {
    let text = normalised(text);
    all.iter()
        .copied()
        .find(|known| spellings(*known).iter().any(|spelling| normalised(spelling) == text))
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match normalised(text).as_str() {
        "yes" | "y" | "true" | "1" | "x" | "ja" => Some(true),
        "no" | "n" | "false" | "0" | "nein" => Some(false),
        _ => None,
    }
}
