//! The ranges that numbers are held to.

use crate::limits;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    Positive,
    NotNegative,
    Share,
    PositiveShare,
    ShareBelowOne,
    AtLeastOne,
    Years,
    /// A relative change, such as that of a price in a year.
    Change,
}

impl Rule {
    pub fn holds(self, value: f64) -> bool {
        match self {
            Self::Positive => value > 0.0,
            Self::NotNegative => value >= 0.0,
            Self::Share => (0.0..=1.0).contains(&value),
            Self::PositiveShare => value > 0.0 && value <= 1.0,
            Self::ShareBelowOne => (0.0..1.0).contains(&value),
            Self::AtLeastOne => value >= 1.0,
            Self::Years => (1.0 / 12.0..=limits::YEARS).contains(&value),
            Self::Change => value > -1.0 && value <= 1.0,
        }
    }

    /// What follows "must be", for a number as files write it.
    pub fn wanted(self) -> &'static str {
        match self {
            Self::Positive => "above 0",
            Self::NotNegative => "0 or more",
            Self::Share => "a share from 0 to 1 (0.8 for 80 %)",
            Self::PositiveShare => "a share above 0 and at most 1 (0.8 for 80 %)",
            Self::ShareBelowOne => "a share from 0 to below 1 (0.08 for 8 %)",
            Self::AtLeastOne => "1 or more",
            Self::Years => "from one month (0.084) to 30 years",
            Self::Change => "above −1 and at most 1 (−0.2 for a fall of 20 % a year)",
        }
    }
}
