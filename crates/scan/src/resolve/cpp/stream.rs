//! A file's words in order, with macros expanded on request.
//!
//! Only declarations are expanded. In a function's body a macro is followed like a call, which
//! reaches all its definitions and cannot blow up.

use super::macros::{Defined, Macros};
use super::project::{FileId, Project};
use crate::read::cpp::lexer::{Kind, Token};
use crate::read::cpp::words::Word;
use bumpalo::Bump;
use std::ops::Range;

/// Macros inside one another.
pub const EXPANSION_DEPTH: usize = 64;
/// Words that one use of a macro may make, and that a file may make beyond its share.
pub const EXPANSION_WORDS: usize = 200_000;
/// A file's share: words made for each word that it holds.
const WORDS_PER_TOKEN: usize = 100;
/// Bytes in a name made with `##`.
const PASTED_BYTES: usize = 512;

enum Pending<'a> {
    Word(Word<'a>),
    /// The end of the innermost macro being expanded.
    Leave,
    /// The end of an argument being expanded on its own.
    Fence,
}

/// What stands between a pair of braces: first what macros made, then a run of the file's tokens.
#[derive(Default)]
pub struct Block<'a> {
    pub made: Vec<Word<'a>>,
    pub tokens: Range<usize>,
    /// Braces that are still open at its end.
    pub depth: i64,
}

pub struct Stream<'a> {
    project: &'a Project<'a>,
    macros: &'a Macros<'a>,
    arena: &'a Bump,
    file: FileId,
    tokens: &'a [Token],
    cursor: usize,
    /// In reverse order.
    pending: Vec<Pending<'a>>,
    active: Vec<&'a str>,
    argument_depth: usize,
    left_for_use: usize,
    left_for_file: usize,
    /// The offset of the first use of a macro that passed a limit.
    pub cut_short: Option<u32>,
}

impl<'a> Stream<'a> {
    pub fn new(
        project: &'a Project<'a>,
        macros: &'a Macros<'a>,
        arena: &'a Bump,
        file: FileId,
    ) -> Self {
        let tokens = &project.files[file].unit.tokens;
        Self {
            project,
            macros,
            arena,
            file,
            tokens,
            cursor: 0,
            pending: Vec::new(),
            active: Vec::new(),
            argument_depth: 0,
            left_for_use: 0,
            left_for_file: EXPANSION_WORDS + WORDS_PER_TOKEN * tokens.len(),
            cut_short: None,
        }
    }

    /// The next word as it is written.
    pub fn next_plain(&mut self) -> Option<Word<'a>> {
        if let Some(word) = self.next_pending() {
            return Some(word);
        }
        let token = *self.tokens.get(self.cursor).filter(|_| self.pending.is_empty())?;
        self.cursor += 1;
        Some(self.project.word(self.file, token))
    }

    /// The next word that is not a macro.
    pub fn next_expanded(&mut self) -> Option<Word<'a>> {
        loop {
            let word = self.next_plain()?;
            if !(word.is_name() && self.expand(word)) {
                return Some(word);
            }
        }
    }

    fn next_pending(&mut self) -> Option<Word<'a>> {
        loop {
            match self.pending.pop_if(|pending| !matches!(pending, Pending::Fence))? {
                Pending::Word(word) => return Some(word),
                _ => self.active.pop(),
            };
        }
    }

    /// Takes the words up to the brace that closes the one just read, or up to the token `limit`.
    pub fn block(&mut self, limit: usize) -> Block<'a> {
        let mut block = Block { depth: 1, ..Block::default() };
        while block.depth > 0
            && let Some(word) = self.next_pending()
        {
            block.depth += self.braces_opened_by(word);
            block.made.push(word);
        }
        block.tokens.start = self.cursor;
        self.extend(&mut block, limit);
        block
    }

    /// Takes more of the block just taken.
    pub fn extend(&mut self, block: &mut Block<'a>, limit: usize) {
        while block.depth > 0
            && self.cursor < limit
            && let Some(&token) = self.tokens.get(self.cursor)
        {
            if matches!(token.kind, Kind::OpenBrace | Kind::CloseBrace | Kind::Name) {
                block.depth += self.braces_opened_by(self.project.word(self.file, token));
            }
            self.cursor += 1;
        }
        block.tokens.end = self.cursor;
    }

    fn braces_opened_by(&self, word: Word) -> i64 {
        match word.kind {
            Kind::OpenBrace => 1,
            Kind::CloseBrace => -1,
            Kind::Name => self.macros.braces_opened_by(word.text, self.file, word.site),
            _ => 0,
        }
    }

    /// The position of the next token of the file.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Goes back to a token of the block just taken.
    pub fn rewind(&mut self, token: usize) {
        self.cursor = token;
    }

    /// Puts the expansion of `name` before the rest. Says whether it was a macro.
    fn expand(&mut self, name: Word<'a>) -> bool {
        let Some(defined) = self.macros.find(name.text, self.file, name.site) else { return false };
        let takes_arguments = defined.1.parameters.is_some();
        if self.active.contains(&name.text) || (takes_arguments && !self.is_before_parenthesis()) {
            return false;
        }
        if self.pending.is_empty() {
            self.left_for_use = EXPANSION_WORDS;
        }
        if self.active.len() + self.argument_depth >= EXPANSION_DEPTH || !self.spend(1) {
            self.cut_short.get_or_insert(name.site);
            return false;
        }
        let arguments = if takes_arguments { self.arguments(defined) } else { Vec::new() };
        match self.substitute(defined, &arguments, name.site) {
            Some(words) => {
                self.active.push(name.text);
                self.pending.push(Pending::Leave);
                self.pending.extend(words.into_iter().rev().map(Pending::Word));
            }
            None => drop(self.cut_short.get_or_insert(name.site)),
        }
        true
    }

    fn spend(&mut self, words: usize) -> bool {
        self.left_for_use = self.left_for_use.saturating_sub(words);
        self.left_for_file = self.left_for_file.saturating_sub(words);
        self.left_for_use > 0 && self.left_for_file > 0
    }

    fn is_before_parenthesis(&self) -> bool {
        let kind = match self.pending.iter().rfind(|pending| !matches!(pending, Pending::Leave)) {
            Some(Pending::Word(word)) => Some(word.kind),
            Some(_) => None,
            None => self.tokens.get(self.cursor).map(|token| token.kind),
        };
        kind == Some(Kind::OpenParen)
    }

    /// Takes a macro's arguments. Those past its last parameter stay in that one, commas and all.
    fn arguments(&mut self, (_, definition): Defined) -> Vec<Vec<Word<'a>>> {
        let expected = definition.parameters.as_ref().map_or(0, Vec::len);
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next_plain();
        while let Some(word) = self.next_plain() {
            depth +=
                i32::from(word.kind == Kind::OpenParen) - i32::from(word.kind == Kind::CloseParen);
            if depth < 0 {
                break;
            } else if depth == 0 && word.text == "," && arguments.len() + 1 < expected {
                arguments.push(std::mem::take(&mut argument));
            } else {
                argument.push(word);
            }
        }
        arguments.push(argument);
        arguments
    }

    /// The macro's body with its arguments filled in, or `None` past a limit.
    fn substitute(
        &mut self,
        (file, definition): Defined,
        arguments: &[Vec<Word<'a>>],
        site: u32,
    ) -> Option<Vec<Word<'a>>> {
        let source = &self.project.files[file].unit.text;
        let text = |at: usize| definition.body.get(at).map_or("", |token| token.text(source));
        let argument = |name: &str| {
            let name = if name == "__VA_ARGS__" { "..." } else { name };
            let position = definition
                .parameters
                .as_ref()?
                .iter()
                .position(|parameter| parameter.text(source) == name)?;
            Some(arguments.get(position).map_or(&[][..], Vec::as_slice))
        };
        let mut words: Vec<Word<'a>> = Vec::new();
        let mut can_paste = false;
        for (at, &token) in
            definition.body.iter().enumerate().filter(|(at, _)| !matches!(text(*at), "#" | "##"))
        {
            let word = Word { site, ..self.project.word(file, token) };
            let previous = text(at.wrapping_sub(1));
            let start = words.len();
            match argument(word.text) {
                Some(_) if previous == "#" => {
                    words.push(Word { text: "\"\"", kind: Kind::Text, ..word })
                }
                Some(given) if previous == "##" || text(at + 1) == "##" => words.extend(given),
                Some(given) => words.extend(self.expand_argument(given)),
                None => words.push(word),
            }
            let added = words.len() - start;
            if previous == "##" && can_paste && added > 0 && words[start - 1].text != "," {
                let pasted = [words[start - 1].text, words.remove(start).text].concat();
                words[start - 1].text =
                    self.arena.alloc_str(Some(&pasted).filter(|name| name.len() <= PASTED_BYTES)?);
            }
            can_paste = added > 0 || (previous == "##" && can_paste);
            if !self.spend(added + 1) {
                return None;
            }
        }
        Some(words)
    }

    fn expand_argument(&mut self, argument: &[Word<'a>]) -> Vec<Word<'a>> {
        self.argument_depth += 1;
        self.pending.push(Pending::Fence);
        self.pending.extend(argument.iter().rev().copied().map(Pending::Word));
        let words = std::iter::from_fn(|| self.next_expanded()).collect();
        self.pending.pop();
        self.argument_depth -= 1;
        words
    }
}
