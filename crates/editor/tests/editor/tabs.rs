//! Undo, while another tab edits the same scenario.

use portcost_editor::{Draft, Path};
use serde_json::{Value, json};

fn offer(name: &str, price: u32) -> Value {
    json!({ "name": name, "sku": "nvidia-h200-sxm", "node_price": price })
}

fn with(options: &[(&str, u32)]) -> Value {
    json!({ "options": Vec::from_iter(options.iter().map(|(name, price)| offer(name, *price))) })
}

#[test]
fn an_option_returns_and_the_other_tabs_price_stays() {
    let mut draft = Draft::new(with(&[("a", 1), ("b", 2), ("c", 3)]));
    draft.edit(|tree| Path::of("options").remove(tree, 1));
    draft.follow(with(&[("a", 1), ("c", 3000)]));
    draft.follow(with(&[("a", 1), ("c", 30)]));
    draft.undo();
    assert_eq!(draft.tree(), &with(&[("a", 1), ("b", 2), ("c", 30)]));
    assert!(!draft.can_undo());
    draft.redo();
    assert_eq!(draft.tree(), &with(&[("a", 1), ("c", 30)]));
}

#[test]
fn every_step_is_undone_where_its_option_now_stands() {
    let price = |index| Path::of("options").index(index).key("node_price");
    let mut draft = Draft::new(with(&[("a", 1), ("b", 2), ("c", 3)]));
    draft.type_in(&price(1), Some(20.into()));
    draft.type_in(&price(2), Some(30.into()));
    draft.follow(with(&[("b", 20), ("c", 30), ("d", 4)]));
    draft.undo();
    draft.undo();
    assert_eq!(draft.tree(), &with(&[("b", 2), ("c", 3), ("d", 4)]));
}

#[test]
fn undo_never_takes_what_the_other_tab_typed() {
    let mut draft = Draft::new(with(&[("a", 1)]));
    draft.follow(with(&[("a", 5)]));
    assert!(!draft.can_undo());
    draft.edit(|tree| drop(Path::of("options").push(tree, offer("b", 2))));
    draft.type_in(&Path::of("options").index(0).key("node_price"), Some(6.into()));
    draft.follow(with(&[("a", 7), ("b", 9)]));
    draft.undo();
    draft.undo();
    assert_eq!(draft.tree(), &with(&[("a", 7), ("b", 9)]));
}

#[test]
fn rows_that_an_import_added_go_though_storage_rewrote_their_numbers() {
    let mut draft = Draft::new(json!({ "rows": [{ "name": "f" }] }));
    draft.import(|tree| {
        *tree = json!({ "rows": [{ "name": "f", "ns": 5.0 }, { "name": "g", "ns": 2.0 }] })
    });
    draft.follow(
        json!({ "rows": [{ "name": "f", "ns": 5, "class": "retune" }, { "name": "g", "ns": 2 }] }),
    );
    draft.undo();
    assert_eq!(draft.tree(), &json!({ "rows": [{ "name": "f", "class": "retune" }] }));
}
