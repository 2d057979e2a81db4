//! Rows that price something other than a machine with cards.

use super::cues::{has_price, mentions_card, roughly};
use super::fields::{Field, Quotes};
use super::wording::Wording;
use crate::formats::sheet::columns::Columns;
use crate::table::{Row, is_among, normalised};
use portcost_model::Catalog;

/// What a machine is made of, beside its cards.
const PARTS: &str = "cpu cpus processor epyc xeon threadripper ryzen memory ram ddr4 ddr5 rdimm dimm chassis \
    barebone barebones case motherboard mainboard psu ssd nvme hdd nic connectx cable cables rails cooler riser";

pub(super) fn has_part(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(&word.to_lowercase(), PARTS))
}

/// Whether the rows are a machine's parts, each with its quantity. Its cards alone would pass for a bargain.
pub(super) fn is_parts_list(sheet: &Quotes<'_>, catalog: &Catalog) -> bool {
    let has_card = |row: &&&Row| row.iter().any(|cell| mentions_card(cell, catalog));
    let priced = || sheet.rows.iter().filter(|row| has_price(sheet, row));
    let parts = priced().filter(|row| !has_card(row) && row.iter().any(has_part)).count();
    let is_of_machines =
        |field| matches!(field, Field::CardsPerNode | Field::Cards | Field::Price(_, Some(_)));
    sheet.columns.all(is_of_machines).next().is_none()
        && parts > 1
        && (sheet.columns.has(Field::Quantity) || priced().filter(has_card).count() == 1)
}

/// A cloud's catalogue lists its machines without cards too.
pub(super) fn has_no_cards(row: &Row, columns: &Columns<Field>, catalog: &Catalog) -> bool {
    let text = |field| columns.get(field).and_then(|column| column.text(row));
    let spelling = |field| columns.get(field).map_or("", |column| column.spelling);
    let count = text(Field::CardsPerNode).or(text(Field::Cards));
    let is_zero = count.and_then(roughly).is_some_and(|(count, _)| count == 0.0);
    let is_catalogue = spelling(Field::Card).starts_with("accelerator")
        || spelling(Field::Name).starts_with("instance");
    let says_none =
        text(Field::Card).map(|card| is_among(&normalised(card), "none nogpu cpu cpuonly"));
    match says_none {
        Some(says_none) => {
            says_none && (count.is_none() || is_zero) && !columns.has(Field::Quantity)
        }
        None => {
            is_zero
                || count.is_none()
                    && is_catalogue
                    && !row.iter().any(|cell| mentions_card(cell, catalog))
        }
    }
}

/// The label of a row such as `Sales tax` or `3 years of support`.
pub(super) fn charge_in<'r>(row: &'r Row, catalog: &Catalog) -> Option<&'r str> {
    let has_card =
        row.iter().any(|cell| mentions_card(cell, catalog) || catalog.card(cell).is_some());
    let mut labels =
        row.iter().filter(|cell| !has_card && cell.contains(char::is_alphabetic)).take(3);
    labels.find(|cell| Wording::of(cell).charge.is_some())
}
