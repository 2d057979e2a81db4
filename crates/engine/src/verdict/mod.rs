//! Joins each option's pools, and says whether it can be recommended.

mod checks;

pub use checks::lacks;

use crate::findings::Finding;
use crate::pool::overloaded_existing;
use crate::price::{Draws, Expected, PricedPool};
use crate::resolve::{Ledger, Provenance};
use crate::units::Money;
use portcost_model::order;
use portcost_model::plan::{Severity, Verdict};

pub struct Candidate<'a> {
    pub name: &'a str,
    /// Never empty.
    pub pools: Vec<PricedPool<'a>>,
    /// By pool, gravest first.
    pub findings: Vec<Vec<Finding<'a>>>,
    /// Of all its pools together.
    pub draws: Draws,
    pub provenance: Provenance,
}

impl<'a> Candidate<'a> {
    pub fn new(name: &'a str, pools: Vec<PricedPool<'a>>) -> Self {
        let ledger = Ledger::new(*pools[0].pool.baseline.context(), None);
        let of_pool = |priced: &PricedPool<'a>| {
            with_more(priced, priced.pool.findings.clone(), checks::of(&ledger, priced))
        };
        let findings = pools.iter().map(of_pool).collect();
        let draws = pools[1..]
            .iter()
            .map(|it| it.draws.clone())
            .fold(pools[0].draws.clone(), Draws::beside);
        Self { name, pools, findings, draws, provenance: ledger.close() }
    }

    /// The pool by which a plan describes the option, and whose quote the what-ifs vary.
    pub fn main(&self) -> &PricedPool<'a> {
        &self.pools[0]
    }

    pub fn blockers(&self) -> impl Iterator<Item = &Finding<'a>> {
        self.findings.iter().flatten().filter(|finding| finding.is_blocker())
    }

    pub fn verdict(&self) -> Verdict {
        match self.findings.iter().flatten().map(Finding::severity).min() {
            Some(Severity::Blocker) => Verdict::Blocked,
            _ if self.expected().is_none() => Verdict::Unknown,
            Some(Severity::Rework | Severity::Warning) => Verdict::Conditional,
            Some(Severity::Note) | None => Verdict::Ready,
        }
    }

    /// None unless every line of every pool is known.
    pub fn expected(&self) -> Option<Expected> {
        self.pools.iter().all(|pool| pool.priced().is_some()).then_some(self.draws.expected)
    }

    /// Its total and its hours of work at the middle values.
    pub fn at_middle(&self) -> Option<(Money, f64)> {
        self.pools.iter().try_fold((Money(0.0), 0.0), |(total, hours), pool| {
            pool.priced().map(|outcome| (total + outcome.total, hours + outcome.bill.hours))
        })
    }

    /// In reference cards.
    pub fn capacity(&self) -> Option<f64> {
        self.pools.iter().map(|pool| Some(pool.sized?.fleet.capacity)).sum()
    }
}

/// Judges the options of one purchase together. With no demand, the work is as large as a rival that
/// takes all of it makes it, else as an option's own part implies, and what stays behind must fit the
/// existing cards at that size.
pub fn judge<'a>(
    options: impl Iterator<Item = (&'a str, Vec<PricedPool<'a>>)>,
) -> Vec<Candidate<'a>> {
    let mut candidates: Vec<_> = options.map(|(name, pools)| Candidate::new(name, pools)).collect();
    let staying = |candidate: &Candidate<'_>| candidate.main().terms.staying.0;
    let takes_all = |it: &&Candidate<'_>| staying(it) == 0.0 && it.verdict().can_be_recommended();
    let of_rivals =
        candidates.iter().filter(takes_all).filter_map(Candidate::capacity).reduce(f64::max);
    for candidate in candidates.iter_mut().filter(|it| it.main().terms.demand.is_none()) {
        let (baseline, staying) = (candidate.main().pool.baseline, staying(candidate));
        let implied = candidate.capacity().map(|own| own / (1.0 - staying));
        let demand = of_rivals.map(|new| new + baseline.existing_capacity()).or(implied);
        let overload = demand.and_then(|demand| overloaded_existing(baseline, staying * demand));
        let earlier = std::mem::take(&mut candidate.findings[0]);
        candidate.findings[0] = with_more(candidate.main(), earlier, Vec::from_iter(overload));
    }
    candidates
}

fn with_more<'a>(
    priced: &PricedPool<'_>,
    mut findings: Vec<Finding<'a>>,
    more: Vec<Finding<'a>>,
) -> Vec<Finding<'a>> {
    findings.extend(more.into_iter().map(|it| it.accepting(&priced.pool.input.offer.accept)));
    order::sort_by_key(&mut findings, Finding::severity);
    findings
}
