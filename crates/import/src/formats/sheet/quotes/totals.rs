//! A row's other purchase prices, which must agree with the one that was read.

use super::amount::{Money, is_about};
use super::basis::Priced;
use super::charges::Charged;
use super::wording::Charge;
use crate::base::{ReadLog, Scope};
use crate::table::Row;
use portcost_model::scenario::Per;

/// A total may hold this many years of a yearly amount.
const MOST_YEARS: f64 = 5.0;
const ROUNDING: f64 = 0.005;

pub(super) fn check(
    other: &Money<'_>,
    priced: &Priced<'_>,
    charged: &Charged,
    row: &Row,
    log: &mut ReadLog<'_>,
) {
    let (price, counts, scope) = (priced.price, priced.counts, priced.basis.scope);
    let (shown, read) = (other.column.shown(row), price.column.title());
    let is_same = |own: Scope| {
        counts.ratio(scope, own).is_some_and(|units| is_about(other.value, price.value * units))
    };
    let has_tax = other.said.includes(Charge::Tax) && !price.said.includes(Charge::Tax);
    let is_of_its_cards = other.said.scope == Some(Scope::Card) && scope == Scope::Node;
    if other.said.is_list
        || other.said.scope.map_or(Scope::ALL.iter().copied().any(is_same), is_same)
    {
        return;
    }
    if other.said.is_total || other.said.scope == Some(Scope::Order) {
        if has_tax || can_add_up(other, priced, charged) {
            return;
        }
        log.quote_fault(row.line, &format!("{shown} is not what {read} and the row's other amounts add up to. The option is kept without the difference."));
    } else if has_tax {
        log.note(format!("{read} was read, and not {}, which holds tax.", other.column.title()));
    } else if is_of_its_cards && other.value * f64::from(counts.per_node.unwrap_or(1)) > price.value
    {
        log.quote_fault(row.line, &format!("{shown} makes the cards cost more than {read}. If that is for the machine without cards, call it `Host price`."));
    } else if is_of_its_cards || price.said.is_net || price.said.includes(Charge::Discount) {
        log.note(format!("{read} was read, and not {}.", other.column.title()));
    } else {
        log.quote_fault(row.line, &format!("{shown} is a second price beside {read}, and was left out. Give it a row of its own."));
    }
}

/// Whether the total lies between the bare price and the price with all that the row adds to it.
fn can_add_up(total: &Money<'_>, priced: &Priced<'_>, charged: &Charged) -> bool {
    let (counts, scope) = (priced.counts, priced.basis.scope);
    let whole = total.said.scope.unwrap_or(Scope::Order);
    let net = priced.price.value * (1.0 - charged.discount);
    // With no quantity, the total may be for several.
    let units =
        counts.ratio(scope, whole).unwrap_or((total.value / net + ROUNDING).floor().max(1.0));
    let times = |part: Scope| units * counts.ratio(part, scope).unwrap_or(1.0);
    let (mut most, mut shares) = (priced.price.value * units, 1.0);
    for extra in &charged.extras {
        let amount = extra.amount.mid();
        match extra.per {
            Per::Share => shares *= 1.0 + amount,
            Per::Order => most += amount,
            Per::Node => most += amount * times(Scope::Node),
            Per::Card => most += amount * times(Scope::Card),
            Per::Year => most += amount * MOST_YEARS,
            Per::NodeYear => most += amount * MOST_YEARS * times(Scope::Node),
        }
    }
    (net * units * (1.0 - ROUNDING)..=most * shares * (1.0 + ROUNDING)).contains(&total.value)
}
