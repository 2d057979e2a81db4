//! Whether a stack supports a card.

mod horizon;
mod matrix;
mod wording;

pub use horizon::horizon_risk;

use matrix::Matrix;
use portcost_model::catalog::Support;
use portcost_model::vocabulary::Status;
use portcost_model::{Card, Catalog, Stack, Version};

/// What `stack`'s support lists say of `card` on `os`, which is in the form that [`Catalog::find_os`] gives.
/// With no version, the newest one verified for that card and system is taken.
pub fn answer(
    catalog: &Catalog,
    card: &Card,
    stack: Stack,
    version: Option<Version>,
    os: &str,
) -> Support {
    let matrix = Matrix::new(catalog, card, stack);
    let asked = version.or_else(|| matrix.newest_verified(os));
    let deciding = asked.and_then(|version| matrix.deciding(os, version));
    let works = deciding.is_some_and(|range| range.works());
    let nearest = asked.filter(|_| !works).and_then(|version| matrix.nearest_working(os, version));
    let evidence = deciding.or_else(|| matrix.closest_evidence(os, asked?));
    let mut support = Support {
        status: deciding.map_or(Status::Unknown, |range| range.status),
        sku: card.id.clone(),
        stack,
        version: asked,
        version_is_default: version.is_none(),
        os: os.to_owned(),
        message: String::new(),
        nearest_working_version: nearest,
        source: evidence.map_or_else(
            || format!("portcost dataset {}, which has no such record", catalog.dataset.version),
            |range| range.sources.join(" ; "),
        ),
        date: evidence.map_or(catalog.dataset.date, |range| range.date),
        own: deciding.is_some_and(|range| range.is_own()),
    };
    support.message = wording::message(&matrix, card, &support, deciding);
    support
}
