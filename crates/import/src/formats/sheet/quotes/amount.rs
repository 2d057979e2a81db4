//! One cell of money: its number, and what it and its header say that the number is for.

use super::fields::{Field, Quotes};
use super::wording::{Charge, Tenure, Wording};
use crate::base::ReadLog;
use crate::formats::sheet::cells::{Cell, Unread};
use crate::formats::sheet::columns::LocatedColumn;
use crate::table::{NumberKind, Row, WrittenNumber, money};
use portcost_model::limits;
use portcost_model::terms::HOURS_PER_WEEK;

pub(super) const WANTED: &str = "a price for what its column says";

#[derive(Debug, Clone, Copy)]
pub(super) struct Money<'s> {
    pub column: &'s LocatedColumn,
    pub value: f64,
    pub said: Wording,
}

/// What a column says of all its cells. The field that the user chose overrules its header.
pub(super) fn headed(field: Field, column: &LocatedColumn) -> Wording {
    let mut of_field = Wording::default();
    match field {
        Field::Price(scope, hours) => (of_field.scope, of_field.hours) = (scope, hours),
        Field::Charge(_, hours) => of_field.hours = hours,
        Field::ReservedRent => of_field.tenure = Some(Tenure::Reserved),
        Field::SpotRent => of_field.tenure = Some(Tenure::Spot),
        _ => {}
    }
    let of_unit = Wording::of(&column.unit);
    let of_header = Wording::of(&column.written).or(of_unit);
    let mut said = if column.is_assigned { of_field.or(of_header) } else { of_header.or(of_field) };
    if let (true, Field::Price(scope, hours)) = (column.is_assigned, field) {
        said.tenure = None;
        said.hours = if scope.is_some() { hours } else { said.hours };
    }
    // Its name was known or assigned, so only the brackets can hold a surprise.
    let has_surprise = of_unit.is_foreign || of_unit.charge.is_some() || column.unit.contains('%');
    said.is_foreign = field.is_price() && !column.is_assigned && has_surprise;
    said
}

/// `is_hourly` says that the number may have a third decimal, whatever its words say.
pub(super) fn read<'s>(
    sheet: &Quotes<'_>,
    row: &Row,
    (field, column): (Field, &'s LocatedColumn),
    is_hourly: bool,
    log: &mut ReadLog<'_>,
) -> Cell<Money<'s>> {
    let Some(cell) = column.text(row) else { return Ok(None) };
    let Some(written) = WrittenNumber::parse(cell) else {
        return Err(column.refuse(row, WANTED, log));
    };
    let (of_cell, of_column) = (Wording::of(&written.unit), headed(field, column));
    let header_hours = Wording::of(&column.written).hours.filter(|_| !column.is_assigned);
    let said = of_cell.or(of_column);
    let is_discount = matches!(field, Field::Charge(Charge::Discount, _));
    let is_negative = money::is_negative(&written.unit);
    if said.is_foreign
        || is_negative && !is_discount
        || written.unit.contains('%')
        || field.is_price()
            && (of_cell.charge.is_some() || of_cell.has_term && of_cell.hours.is_none())
        || header_hours.zip(of_cell.hours).is_some_and(|(headed, own)| headed != own)
    {
        return Err(column.refuse(row, WANTED, log));
    }
    let is_grouped = cell.contains(',') && cell.contains(['$', '£']);
    // `$1.235M` does have a third decimal.
    let is_fine =
        said.hours.map_or(is_hourly || said.tenure > Some(Tenure::Buy) && !is_grouped, |hours| {
            hours < HOURS_PER_WEEK
        });
    let kind =
        if is_fine || said.scale.is_some() { NumberKind::Measure } else { NumberKind::Price };
    let value = sheet.numbers.value(&written, kind, cell, row.line, log).ok_or(Unread)?;
    let value = tidy(value * said.scale.unwrap_or(1.0));
    if value > limits::LARGEST {
        return Err(column.refuse(row, WANTED, log));
    }
    Ok(Some(Money { column, value, said }))
}

/// Without the noise that dividing and multiplying leave.
pub(super) fn tidy(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}

/// For a note: without a thousands mark, which a reader could take for a decimal one.
pub(super) fn figure(value: f64) -> String {
    let step = if value < 10.0 { 1e4 } else { 1e2 };
    let rounded = (value * step).round() / step;
    let has_one_decimal = rounded.fract() != 0.0 && tidy(rounded * 10.0).fract() == 0.0;
    if has_one_decimal { format!("{rounded:.2}") } else { rounded.to_string() }
}

pub(super) fn percent(share: f64) -> String {
    format!("{} %", (share * 1e4).round() / 1e2)
}

pub(super) fn is_about(one: f64, other: f64) -> bool {
    (one - other).abs() <= 0.02 * one.max(other)
}
