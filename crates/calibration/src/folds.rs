//! Nested cross-validation, leaving one family out at a time: the source of every spread and of every
//! error that is reported.

use crate::case::{Case, PairKind};
use crate::fit;
use crate::statistics::{HIGH, LOW, grouped, quantile_by_group};
use portcost_model::catalog::{Calibration, Factors, Moderate, Spread};
use std::collections::{BTreeMap, BTreeSet};

/// Past this many, families are left out several at a time: the work grows with its square.
const MOST_FOLDS: usize = 18;

pub struct Folds<'a> {
    cases: &'a [Case<'a>],
    /// Gives the scatter, and a spread for any kind of pair that was not measured.
    start: &'a Calibration,
    fold_of: BTreeMap<&'a str, usize>,
    /// By the folds that were left out.
    fitted: BTreeMap<BTreeSet<usize>, Factors>,
}

impl<'a> Folds<'a> {
    pub fn new(cases: &'a [Case<'a>], start: &'a Calibration) -> Self {
        let families: BTreeSet<&str> = cases.iter().map(|case| case.family).collect();
        let fold_of = families.into_iter().zip((0..MOST_FOLDS).cycle()).collect();
        Self { cases, start, fold_of, fitted: BTreeMap::new() }
    }

    pub fn has(&self, family: &str) -> bool {
        self.fold_of.contains_key(family)
    }

    /// Factors and spread, neither of which has seen `family`.
    pub fn without(&mut self, family: Option<&str>) -> Calibration {
        let outer = family.and_then(|family| self.fold_of.get(family).copied());
        let mut misses = [PairKind::FromNvidia, PairKind::Generations, PairKind::SameArchitecture]
            .map(|kind| (kind, Vec::new()));
        for (family, cases) in grouped(self.cases.iter().map(|case| (case.family, case))) {
            let inner = self.fold_of[family];
            if Some(inner) == outer {
                continue;
            }
            let calibration = self.fit(outer.into_iter().chain([inner]).collect());
            for (kind, by_family) in &mut misses {
                let predictions =
                    cases.iter().flat_map(|case| case.predictions(&calibration, *kind));
                let ratios = predictions.map(|pair| pair.measured / pair.predicted.mid);
                let either_way = |ratio: f64| {
                    if *kind == PairKind::FromNvidia { ratio } else { ratio.max(1.0 / ratio) }
                };
                by_family.push(ratios.map(either_way).collect());
            }
        }
        let [from_nvidia, generations, same_architecture] = misses.map(|(_, by_family)| by_family);
        let start = self.start.spread;
        let low =
            |ratios| quantile_by_group(ratios, LOW).map(|ratio| Moderate::nearest(ratio.min(1.0)));
        let high = |ratios, share| {
            quantile_by_group(ratios, share).map(|ratio| Moderate::nearest(ratio.max(1.0)))
        };
        let spread = Spread {
            from_nvidia_low: low(&from_nvidia).unwrap_or(start.from_nvidia_low),
            from_nvidia_high: high(&from_nvidia, HIGH).unwrap_or(start.from_nvidia_high),
            generations: high(&generations, HIGH - LOW).unwrap_or(start.generations),
            same_architecture: high(&same_architecture, HIGH - LOW)
                .unwrap_or(start.same_architecture),
        };
        Calibration { spread, ..self.fit(outer.into_iter().collect()) }
    }

    /// New factors with the starting spread.
    fn fit(&mut self, left_out: BTreeSet<usize>) -> Calibration {
        let factors = self.fitted.entry(left_out).or_insert_with_key(|left_out| {
            let kept =
                self.cases.iter().filter(|case| !left_out.contains(&self.fold_of[case.family]));
            fit::factors(&kept.collect::<Vec<_>>(), &self.start.scatter)
        });
        Calibration { factors: factors.clone(), source: String::new(), ..*self.start }
    }
}
