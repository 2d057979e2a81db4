//! Which stored scenario the draft is, and whether its edits are stored.

use crate::platform::browser::{Delay, Storage};
use leptos::prelude::*;
use portcost_editor::storage::Storage as _;

/// Holds the id of the scenario that a tab has open, for when it is reloaded.
const OPEN_KEY: &str = "portcost:open";

#[derive(Clone, Copy, Default)]
pub struct SaveState {
    pub status: RwSignal<SaveStatus>,
    pub id: RwSignal<String>,
    pub(super) revision: StoredValue<u64>,
    pub(super) delay: Delay,
    /// Notified by each edit.
    pub(super) edited: Trigger,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SaveStatus {
    /// Not stored, and not edited either.
    #[default]
    Untouched,
    Waiting,
    Saved,
    Failed,
}

impl SaveState {
    /// From now on the draft is this stored entry.
    pub fn attach(self, id: String, revision: u64) {
        self.delay.cancel();
        Storage::of_tab().set(OPEN_KEY, &id);
        self.id.set(id);
        self.revision.set_value(revision);
        self.status.set(if revision == 0 { SaveStatus::Untouched } else { SaveStatus::Saved });
    }

    /// From now on the draft is a scenario that is not stored yet.
    pub fn attach_new(self) {
        let (now, chance) = (js_sys::Date::now(), js_sys::Math::random() * f64::from(u32::MAX));
        self.attach(format!("{:x}-{:x}", now as u64, chance as u32), 0);
    }

    /// The draft is saved after the next pause.
    pub(super) fn mark_edited(self) {
        if !self.is_behind() {
            self.status.set(SaveStatus::Waiting);
        }
        self.edited.notify();
    }

    pub(super) fn is_behind(self) -> bool {
        matches!(self.status.get_untracked(), SaveStatus::Waiting | SaveStatus::Failed)
    }
}

/// The id of the scenario that this tab had open before it was reloaded.
pub fn last_open() -> Option<String> {
    Storage::of_tab().get(OPEN_KEY)
}
