use portcost_editor::storage::{self, Entry, SaveError, Storage};
use portcost_editor::{Draft, edits};
use serde_json::json;
use std::cell::RefCell;
use std::collections::BTreeMap;

#[derive(Default)]
struct Memory {
    texts: RefCell<BTreeMap<String, String>>,
    is_full: bool,
}

impl Storage for Memory {
    fn keys(&self) -> Vec<String> {
        self.texts.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.texts.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) -> bool {
        if !self.is_full {
            self.texts.borrow_mut().insert(key.to_owned(), text.to_owned());
        }
        !self.is_full
    }

    fn remove(&self, key: &str) {
        self.texts.borrow_mut().remove(key);
    }
}

fn entry(revision: u64) -> Entry {
    Entry { id: "a".to_owned(), revision, draft: edits::blank("en-US"), ..Entry::default() }
}

#[test]
fn the_snapshot_of_format_1_opens_whole() {
    let texts = serde_json::from_str(&crate::fixture("browser-storage.json")).unwrap();
    let listed = storage::list(&Memory { texts, is_full: false });
    let [(_, Ok(unfinished)), (_, Ok(finished))] = &listed[..] else { panic!("{listed:?}") };
    assert_eq!(unfinished.draft["options"][0]["node_price"], "330.000");
    let scenario = Draft::new(finished.draft.clone()).scenario(&Default::default()).unwrap();
    assert_eq!((scenario.options.len(), scenario.workloads[0].kernel_rows().len()), (4, 13));
}

#[test]
fn a_tab_cannot_overwrite_what_it_has_not_read() {
    let storage = Memory::default();
    assert_eq!(storage::save(&storage, entry(0)), Ok(1));
    assert_eq!(storage::save(&storage, entry(1)), Ok(2));
    assert_eq!(storage::save(&storage, entry(1)), Err(SaveError::Conflict));
    assert_eq!(storage::load(&storage, "a"), Some(Ok(entry(2))));
}

#[test]
fn a_full_store_says_so() {
    let storage = Memory { is_full: true, ..Memory::default() };
    assert_eq!(storage::save(&storage, entry(0)), Err(SaveError::Full));
}

#[test]
fn a_newer_or_broken_entry_is_refused_by_name_and_never_overwritten() {
    let newer_draft =
        json!({ "format": storage::FORMAT, "draft": { "format": "portcost-scenario/2" } });
    for (text, reason) in [
        (r#"{"format":"portcost-storage/2"}"#, "portcost-storage/2"),
        (&newer_draft.to_string(), "portcost-scenario/2"),
        ("{", "ends too soon"),
    ] {
        let storage = Memory::default();
        storage.set(&storage::key("a"), text);
        assert!(storage::list(&storage)[0].1.as_ref().unwrap_err().contains(reason));
        assert_eq!(storage::save(&storage, entry(0)), Err(SaveError::Conflict));
        assert_eq!(storage.get(&storage::key("a")).as_deref(), Some(text));
    }
}
