//! Whether a card is likely to lose support before the end of the horizon.
//!
//! Vendors drop whole architectures, so ages count from an architecture's first card.

use super::matrix::Matrix;
use portcost_model::catalog::{LINUX, Retirement};
use portcost_model::{Card, Catalog, Date, Version};
use std::collections::BTreeMap;

#[derive(Clone)]
pub enum HorizonRisk<'a> {
    DroppedIn(Version),
    /// Most of its vendor's architectures had been dropped by the age that it will have.
    Likely {
        age_in_years: f64,
        /// Each with the years for which it was supported.
        dropped: Vec<(&'a Retirement, f64)>,
        /// Each architecture that lasted longer, with one of its cards.
        outlived: Vec<(&'a str, &'a str)>,
    },
}

/// For a horizon that ends `years` after `date`.
pub fn horizon_risk<'a>(
    catalog: &'a Catalog,
    card: &Card,
    date: Date,
    years: f64,
) -> Option<HorizonRisk<'a>> {
    if let Some(dropped) = Matrix::new(catalog, card, card.line.stack()).dropped_in(LINUX) {
        return Some(HorizonRisk::DroppedIn(dropped));
    }
    let age_in_years = years_between(first_release(catalog, card)?, date) + years;
    let mut dropped = Vec::new();
    let mut outlived = still_supported_at(catalog, card, age_in_years);
    for past in catalog.retirements.iter().filter(|past| past.vendor == card.vendor()) {
        let day = Date::from_day_or_month;
        let life = years_between(day(&past.released)?, day(&past.dropped)?);
        if life <= age_in_years {
            dropped.push((past, life));
        } else {
            outlived.push((&past.architecture, &past.card));
        }
    }
    (dropped.len() > outlived.len()).then_some(HorizonRisk::Likely {
        age_in_years,
        dropped,
        outlived,
    })
}

/// The vendor's architectures that are older than `age` and still supported.
fn still_supported_at<'a>(catalog: &'a Catalog, card: &Card, age: f64) -> Vec<(&'a str, &'a str)> {
    let mut survivors = BTreeMap::new();
    for other in catalog.cards.iter().filter(|other| other.vendor() == card.vendor()) {
        let is_older = first_release(catalog, other)
            .is_some_and(|first| years_between(first, catalog.dataset.date) > age);
        if let Some(architecture) = other.architecture.as_deref().filter(|_| is_older) {
            let matrix = Matrix::new(catalog, other, other.line.stack());
            let newest = matrix.newest_verified(LINUX);
            if newest
                .and_then(|version| matrix.deciding(LINUX, version))
                .is_some_and(|range| range.works())
            {
                survivors.entry(architecture).or_insert(other.short());
            }
        }
    }
    survivors.into_iter().collect()
}

fn first_release(catalog: &Catalog, card: &Card) -> Option<Date> {
    let is_kin = |other: &&Card| {
        card.architecture.is_some()
            && other.architecture == card.architecture
            && other.vendor() == card.vendor()
    };
    let kin = catalog.cards.iter().filter(is_kin).chain([card]);
    kin.filter_map(|card| Date::from_day_or_month(card.released.as_deref()?)).min()
}

fn years_between(start: Date, end: Date) -> f64 {
    const DAYS_A_YEAR: f64 = 365.25;
    end.days_since(start) as f64 / DAYS_A_YEAR
}
