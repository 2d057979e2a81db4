//! How large one charge is, and what it is charged on.

use super::amount::{self, Money};
use super::basis::Priced;
use super::cues::has_digit;
use super::fields::{Field, Quotes};
use super::rates::{self, HIGHEST_TAX, Rate};
use super::wording::{Charge, HOURS_PER_YEAR, Wording};
use super::{claims, currency};
use crate::base::{ReadLog, Scope, Topic};
use crate::formats::sheet::cells::Unread;
use crate::formats::sheet::columns::LocatedColumn;
use crate::table::{Row, money};

pub(super) enum Size {
    Share(f64),
    /// With whether it is for each year.
    Amount(f64, Scope, bool),
}

pub(super) enum Failure {
    /// The option stands without the charge.
    Unread,
    /// The option waits.
    Asked,
}

impl From<Unread> for Failure {
    fn from(_: Unread) -> Self {
        Self::Unread
    }
}

/// None for a zero.
pub(super) fn size(
    sheet: &Quotes<'_>,
    row: &Row,
    (field, column): (Field, &LocatedColumn),
    charge: Charge,
    priced: &Priced<'_>,
    log: &mut ReadLog<'_>,
) -> Result<Option<Size>, Failure> {
    let refuse = |wanted, log: &mut ReadLog<'_>| Failure::from(column.refuse(row, wanted, log));
    let cell = row.get(column.index);
    if !has_digit(cell) || is_duration(cell) {
        return Err(refuse("an amount or a rate", log));
    }
    let (money, is_share) = match rates::read(sheet, row, column, charge, priced, log) {
        Rate::Share(value) => {
            let after_rate = row.get(column.index).split_once('%').map_or("", |(_, after)| after);
            let said = Wording::of(after_rate).or(amount::headed(field, column));
            (Money { column, value, said }, true)
        }
        Rate::Unread => return Err(Failure::Unread),
        Rate::Asked => return Err(Failure::Asked),
        Rate::Amount => {
            (amount::read(sheet, row, (field, column), false, log)?.ok_or(Unread)?, false)
        }
    };
    let (said, price) = (money.said, priced.price);
    if money.value == 0.0 {
        return Ok(None);
    }
    if price.said.is_total || priced.basis.scope == Scope::Order {
        let text = format!(
            "{} may or may not be part of {}, and was left out. Give the price without it.",
            column.shown(row),
            price.column.title()
        );
        log.fault(row.line, &text);
        return Err(Failure::Unread);
    }
    let is_proportional = matches!(charge, Charge::Tax | Charge::Discount);
    let yearly = said.hours.filter(|_| !is_proportional).map(|hours| HOURS_PER_YEAR / hours);
    let (value, scope) = match (is_share, yearly, priced.basis.hours) {
        (true, None, _) | (true, _, Some(_)) => return Ok(Some(Size::Share(money.value))),
        (true, Some(_), None) => (money.value * price.value, priced.basis.scope),
        (false, ..) => {
            currency::check_same(priced.currency, row, column, log)?;
            if is_proportional && priced.basis.hours.is_some() {
                let share = money.value / price.value;
                let is_likely = share < if charge == Charge::Tax { HIGHEST_TAX } else { 1.0 };
                return is_likely
                    .then_some(Some(Size::Share(share)))
                    .ok_or_else(|| refuse("a part of the rent", log));
            }
            let is_once =
                matches!(charge, Charge::Shipping | Charge::Installation) || said.tenure.is_some();
            if priced.basis.hours.is_some() && yearly.is_none() && !is_once {
                return Err(refuse(
                    "usable beside a rent without its period, such as per month",
                    log,
                ));
            }
            (money.value, scope_of(&money, charge, priced, row, log)?)
        }
    };
    Ok(Some(match (yearly, scope) {
        (Some(times), Scope::Card) => {
            let cards = priced
                .counts
                .per_node
                .ok_or_else(|| refuse("usable without the number of cards in a machine", log))?;
            Size::Amount(value * times * f64::from(cards), Scope::Node, true)
        }
        (times, scope) => Size::Amount(value * times.unwrap_or(1.0), scope, times.is_some()),
    }))
}

/// `6 weeks` is not 6 for each week.
fn is_duration(cell: &str) -> bool {
    let said = Wording::of(cell);
    said.has_term
        && said.hours.is_none()
        && !money::has_currency(cell)
        && !cell.contains('%')
        && !claims::has_any(&claims::words(cell), claims::PERIODIC)
}

/// A row that prices one machine has that machine's charges. With several, they may be the order's.
fn scope_of(
    money: &Money<'_>,
    charge: Charge,
    priced: &Priced<'_>,
    row: &Row,
    log: &mut ReadLog<'_>,
) -> Result<Scope, Failure> {
    let (counts, own) = (priced.counts, priced.basis.scope);
    let is_several = |count: Option<u32>| count > Some(1);
    let has_order = is_several(counts.nodes) || is_several(counts.cards);
    let has_cards = own == Scope::Card && is_several(counts.per_node);
    let is_tax_on_order = charge == Charge::Tax
        && own == Scope::Node
        && has_order
        && money.value > HIGHEST_TAX * priced.price.value;
    let said =
        money.said.scope.or((money.said.is_total || is_tax_on_order).then_some(Scope::Order));
    if let Some(scope) = said.or(log.answers.extras).or((!has_order && !has_cards).then_some(own)) {
        return Ok(scope);
    }
    let choices = Scope::ALL.iter().filter(|scope| **scope != Scope::Card || own == Scope::Card);
    let text = format!("What is {} for?", money.column.shown(row));
    log.ask(
        Topic::Extras,
        row.line,
        text,
        &Vec::from_iter(choices.map(|scope| (scope.word(), scope.label()))),
    );
    Err(Failure::Asked)
}
