//! Whether a charge is a rate or an amount. A bare `20` under `VAT` could be either.

use super::basis::Priced;
use super::fields::Quotes;
use super::wording::{Charge, Wording};
use crate::base::{ReadLog, ShareScale, Topic};
use crate::formats::sheet::columns::LocatedColumn;
use crate::table::{NumberKind, Row, WrittenNumber, money};

/// As a share of the price.
pub(super) const HIGHEST_TAX: f64 = 0.35;

pub(super) enum Rate {
    Share(f64),
    Amount,
    /// The log says why.
    Unread,
    Asked,
}

/// Whether the cell or its header says that it is a rate. `VAT (20 %)` heads amounts.
pub(super) fn is_stated(column: &LocatedColumn, row: &Row) -> bool {
    let cell = row.get(column.index);
    let header = column.written.to_lowercase();
    let says_rate = column.unit == "%" && !header.contains(|c: char| c.is_ascii_digit())
        || ["percent", "pct"].iter().any(|word| header.contains(word))
        || header.ends_with("rate")
            && matches!(Wording::of(&header).charge, Some(Charge::Tax | Charge::Discount));
    cell.contains('%') || says_rate && !money::has_currency(cell)
}

pub(super) fn read(
    sheet: &Quotes<'_>,
    row: &Row,
    column: &LocatedColumn,
    charge: Charge,
    priced: &Priced<'_>,
    log: &mut ReadLog<'_>,
) -> Rate {
    let cell = row.get(column.index);
    let Some(written) = WrittenNumber::parse(cell) else { return Rate::Amount };
    let is_stated = is_stated(column, row);
    let said = Wording::of(&column.written).or(Wording::of(&column.unit));
    let is_bare = written.unit.trim_matches(['-', '−', '–', ' ']).is_empty()
        && !money::has_currency(&column.written)
        && !said.names_money
        && said.scale.is_none();
    let rough = super::cues::roughly(cell).map_or(0.0, |(value, _)| value);
    let may_be_rate = is_bare
        && rough > 0.0
        && (rough < 1.0 || rough <= 100.0 && matches!(charge, Charge::Tax | Charge::Discount));
    if !is_stated && !may_be_rate {
        return Rate::Amount;
    }
    let refuse = |wanted, log: &mut ReadLog<'_>| {
        column.refuse(row, wanted, log);
        Rate::Unread
    };
    let is_negative = money::is_negative(&written.unit);
    if Wording::of(&written.unit).is_foreign || is_negative && charge != Charge::Discount {
        return refuse("a rate such as 20 %", log);
    }
    let Some(value) = sheet.numbers.value(&written, NumberKind::Measure, cell, row.line, log)
    else {
        return Rate::Asked;
    };
    let is_purchase = priced.basis.hours.is_none();
    let is_percent = match (is_stated, charge) {
        _ if cell.contains('%') || value == 0.0 => true,
        (true, _) if value >= 1.0 => true,
        // No tax is under 1 %, and a workbook's percentages are fractions underneath.
        (true, Charge::Tax) => false,
        (true, _) if let Some(scale) = log.answers.shares => scale == ShareScale::Percent,
        (true, _) => {
            let text = format!("Is {} a fraction or a percentage?", column.shown(row));
            log.ask(
                Topic::Shares,
                row.line,
                text,
                &crate::formats::sheet::shares::SCALES.map(|(scale, label)| (scale.word(), label)),
            );
            return Rate::Asked;
        }
        (false, _) if is_purchase && value < 1.0 => false,
        (false, Charge::Tax) if is_purchase && value / 100.0 <= HIGHEST_TAX => true,
        (false, _) => return refuse("usable without a percent sign or a currency", log),
    };
    match if is_percent { value / 100.0 } else { value } {
        share if share < 1.0 => Rate::Share(share),
        _ => refuse("a rate under 100 %", log),
    }
}
