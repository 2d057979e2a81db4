//! What the page needs from the browser and from Leptos. Nothing here knows the page's state.

pub mod browser;
pub mod json;
pub mod plan_worker;
pub mod reactive;
