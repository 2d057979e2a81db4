//! The audit's list of libraries.

use portcost_model::Audit;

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
