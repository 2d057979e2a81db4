//! The back-test, which the server runs.

use crate::platform::{browser, json};
use crate::state::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_model::accuracy::Accuracy;
use portcost_views::AccuracyView;
use std::sync::Arc;

pub fn view(store: Store) -> AnyView {
    let loaded = RwSignal::new(None::<Result<Arc<Accuracy>, String>>);
    leptos::task::spawn_local(async move {
        let json = browser::get_text("api/v1/accuracy").await;
        loaded.try_set(Some(json.and_then(|json| json::parse(&json).map(Arc::new))));
    });
    let locale = Signal::derive(move || store.locale());
    live(move || match loaded.get() {
        None => view! { <p class="muted" role="status">"Running the back-test…"</p> }.into_any(),
        Some(Err(why)) => alert("notice warn", why),
        Some(Ok(report)) => view! { <AccuracyView report=report locale=locale /> }.into_any(),
    })
}
