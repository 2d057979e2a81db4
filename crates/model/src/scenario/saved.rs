//! The results that a scenario is saved with.

use crate::verdict::{DecisionStatus, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::collections::BTreeMap;

/// What a scenario gave when it was saved, so that reopening it can say what changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    pub program_version: String,
    pub dataset_version: String,
    pub inputs_hash: String,
    /// The defaults and assumptions that were used, by field.
    #[serde(default)]
    pub defaults: BTreeMap<String, serde_json::Value>,
    pub recommendation: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<DecisionStatus>,
    #[serde(default)]
    pub results: Vec<SavedResult>,
}

/// One option's headline results: at their middle values, and the one that ranks it.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedResult {
    pub name: String,
    pub verdict: Verdict,
    pub speed: Option<f64>,
    pub porting_weeks: Option<f64>,
    pub total_cost: Option<f64>,
    pub cost_per_throughput: Option<f64>,
    pub expected_cost_per_throughput: Option<f64>,
}
