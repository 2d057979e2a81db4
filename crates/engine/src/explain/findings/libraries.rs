//! How a library fares on a card.

use crate::findings::{LibraryFit, LibraryGap};
use portcost_model::catalog::Fit;

pub fn message(library: &LibraryFit<'_>, card: &str, os: &str) -> String {
    let name = library.name();
    let system = match os {
        "windows" => " under Windows",
        "wsl" => " under WSL",
        _ => "",
    };
    let other = library.counterpart.unwrap_or("another library");
    let lead = match library.fit {
        Fit::None if library.is_tied() => format!("{name} does not run on the {card}{system}."),
        Fit::None => format!("{name} has no counterpart on the {card}."),
        _ if library.is_tied() => format!("{name} does not run as it is on the {card}{system}."),
        Fit::DropIn => format!("{name} becomes {other}, with the same calls."),
        Fit::Partial => format!("{name} becomes {other}, which covers only part of it."),
        Fit::DifferentApi => format!("{name} becomes {other}, so the calling code is rewritten."),
        Fit::Reimplement => format!("What {name} does must be built again on {other}."),
        Fit::Unknown => format!(
            "No counterpart of {name} is known for the {card}. This is an open risk, priced like building it again."
        ),
    };
    gap(library).map_or_else(|| lead.clone(), |gaps| format!("{lead} {gaps}"))
}

pub fn gap(library: &LibraryFit<'_>) -> Option<String> {
    Some(match library.gap? {
        LibraryGap::NotInDataset => "It is not in the dataset.".to_owned(),
        LibraryGap::OfCounterpart(gaps) => gaps.to_owned(),
        LibraryGap::OfRoute(route) => {
            format!("Maths libraries through {}: {}.", route.id.label(), route.math_libraries)
        }
        LibraryGap::Tie(tie) => tie.note.clone(),
        LibraryGap::NoRayTracingCores => {
            "It needs ray-tracing cores, which that card does not have.".to_owned()
        }
    })
}
