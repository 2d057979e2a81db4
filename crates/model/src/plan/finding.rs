//! What stands in an option's way.

use crate::verdict::FindingCode;
use crate::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub code: FindingCode,
    pub severity: Severity,
    /// Holds no price and no source path.
    pub message: String,
    pub workload: Option<String>,
    pub kernel: Option<String>,
    /// A library id.
    pub library: Option<String>,
    pub source: Option<String>,
    /// The user's reason, if this was a blocker that they accepted.
    pub accepted: Option<String>,
}

impl Finding {
    /// What accepting this blocker is called.
    pub fn acceptance_label(&self) -> &'static str {
        match self.code {
            FindingCode::Implausible => "Confirm the figure",
            _ => "Accept with a workaround",
        }
    }
}

words! {
    /// Gravest first.
    Severity {
        Blocker = "blocker", "Blocker";
        Rework = "rework", "Rework";
        Warning = "warning", "Warning";
        Note = "note", "Note";
    }
}

/// One requirement of the purchase, judged for one option. Every option lists the same ones.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Requirement {
    /// In words that a supplier can answer. Holds no price.
    pub requirement: String,
    pub outcome: Outcome,
    /// `true` if it is the buyer's own affair, and not to be shown to a supplier.
    pub internal: bool,
}

words! {
    Outcome {
        Pass = "pass", "Pass";
        WithWork = "with-work", "With work";
        Open = "open", "To confirm";
        Fail = "fail", "Fail";
    }
}
