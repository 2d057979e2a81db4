//! `.gitignore` rules, for a caller that has a list of paths and no file system.

use crate::base::{paths, text};
use glob::{MatchOptions, Pattern};
use rustc_hash::FxHashMap;

/// Matching backtracks at each `**`, so a rule with more of them is dropped.
const MOST_DOUBLE_STARS: usize = 4;

/// The rules of every `.gitignore` at or below the audited folder.
#[derive(Default)]
pub struct Ignores {
    by_folder: FxHashMap<String, Vec<Rule>>,
}

struct Rule {
    pattern: Pattern,
    /// Matches the path from the rule's folder, not just a name.
    anchored: bool,
    folders_only: bool,
    negated: bool,
}

impl Ignores {
    pub fn is_rule_file(path: &str) -> bool {
        paths::file_name(path) == ".gitignore"
    }

    /// Adds the rule file at this relative path.
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        let rules =
            text::decode(bytes).unwrap_or_default().lines().filter_map(Rule::parse).collect();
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
                self.by_folder.get(folder)?.iter().rfind(|rule| rule.matches(rest, is_folder))
            })
            .is_some_and(|rule| !rule.negated)
    }
}

impl Rule {
    fn parse(line: &str) -> Option<Self> {
        let trimmed = line.trim_end_matches(' ');
        let line = if trimmed.ends_with('\\') { line.get(..=trimmed.len())? } else { trimmed };
        if line.is_empty()
            || line.starts_with('#')
            || line.matches("**").count() > MOST_DOUBLE_STARS
        {
            return None;
        }
        let body = line.strip_prefix('!').unwrap_or(line);
        let name = body.strip_suffix('/').unwrap_or(body);
        let parts: Vec<String> =
            name.strip_prefix('/').unwrap_or(name).split('/').map(as_glob).collect();
        let mut pattern = parts.join("/");
        if pattern.ends_with("**") && name.contains('/') {
            pattern.push_str("/*");
        }
        Some(Self {
            pattern: Pattern::new(&pattern).ok()?,
            anchored: name.contains('/'),
            folders_only: body.ends_with('/'),
            negated: line.starts_with('!'),
        })
    }

    fn matches(&self, path: &str, is_folder: bool) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let subject = if self.anchored { path } else { paths::file_name(path) };
        (is_folder || !self.folders_only) && self.pattern.matches_with(subject, options)
    }
}

/// One part of a rule in the `glob` crate's spelling, which has no backslash, `[^` or `a**`.
fn as_glob(part: &str) -> String {
    if part == "**" {
        return part.to_owned();
    }
    let mut glob = String::new();
    let mut characters = part.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => glob.extend(characters.next().map(|next| Pattern::escape(&next.to_string()))),
            '*' if glob.ends_with('*') => {}
            '^' if glob.ends_with('[') => glob.push('!'),
            _ => glob.push(character),
        }
    }
    glob
}
