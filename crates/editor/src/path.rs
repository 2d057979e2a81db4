//! Places in a scenario's JSON tree.

use serde_json::Value;
use std::fmt;

/// A place in the tree. It prints as problems and inputs name it: `options[1].node_price`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Path(Vec<Step>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Step {
    Key(String),
    Index(usize),
}

impl Path {
    /// The place that dotted `keys` reach from the root.
    pub fn of(keys: &str) -> Self {
        Self::default().at(keys)
    }

    /// The place that dotted `keys` reach from here.
    pub fn at(&self, keys: &str) -> Self {
        keys.split('.').fold(self.clone(), |path, key| path.key(key))
    }

    /// One step down, by a key that may itself hold dots.
    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.to_owned()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    fn then(&self, step: Step) -> Self {
        let mut steps = self.0.clone();
        steps.push(step);
        Self(steps)
    }

    /// The first `depth` steps, and the rest.
    pub fn split(&self, depth: usize) -> (Self, Self) {
        let (head, tail) = self.0.split_at(depth.min(self.0.len()));
        (Self(head.to_vec()), Self(tail.to_vec()))
    }

    /// The position in its list of the innermost entry on this path.
    pub fn position(&self) -> usize {
        let index = |step: &Step| if let Step::Index(index) = step { Some(*index) } else { None };
        self.0.iter().rev().find_map(index).unwrap_or_default()
    }

    /// The place that prints as `printed`. Only `root` can tell which dots are inside a key.
    pub(crate) fn printed_as(root: &Value, printed: &str) -> Option<Self> {
        let mut path = Self::default();
        while path.to_string() != printed {
            let shown = path.to_string();
            let rest = printed.strip_prefix(&shown)?.trim_start_matches('.');
            path = match (rest.strip_prefix('['), path.get(root)) {
                (Some(rest), Value::Array(_)) => path.index(rest.split_once(']')?.0.parse().ok()?),
                (_, Value::Object(fields)) => {
                    let fits = fields.keys().filter(|key| path.key(key).holds(printed));
                    path.key(fits.max_by_key(|key| key.len()).map_or(rest, String::as_str))
                }
                _ => return None,
            };
        }
        Some(path)
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.len()
    }

    /// The key of the step at `depth`, unless that is an index.
    pub(crate) fn key_at(&self, depth: usize) -> Option<&str> {
        match self.0.get(depth)? {
            Step::Key(key) => Some(key),
            Step::Index(_) => None,
        }
    }

    pub(crate) fn join(&self, rest: &Self) -> Self {
        Self([&self.0[..], &rest.0].concat())
    }

    /// Takes out what is here, and nothing around it.
    pub(crate) fn take(&self, root: &mut Value) -> Option<Value> {
        let (last, above) = self.0.split_last()?;
        match (last, find_mut(above, root)?) {
            (Step::Key(key), Value::Object(fields)) => fields.shift_remove(key),
            (Step::Index(index), Value::Array(list)) if *index < list.len() => {
                Some(list.remove(*index))
            }
            _ => None,
        }
    }

    /// Undoes [`Self::take`].
    pub(crate) fn insert(&self, root: &mut Value, value: Value) {
        let Some((Step::Index(index), above)) = self.0.split_last() else {
            return self.set(root, Some(value));
        };
        let above = Self(above.to_vec());
        match above.list(root) {
            Some(list) => list.insert((*index).min(list.len()), value),
            None => drop(above.push(root, value)),
        }
    }

    /// The value here. Null stands for an absent one.
    pub fn get<'a>(&self, root: &'a Value) -> &'a Value {
        self.find(root).unwrap_or(&Value::Null)
    }

    /// The entries of the list here.
    pub fn items<'a>(&self, root: &'a Value) -> &'a [Value] {
        items(self.get(root))
    }

    pub(crate) fn find<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }

    /// Sets the value here, or with `None` removes it and the tables that this leaves empty.
    /// A place inside a list entry that is gone is left alone.
    pub fn set(&self, root: &mut Value, value: Option<Value>) {
        set(root, &self.0, value);
    }

    /// Adds an entry to the list here, and says where it went.
    pub fn push(&self, root: &mut Value, entry: Value) -> Self {
        let length = self.items(root).len();
        match self.list(root) {
            Some(list) => list.push(entry),
            None => self.set(root, Some(Value::Array(vec![entry]))),
        }
        self.index(length)
    }

    /// Takes an entry out of the list here. A list left empty goes too: it is unknown again.
    pub fn remove(&self, root: &mut Value, index: usize) {
        let Some(list) = self.list(root).filter(|list| index < list.len()) else { return };
        list.remove(index);
        if list.is_empty() {
            self.set(root, None);
        }
    }

    fn list<'a>(&self, root: &'a mut Value) -> Option<&'a mut Vec<Value>> {
        find_mut(&self.0, root)?.as_array_mut()
    }

    /// Whether the printed path `field` is this place or lies inside it.
    pub fn holds(&self, field: &str) -> bool {
        let rest = field.strip_prefix(&self.to_string());
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn find_mut<'a>(steps: &[Step], root: &'a mut Value) -> Option<&'a mut Value> {
    steps.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })
}

fn set(node: &mut Value, steps: &[Step], value: Option<Value>) {
    match (steps, value) {
        ([], value) => *node = value.unwrap_or_default(),
        ([Step::Index(index), rest @ ..], value) => {
            if let Some(entry) = node.get_mut(index) {
                set(entry, rest, value);
            }
        }
        ([Step::Key(key), rest @ ..], None) => {
            let Some(fields) = node.as_object_mut() else { return };
            let Some(child) = fields.get_mut(key) else { return };
            set(child, rest, None);
            if child.is_null() || child.as_object().is_some_and(|inner| inner.is_empty()) {
                fields.shift_remove(key);
            }
        }
        ([Step::Key(key), rest @ ..], value) => {
            let enters_a_list = rest.iter().any(|step| matches!(step, Step::Index(_)));
            if enters_a_list && node.get(key).is_none() {
                return;
            }
            if !node.is_object() {
                *node = Value::Object(Default::default());
            }
            set(&mut node[key], rest, value);
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Key(key) if position == 0 => f.write_str(key),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}
