//! How the work gets onto a pool's cards. What-ifs vary this, and leave the quote as it is.

use portcost_model::scenario::CodePaths;
use portcost_model::{Amount, Card, Offer, Route, Stack, Version};

#[derive(Clone, Copy)]
pub struct Approach {
    pub route: Option<Route>,
    pub stack_version: Option<Version>,
    pub speed: Option<Amount>,
    pub porting_weeks: Option<Amount>,
    pub upkeep_weeks_per_year: Option<Amount>,
    pub code_paths: CodePaths,
    /// Whether single workloads' routes, figures and profiles hold.
    pub is_as_entered: bool,
}

impl Approach {
    pub fn as_entered(offer: &Offer) -> Self {
        Self {
            route: offer.route,
            stack_version: offer.stack_version,
            speed: offer.speed,
            porting_weeks: offer.porting_weeks,
            upkeep_weeks_per_year: offer.upkeep_weeks_per_year,
            code_paths: offer.code_paths.unwrap_or(CodePaths::Both),
            is_as_entered: true,
        }
    }

    /// Without what the user typed for the route that was `planned`.
    pub fn rerouted(self, card: &Card, planned: Route, route: Route) -> Self {
        let is_same_stack = stack_of(route, card) == stack_of(planned, card);
        Self {
            route: Some(route),
            stack_version: self.stack_version.filter(|_| is_same_stack),
            speed: None,
            porting_weeks: None,
            upkeep_weeks_per_year: None,
            code_paths: self.code_paths,
            is_as_entered: false,
        }
    }
}

/// The stack whose support list decides for a route.
pub fn stack_of(route: Route, card: &Card) -> Stack {
    if route == Route::Scale { Stack::Scale } else { card.line.stack() }
}
