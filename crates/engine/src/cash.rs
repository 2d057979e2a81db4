//! When the money is paid: cash by year, and payback against the status quo.

use crate::candidate::Candidate;
use crate::clock::{Period, horizon_months};
use crate::cost;
use crate::sizing::{Outcome, whole_units};
use portcost_model::plan::Saving;
use portcost_model::terms::MONTHS_PER_YEAR;

/// Cost and throughput from the order to `month`, at the middle values.
fn so_far(
    candidate: &Candidate<'_>,
    outcome: &Outcome,
    month: f64,
    yearly_rate: f64,
) -> (f64, f64) {
    let setting = candidate.costing.setting;
    let shared = &setting.shared.terms;
    let period = Period::until(month, yearly_rate, shared, &setting.retiring);
    let bill = cost::bill(shared, &period, &candidate.terms, outcome.fleet);
    (bill.lines.total(), bill.hours)
}

pub fn by_year(candidate: &Candidate<'_>) -> Vec<f64> {
    let Some(outcome) = candidate.priced() else { return Vec::new() };
    let years = whole_units(candidate.costing.setting.shared.terms.years) as u32;
    let end_of =
        |year: u32| if year == years { f64::INFINITY } else { f64::from(year) * MONTHS_PER_YEAR };
    let totals = (1..=years).map(|year| so_far(candidate, &outcome, end_of(year), 0.0).0);
    totals.scan(0.0, |before, total| Some(total - std::mem::replace(before, total))).collect()
}

/// An option's payments against the status quo's for the same work, month by month.
pub struct Race(Vec<Standing>);

/// Expected payments from the order to the end of a month.
#[derive(Clone, Copy)]
pub struct Standing {
    pub paid: f64,
    pub usually_paid: f64,
}

impl Standing {
    pub fn ahead_by(self) -> f64 {
        self.usually_paid - self.paid
    }
}

impl Race {
    pub fn months(&self) -> u32 {
        self.0.len() as u32
    }

    /// Months count from 1.
    pub fn after(&self, month: u32) -> Standing {
        self.0[month as usize - 1]
    }

    pub fn saving(&self) -> Saving {
        let stays_ahead = |month: &u32| self.after(*month).ahead_by() >= 0.0;
        Saving {
            amount: self.after(self.months()).ahead_by(),
            payback_month: (1..=self.months()).rev().take_while(stays_ahead).last(),
        }
    }
}

/// Each side's allowance for risk is spread over its payments.
pub fn race(candidate: &Candidate<'_>, status_quo: &Candidate<'_>) -> Option<Race> {
    let shared = &candidate.costing.setting.shared.terms;
    let (own, usual) = (candidate.priced()?, status_quo.priced()?);
    let expected_so_far = |candidate: &Candidate<'_>, outcome: &Outcome, month: f64| {
        let expected = candidate.draws.expected;
        let (paid, hours) = so_far(candidate, outcome, month, shared.discount_rate);
        let paid =
            if outcome.total > 0.0 { paid / outcome.total } else { hours / outcome.bill.hours };
        (paid * expected.total, hours / outcome.bill.hours * expected.hours)
    };
    let months = whole_units(horizon_months(shared)) as u32;
    let standing = |month: u32| {
        let month = if month == months { f64::INFINITY } else { f64::from(month) };
        let (paid, hours) = expected_so_far(candidate, &own, month);
        let (usually_paid, usual_hours) = expected_so_far(status_quo, &usual, month);
        // While existing cards still do all the work, compare them for the same capacity.
        let whole = candidate.draws.expected.hours / status_quo.draws.expected.hours;
        let scale = if usual_hours > 0.0 { hours / usual_hours } else { whole };
        Standing { paid, usually_paid: usually_paid * scale }
    };
    let standings: Vec<Standing> = (1..=months).map(standing).collect();
    standings.last()?.ahead_by().is_finite().then_some(Race(standings))
}
