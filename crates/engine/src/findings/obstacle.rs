//! Something that code uses and a card lacks, or may lack.

use portcost_model::Feature;
use portcost_model::plan::{FindingCode, Severity};

#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    NoFp64,
    NoPrecision(Feature),
    Fp8Encoding,
    LaneWidth,
    SharedMemory {
        needed: u64,
        most: f64,
    },
    NoInstruction(Feature),
    NoTextureUnits {
        /// `false` if it only fetches by index, which a plain load does as well.
        samples: bool,
    },
    /// Today's card lacks it too, so the code must have a fallback.
    AlreadyWithout(Feature),
    Unknown(UnknownFact),
}

/// What the dataset does not say of a card.
#[derive(Clone, Copy, PartialEq)]
pub enum UnknownFact {
    LaneWidth,
    SharedMemory,
    TextureUnits,
    Fp64Rate,
    Precision(Feature),
    Fp8Encoding,
    Instructions,
}

impl Obstacle {
    pub fn kind(self) -> (FindingCode, Severity) {
        match self {
            Self::NoFp64 => (FindingCode::MissingPrecision, Severity::Blocker),
            Self::NoPrecision(_) => (FindingCode::MissingPrecision, Severity::Rework),
            Self::Fp8Encoding => (FindingCode::Fp8Format, Severity::Rework),
            Self::LaneWidth => (FindingCode::LaneWidth, Severity::Rework),
            Self::SharedMemory { .. } => (FindingCode::SharedMemory, Severity::Rework),
            Self::NoInstruction(_) => (FindingCode::ArchSpecific, Severity::Rework),
            Self::NoTextureUnits { .. } => (FindingCode::MissingUnit, Severity::Rework),
            Self::AlreadyWithout(_) => (FindingCode::FallbackAssumed, Severity::Note),
            Self::Unknown(_) => (FindingCode::FactUnknown, Severity::Warning),
        }
    }
}
