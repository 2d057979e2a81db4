//! When existing cards retire, and the demand that they leave behind.

use portcost_model::terms::{ExistingTerms, Retiring};
use portcost_model::{limits, order};

pub fn capacity_after(existing: &[ExistingTerms], month: f64) -> f64 {
    existing
        .iter()
        .filter(|cards| cards.months > month)
        .fold(0.0, |sum, cards| sum + cards.capacity)
}

/// The month up to which retiring cards are replaced by this purchase; later gaps are rented.
/// Buying and renting cost about the same for half of the horizon.
pub fn replaced_by(demand: Option<f64>, existing: &[ExistingTerms], horizon: f64) -> f64 {
    let Some(demand) = demand else { return 0.0 };
    let half = horizon / 2.0;
    let leaves_work = |month: &f64| demand - capacity_after(existing, *month) >= limits::SMALLEST;
    let later = existing.iter().map(|cards| cards.months);
    let later = later.filter(|month| (half..horizon).contains(month));
    later.chain([half]).filter(leaves_work).reduce(f64::min).unwrap_or(half)
}

pub fn retiring(
    demand: f64,
    existing: &[ExistingTerms],
    replaced_by: f64,
    horizon: f64,
) -> Vec<Retiring> {
    let mut months: Vec<f64> =
        existing.iter().map(|cards| cards.months).filter(|month| *month < horizon).collect();
    order::sort_by(&mut months, f64::total_cmp);
    months.dedup();
    let mut served = capacity_after(existing, 0.0).min(demand);
    let step = |month: f64| {
        let capacity_left = capacity_after(existing, month);
        let before = std::mem::replace(&mut served, capacity_left.min(demand));
        Retiring {
            month,
            demand: before - served,
            capacity_left,
            is_replaced: month <= replaced_by,
        }
    };
    months.into_iter().map(step).collect()
}
