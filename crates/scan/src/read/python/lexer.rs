//! Python text to logical lines. A dotted name is one word.

use crate::base::text::{is_name_byte, quoted_end, skip_while};
use memchr::{memchr, memchr_iter};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: u32,
}

impl Word<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    /// A string's contents.
    pub fn string(&self) -> Option<&str> {
        self.text.starts_with(['"', '\'']).then(|| self.text.trim_matches(['"', '\'']))
    }
}

pub struct Statement<'a> {
    pub indent: usize,
    /// Never empty.
    pub words: Vec<Word<'a>>,
    pub last_line: u32,
}

impl<'a> Statement<'a> {
    pub fn text(&self, at: usize) -> &'a str {
        self.words.get(at).map_or("", |word| word.text)
    }
}

pub fn statements(text: &str) -> Vec<Statement<'_>> {
    let bytes = text.as_bytes();
    let mut statements: Vec<Statement> = Vec::new();
    let (mut at, mut line, mut line_start, mut depth, mut is_open) = (0, 1, 0, 0_u32, false);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at = word_end(bytes, at);
        let word = Word { text: text.get(start..at).unwrap_or_default(), line };
        line += memchr_iter(b'\n', word.text.as_bytes()).count() as u32;
        match byte {
            b'\n' => (line_start, is_open) = (at, is_open && depth > 0),
            b';' => is_open = false,
            b'#' | b'\\' | 0..=b' ' => {}
            _ => {
                match word.text {
                    "(" | "[" | "{" => depth += 1,
                    ")" | "]" | "}" => depth = depth.saturating_sub(1),
                    // No bracket spans a `def`, so one left open by an odd string ends here.
                    "def" if depth > 0 => (depth, is_open) = (0, false),
                    _ => {}
                }
                match statements.last_mut().filter(|_| is_open) {
                    Some(open) => {
                        open.words.push(word);
                        open.last_line = line;
                    }
                    None => statements.push(Statement {
                        indent: start - line_start,
                        words: vec![word],
                        last_line: line,
                    }),
                }
                is_open = true;
            }
        }
    }
    statements
}

fn word_end(bytes: &[u8], at: usize) -> usize {
    match &bytes[at..] {
        [b' ', ..] => skip_while(bytes, at, |byte| byte == b' '),
        [b'#', rest @ ..] => memchr(b'\n', rest).map_or(bytes.len(), |length| at + 1 + length),
        [b'\\', b'\n', ..] => at + 2,
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
            let mut end = at + 3;
            while end < bytes.len() && !bytes[end..].starts_with(&bytes[at..at + 3]) {
                end += if bytes[end] == b'\\' { 2 } else { 1 };
            }
            bytes.len().min(end + 3)
        }
        [b'"' | b'\'', ..] => quoted_end(bytes, at),
        [first, ..] if is_name_byte(*first) || *first == b'.' => {
            skip_while(bytes, at, |byte| is_name_byte(byte) || byte == b'.')
        }
        _ => at + 1,
    }
}
