//! `.gitignore` rules, for a caller that has a list of paths and no file system.

use crate::base::{paths, text};
use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::{Pattern, wildmatch};
use rustc_hash::FxHashMap;

/// Matching backtracks at each `**`, so a rule with more of them is dropped.
const MOST_DOUBLE_STARS: usize = 4;

/// The rules of every `.gitignore` at or below the audited folder.
#[derive(Default)]
pub struct Ignores {
    by_folder: FxHashMap<String, Vec<Pattern>>,
}

impl Ignores {
    pub fn is_rule_file(path: &str) -> bool {
        paths::file_name(path) == ".gitignore"
    }

    /// Adds the rule file at this relative path.
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        let text = text::decode(bytes).unwrap_or_default();
        let lines = text.lines().filter(|line| line.matches("**").count() <= MOST_DOUBLE_STARS);
        let rules = lines.flat_map(|line| gix_ignore::parse(line.as_bytes(), false));
        let rules = rules.map(|(rule, ..)| rule).collect();
        self.by_folder.insert(paths::folder(path).to_owned(), rules);
    }

    /// Whether git would ignore the file at this relative path.
    pub fn covers(&self, path: &str) -> bool {
        paths::prefixes(path).any(|entry| self.names(entry, entry.len() < path.len()))
    }

    /// Whether the rules ignore this very entry, whatever they say of the folders above it.
    pub fn names(&self, entry: &str, is_folder: bool) -> bool {
        let below = entry.rmatch_indices('/').map(|(end, _)| (&entry[..end], &entry[end + 1..]));
        below
            .chain([("", entry)])
            .find_map(|(folder, rest)| {
                self.by_folder.get(folder)?.iter().rfind(|rule| matches(rule, rest, is_folder))
            })
            .is_some_and(|rule| !rule.is_negative())
    }
}

/// `path` starts below the rule's folder.
fn matches(rule: &Pattern, path: &str, is_folder: bool) -> bool {
    rule.matches_repo_relative_path(
        path.into(),
        path.rfind('/').map(|slash| slash + 1),
        Some(is_folder),
        Case::Sensitive,
        wildmatch::Mode::NO_MATCH_SLASH_LITERAL,
    )
}
