//! The six pages, and the address that names each.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Workload,
    Options,
    Assumptions,
    Decision,
    Catalog,
    Accuracy,
}

impl Page {
    pub fn label(self) -> &'static str {
        match self {
            Self::Workload => "Workload",
            Self::Options => "Options",
            Self::Assumptions => "Assumptions",
            Self::Decision => "Decision",
            Self::Catalog => "Catalog",
            Self::Accuracy => "Accuracy",
        }
    }

    pub fn address(self) -> String {
        format!("#/{}", self.label().to_lowercase())
    }

    pub fn is_form(self) -> bool {
        matches!(self, Self::Workload | Self::Options | Self::Assumptions)
    }

    /// The step that has the field with this printed path.
    pub fn holding(field: &str) -> Self {
        match field.split(['.', '[']).next().unwrap_or_default() {
            "workloads" => Self::Workload,
            "options" | "reference" | "demand" | "currency" | "exchange_rates" | "budget"
            | "power_cap_kw" | "existing" | "unread_quotes" | "quote_notes" => Self::Options,
            _ => Self::Assumptions,
        }
    }

    /// Makes it the next entry of the browser's history.
    pub(super) fn push_address(self) {
        _ = window()
            .history()
            .map(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&self.address())));
    }

    pub fn replace_address(self) {
        _ = window().history().map(|history| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&self.address()))
        });
    }
}
