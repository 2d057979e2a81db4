//! Saves the draft in the browser after each pause, and follows what other tabs save.

use crate::browser::{Delay, Storage};
use crate::store::{Store, Tone, to_tree};
use leptos::{ev, prelude::*};
use portcost_editor::Path;
use portcost_editor::shelf::{self, Entry, Refusal, Storage as _};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(400);
/// Holds the id of the scenario that a tab has open, for when it is reloaded.
const OPEN_KEY: &str = "portcost:open";

const CHANGED_ELSEWHERE: &str =
    "Another tab changed this scenario at the same time. Yours is kept as a copy.";

#[derive(Clone, Copy, Default)]
pub struct Autosave {
    pub status: RwSignal<Status>,
    pub id: RwSignal<String>,
    revision: StoredValue<u64>,
    delay: Delay,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    /// Not stored, and not edited either.
    #[default]
    Untouched,
    Waiting,
    Saved,
    Failed,
}

impl Autosave {
    /// From now on the draft is this stored entry.
    pub fn attach(self, id: String, revision: u64) {
        self.delay.cancel();
        Storage::of_tab().set(OPEN_KEY, &id);
        self.id.set(id);
        self.revision.set_value(revision);
        self.status.set(if revision == 0 { Status::Untouched } else { Status::Saved });
    }

    /// From now on the draft is a scenario that is not stored yet.
    pub fn attach_new(self) {
        let (now, chance) = (js_sys::Date::now(), js_sys::Math::random() * f64::from(u32::MAX));
        self.attach(format!("{:x}-{:x}", now as u64, chance as u32), 0);
    }

    fn is_behind(self) -> bool {
        matches!(self.status.get_untracked(), Status::Waiting | Status::Failed)
    }
}

/// The id of the scenario that this tab had open before it was reloaded.
pub fn last_open() -> Option<String> {
    Storage::of_tab().get(OPEN_KEY)
}

pub fn start(store: Store) {
    window_event_listener(ev::visibilitychange, move |_| _ = flush(store));
    window_event_listener(ev::beforeunload, move |event| {
        if !flush(store) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::storage, move |event| {
        let id = store.autosave.id.get_untracked();
        if event.key().is_none_or(|key| key == shelf::key(&id)) {
            follow(store, id);
        }
    });
}

fn follow(store: Store, id: String) {
    let autosave = store.autosave;
    match shelf::load(&Storage::of_browser(), &id) {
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

pub fn schedule(store: Store) {
    let autosave = store.autosave;
    if !autosave.is_behind() {
        autosave.status.set(Status::Waiting);
    }
    autosave.delay.after(PAUSE, move || {
        flush(store);
        // The answer is saved beside the draft, so a late one needs another turn.
        if !store.answer.is_settled.get_untracked() {
            schedule(store);
        }
    });
}

/// Saves what is waiting, and says whether everything is now stored.
pub fn flush(store: Store) -> bool {
    let autosave = store.autosave;
    if !autosave.is_behind() {
        return true;
    }
    match shelf::save(&Storage::of_browser(), entry(store)) {
        Ok(revision) => autosave.attach(autosave.id.get_untracked(), revision),
        Err(Refusal::Conflict) => keep_copy(store, CHANGED_ELSEWHERE),
        Err(Refusal::Full) => autosave.status.set(Status::Failed),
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
