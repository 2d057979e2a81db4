//! The features and calls that one Fortran statement shows.

use crate::evidence::features::{self, Weight};
use crate::read::script::{Call, Origin, Routine};
use portcost_model::Feature;

fn is_double_kind(value: &[&str]) -> bool {
    match value {
        ["8" | "real64" | "c_double" | "c_double_complex", ..] => true,
        ["selected_real_kind", "(", digits, ..]
        | ["selected_real_kind", "(", "p", "=", digits, ..]
            if digits.parse::<u32>().is_ok() =>
        {
            digits.parse().is_ok_and(|digits: u32| digits > 6)
        }
        ["kind", "(", rest @ ..] => rest.iter().take(3).any(|word| word.ends_with("d0")),
        _ => false,
    }
}

/// The constants that a `parameter` statement sets to the kind of a double.
pub fn double_kinds(words: &[&str]) -> Vec<String> {
    (1..words.len())
        .filter(|&at| words[at] == "=" && is_double_kind(&words[at + 1..]))
        .map(|at| words[at - 1].to_owned())
        .collect()
}

/// The names that `wp = dp` in a `parameter` statement or `wp => dp` in a `use` statement pairs.
pub fn kind_aliases(words: &[&str]) -> Vec<(String, String)> {
    let pair = |at: usize| match &words[at..] {
        [alias, "=", ">", kind, ..] | [alias, "=", kind] | [alias, "=", kind, "," | ")", ..] => {
            Some(((*alias).to_owned(), (*kind).to_owned()))
        }
        _ => None,
    };
    (0..words.len()).filter_map(pair).collect()
}

/// The kind that a declaration of reals states.
pub fn declared_kind<'a>(words: &[&'a str]) -> Option<&'a str> {
    match words {
        ["double", "precision" | "complex", ..]
        | ["doubleprecision", ..]
        | ["real", "*", "8", ..]
        | ["complex", "*", "16", ..] => Some("8"),
        ["real", "*", ..] | ["complex", "*", ..] => Some("4"),
        ["real" | "complex", "(", "kind", "=", kind @ ..]
        | ["real" | "complex", "(", kind @ ..] => {
            if is_double_kind(kind) {
                Some("8")
            } else {
                kind.first().copied()
            }
        }
        _ => None,
    }
}

pub fn mark_precision(routine: &mut Routine, line: u32, words: &[&str]) {
    const MOST_KINDS: usize = 16;
    let Some(kind) = declared_kind(words) else { return };
    if is_double_kind(&[kind]) {
        routine.mark(Feature::Fp64, line, words[0], Weight::Sure);
    } else if routine.kinds.len() < MOST_KINDS
        && routine.kinds.iter().all(|(known, _)| known != kind)
    {
        routine.kinds.push((kind.to_owned(), line));
    }
}

pub fn mark(routine: &mut Routine, line: u32, words: &[&str]) {
    mark_precision(routine, line, words);
    let after_colons = words.iter().skip_while(|word| **word != ":");
    let in_brackets =
        after_colons.skip_while(|word| **word != "(").take_while(|word| **word != ")");
    if words.contains(&"shared") && in_brackets.into_iter().any(|word| *word == ",") {
        routine.mark(Feature::SharedTile, line, "shared", Weight::Sure);
    }
    for (at, &word) in words.iter().enumerate() {
        routine.shape.add(word, word.eq_ignore_ascii_case(&routine.name));
        let is_called = words.get(at + 1) == Some(&"(") || (at > 0 && words[at - 1] == "call");
        let feature = match word {
            "ballot" | "ballot_sync" | "any_sync" | "all_sync" | "allthreads" | "anythread"
            | "activemask" | "syncwarp"
                if is_called =>
            {
                Some(Feature::WarpOps)
            }
            "launch_bounds" => Some(Feature::LaunchBounds),
            "grid_global" => Some(Feature::CooperativeGroups),
            "wmmamatmul" | "wmmaloadmatrix" => Some(Feature::Wmma),
            "<" if words[at..].starts_with(&["<", "<", "<"]) && words[0] == "call" => {
                Some(Feature::DynamicParallelism)
            }
            "double" => None,
            _ => features::of_name(word),
        };
        if let Some(feature) = feature {
            routine.mark(feature, line, word, Weight::Sure);
        }
        if word == "32" {
            routine.mark(Feature::Lane32, line, word, Weight::Hint);
        }
        if is_called && word.starts_with(char::is_alphabetic) {
            routine.calls.insert(Call { name: word.to_owned(), module: Origin::Anywhere });
        }
    }
}
