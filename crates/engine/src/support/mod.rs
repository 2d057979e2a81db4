//! Whether a stack supports a card, and for how long it is likely to.

mod horizon;
mod matrix;

pub use horizon::{HorizonRisk, horizon_risk};
pub use matrix::{Matrix, Unlisted};

use portcost_model::catalog::SupportRange;
use portcost_model::vocabulary::Status;
use portcost_model::{Card, Catalog, Stack, Version};

/// What one stack's support lists say of a card on one operating system.
#[derive(Clone)]
pub struct Answer<'a> {
    pub card: &'a Card,
    pub stack: Stack,
    pub os: &'a str,
    pub version: Option<Version>,
    pub version_is_default: bool,
    /// Whether that default is an older version, since the newest has dropped the card.
    pub is_held_back: bool,
    /// The record that answers for that version.
    pub deciding: Option<&'a SupportRange>,
    pub nearest_working: Option<Version>,
}

impl<'a> Answer<'a> {
    /// `os` is in the dataset's form. With no version, the newest one verified is taken.
    pub fn new(
        catalog: &'a Catalog,
        card: &'a Card,
        stack: Stack,
        version: Option<Version>,
        os: &'a str,
    ) -> Self {
        let matrix = Matrix::new(catalog, card, stack);
        let asked = version.or_else(|| matrix.newest_verified(os));
        let deciding = asked.and_then(|version| matrix.deciding(os, version));
        let failing = asked.filter(|_| !deciding.is_some_and(SupportRange::works));
        Self {
            card,
            stack,
            os,
            version: asked,
            version_is_default: version.is_none(),
            is_held_back: false,
            deciding,
            nearest_working: failing.and_then(|version| matrix.nearest_working(os, version)),
        }
    }

    pub fn status(&self) -> Status {
        self.deciding.map_or(Status::Unknown, |range| range.status)
    }
}
