//! The currency of a quote's amounts.

use super::fields::{Field, Quotes};
use crate::base::{ReadLog, Topic, quoted};
use crate::formats::sheet::cells::{Cell, Unread};
use crate::formats::sheet::columns::LocatedColumn;
use crate::table::{Row, as_typed, money, narrowed};

/// A row says more than a header, a header more than a title, and a code more than a `$`.
pub(super) fn of_amount(
    sheet: &Quotes<'_>,
    row: &Row,
    column: &LocatedColumn,
    stated: Option<&str>,
    log: &mut ReadLog<'_>,
) -> Cell<String> {
    let cell = row.get(column.index);
    let code = |text: &str| {
        let text = narrowed(text);
        money::is_code(&text)
            .then(|| text.to_uppercase())
            .or(money::currency_in(&text).map(str::to_owned))
    };
    if let Some(code) = sheet.parsed(row, Field::Currency, "a currency such as USD", log, code)? {
        if !money::fits(cell, &code) {
            return Err(column.refuse(row, &format!("in the row's currency, {code}"), log));
        }
        let is_bare = sheet.text(row, Field::Currency).is_some_and(money::has_bare_dollar);
        return if is_bare { dollars(row, column, log) } else { Ok(Some(code)) };
    }
    let header = format!("{} {}", column.written, column.unit);
    let (of_header, of_cell) = (money::currency_in(&header), money::currency_in(cell));
    let shared = of_header.filter(|code| money::fits(cell, code));
    let is_open = |text: &str| money::currency_in(text).is_none() || money::has_bare_dollar(text);
    let stated = stated
        .filter(|code| [cell, &header].iter().all(|text| is_open(text) && money::fits(text, code)));
    if let Some(code) = stated {
        log.note(format!("The prices were read as {code}, as the text beside the table says."));
        return Ok(Some(code.to_owned()));
    }
    if let (None, Some(headed), Some(_)) = (shared, of_header, of_cell) {
        let own = if money::has_bare_dollar(cell) {
            dollars(row, column, log)?
        } else {
            of_cell.map(str::to_owned)
        };
        let (cell, code) = (quoted(&as_typed(cell)), own.as_deref().unwrap_or_default());
        log.fault(
            row.line,
            &format!("{cell} was read as {code}, though its header says {headed}."),
        );
        return Ok(own);
    }
    match shared.or(of_cell) {
        Some(_) if is_open(cell) && is_open(&header) => dollars(row, column, log),
        None if money::has_sign(cell) || money::has_sign(&header) => {
            Err(column.refuse(row, "usable without its currency's code, such as JPY", log))
        }
        named => Ok(named.map(str::to_owned)),
    }
}

fn dollars(row: &Row, column: &LocatedColumn, log: &mut ReadLog<'_>) -> Cell<String> {
    if let Some(code) = &log.answers.dollars {
        return Ok(Some(code.to_uppercase()));
    }
    let home = log.answers.home_currency();
    if home == "USD" || !money::uses_dollar_sign(home) {
        return Ok(Some("USD".to_owned()));
    }
    let text = format!("Is {} in {home} or in USD?", column.shown(row));
    let as_scenario = format!("{home}, as the scenario");
    log.ask(Topic::Dollars, row.line, text, &[(home, &as_scenario), ("USD", "US dollars")]);
    Err(Unread)
}

/// An option has one currency, so any further amount must be in its price's.
pub(super) fn check_same(
    currency: Option<&str>,
    row: &Row,
    column: &LocatedColumn,
    log: &mut ReadLog<'_>,
) -> Result<(), Unread> {
    let code = currency.unwrap_or(log.answers.home_currency());
    let cell = row.get(column.index);
    match money::fits(if money::has_currency(cell) { cell } else { &column.written }, code) {
        true => Ok(()),
        false => Err(column.refuse(row, &format!("in the price's currency, {code}"), log)),
    }
}
