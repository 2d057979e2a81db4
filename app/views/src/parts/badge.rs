//! A word on a coloured ground.

use super::elements::{Content, div, span};
use leptos::prelude::AnyView;
use portcost_model::Plan;
use portcost_present::phrases;
pub use portcost_present::tone::{Tone, Toned};

pub fn badge_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "badge",
        Tone::Info => "badge info",
        Tone::Good => "badge good",
        Tone::Warn => "badge warn",
        Tone::Bad => "badge bad",
    }
}

pub fn badge(tone: Tone, content: impl Content) -> AnyView {
    span(badge_class(tone), content)
}

/// Whether the plan's winner is clear.
pub fn standing(plan: &Plan) -> AnyView {
    let (tone, words) = phrases::standing(plan);
    div("", badge(tone, words))
}

pub fn badge_of(word: impl Toned) -> AnyView {
    badge(word.tone(), word.text())
}
