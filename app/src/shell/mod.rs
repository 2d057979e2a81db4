//! The page around the form: masthead, steps, the answer, and messages.

mod answer;
mod dialogs;
mod downloads;
mod icon;
mod masthead;
mod notices;
mod view;

pub use icon::Icon;
pub use view::View;

use crate::import::ImportDialog;
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_views::parts::Reveal;

pub fn page(store: Store) -> AnyView {
    view::follow_address(store);
    provide_context(Reveal(Callback::new(move |field: String| store.reveal(&field))));
    let shown = memo(move || store.view.get());
    effect(move || {
        document().set_title(&format!("{} · {} · portcost", shown.get().label(), store.title()));
    });
    let content = move || {
        let shown = shown.get();
        untrack(|| shown.content(store))
    };
    let has_panel = memo(move || shown.get().is_form());
    view! {
        {Button::new("skip", "Skip to the content").on_click(view::focus_heading)}
        {masthead::view(store)}
        {view::steps(store)}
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
