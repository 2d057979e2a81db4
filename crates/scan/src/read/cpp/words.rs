//! Tokens that carry their text and origin, and ways to move through them.

use super::lexer::Kind;

#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// Where it is written: for a word out of a macro, in that macro's definition.
    pub file: u32,
    pub offset: u32,
    /// Its offset in the file being read: for a word out of a macro, that of the macro's use.
    pub site: u32,
}

impl Word<'_> {
    pub fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }
}

/// The text at `at`, or nothing outside `words`.
pub fn text<'a>(words: &[Word<'a>], at: usize) -> &'a str {
    words.get(at).map_or("", |word| word.text)
}

/// The text `steps` before `at`, or nothing.
pub fn before<'a>(words: &[Word<'a>], at: usize, steps: usize) -> &'a str {
    text(words, at.wrapping_sub(steps))
}

pub fn has(words: &[Word], wanted: &str) -> bool {
    words.iter().any(|word| word.text == wanted)
}

/// Words searched for a closing bracket, so that unclosed ones cannot make a scan quadratic.
const LONGEST_GROUP: usize = 4_096;

/// The position after the bracket that closes the `(`, `[` or `{` at `open`.
pub fn group_end(words: &[Word], open: usize) -> usize {
    let mut depth = 0;
    for (at, word) in words.iter().enumerate().skip(open).take(LONGEST_GROUP) {
        match word.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth <= 1 => return at + 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    words.len().min(open + LONGEST_GROUP)
}

/// What stands between the bracket at `open` and its partner.
pub fn inside<'w, 'a>(words: &'w [Word<'a>], open: usize) -> &'w [Word<'a>] {
    words.get(open + 1..group_end(words, open).saturating_sub(1)).unwrap_or_default()
}

/// The position after the `>` that closes the `<` at `open`, if one does.
pub fn angles_end(words: &[Word], open: usize) -> Option<usize> {
    let (mut at, mut depth) = (open, 0);
    while at < open + LONGEST_GROUP {
        match words.get(at)?.text {
            "(" | "[" | "{" => at = group_end(words, at) - 1,
            "<" => depth += 1,
            ">" | ">=" if depth <= 1 => return Some(at + 1),
            ">" => depth -= 1,
            ";" | ")" | "__global__" | "__device__" => return None,
            _ => {}
        }
        at += 1;
    }
    None
}

/// Whether a name is spelt as macros are.
pub fn is_capitals(name: &str) -> bool {
    name.len() > 1 && !name.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// The value of an integer literal.
pub fn integer(literal: &str) -> Option<u64> {
    let digits = literal.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16).ok(),
        [b'0', ..] => u64::from_str_radix(digits, 8).ok(),
        _ => digits.parse().ok(),
    }
}

/// Whether a constant of this name is the number of lanes in a warp.
pub fn is_lane_count(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace('_', "");
    [
        "warpsize",
        "warpsz",
        "warpwidth",
        "warplen",
        "threadsperwarp",
        "lanesperwarp",
        "warpthreads",
        "numlanes",
    ]
    .iter()
    .any(|ending| name.ends_with(ending))
        || matches!(name.strip_prefix('k').unwrap_or(&name), "warp" | "lanes")
}
