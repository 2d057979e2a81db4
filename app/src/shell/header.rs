//! The scenario's name, whether it is saved, and the commands that act on all of it.

use super::dialogs;
use crate::platform::browser::Storage;
use crate::platform::reactive::effect;
use crate::state::{SaveStatus, Store, documents};
use crate::widgets::*;
use leptos::{ev, prelude::*};
use portcost_editor::storage::Storage as _;
use portcost_editor::{Draft, Path};
use serde_json::Value;

const THEME_KEY: &str = "portcost:theme";

pub fn view(store: Store) -> AnyView {
    window_event_listener(ev::keydown, move |event| shortcut(store, &event));
    let title = store.value_at(&Path::of("title"));
    let rename = move |event| {
        let text = Some(event_target_value(&event)).filter(|text| !text.is_empty());
        store.change(|draft| draft.type_in(&Path::of("title"), text.map(Value::from)));
    };
    let status = store.autosave.status;
    let saving = move || match status.get() {
        SaveStatus::Untouched => "",
        SaveStatus::Waiting => "Saving…",
        SaveStatus::Saved => "Saved in this browser",
        SaveStatus::Failed => "Not saved: the browser's storage is full or off. Save a file.",
    };
    let history =
        move |icon: Icon, label: &'static str, can: fn(&Draft) -> bool, act: fn(&mut Draft)| {
            Button::icon(icon, move || label.to_owned())
                .enabled_if(move || can(&store.draft.read()))
                .on_click(move || store.change(act))
        };
    let commands = (
        history(Icon::Undo, "Undo", Draft::can_undo, Draft::undo),
        history(Icon::Redo, "Redo", Draft::can_redo, Draft::redo),
        dialogs::scenarios(store),
        command(Icon::Download, "Save file").on_click(move || documents::save_file(store)),
        dialogs::share(store),
        theme_switch(),
    );
    view! {
        <header class="masthead">
            <span class="brand"><img src="icon.svg" alt="" width="26" height="26" />"portcost"</span>
            <input
                id="title"
                aria-label="Scenario's name"
                placeholder="Untitled purchase"
                autocomplete="off"
                data-undoable=""
                prop:value=move || title.read().as_str().unwrap_or_default().to_owned()
                on:input=rename
            />
            <p id="autosave" class="small no-print" role=move || (status.get() == SaveStatus::Failed).then_some("alert")>{live(saving)}</p>
            {div("commands no-print", commands)}
        </header>
    }
    .into_any()
}

fn shortcut(store: Store, event: &web_sys::KeyboardEvent) {
    if !(event.ctrl_key() || event.meta_key()) || event.alt_key() {
        return;
    }
    // Text that is not in the draft keeps the browser's own undo.
    let has_own_undo = "dialog *, textarea, input:not([data-undoable], [type=checkbox])";
    let is_ours = !event_target::<web_sys::Element>(event).matches(has_own_undo).unwrap_or(false);
    let (can_undo, can_redo) =
        store.draft.with_untracked(|draft| (draft.can_undo(), draft.can_redo()));
    match (event.key().to_lowercase().as_str(), event.shift_key()) {
        ("s", false) => documents::save_file(store),
        ("z", false) if is_ours => _ = can_undo.then(|| store.change(Draft::undo)),
        ("z", true) | ("y", false) if is_ours => _ = can_redo.then(|| store.change(Draft::redo)),
        _ => return,
    }
    event.prevent_default();
}

/// Follows the system until the user chooses.
fn theme_switch() -> AnyView {
    let system = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let chosen = RwSignal::new(Storage::of_browser().get(THEME_KEY));
    let is_dark = move || match chosen.get() {
        Some(theme) => theme == "dark",
        None => system.as_ref().is_some_and(|query| query.matches()),
    };
    let is_dark = Signal::derive_local(is_dark);
    effect(move || {
        if let Some((root, theme)) = document().document_element().zip(chosen.get()) {
            _ = root.set_attribute("data-theme", &theme);
        }
    });
    let switch = move |_| {
        let theme = if is_dark.get() { "light" } else { "dark" };
        Storage::of_browser().set(THEME_KEY, theme);
        chosen.set(Some(theme.to_owned()));
    };
    view! {
        <button
            type="button"
            class="quiet icon"
            aria-label="Dark mode"
            title="Dark mode"
            aria-pressed=move || is_dark.get().to_string()
            on:click=switch
        >
            {Icon::Theme.view()}
        </button>
    }
    .into_any()
}
