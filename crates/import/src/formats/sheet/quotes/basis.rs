//! What a price is for: a card, a machine or the order, to buy or for some hours.

use super::amount::Money;
use super::counts::Counts;
use super::wording::Tenure;
use crate::base::{Answers, PriceBasis, ReadLog, Scope, Topic};
use crate::formats::sheet::cells::Unread;
use crate::table::Row;
use portcost_model::terms::HOURS_PER_MONTH;

/// No card sells for less, in any currency.
const LEAST_CARD_PRICE: f64 = 100.0;
/// A price of no stated kind from here up may well be a purchase.
const LIKELY_PURCHASE: f64 = 1_000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Basis {
    pub scope: Scope,
    /// None for a purchase.
    pub hours: Option<f64>,
}

impl Basis {
    pub fn of(answer: PriceBasis) -> Self {
        let (scope, hours) = match answer {
            PriceBasis::Node => (Scope::Node, None),
            PriceBasis::Card => (Scope::Card, None),
            PriceBasis::Order => (Scope::Order, None),
            PriceBasis::Hour => (Scope::Card, Some(1.0)),
            PriceBasis::NodeHour => (Scope::Node, Some(1.0)),
            PriceBasis::Month => (Scope::Card, Some(HOURS_PER_MONTH)),
            PriceBasis::NodeMonth => (Scope::Node, Some(HOURS_PER_MONTH)),
        };
        Self { scope, hours }
    }
}

impl Money<'_> {
    /// Whether an answer about the sheet's prices is taken up by this one, and so says nothing of its rents.
    pub fn needs_the_answer(&self) -> bool {
        self.said.scope.is_none() && !self.is_said_to_be_rent() && self.value >= LIKELY_PURCHASE
    }

    fn is_said_to_be_rent(&self) -> bool {
        self.said.hours.is_some() || self.said.tenure > Some(Tenure::Buy)
    }

    fn is_too_low_to_buy(&self, counts: Counts, answers: &Answers) -> bool {
        let scope = self.said.scope.or(answers.prices.map(|answer| Basis::of(answer).scope));
        let cards = scope
            .and_then(|scope| counts.ratio(Scope::Card, scope).or(counts.per_node.map(f64::from)));
        self.value / cards.unwrap_or(1.0) < LEAST_CARD_PRICE
    }

    pub fn is_rent(&self, counts: Counts, answers: &Answers) -> bool {
        // `Price per card` is a purchase's header, but `Per GPU` and `Price` are anyone's.
        let is_open = self.said.scope.is_none()
            || self.column.spelling.starts_with("per")
            || self.said.scope == Some(Scope::Node) && self.column.spelling == "price";
        let is_answered =
            is_open && answers.prices.is_some_and(|answer| Basis::of(answer).hours.is_some());
        self.is_said_to_be_rent()
            || self.said.tenure.is_none()
                && (is_answered || self.is_too_low_to_buy(counts, answers))
    }

    pub fn purchase_basis(
        &self,
        counts: Counts,
        row: &Row,
        log: &mut ReadLog<'_>,
    ) -> Result<Basis, Unread> {
        if self.is_too_low_to_buy(counts, log.answers) {
            return Err(self.column.refuse(row, "a price for which any card sells", log));
        }
        let answer = log.answers.prices.map(Basis::of).filter(|answer| answer.hours.is_none());
        if let Some(scope) = self.said.scope.or(answer.map(|answer| answer.scope)) {
            return Ok(Basis { scope, hours: None });
        }
        let may_be = |choice: Basis| self.said.tenure.is_none() || choice.hours.is_none();
        let text = format!("What does {} pay for?", self.column.shown(row));
        Err(ask(Topic::Prices, text, may_be, row, log))
    }

    /// `is_mixed` says that some price of the sheet [needs the answer](Self::needs_the_answer).
    pub fn rent_basis(
        &self,
        counts: Counts,
        is_mixed: bool,
        row: &Row,
        log: &mut ReadLog<'_>,
    ) -> Result<Basis, Unread> {
        let (prices, rents) = (log.answers.prices.map(Basis::of), log.answers.rents.map(Basis::of));
        let is_for_this =
            |answer: &Basis| !is_mixed || self.needs_the_answer() || answer.hours == Some(1.0);
        let answer = match self.needs_the_answer() {
            true => prices,
            false => rents.or(prices.filter(is_for_this)),
        };
        let hours = self.said.hours.or(answer.and_then(|answer| answer.hours));
        let is_one_card =
            counts.per_node.map_or(hours.is_some_and(|hours| hours <= 1.0), |cards| cards == 1);
        let answered =
            answer.map(|answer| answer.scope).filter(|_| self.said.hours.is_none() || !is_one_card);
        let scope = self.said.scope.or(answered).or(is_one_card.then_some(Scope::Card));
        if let (Some(scope), Some(_)) = (scope, hours) {
            return Ok(Basis { scope, hours });
        }
        let topic = if is_mixed || prices.is_some() { Topic::Rents } else { Topic::Prices };
        let shown = self.column.shown(row);
        let text = match self.said.hours {
            Some(_) => format!("Is {shown} the rent of one machine or of one card?"),
            None if self.is_said_to_be_rent() => format!("What does {shown} pay for?"),
            None => format!(
                "No card sells for {shown}. If it is in thousands, write it in full. If it is a rent, what does it pay for?"
            ),
        };
        let may_be = |choice: Basis| {
            choice.hours.is_some() != self.said.hours.is_some()
                && choice.scope != Scope::Order
                && self.said.scope.is_none_or(|scope| {
                    scope == choice.scope || scope == Scope::Order && choice.scope == Scope::Node
                })
        };
        Err(ask(topic, text, may_be, row, log))
    }
}

fn ask(
    topic: Topic,
    text: String,
    may_be: impl Fn(Basis) -> bool,
    row: &Row,
    log: &mut ReadLog<'_>,
) -> Unread {
    let choices = PriceBasis::ALL.iter().filter(|choice| may_be(Basis::of(**choice)));
    log.ask(
        topic,
        row.line,
        text,
        &Vec::from_iter(choices.map(|choice| (choice.word(), choice.label()))),
    );
    Unread
}

/// The price that charges stand beside.
pub(super) struct Priced<'p> {
    pub price: Money<'p>,
    pub basis: Basis,
    pub counts: Counts,
    pub currency: Option<&'p str>,
    /// The row's other prices of its kind.
    pub others: &'p [Money<'p>],
}
