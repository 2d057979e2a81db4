//! Tells a quote that could not be read from a heading or a remark.

use super::layout::{LEAST_BARE_AMOUNT, roughly};
use super::wording::{Tenure, Wording};
use super::{Field, Quotes, stated_currency};
use crate::base::ReadLog;
use crate::formats::sheet::columns::{LocatedColumn, SAMPLED_ROWS};
use crate::formats::sheet::grid::Grid;
use crate::table::{Row, money, normalised};
use portcost_model::Catalog;

/// Numbers that, in free text, are more likely a year than a price.
pub(super) const YEARS: std::ops::Range<u32> = 2020..2040;
/// A number with this many digits may be a price.
const PRICE_DIGITS: usize = 4;
/// Under a header that is not known, a bare number this large may be money,
const LEAST_UNNAMED_SUM: f64 = 500.0;
/// unless the header holds one of these.
const OTHER_FIGURES: &str = "ram mem speicher storage disk ssd nvme core cpu bandwidth network gb tb mib gib \
    flop tops clock hz tdp watt power score token weight stock avail sku part item model artikel number nr code \
    ref line pos zip phone date year released";
/// Without a digit, and so no model.
const FAMILIES: [&str; 5] = ["rtx", "geforce", "radeon", "instinct", "gaudi"];

/// For a row whose cells stand under their headers.
pub(super) fn is_quote(sheet: &Quotes<'_>, row: &Row, catalog: &Catalog) -> bool {
    let has_number = |field| sheet.text(row, field).is_some_and(has_digit);
    let is_card = |cell| catalog.find_card(opening(cell)).is_ok();
    if has_price(sheet, row) || [Field::CardsPerNode, Field::Cards].into_iter().any(has_number) {
        return true;
    }
    match row.iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>()[..] {
        [only] => {
            sheet.text(row, Field::Card).is_some_and(is_card) || reads_like_quote(only, catalog)
        }
        _ => row.iter().any(|cell| is_card(cell) || mentions_card(cell, catalog)),
    }
}

/// For a line that was not split into cells.
pub fn reads_like_quote(text: &str, catalog: &Catalog) -> bool {
    let is_price = |word: &str| {
        let number = word.trim_start_matches(|c: char| !c.is_alphanumeric());
        let digits = number.chars().filter(char::is_ascii_digit).count();
        let is_scaled = number.ends_with(['k', 'K']);
        let is_year = number
            .trim_end_matches(['.', ',', ':', ')'])
            .parse()
            .is_ok_and(|year: u32| YEARS.contains(&year));
        let is_large = digits >= PRICE_DIGITS && !is_year || is_scaled;
        number.starts_with(|c: char| c.is_ascii_digit()) && (is_large || money::has_sign(word))
    };
    mentions_card(text, catalog) && text.split([' ', ';', '|', '\t']).any(is_price)
}

/// Whether the text has a model's name, such as `H100`, even one that fits several cards.
pub fn mentions_card(text: &str, catalog: &Catalog) -> bool {
    let is_known = |word: &str| {
        let word = word.to_lowercase();
        let model = word.split_once('x').filter(|(count, _)| count.parse::<u8>().is_ok());
        let model = model.map_or(word.as_str(), |(_, model)| model);
        let mut parts = catalog.cards.iter().flat_map(|card| card.id.split('-'));
        FAMILIES.iter().any(|family| model.starts_with(family))
            || model.starts_with(char::is_alphabetic)
                && has_digit(model)
                && parts.any(|part| part == model)
    };
    opening(text).split(|c: char| !c.is_alphanumeric()).any(is_known)
}

/// As much of a text as is searched for a card.
pub(super) fn opening(text: &str) -> &str {
    const MOST_CHARS: usize = 400;
    text.char_indices().nth(MOST_CHARS).map_or(text, |(end, _)| &text[..end])
}

/// For a table whose columns are not known.
pub fn seems_to_hold_quotes(grid: &Grid, catalog: &Catalog) -> bool {
    let has_money = grid.header.columns.iter().any(|column| names_money(&column.written));
    let is_amount = |cell| {
        roughly(cell).is_some_and(|(value, unit)| {
            has_money || money::has_currency(&unit) || unit.is_empty() && value >= 5_000.0
        })
    };
    grid.rows
        .iter()
        .take(SAMPLED_ROWS)
        .any(|row| row.iter().any(|cell| mentions_card(cell, catalog)) && row.iter().any(is_amount))
}

pub fn names_cards(grid: &Grid, catalog: &Catalog) -> bool {
    grid.rows.iter().take(SAMPLED_ROWS).flat_map(Row::iter).any(|cell| mentions_card(cell, catalog))
}

pub fn names_money(header: &str) -> bool {
    let said = Wording::of(header);
    let is_rate_of_work = normalised(header).ends_with("rate") && said.is_foreign;
    said.names_money && !is_rate_of_work
        || money::has_currency(header)
        || normalised(header).contains("budget")
}

pub(super) fn has_price(sheet: &Quotes<'_>, row: &Row) -> bool {
    sheet.columns.all(Field::is_price).any(|(_, column)| column.text(row).is_some_and(has_digit))
}

/// A column that holds money may change which option wins.
pub(super) fn lose_columns_of_money(sheet: &Quotes<'_>, log: &mut ReadLog<'_>) {
    for column in &sheet.columns.unread {
        if let Some(row) = sheet.rows.iter().find(|row| looks_like_money(column, row)) {
            let (place, shown) = (log.place(row.line), column.shown(row));
            log.lose_quote(format!("{place}: {shown} looks like money, but the column was not read. Say what it holds, or to ignore it."));
        }
    }
}

pub(super) fn looks_like_money(column: &LocatedColumn, row: &Row) -> bool {
    let Some(cell) = column.text(row).filter(|cell| has_digit(cell)) else { return false };
    let said = Wording::of(&column.written);
    let is_named = names_money(&column.written)
        || said.tenure.is_some()
            && !said.is_foreign
            && !(said.tenure == Some(Tenure::Spot) && cell == "1")
        || said.hours.is_some()
            && said.scope.is_none()
            && normalised(&column.written).contains("per");
    let header = normalised(&column.written);
    let is_other_figure = !column.unit.is_empty()
        || header == "no"
        || header.ends_with("id")
        || OTHER_FIGURES.split(' ').any(|word| header.contains(word));
    roughly(cell).is_some_and(|(value, unit)| {
        let is_plain = !Wording::of(&unit).is_foreign;
        let is_charge =
            said.charge.is_some() && column.unit.is_empty() && value >= LEAST_BARE_AMOUNT;
        let is_large_sum = unit.is_empty() && value >= LEAST_UNNAMED_SUM && !is_other_figure;
        let may_be_discount = (unit == "%" || column.unit == "%") && value <= 60.0;
        // An instance may be called `flex$_2`.
        let has_currency = money::has_currency(&unit) && !cell.contains('_');
        // `Price list 2027 in GBP`
        let is_title =
            YEARS.contains(&(value as u32)) && stated_currency::statement(cell).is_some();
        value > 0.0
            && !is_title
            && (has_currency
                || may_be_discount
                || is_large_sum
                || is_plain && (is_named || is_charge))
    })
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether a remark has a sum of money or a rate, as `Shipping is $4,000 extra` does.
pub(super) fn has_amount(text: &str) -> bool {
    has_digit(text) && (money::has_currency(text) || text.contains('%'))
}
