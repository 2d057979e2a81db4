//! Undo and redo of this tab's own changes, whatever another tab has changed since.

use crate::{Path, three_way};
use serde_json::Value;
use std::collections::VecDeque;

const UNDO_STEPS: usize = 200;

#[derive(Debug, Clone, Default)]
pub struct History {
    undo: VecDeque<Step>,
    redo: Vec<Vec<Swap>>,
}

#[derive(Debug, Clone)]
struct Step {
    /// Only what differs. They become their own reverse when they are applied.
    swaps: Vec<Swap>,
    /// Another tab's changes are never undone, but the steps under them lie before them.
    is_foreign: bool,
}

#[derive(Debug, Clone)]
pub struct Swap {
    pub path: Path,
    pub value: Option<Value>,
}

/// What turns `after` back into `before`.
pub fn swaps(before: &Value, after: &Value) -> Vec<Swap> {
    let mut swaps = Vec::new();
    differences(&Path::default(), Some(before), Some(after), &mut swaps);
    swaps
}

impl History {
    pub fn can_undo(&self) -> bool {
        self.undo.iter().any(|step| !step.is_foreign)
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn record(&mut self, swaps: Vec<Swap>) {
        if self.undo.len() >= UNDO_STEPS {
            self.undo.pop_front();
        }
        self.undo.push_back(Step { swaps, is_foreign: false });
        self.forget_redo();
    }

    pub fn forget_redo(&mut self) {
        self.redo.clear();
    }

    /// Notes that another tab's changes lie between `before` and `after`.
    pub fn record_foreign(&mut self, mut before: Value, after: &Value) {
        if let Some(earlier) = self.undo.pop_back_if(|step| step.is_foreign) {
            apply(&mut before, earlier.swaps);
        }
        self.undo.push_back(Step { swaps: swaps(&before, after), is_foreign: true });
    }

    pub fn undo(&mut self, tree: &mut Value) {
        if !self.can_undo() {
            return;
        }
        let foreign = self.undo.pop_back_if(|step| step.is_foreign);
        let Some(own) = self.undo.pop_back() else { return };
        let Some(foreign) = foreign else { return self.redo.push(apply(tree, own.swaps)) };
        let mut base = tree.clone();
        apply(&mut base, foreign.swaps);
        let mut undone = base.clone();
        apply(&mut undone, own.swaps);
        let merged = three_way::merge(&base, &undone, tree);
        self.redo.push(swaps(tree, &merged));
        *tree = merged;
        self.record_foreign(undone, tree);
    }

    pub fn redo(&mut self, tree: &mut Value) {
        if let Some(swaps) = self.redo.pop() {
            self.undo.push_back(Step { swaps: apply(tree, swaps), is_foreign: false });
        }
    }
}

fn apply(tree: &mut Value, mut swaps: Vec<Swap>) -> Vec<Swap> {
    let replaced: Vec<_> = swaps.iter().map(|swap| swap.path.find(tree).cloned()).collect();
    for (swap, replaced) in swaps.iter_mut().zip(replaced) {
        swap.path.set(tree, std::mem::replace(&mut swap.value, replaced));
    }
    swaps
}

/// Collects the smallest parts of `before` that `after` no longer has.
fn differences(path: &Path, before: Option<&Value>, after: Option<&Value>, step: &mut Vec<Swap>) {
    match (before, after) {
        _ if before == after => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                differences(&path.key(key), old.get(key), new.get(key), step);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                if old != new {
                    differences(&path.index(index), Some(old), Some(new), step);
                }
            }
        }
        _ => step.push(Swap { path: path.clone(), value: before.cloned() }),
    }
}
