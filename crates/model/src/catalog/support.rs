//! Stack releases, and what their support lists say of each card.

use crate::vocabulary::{Status, Vendor};
use crate::{Date, Stack, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// At least one Linux distribution.
pub const LINUX: &str = "linux";

/// Whether `os`, in the dataset's form, is one Linux distribution.
pub fn is_distribution(os: &str) -> bool {
    os != LINUX && os != "wsl" && !os.starts_with("windows")
}

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Release {
    pub stack: Stack,
    pub version: Version,
    /// A day or a month.
    pub released: Option<String>,
    /// Support ranges say nothing of a preview.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub preview: bool,
    pub notes: Option<String>,
    pub sources: Vec<String>,
    pub date: Date,
    /// The keys that the user set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own: Vec<String>,
}

/// One status of one card on one operating system, over a range of versions.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SupportRange {
    pub stack: Stack,
    pub sku: String,
    /// `linux` (at least one distribution), `windows`, `wsl`, or a distribution such as `rhel-9.4`.
    pub os: String,
    pub from_version: Version,
    /// Inclusive. Absent: still so at `verified_up_to`.
    pub to_version: Option<Version>,
    /// The newest version with evidence. Beyond it the answer is unknown.
    pub verified_up_to: Version,
    pub status: Status,
    pub note: Option<String>,
    pub sources: Vec<String>,
    pub date: Date,
    /// The keys that the user set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own: Vec<String>,
}

impl SupportRange {
    /// The last version for which the status is known. A `to_version` past the evidence is hearsay.
    pub fn last_verified(&self) -> Version {
        self.to_version.map_or(self.verified_up_to, |end| end.min(self.verified_up_to))
    }

    pub fn covers(&self, version: Version) -> bool {
        (self.from_version..=self.last_verified()).contains(&version)
    }

    /// Whether code runs with the vendor's blessing, if only for now.
    pub fn works(&self) -> bool {
        matches!(self.status, Status::Supported | Status::Deprecated)
    }

    pub fn is_own(&self) -> bool {
        !self.own.is_empty()
    }
}

/// An architecture that its vendor's stack has dropped: the history by which newer ones are judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Retirement {
    pub vendor: Vendor,
    pub architecture: String,
    /// Its best-known card.
    pub card: String,
    /// Month of the first card's launch or announcement.
    pub released: String,
    /// The first release without it, such as `CUDA 13.0`.
    pub dropped_by: String,
    /// Month of that release.
    pub dropped: String,
    pub sources: Vec<String>,
    pub date: Date,
}

/// Whether a stack supports a card, and on whose word.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Support {
    pub status: Status,
    pub sku: String,
    pub stack: Stack,
    /// The version asked about. Null if none was given and the dataset verifies none.
    pub version: Option<Version>,
    /// `true` if no version was given, so the newest verified one was taken.
    pub version_is_default: bool,
    pub os: String,
    /// The answer in a sentence or two, with the nearest version that works.
    pub message: String,
    /// The nearest version that works, if this one does not.
    pub nearest_working_version: Option<Version>,
    /// Where the answer comes from.
    pub source: String,
    pub date: Date,
    /// `true` if the answer rests on the user's own record.
    pub own: bool,
}
