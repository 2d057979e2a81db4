//! The work that an option answers for, and how much of it retiring cards leave uncovered.

use super::formula::{Formula, sum};
use super::grid::Cursor;
use super::grid::Style::Decimal;
use super::inputs::{OptionInputs, Retiring, SharedInputs};

pub struct Work<'a> {
    /// In reference cards.
    pub from_the_start: Formula,
    /// Each retirement, and the further demand that it leaves to rented cards once the option runs.
    steps: Vec<(&'a Retiring, Formula)>,
    /// Of a rental that grows as cards retire, the share that each reference card of their work takes.
    pub share_per_card: Formula,
}

impl<'a> Work<'a> {
    pub fn write(
        at: &mut Cursor,
        shared: &'a SharedInputs,
        own: &OptionInputs,
        [demand, supply, capacity]: [&Formula; 3],
    ) -> Self {
        if shared.retiring.is_empty() {
            let (from_the_start, share_per_card) = (capacity.clone(), 0.0.into());
            return Self { from_the_start, steps: Vec::new(), share_per_card };
        }
        let replaced = shared.retiring.iter().filter(|cards| cards.is_replaced);
        let later = sum(replaced.map(|cards| cards.demand.clone()));
        let today = (demand - &later).max(0.0);
        let size = demand.max(later);
        let share_per_card = match own.card_hour_price.is_constant(0.0) {
            true => 0.0.into(),
            false => own
                .fixed_nodes
                .is_given()
                .if_positive(0.0, size.if_positive(Formula::from(1.0) / size.max(1e-12), 0.0)),
        };
        let from_the_start = at.formula(
            "Capacity used from the start",
            Decimal,
            shared.demand.is_given().if_positive(capacity.min(today), capacity),
        );
        let implied = capacity / (Formula::from(1.0) - &own.staying_share);
        let all = shared.demand.is_given().if_positive(shared.demand.or_zero(), implied);
        let staying =
            at.formula("Work that stays, in reference cards", Decimal, all * &own.staying_share);
        let (mut retired, mut was_short) = (Formula::from(0.0), Formula::from(0.0));
        let step = |(cards, number): (&'a Retiring, u32)| {
            retired = &retired + &cards.demand;
            let stranded = &staying - &cards.capacity_left;
            let short = (&retired - (supply - &from_the_start)).max(stranded).max(0.0);
            let short = at.formula(&format!("Uncovered after retirement {number}"), Decimal, short);
            (cards, &short - std::mem::replace(&mut was_short, short.clone()))
        };
        let steps = shared.retiring.iter().zip(1..).map(step).collect();
        Self { from_the_start, steps, share_per_card }
    }

    /// The retirements whose work the purchase takes over.
    pub fn replaced(&self) -> impl Iterator<Item = &'a Retiring> {
        self.steps.iter().map(|(cards, _)| *cards).filter(|cards| cards.is_replaced)
    }

    /// Their card-months between `from` and `to` that pass before the option runs.
    pub fn waited(&self, rate: &Formula, start: &Formula, from: &Formula, to: &Formula) -> Formula {
        let until = start.min(to);
        sum(self
            .replaced()
            .map(|cards| &cards.demand * months(rate, &cards.month.max(from), &until)))
    }

    /// Card-months that retiring cards leave behind, up to `horizon`.
    pub fn left_behind(&self, rate: &Formula, horizon: &Formula) -> Formula {
        sum(self.steps.iter().map(|(cards, _)| &cards.demand * months(rate, &cards.month, horizon)))
    }

    /// Card-months between `from` and `to` that no card of one's own covers.
    pub fn uncovered(
        &self,
        rate: &Formula,
        start: &Formula,
        from: &Formula,
        to: &Formula,
    ) -> Formula {
        sum(self.steps.iter().map(|(cards, short)| {
            let since = cards.month.max(from);
            &cards.demand * months(rate, &since, &start.min(to))
                + short * months(rate, &since.max(start), to)
        }))
    }
}

fn months(rate: &Formula, from: &Formula, to: &Formula) -> Formula {
    (to.annuity(rate) - from.annuity(rate)).max(0.0)
}
