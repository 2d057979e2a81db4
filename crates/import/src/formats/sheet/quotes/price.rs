//! The options that a row's prices give: a purchase, a rent, and any rent on other terms.

use super::amount::{Money, figure, is_about, tidy};
use super::basis::{Basis, Priced};
use super::counts::Counts;
use super::entry::Entry;
use super::fields::{Field, Quotes};
use super::names::Draft;
use super::wording::{Charge, Tenure};
use super::{Context, charges, currency};
use crate::base::{ReadLog, Scope};
use crate::formats::sheet::cells::{Cell, Unread};
use portcost_model::Offer;
use portcost_model::scenario::PaidHours;
use std::ops::RangeInclusive;

/// What a card costs for an hour, in a currency of about a dollar's size.
const LIKELY_RENTS: RangeInclusive<f64> = 0.02..=50.0;
const DOLLAR_SIZED: [&str; 8] = ["USD", "EUR", "GBP", "CHF", "CAD", "AUD", "NZD", "SGD"];
/// A reserved rent as a share of the rent on demand, if both are for the same thing.
const LIKELY_RESERVED: RangeInclusive<f64> = 0.2..=1.05;

/// Each price that gives no option is a quote lost, unless it repeats another.
pub(super) fn drafts(
    sheet: &Quotes<'_>,
    entry: &Entry<'_>,
    context: Context,
    log: &mut ReadLog<'_>,
) -> Vec<Draft> {
    let is_rent = |price: &Money<'_>| price.is_rent(entry.counts, log.answers);
    let (mut rents, mut purchases): (Vec<Money<'_>>, Vec<_>) =
        entry.prices.iter().copied().partition(is_rent);
    purchases.sort_by_key(|price| preference(price, Scope::Node));
    rents.sort_by_key(|price| preference(price, Scope::Card));
    let mut results = Vec::new();
    let mut keep = |result: Result<Draft, Unread>, log: &mut ReadLog<'_>| match result {
        Ok(draft) => results.push(draft),
        Err(Unread) => log.lose_quote(log.cause()),
    };
    let row = Reader { sheet, entry, context, has_purchase: !purchases.is_empty() };
    if let [price, others @ ..] = &purchases[..] {
        let basis = price.purchase_basis(entry.counts, entry.row, log);
        keep(basis.and_then(|basis| row.draft(price, basis, others, log)), log);
    }
    if let [price, others @ ..] = &rents[..] {
        if price.said.tenure == Some(Tenure::Spot) {
            log.quote_fault(entry.row.line, "the row has only a spot price, for cards that can be taken back at any time, and was left out.");
        } else if let Ok(basis) = price.rent_basis(entry.counts, context.is_mixed, entry.row, log) {
            keep(row.draft(price, basis, others, log), log);
            for other in others {
                row.further_rent(other, (price, basis), log)
                    .into_iter()
                    .for_each(|draft| keep(draft, log));
            }
        } else {
            keep(Err(Unread), log);
        }
    }
    results
}

/// The lowest is the price to read.
fn preference(price: &Money<'_>, best_scope: Scope) -> impl Ord + use<> {
    let said = price.said;
    let is_discounted = said.is_net || said.includes(Charge::Discount);
    (
        said.tenure.filter(|tenure| *tenure > Tenure::Rent),
        !price.column.is_assigned,
        (said.scope == Some(Scope::Order), said.is_total, said.is_list, said.includes(Charge::Tax)),
        (
            !is_discounted,
            said.hours != Some(1.0),
            said.scope.is_none(),
            said.scope != Some(best_scope),
        ),
    )
}

struct Reader<'r> {
    sheet: &'r Quotes<'r>,
    entry: &'r Entry<'r>,
    context: Context,
    has_purchase: bool,
}

impl Reader<'_> {
    /// `others` are the row's other prices of the same kind.
    fn draft(
        &self,
        price: &Money<'_>,
        basis: Basis,
        others: &[Money<'_>],
        log: &mut ReadLog<'_>,
    ) -> Result<Draft, Unread> {
        let (sheet, row) = (self.sheet, self.entry.row);
        let total = others.iter().find(|other| other.said.scope == Some(Scope::Order));
        let units_in_total = total.map(|total| (total.value / price.value).round() as u32);
        let counts = self.entry.counts.for_price((basis.scope, units_in_total), sheet, row, log)?;
        let currency = self.currency(price, log)?;
        let priced = Priced { price: *price, basis, counts, currency: currency.as_deref(), others };
        let beside_purchase = basis.hours.is_some() && self.has_purchase;
        let charged = charges::read(sheet, row, &priced, beside_purchase, log)?;
        let mut offer = Offer {
            sku: self.entry.card.id.clone(),
            cards_per_node: counts.per_node,
            nodes: counts.nodes,
            currency: currency.clone(),
            ..Offer::default()
        };
        self.set_price(&mut offer, price.value * (1.0 - charged.discount), &priced, log)?;
        if basis.hours.is_none() {
            others
                .iter()
                .for_each(|other| super::totals::check(other, &priced, &charged, row, log));
        }
        counts.note_if_open(basis.scope, row, log);
        let is_reserved = price.said.tenure == Some(Tenure::Reserved);
        offer.paid_hours = (is_reserved || basis.hours > Some(1.0)).then_some(PaidHours::All);
        offer.extras = charged.extras;
        let stated = sheet.text(row, Field::Terms).filter(|_| self.entry.prices.len() == 1);
        let terms = match basis.hours {
            None => "purchase",
            Some(_) if let Some(stated) = stated => stated,
            Some(_) if is_reserved || price.said.has_term => &price.column.written,
            Some(hours) if hours > 1.0 => period(hours).1,
            Some(_) => "rent",
        };
        let mut draft = Draft::new(offer, terms, sheet, row);
        draft.holds_tax = price.said.includes(Charge::Tax);
        Ok(draft)
    }

    /// A price that names none is in that of the row's others.
    fn currency(&self, price: &Money<'_>, log: &mut ReadLog<'_>) -> Cell<String> {
        let mut named = [price].into_iter().chain(&self.entry.prices).map(|price| {
            currency::of_amount(
                self.sheet,
                self.entry.row,
                price.column,
                self.context.currency,
                log,
            )
        });
        named.find_map(Result::transpose).transpose()
    }

    fn set_price(
        &self,
        offer: &mut Offer,
        value: f64,
        priced: &Priced<'_>,
        log: &mut ReadLog<'_>,
    ) -> Result<(), Unread> {
        let (Priced { basis, counts, price, .. }, row) = (priced, self.entry.row);
        let is_said_of_cards = log.answers.quantity == Some(Scope::Card);
        let mut per = |part: Scope, counts: Counts, whole: Scope| {
            let wanted = match (part, counts.per_node) {
                (Scope::Card, None) => "usable without the number of cards in a machine",
                _ => "usable without a number of machines",
            };
            counts.ratio(part, whole).ok_or_else(|| price.column.refuse(row, wanted, log))
        };
        let Some(hours) = basis.hours else {
            // A total may hold machines, so only the user can say that it is for bare cards.
            let is_for_cards = basis.scope == Scope::Card
                || basis.scope == Scope::Order && counts.nodes.is_none() && is_said_of_cards;
            let part = if is_for_cards { Scope::Card } else { Scope::Node };
            let each = Some(tidy(value / per(part, *counts, basis.scope)?).into());
            *(if is_for_cards { &mut offer.card_price } else { &mut offer.node_price }) = each;
            return Ok(());
        };
        // With no number of machines, a total for the hour is that of one machine's cards.
        let is_for_one =
            basis.scope == Scope::Order && counts.nodes.is_none() && counts.cards.is_none();
        let cards = per(Scope::Card, *counts, if is_for_one { Scope::Node } else { basis.scope })?;
        let rent = tidy(value / cards / hours);
        let code = priced.currency.unwrap_or(log.answers.home_currency());
        if DOLLAR_SIZED.contains(&code) && !LIKELY_RENTS.contains(&rent) {
            let (shown, rent) = (price.column.shown(row), figure(rent));
            log.fault(row.line, &format!("{shown} would be a rent of {rent} {code} for a card and an hour, which no one asks, and was left out."));
            return Err(Unread);
        }
        offer.card_hour_price = Some(rent.into());
        let by_cards = (cards != 1.0).then(|| "by the number of cards".to_owned());
        let by_hours = (hours != 1.0)
            .then(|| format!("by the {} hours of {}", figure(hours), period(hours).0));
        let divisions = Vec::from_iter(by_cards.into_iter().chain(by_hours)).join(" and ");
        if !divisions.is_empty() {
            log.note(format!(
                "{} was divided {divisions}, to give the rent of a card for an hour.",
                price.column.title()
            ));
        }
        Ok(())
    }

    /// None for a rent that is no option of its own.
    fn further_rent(
        &self,
        other: &Money<'_>,
        (first, basis): (&Money<'_>, Basis),
        log: &mut ReadLog<'_>,
    ) -> Option<Result<Draft, Unread>> {
        let (row, counts, said) = (self.entry.row, self.entry.counts, other.said);
        if said.tenure == Some(Tenure::Spot) {
            log.note(format!(
                "{} was not read: cards at a spot price can be taken back at any time.",
                other.column.title()
            ));
            return None;
        }
        let hours = said.hours.or(basis.hours);
        // What it is of the first rent, if it is for `scope`.
        let share = |scope: Scope| {
            Some(
                other.value / first.value * counts.ratio(scope, basis.scope)? * basis.hours?
                    / hours?,
            )
        };
        let scopes =
            said.scope.map_or(vec![basis.scope, Scope::Node, Scope::Card], |scope| vec![scope]);
        let with = |fits: &dyn Fn(f64) -> bool| {
            scopes.iter().copied().find(|scope| share(*scope).is_some_and(fits))
        };
        let is_derived = said.is_total || said.is_list || said.includes(Charge::Tax);
        let is_own_terms =
            said.tenure == Some(Tenure::Reserved) || said.has_term || hours != basis.hours;
        if is_derived || with(&|share| is_about(share, 1.0)).is_some() {
            return None;
        }
        Some(match with(&|share| LIKELY_RESERVED.contains(&share)).filter(|_| is_own_terms) {
            Some(scope) => self.draft(other, Basis { scope, hours }, &[], log),
            None => {
                let (shown, first) = (other.column.shown(row), first.column.title());
                log.fault(row.line, &format!("{shown} does not agree with {first}, and was left out. Give it a row of its own."));
                Err(Unread)
            }
        })
    }
}

/// Its name, and that of a rent for it.
fn period(hours: f64) -> (&'static str, &'static str) {
    match hours.round() as u32 {
        0 if hours < 0.01 => ("a second", "rent"),
        0 => ("a minute", "rent"),
        24 => ("a day", "daily rent"),
        168 => ("a week", "weekly rent"),
        730 => ("a month", "monthly rent"),
        _ => ("a year", "yearly rent"),
    }
}
