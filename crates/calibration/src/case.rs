//! Measurements that compare with each other, and the pairs of cards in them.

use crate::measurements::{Measurement, Measurements, known_peak};
use crate::table;
use portcost_engine::projection::{are_twins, project};
use portcost_model::accuracy::Prediction;
use portcost_model::catalog::Calibration;
use portcost_model::vocabulary::Line;
use portcost_model::{Bound, Card, Catalog, Problem};
use std::collections::BTreeMap;

/// How many times two cards' efficiencies in one case may differ before a mistake is likelier.
const LARGEST_GAP: f64 = 1000.0;

/// One benchmark at one bound, on two or more cards.
pub struct Case<'a> {
    pub family: &'a str,
    pub name: &'a str,
    pub bound: Bound,
    pub runs: Vec<Run<'a>>,
    /// Whether the user added or changed a run.
    pub is_own: bool,
}

/// A card's best rate in a case.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub card: &'a Card,
    log_rate: f64,
    /// The logarithm of its rate over its peak.
    pub log_efficiency: f64,
}

/// The kinds of pair that have a spread of their own.
#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    FromNvidia,
    Generations,
    SameArchitecture,
}

impl Move {
    fn between(from: &Card, to: &Card) -> Option<Self> {
        match (from.line, to.line) {
            // Either order is the same pair.
            (Line::Nvidia, Line::Nvidia) if from.id >= to.id => None,
            (Line::Nvidia, Line::Nvidia) if are_twins(from, to) => Some(Self::SameArchitecture),
            (Line::Nvidia, Line::Nvidia) => Some(Self::Generations),
            (Line::Nvidia, _) => Some(Self::FromNvidia),
            _ => None,
        }
    }
}

/// The cases of both files. An own row replaces a published one for the same card and case.
pub fn cases<'a>(
    catalog: &'a Catalog,
    published: &'a Measurements,
    own: Option<&'a Measurements>,
) -> Result<Vec<Case<'a>>, Problem> {
    let rows: Vec<&Measurement> =
        published.rows.iter().chain(own.iter().flat_map(|own| &own.rows)).collect();
    let key = |of: fn(&Measurement) -> &str| rows.iter().map(|row| of(row)).collect();
    let keys = [key(|row| &row.family), key(|row| &row.case), key(|row| row.bound.word())];
    let mut cases = Vec::new();
    for group in table::groups(&keys)? {
        let best = |is_own: bool| {
            let of_file = group.iter().filter(|index| (**index >= published.rows.len()) == is_own);
            best_runs(catalog, of_file.map(|index| rows[*index]))
        };
        let (mut runs, mut is_own) = (best(false), false);
        for (id, run) in best(true) {
            // A copy of the published file with rows added is the likely way to start one's own.
            if runs.get(id).is_none_or(|published| published.log_rate != run.log_rate) {
                runs.insert(id, run);
                is_own = true;
            }
        }
        if runs.len() > 1 {
            let first = rows[group[0]];
            let runs = runs.into_values().collect();
            let case =
                Case { family: &first.family, name: &first.case, bound: first.bound, runs, is_own };
            case.check_gap()?;
            cases.push(case);
        }
    }
    cases.sort_by_key(|case| (case.family, case.name, case.bound));
    Ok(cases)
}

fn best_runs<'a>(
    catalog: &'a Catalog,
    rows: impl Iterator<Item = &'a Measurement>,
) -> BTreeMap<&'a str, Run<'a>> {
    let runs = rows.filter_map(|row| {
        let card = catalog.card(&row.card)?;
        let log_efficiency = row.log_rate - libm::log(known_peak(card, row.bound)?);
        Some(Run { card, log_rate: row.log_rate, log_efficiency })
    });
    let mut best = BTreeMap::new();
    for run in runs {
        let kept = best.entry(run.card.id.as_str()).or_insert(run);
        if run.log_rate > kept.log_rate {
            *kept = run;
        }
    }
    best
}

impl Case<'_> {
    fn check_gap(&self) -> Result<(), Problem> {
        let mut runs = self.runs.clone();
        runs.sort_by(|a, b| a.log_efficiency.total_cmp(&b.log_efficiency));
        match runs[..] {
            [worst, .., best]
                if best.log_efficiency - worst.log_efficiency > libm::log(LARGEST_GAP) =>
            {
                Err(Problem::new(
                    format!("family `{}`, case `{}`", self.family, self.name),
                    format!(
                        "{} is over {LARGEST_GAP} times as fast for its peak as {}. Check the values, their units and the cards' peaks.",
                        best.card.id, worst.card.id
                    ),
                ))
            }
            _ => Ok(()),
        }
    }

    /// What the planner's projection makes of each pair of that kind.
    pub fn predictions(
        &self,
        calibration: &Calibration,
        kind: Move,
    ) -> impl Iterator<Item = Prediction> {
        let pairs = self.runs.iter().flat_map(|from| self.runs.iter().map(move |to| (from, to)));
        pairs.filter(move |(from, to)| Move::between(from.card, to.card) == Some(kind)).filter_map(
            |(from, to)| {
                let projection = project(calibration, from.card, to.card, self.bound)?;
                Some(Prediction {
                    family: self.family.to_owned(),
                    case: self.name.to_owned(),
                    bound: self.bound,
                    from: from.card.id.clone(),
                    to: to.card.id.clone(),
                    measured: libm::exp(to.log_rate - from.log_rate),
                    predicted: projection.speed(),
                    peak_ratio: projection.peak_ratio,
                })
            },
        )
    }
}
