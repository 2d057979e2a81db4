//! The audit's list of libraries.

use portcost_model::catalog::{Library, LibraryKind};
use portcost_model::{Audit, Catalog};
use std::collections::BTreeSet;

/// Of the libraries whose kernels ran, those that the code calls itself. A framework calls the
/// maths libraries for it, and a serving engine the extensions too.
pub fn used_directly<'l>(ran: impl Iterator<Item = &'l str>, catalog: &Catalog) -> Vec<String> {
    let ran: BTreeSet<&str> = ran.collect();
    let is = |id: &str, kind| catalog.library(id).is_some_and(|library| library.kind == kind);
    let has_framework =
        ran.iter().any(|id| is(id, LibraryKind::Framework) || is(id, LibraryKind::Inference));
    let has_engine = ran.iter().any(|id| catalog.library(id).is_some_and(serves_models));
    ran.into_iter()
        .filter(|id| !has_framework || is_high_level(id, catalog))
        .filter(|id| !has_engine || !is(id, LibraryKind::Extension))
        .map(str::to_owned)
        .collect()
}

/// vLLM and its like, unlike a runtime such as TensorRT, which is called beside other libraries.
fn serves_models(library: &Library) -> bool {
    library.kind == LibraryKind::Inference && library.splits.is_some()
}

pub fn is_high_level(id: &str, catalog: &Catalog) -> bool {
    catalog.library(id).is_none_or(|library| {
        matches!(
            library.kind,
            LibraryKind::Framework | LibraryKind::Inference | LibraryKind::Extension
        )
    })
}

pub fn add_libraries(audit: &mut Audit, more: Option<Vec<String>>) {
    if let Some(more) = more {
        match &mut audit.libraries {
            Some(libraries) => {
                libraries.extend(more);
                libraries.sort();
                libraries.dedup();
            }
            absent => *absent = Some(more),
        }
    }
}
