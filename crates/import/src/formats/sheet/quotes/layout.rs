//! What a sheet's columns hold, where their cells say more than their headers.

use super::cues::{LEAST_BARE_AMOUNT, REMARKS, mentions_card, roughly};
use super::fields::Field;
use super::free_text::terms_in_remark;
use super::wording::{Charge, Wording};
use super::{claims, free_text, stated_currency};
use crate::base::{Answers, ReadLog};
use crate::formats::sheet::cells::yes_or_no;
use crate::formats::sheet::columns::{Columns, LocatedColumn, SheetField};
use crate::formats::sheet::grid::Grid;
use crate::table::{Header, Row, is_among, money};

/// How many columns it has as the header of quotes; 0 if it is none.
pub fn likeness(header: &Header) -> usize {
    // Most lines, under most separators, are one cell. This spares reading their words.
    if header.columns.len() < 2 {
        return 0;
    }
    let columns = Columns::new(header, &Answers::default());
    if has_card_and_price(&columns) { columns.count() } else { 0 }
}

pub fn has_card_and_price(columns: &Columns<Field>) -> bool {
    let is_paid = |field: Field| field.is_price() || field == Field::NodesOwned;
    columns.has(Field::Card) && columns.all(is_paid).next().is_some()
}

pub fn columns_of(grid: &Grid, log: &ReadLog<'_>) -> Columns<Field> {
    let mut columns = Columns::new(&grid.header, log.answers);
    find_cards(&mut columns, &grid.rows, log);
    let guesses = columns.all(|_| true).filter(|(_, column)| !column.is_assigned);
    let changes = guesses
        .map(|(field, column)| (column.index, field, by_cells(field, column, &columns, grid)))
        .filter(|(_, field, seen)| *seen != Some(*field));
    let mut changes = Vec::from_iter(changes);
    // `Delivery` must give up the lead time before `Shipping` can take it.
    changes.sort_by_key(|(_, field, _)| *field != Field::LeadTime);
    changes.into_iter().for_each(|(index, _, field)| columns.set(index, field));
    if free_text::around(grid, log)
        .iter()
        .any(|free_text| stated_currency::says_thousands(&free_text.text))
    {
        columns.give_unit(|field| field.repeats() || field == Field::HostPrice, "thousands");
    }
    columns
}

/// `SKU` and `Model` may hold a supplier's part numbers, and `GPU` a count.
fn find_cards(columns: &mut Columns<Field>, rows: &[Row], log: &ReadLog<'_>) {
    let mentions = |column: &LocatedColumn| {
        column.sample(rows).filter(|cell| mentions_card(cell, log.catalog)).count()
    };
    let present = columns.get(Field::Card);
    let is_count =
        |column: &LocatedColumn| column.sample(rows).all(|cell| cell.parse::<u32>().is_ok());
    let is_vague =
        |column: &LocatedColumn| is_among(column.spelling, "sku model modell product hardware");
    let is_settled = |column: &LocatedColumn| {
        column.is_assigned
            || !is_vague(column) && (!is_count(column) || column.sample(rows).next().is_none())
    };
    if present.is_some_and(is_settled) || columns.all(Field::is_price).next().is_none() {
        return;
    }
    let is_gpu = |column: &LocatedColumn| column.spelling.starts_with("gpu");
    let is_present =
        |column: &LocatedColumn| present.is_some_and(|card| card.index == column.index);
    let scored = columns
        .unassigned()
        .map(|column| ((mentions(column), is_gpu(column), is_present(column)), column.index));
    let Some((_, best)) =
        scored.filter(|((count, ..), _)| *count > 0).max_by_key(|(score, _)| *score)
    else {
        return;
    };
    let former = present
        .map(|column| (column.index, if is_count(column) { Field::Cards } else { Field::Name }));
    if let Some((index, _)) = former {
        columns.set(index, None);
    }
    columns.set(best, Some(Field::Card));
    if let Some((index, field)) = former.filter(|(index, _)| *index != best) {
        columns.set(index, Some(field));
    }
}

fn by_cells(
    field: Field,
    column: &LocatedColumn,
    columns: &Columns<Field>,
    grid: &Grid,
) -> Option<Field> {
    let any = |is_it: &dyn Fn(&str) -> bool| column.sample(&grid.rows).any(is_it);
    let said = Wording::of(&column.written);
    let has_money = || money::has_currency(&column.written) || any(&is_amount);
    let has_header =
        |names: &str| grid.header.columns.iter().any(|other| is_among(&other.name, names));
    let has_digits = || any(&|cell| cell.contains(|c: char| c.is_ascii_digit()));
    let is_filled = any(&|_| true);
    let counts_time = || {
        let words = claims::words(&column.written);
        said.hours.is_some()
            && !said.names_money
            && !money::has_currency(&column.written)
            && !claims::has_any(&words, "per pro je a")
            && !claims::has_any(&words, claims::PERIODIC)
            && (claims::has_any(&words, "days weeks months years yrs monate jahre") || !has_money())
    };
    match field {
        // `Support (months)`, `Shipping (days)`
        Field::Charge(charge, _) if counts_time() => {
            (charge == Charge::Shipping && !column.unit.is_empty() && !any(&money::has_currency))
                .then_some(Field::LeadTime)
        }
        Field::SpotRent
            if !said.names_money && is_filled && !any(&|it| yes_or_no(it).is_none()) =>
        {
            None
        }
        Field::LeadTime if column.spelling == "delivery" && has_money() => {
            Some(Field::Charge(Charge::Shipping, None))
        }
        Field::Charge(Charge::Shipping, _)
            if !said.names_money && !has_money() && any(&is_duration) =>
        {
            Some(Field::LeadTime)
        }
        // These as often describe what is sold: `3 years`, `400G InfiniBand`.
        Field::Charge(Charge::Support | Charge::Network | Charge::Licence, _)
            if !said.names_money =>
        {
            let is_per_period = said.hours.is_some() && has_digits();
            (is_per_period
                || money::has_currency(&column.written)
                || !said.is_foreign && has_money()
                || any(&money::has_sign))
            .then_some(field)
        }
        Field::Terms => {
            let is_telling = |said: Wording| {
                said.tenure.is_some()
                    || said.hours.is_some()
                    || said.has_term
                    || said.scope.is_some() && column.spelling != "type"
            };
            let is_remarks = is_among(column.spelling, REMARKS);
            if !is_remarks && is_filled && column.sample(&grid.rows).all(is_amount) {
                return None;
            }
            any(&|cell| {
                if is_remarks {
                    terms_in_remark(cell).is_some()
                } else {
                    is_telling(Wording::of(cell))
                }
            })
            .then_some(field)
        }
        // A column of `yes`, or of links to a shop.
        _ if field.is_price() && column.spelling.is_empty() && !said.names_money && is_filled => {
            (has_digits() && !any(&|cell| cell.contains("://"))).then_some(field)
        }
        Field::Supplier if column.spelling == "cloud" && any(&money::has_sign) => {
            Some(Field::Price(None, None))
        }
        // Beside the processors, it is theirs.
        Field::Memory
            if column.spelling == "memory"
                && has_header("cpu cpus vcpu vcpus cores")
                && !has_header("ram systemram systemmemory") =>
        {
            None
        }
        Field::Site
            if column.spelling == "site" && !any(&|cell| super::terms::site(cell).is_some()) =>
        {
            Some(Field::Region)
        }
        // The form's fee is only paid for a route that needs a licence. A supplier's always is.
        Field::RouteLicence
            if !columns.has(Field::Route) && column.written != "licence_per_year" =>
        {
            Some(Field::Charge(Charge::Licence, None))
        }
        _ => Some(field),
    }
}

fn is_amount(cell: &str) -> bool {
    roughly(cell).is_some_and(|(value, unit)| {
        let said = Wording::of(&unit);
        money::has_currency(&unit)
            || !said.is_foreign
                && (unit.contains('%')
                    || said.hours.is_some() && unit.contains(['/', ' '])
                    || value * said.scale.unwrap_or(1.0) >= LEAST_BARE_AMOUNT)
    })
}

fn is_duration(cell: &str) -> bool {
    Wording::of(cell).has_term
}
