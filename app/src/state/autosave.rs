//! Saves the draft in the browser after each pause, and follows what other tabs save.

use super::save_state::SaveStatus;
use super::store::{Store, Tone};
use crate::platform::browser::Storage;
use crate::platform::json::to_tree;
use crate::platform::reactive::effect;
use leptos::{ev, prelude::*};
use portcost_editor::Path;
use portcost_editor::storage::{self, Entry, SaveError};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(400);

const CHANGED_ELSEWHERE: &str =
    "Another tab changed this scenario at the same time. Yours is kept as a copy.";

pub fn start(store: Store) {
    effect(move || {
        store.autosave.edited.track();
        if store.autosave.is_behind() {
            save_after_pause(store);
        }
    });
    window_event_listener(ev::visibilitychange, move |_| _ = flush(store));
    window_event_listener(ev::beforeunload, move |event| {
        if !flush(store) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::storage, move |event| {
        let id = store.autosave.id.get_untracked();
        if event.key().is_none_or(|key| key == storage::key(&id)) {
            follow(store, id);
        }
    });
}

fn follow(store: Store, id: String) {
    let autosave = store.autosave;
    match storage::load(&Storage::of_browser(), &id) {
        None if autosave.revision.get_value() == 0 => {}
        None => keep_copy(store, "Another tab deleted this scenario. It is kept here as a copy."),
        // With edits of its own, this tab meets the conflict when it saves.
        Some(_) if autosave.is_behind() => {}
        Some(Err(_)) => keep_copy(store, CHANGED_ELSEWHERE),
        Some(Ok(entry)) => {
            store.draft.write().follow(entry.draft);
            store.example.set((!entry.example.is_null()).then(|| Arc::new(entry.example)));
            autosave.attach(id, entry.revision);
            store.notify(Tone::Good, "Updated from another tab.");
        }
    }
}

/// Stores the draft as a new scenario.
fn keep_copy(store: Store, why: &str) {
    let title = format!("{} (this tab's copy)", store.title());
    store.autosave.attach_new();
    store.edit(|tree, _| Path::of("title").set(tree, Some(title.into())));
    store.notify(Tone::Warn, why);
    flush(store);
}

fn save_after_pause(store: Store) {
    store.autosave.delay.after(PAUSE, move || {
        flush(store);
        // The answer is saved beside the draft, so a late one needs another turn.
        if !store.answer.is_settled.get_untracked() {
            store.autosave.mark_edited();
        }
    });
}

/// Saves what is waiting, and says whether everything is now stored.
pub fn flush(store: Store) -> bool {
    let autosave = store.autosave;
    if !autosave.is_behind() {
        return true;
    }
    match storage::save(&Storage::of_browser(), entry(store)) {
        Ok(revision) => autosave.attach(autosave.id.get_untracked(), revision),
        Err(SaveError::Conflict) => keep_copy(store, CHANGED_ELSEWHERE),
        Err(SaveError::Full) => autosave.status.set(SaveStatus::Failed),
    }
    !autosave.is_behind()
}

fn entry(store: Store) -> Entry {
    let answered = store.answer.stand_alone().map(
        |scenario| json!({ "date": to_tree(&scenario.date), "saved": to_tree(&scenario.saved) }),
    );
    Entry {
        id: store.autosave.id.get_untracked(),
        revision: store.autosave.revision.get_value(),
        updated: js_sys::Date::now(),
        draft: store.draft.read_untracked().tree().clone(),
        example: store.example.get_untracked().map_or(Value::Null, Arc::unwrap_or_clone),
        answered: answered.unwrap_or_default(),
    }
}
