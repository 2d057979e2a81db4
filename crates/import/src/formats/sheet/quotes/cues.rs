//! Cues that a cell or a row is about a card or money, for text that no column reads.

use super::fields::{Field, Quotes};
use crate::table::{NumberKind, Numbers, Row, WrittenNumber, money};
use portcost_model::Catalog;

/// Headers of free text, in which terms may stand.
pub(super) const REMARKS: &str =
    "notes note comment comments remark remarks bemerkung bemerkungen anmerkung hinweis kommentar";
/// A bare number this large is neither weeks nor years.
pub(super) const LEAST_BARE_AMOUNT: f64 = 200.0;
/// Numbers that, in free text, are more likely a year than a price.
pub(super) const YEARS: std::ops::Range<u32> = 2020..2040;
/// A number with this many digits may be a price.
const PRICE_DIGITS: usize = 4;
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

pub(super) fn has_price(sheet: &Quotes<'_>, row: &Row) -> bool {
    sheet.columns.all(Field::is_price).any(|(_, column)| column.text(row).is_some_and(has_digit))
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

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether a remark has a sum of money or a rate, as `Shipping is $4,000 extra` does.
pub(super) fn has_amount(text: &str) -> bool {
    has_digit(text) && (money::has_currency(text) || text.contains('%'))
}

/// The number in a cell and its unit, for a cell that is only being looked over.
pub(super) fn roughly(cell: &str) -> Option<(f64, String)> {
    let written = WrittenNumber::parse(cell)?;
    let value = Numbers::default().settled(&written, NumberKind::Whole, None).ok()?;
    Some((value, written.unit))
}
