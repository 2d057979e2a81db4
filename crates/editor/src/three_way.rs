//! A three-way merge of JSON trees.

use crate::path::items;
use serde_json::Value;

/// Pairs of list entries compared in search of one that was edited. Past this, none is paired.
const MOST_PAIRS: usize = 40_000;

/// `theirs` with what `ours` changed in `base`. Where both changed one value, theirs stays.
pub fn merge(base: &Value, ours: &Value, theirs: &Value) -> Value {
    merged(Some(base), Some(ours), Some(theirs)).unwrap_or_default()
}

fn merged(base: Option<&Value>, ours: Option<&Value>, theirs: Option<&Value>) -> Option<Value> {
    // An emptied table or list is absent.
    let all_are = |is: fn(&Value) -> bool| [base, ours, theirs].into_iter().flatten().all(is);
    let is_base = |side: Option<&Value>| side.zip(base).map_or(side == base, |(a, b)| same(a, b));
    if is_base(ours) {
        theirs.cloned()
    } else if is_base(theirs) {
        ours.cloned()
    } else if all_are(Value::is_object) {
        let keys = [theirs, ours].into_iter().flatten().filter_map(Value::as_object);
        let field = |key: &String| {
            let [base, ours, theirs] = [base, ours, theirs].map(|side| side?.get(key));
            Some((key.clone(), merged(base, ours, theirs)?))
        };
        let fields: serde_json::Map<_, _> =
            keys.flat_map(|side| side.keys()).filter_map(field).collect();
        (!fields.is_empty()).then(|| fields.into())
    } else if all_are(Value::is_array) {
        let [base, ours, theirs] = [base, ours, theirs].map(|side| side.map_or(&[][..], items));
        Some(merged_list(base, ours, theirs)).filter(|list| !list.is_empty()).map(Value::Array)
    } else {
        theirs.cloned()
    }
}

fn merged_list(base: &[Value], ours: &[Value], theirs: &[Value]) -> Vec<Value> {
    let (our_origins, their_origins) = (origins(base, ours), origins(base, theirs));
    let mut our_versions = vec![None; base.len()];
    for (entry, origin) in ours.iter().zip(&our_origins) {
        origin.iter().for_each(|origin| our_versions[*origin] = Some(entry));
    }
    let mut list: Vec<(Option<usize>, Value)> = Vec::new();
    for (entry, origin) in theirs.iter().zip(their_origins) {
        let kept = match origin.map(|origin| (&base[origin], our_versions[origin])) {
            Some((before, None)) if same(before, entry) => continue,
            Some((before, Some(ours))) => merge(before, ours, entry),
            _ => entry.clone(),
        };
        list.push((origin, kept));
    }
    // Each entry that only we have goes behind the one that it follows in ours.
    let mut place = 0;
    for (entry, origin) in ours.iter().zip(our_origins) {
        if origin.is_none() {
            list.insert(place, (None, entry.clone()));
            place += 1;
        } else if let Some(found) = list[place..].iter().position(|(own, _)| *own == origin) {
            place += found + 1;
        }
    }
    list.into_iter().map(|(_, entry)| entry).collect()
}

/// For each entry of `edited`, its place in `base`, unless it is new.
fn origins(base: &[Value], edited: &[Value]) -> Vec<Option<usize>> {
    let agree = |(a, b): &(&Value, &Value)| same(a, b);
    let head = base.iter().zip(edited).take_while(agree).count();
    let tail = base[head..].iter().rev().zip(edited[head..].iter().rev()).take_while(agree).count();
    let (old, new) = (head..base.len() - tail, head..edited.len() - tail);
    let mut origins: Vec<Option<usize>> = (0..head).map(Some).collect();
    origins.resize(new.end, None);
    origins.extend((old.end..base.len()).map(Some));
    if old.len() * new.len() > MOST_PAIRS {
        if old.len() == new.len() {
            new.for_each(|place| origins[place] = Some(place));
        }
        return origins;
    }
    let mut pairs: Vec<(usize, usize, usize)> = new
        .flat_map(|to| old.clone().map(move |from| (likeness(&base[from], &edited[to]), from, to)))
        .filter(|(likeness, ..)| *likeness > 0)
        .collect();
    portcost_model::order::sort_by_key(&mut pairs, |(likeness, ..)| std::cmp::Reverse(*likeness));
    let mut is_taken = vec![false; base.len()];
    for (_, from, to) in pairs {
        if origins[to].is_none() && !is_taken[from] {
            (origins[to], is_taken[from]) = (Some(from), true);
        }
    }
    origins
}

/// The number of fields in which two entries agree. A name counts most.
pub fn likeness(one: &Value, other: &Value) -> usize {
    let fields = one.as_object().into_iter().flatten();
    let agreeing = fields.filter(|(key, value)| other.get(key).is_some_and(|own| same(own, value)));
    let weight = |key: &str| if ["name", "sku", "id"].contains(&key) { 4 } else { 1 };
    if same(one, other) { usize::MAX } else { agreeing.map(|(key, _)| weight(key)).sum() }
}

/// Storage writes `2.0` and reads `2`.
pub fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => one == other,
    }
}
