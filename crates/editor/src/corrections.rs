//! Marks what is typed into a workload, so that a later import leaves it as it is.

use crate::path::items;
use crate::{Path, history};
use serde_json::{Value, json};

/// Keys of a workload that no file would change.
const NEVER_IMPORTED: [&str; 2] = ["name", "share"];

/// For a change at `path`, which held `before`.
pub fn mark(tree: &mut Value, path: &Path, before: Option<&Value>) {
    let (Some("workloads"), Some(key)) = (path.key_at(0), path.key_at(2)) else { return };
    let (workload, kernel) = (path.split(2).0, path.split(4).0);
    match (key, path.key_at(4)) {
        ("kernels", None) if path.depth() == 3 => {
            let before = before.map_or(&[][..], items);
            remember_removed(tree, &workload, before);
            // A paste can fill rows and add more at once.
            let rows = before.iter().zip(path.items(tree)).enumerate();
            let rows = rows.filter(|_| path.items(tree).len() > before.len());
            let filled: Vec<Path> = rows
                .flat_map(|(index, (old, new))| {
                    history::swaps(old, new)
                        .into_iter()
                        .map(move |swap| path.index(index).join(&swap.path))
                })
                .collect();
            filled.iter().for_each(|cell| mark(tree, cell, None));
        }
        ("kernels", Some("name")) if is_from_file(kernel.get(tree)) => {
            if kernel.get(tree)["read_as"].is_null() {
                kernel.key("read_as").set(tree, before.cloned());
            }
            add(tree, &kernel, "name");
        }
        ("kernels", None | Some("name")) => {}
        ("kernels", Some(key)) => add(tree, &kernel, key),
        _ if NEVER_IMPORTED.contains(&key) => {}
        _ => add(tree, &workload, key),
    }
}

fn is_from_file(kernel: &Value) -> bool {
    ["origin", "file", "time_ns"].iter().any(|key| !kernel[key].is_null())
}

fn add(tree: &mut Value, table: &Path, key: &str) {
    let typed = table.key("typed");
    if !typed.items(tree).contains(&key.into()) {
        typed.push(tree, key.into());
    }
}

/// The form removes one row at a time.
fn remember_removed(tree: &mut Value, workload: &Path, before: &[Value]) {
    let after = workload.key("kernels").items(tree);
    let place = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let gone = before.get(place).filter(|it| before.len() == after.len() + 1 && is_from_file(it));
    let name = gone.and_then(|kernel| kernel["read_as"].as_str().or(kernel["name"].as_str()));
    if let Some((kernel, name)) = gone.zip(name) {
        let entry = workload.key("removed").push(tree, json!({ "name": name }));
        entry.key("file").set(tree, kernel.get("file").cloned());
    }
}
