//! What stands around every page: header, steps, the answer, and messages.

mod answer;
mod dialogs;
mod header;
mod navigation;
mod notices;

use crate::import::ImportDialog;
use crate::platform::reactive::{effect, memo};
use crate::state::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_views::parts::Reveal;

pub fn view(store: Store) -> AnyView {
    navigation::follow_address(store);
    provide_context(Reveal(Callback::new(move |field: String| store.reveal(&field))));
    let shown = memo(move || store.page.get());
    effect(move || {
        document().set_title(&format!("{} · {} · portcost", shown.get().label(), store.title()));
    });
    let content = move || {
        let shown = shown.get();
        untrack(|| navigation::content(store, shown))
    };
    let has_panel = memo(move || shown.get().is_form());
    view! {
        {Button::new("skip", "Skip to the content").on_click(navigation::focus_heading)}
        {header::view(store)}
        {navigation::steps(store)}
        <div class="layout" class:with-panel=has_panel>
            <main class="stack">{notices::example(store)} {notices::changes(store)} {live(content)}</main>
            {live(move || has_panel.get().then(|| untrack(|| answer::panel(store))))}
        </div>
        {answer::bar(store)}
        {notices::toasts(store)}
        <ImportDialog />
    }
    .into_any()
}
