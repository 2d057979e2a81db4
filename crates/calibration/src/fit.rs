//! The factors: a mixed-effects regression on logarithms, with heavy-tailed noise.
//!
//! log(rate / peak) = the case's level + the card's effects + noise. Each effect is shrunk towards 0
//! by its scatter, so a card with little evidence stays near its architecture and its line.

use crate::case::Case;
use portcost_model::catalog::{Effect, Factors, Moderate, Scatter};
use portcost_model::vocabulary::Line;
use std::collections::BTreeMap;

/// A gradient at which the factors are right to well past the three decimals that are kept.
const SETTLED: f64 = 1e-4;
/// How far a round shrinks the gradient. More would be wasted, since the weights then change.
const PROGRESS: f64 = 0.1;
const MOST_ROUNDS: usize = 100;

/// An effect, and whether it is how the user's own code differs from the published benchmarks.
type Unknown<'a> = (Effect<'a>, bool);

struct Observation {
    /// Positions of the unknowns that add up to it.
    unknowns: Vec<usize>,
    value: f64,
    /// A family's cases at one bound share one vote for each card, since they err together.
    vote: f64,
    /// One over its variance, given how much of an outlier it is.
    weight: f64,
}

struct Regression {
    cases: Vec<Vec<Observation>>,
    /// By unknown: one over its variance before any measurement.
    shrinkage: Vec<f64>,
}

pub fn factors(cases: &[&Case<'_>], scatter: &Scatter) -> Factors {
    let (mut regression, unknowns) = Regression::new(cases, scatter);
    let mut logs = vec![0.0; unknowns.len()];
    for _ in 0..MOST_ROUNDS {
        if regression.improve(&mut logs) < SETTLED {
            break;
        }
        regression.discount_outliers(&logs, scatter);
    }
    let mut totals = BTreeMap::new();
    for ((effect, _), position) in unknowns {
        *totals.entry(effect).or_insert(0.0) += logs[position];
    }
    let mut factors = Factors::default();
    for (effect, log) in totals {
        factors.set(effect, Moderate::nearest(libm::exp(log)));
    }
    factors
}

impl Regression {
    fn new<'a>(cases: &[&Case<'a>], scatter: &Scatter) -> (Self, BTreeMap<Unknown<'a>, usize>) {
        let mut repeats = BTreeMap::new();
        for case in cases {
            for run in &case.runs {
                *repeats.entry((case.family, case.bound, &run.card.id)).or_insert(0.0) += 1.0;
            }
        }
        let mut regression = Self { cases: Vec::new(), shrinkage: Vec::new() };
        let mut positions = BTreeMap::new();
        for case in cases {
            let observations = case.runs.iter().map(|run| {
                let effects = Effect::all_of(run.card, case.bound);
                // NVIDIA's line is the yardstick, so that measuring one vendor does not move the others.
                let is_yardstick = |effect: &Effect<'_>| {
                    matches!(effect, Effect::Line(Line::Nvidia) | Effect::Bound(Line::Nvidia, _))
                };
                let own = effects.into_iter().filter(|effect| case.is_own && !is_yardstick(effect));
                let unknowns = effects
                    .map(|effect| (effect, false))
                    .into_iter()
                    .chain(own.map(|effect| (effect, true)));
                let unknowns = unknowns.map(|unknown @ (effect, is_own)| {
                    *positions.entry(unknown).or_insert_with(|| {
                        let deviation = if is_own { scatter.own.get() } else { scatter.of(effect) };
                        regression.shrinkage.push(1.0 / square(deviation));
                        regression.shrinkage.len() - 1
                    })
                });
                let vote = 1.0 / repeats[&(case.family, case.bound, &run.card.id)];
                Observation {
                    unknowns: unknowns.collect(),
                    value: run.log_efficiency,
                    vote,
                    weight: vote / square(scatter.noise.get()),
                }
            });
            let observations = observations.collect();
            regression.cases.push(observations);
        }
        (regression, positions)
    }

    /// Student's t as reweighted least squares.
    fn discount_outliers(&mut self, logs: &[f64], scatter: &Scatter) {
        let (freedom, variance) = (scatter.noise_freedom.get(), square(scatter.noise.get()));
        for case in &mut self.cases {
            let miss = |observation: &Observation| observation.value - observation.sum_of(logs);
            let level = weighted_mean(case, miss);
            for observation in case {
                let miss = miss(observation) - level;
                observation.weight =
                    observation.vote * (freedom + 1.0) / (freedom * variance + square(miss));
            }
        }
    }

    /// Adds to each unknown its observations' weighted `amount`, less each case's level.
    fn gather(&self, amount: impl Fn(&Observation) -> f64, totals: &mut [f64]) {
        for case in &self.cases {
            let level = weighted_mean(case, &amount);
            for observation in case {
                let weighted = observation.weight * (amount(observation) - level);
                observation.unknowns.iter().for_each(|unknown| totals[*unknown] += weighted);
            }
        }
    }

    /// Improves `logs` by conjugate gradients on the normal equations, which are never stored.
    /// Gives the size of the gradient before.
    fn improve(&self, logs: &mut [f64]) -> f64 {
        let shrunk = |vector: &[f64]| -> Vec<f64> {
            vector.iter().zip(&self.shrinkage).map(|(a, b)| a * b).collect()
        };
        let mut residual: Vec<f64> = shrunk(logs).iter().map(|pull| -pull).collect();
        self.gather(|observation| observation.value - observation.sum_of(logs), &mut residual);
        let mut direction = residual.clone();
        let mut size = dot(&residual, &residual);
        let gradient = size.sqrt();
        for _ in 0..logs.len() {
            if size <= square(PROGRESS * gradient) {
                break;
            }
            let mut image = shrunk(&direction);
            self.gather(|observation| observation.sum_of(&direction), &mut image);
            let step = size / dot(&direction, &image);
            for index in 0..logs.len() {
                logs[index] += step * direction[index];
                residual[index] -= step * image[index];
            }
            let size_before = std::mem::replace(&mut size, dot(&residual, &residual));
            for (direction, residual) in direction.iter_mut().zip(&residual) {
                *direction = residual + *direction * size / size_before;
            }
        }
        gradient
    }
}

impl Observation {
    fn sum_of(&self, vector: &[f64]) -> f64 {
        self.unknowns.iter().map(|unknown| vector[*unknown]).sum()
    }
}

fn weighted_mean(case: &[Observation], amount: impl Fn(&Observation) -> f64) -> f64 {
    let (total, weight) = case.iter().fold((0.0, 0.0), |(total, weight), observation| {
        (total + observation.weight * amount(observation), weight + observation.weight)
    });
    total / weight
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn square(value: f64) -> f64 {
    value * value
}
