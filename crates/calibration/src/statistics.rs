//! Medians, quantiles and the bootstrap.

use portcost_model::Range;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::BTreeMap;

/// The ends of every range.
pub const LOW: f64 = 0.1;
pub const HIGH: f64 = 0.9;
const RESAMPLES: usize = 2_000;

/// None of no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some((values[(values.len() - 1) / 2] + upper) / 2.0)
}

/// The share of the items that pass. 0 of none.
pub fn share<T>(items: &[T], passes: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| passes(item)).count() as f64 / items.len().max(1) as f64
}

pub fn grouped<K: Ord, V>(items: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups: BTreeMap<K, Vec<V>> = BTreeMap::new();
    for (key, value) in items {
        groups.entry(key).or_default().push(value);
    }
    groups
}

/// The least value with `share` of the votes at or below it, where each group has one vote.
pub fn quantile_by_group(groups: &[Vec<f64>], share: f64) -> Option<f64> {
    let votes = groups
        .iter()
        .flat_map(|group| group.iter().map(|value| (*value, 1.0 / group.len() as f64)));
    let mut votes: Vec<(f64, f64)> = votes.collect();
    votes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut wanted = share * votes.iter().map(|(_, vote)| vote).sum::<f64>();
    votes.into_iter().find_map(|(value, vote)| {
        wanted -= vote;
        (wanted <= 0.0).then_some(value)
    })
}

/// The median, and its range when the values are drawn again with replacement. None of under two.
pub fn bootstrap_median(values: &[f64]) -> Option<Range> {
    values.get(1)?;
    let mut random = Pcg64::seed_from_u64(0);
    let mut draw = || values[(random.next_u64() % values.len() as u64) as usize];
    let medians = [(0..RESAMPLES).filter_map(|_| median(values.iter().map(|_| draw()))).collect()];
    let mid = median(values.iter().copied())?;
    Some(Range::new(
        quantile_by_group(&medians, LOW)?.min(mid),
        mid,
        quantile_by_group(&medians, HIGH)?.max(mid),
    ))
}
