//! A workload as it was entered, with its share of the demand and the cards that it runs on today.

use super::context::Context;
use super::error::InputError;
use portcost_model::catalog::Reach;
use portcost_model::{Audit, Card, Route, order};
use std::borrow::Cow;

pub struct Workload<'a> {
    /// Empty, with no position, for the stand-in of a scenario that has no workloads.
    pub name: String,
    pub position: Option<usize>,
    pub audit: Cow<'a, Audit>,
    /// Of the demand.
    pub share: f64,
    /// The card that its times refer to.
    pub home: &'a Card,
    /// The card that it is known to run on today.
    pub origin: Option<&'a Card>,
    /// That card, if the code's own language does not reach it, so that it must have been ported.
    pub ported_to: Option<&'a Card>,
    /// The scenario's reference, if the user named it: the work runs on that today, too.
    named_reference: Option<&'a Card>,
}

impl<'a> Workload<'a> {
    pub(super) fn new(
        context: &Context<'a>,
        position: Option<usize>,
        share: f64,
        reference: &'a Card,
    ) -> Result<Self, InputError<'a>> {
        let scenario = context.scenario;
        let audit = position.map_or_else(Cow::default, |at| Cow::Borrowed(&scenario.workloads[at]));
        let card = |name: &str, key: &str| {
            let path = format!("workloads[{}].{key}", position.unwrap_or_default());
            context.catalog.find_card(name).map_err(InputError::lookup(path))
        };
        let home =
            audit.profiled_on.as_deref().map_or(Ok(reference), |name| card(name, "profiled_on"))?;
        for (index, measured) in audit.measured.iter().enumerate() {
            card(&measured.sku, &format!("measured[{index}].sku"))?;
        }
        let stated = audit.written_in.unwrap_or(Route::Cuda);
        let is_reached = |card: &Card| context.reach(stated, card) != Reach::No;
        let named_reference = scenario.reference.as_ref().map(|_| reference);
        // A lone option is only the default reference, which says nothing of where the code has run.
        let is_named = audit.profiled_on.is_some()
            || named_reference.is_some()
            || scenario.options.len() > 1
            || position.is_none()
            || (stated != Route::Cuda && is_reached(home));
        let origin = named_reference.filter(|card| !is_reached(card)).or(is_named.then_some(home));
        Ok(Self {
            name: position.map(|at| scenario.workload_name(at)).unwrap_or_default(),
            position,
            share,
            home,
            origin,
            ported_to: origin.filter(|card| !is_reached(card)),
            named_reference,
            audit,
        })
    }

    /// Whether it is known to run on this very card.
    pub fn runs_on(&self, card: &Card) -> bool {
        let known = [self.origin, self.origin.map(|_| self.home), self.named_reference];
        known.into_iter().flatten().any(|known| known.id == card.id)
    }

    /// Whether nothing is told of it but a name and a share.
    pub fn is_blank(&self) -> bool {
        let Audit { name, share, format, .. } = &*self.audit;
        let (name, share, format) = (name.clone(), *share, format.clone());
        *self.audit == Audit { name, share, format, ..Audit::default() }
    }
}

/// Each workload's position and share, sorted by name.
pub(super) fn shares(context: &Context<'_>) -> Vec<(Option<usize>, f64)> {
    let scenario = context.scenario;
    if scenario.workloads.is_empty() {
        return vec![(None, 1.0)];
    }
    let mut positions: Vec<usize> = (0..scenario.workloads.len()).collect();
    order::sort_by_key(&mut positions, |position| scenario.workload_name(*position));
    let stated: Vec<f64> =
        positions.iter().filter_map(|position| scenario.workloads[*position].share).collect();
    let (sum, without) = (stated.iter().sum::<f64>(), (positions.len() - stated.len()) as f64);
    // Those with no share divide what is left of 1, or else count as an average one.
    let unstated =
        if sum < 1.0 - 1e-9 { (1.0 - sum) / without.max(1.0) } else { sum / stated.len() as f64 };
    let total = sum + unstated * without;
    positions
        .into_iter()
        .map(|position| {
            (Some(position), scenario.workloads[position].share.unwrap_or(unstated) / total)
        })
        .collect()
}
