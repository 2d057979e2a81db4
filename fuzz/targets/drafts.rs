//! Any JSON, opened as a draft, and undone beside another tab's.
#![no_main]

use portcost_editor::{Draft, unfinished};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let documents = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>();
    let mut drafts = documents.map_while(Result::ok).filter_map(|it| unfinished::open(&it).ok());
    let Some(first) = drafts.next() else { return };
    assert!(unfinished::open(&first).is_ok(), "{first}");
    let mut draft = Draft::new(first);
    if let Some((ours, theirs)) = drafts.next().zip(drafts.next()) {
        draft.edit(|tree| *tree = ours);
        draft.follow(theirs);
        draft.undo();
        draft.redo();
    }
});
