//! The currencies that titles, remarks and notes name, and the rows for which they surely hold.

use super::claims::{self, PRICES};
use super::cues::{REMARKS, has_digit};
use super::fields::Quotes;
use super::free_text::{self, FreeText};
use crate::table::{Row, is_among, money, normalised};

pub(super) const SOME_DOLLAR: &str = "$";
const SOME_OTHER: &str = "?";
const DOLLARS: [(&str, &str); 7] = [
    ("us", "USD"),
    ("canadian", "CAD"),
    ("australian", "AUD"),
    ("zealand", "NZD"),
    ("singapore", "SGD"),
    ("kong", "HKD"),
    ("taiwan", "TWD"),
];

/// Each currency in `text`, with whether a word such as `in` leads up to it.
pub(super) fn named(text: &str) -> Vec<(&'static str, bool)> {
    let words = text.split([' ', ':', ',', ';', '(', ')', '/', '=']).filter(|it| !it.is_empty());
    let words = Vec::from_iter(words);
    let plain = |at: usize| words.get(at).map_or(String::new(), |word| normalised(word));
    let leads = |at: usize| is_among(&plain(at), "in of en currency währung");
    let name_at = |at: usize| {
        let (word, before) = (words[at], plain(at.wrapping_sub(1)));
        let is_led = leads(at.wrapping_sub(1));
        let is_in_place = is_led || has_digit(&before);
        match plain(at).as_str() {
            "dollar" | "dollars" => Some(match DOLLARS.iter().find(|it| it.0 == before) {
                Some((_, code)) => (*code, leads(at.wrapping_sub(2))),
                None => (SOME_DOLLAR, is_led),
            }),
            "pounds" if is_led || before == "british" => Some(("GBP", true)),
            "francs" if before == "swiss" => Some(("CHF", leads(at.wrapping_sub(2)))),
            "francs" | "kronor" | "kroner" | "pesos" | "rupees" => Some((SOME_OTHER, is_led)),
            // `CAD workstations`, `Euro Systems Ltd`
            "cad" | "euro" if !is_in_place && !is_among(&plain(at + 1), &format!(" {PRICES}")) => {
                None
            }
            _ if money::has_bare_dollar(word) => Some((SOME_DOLLAR, is_led)),
            _ => money::currency_in(word)
                .or((is_led && money::has_sign(word)).then_some(SOME_OTHER))
                .map(|code| (code, is_led && !has_digit(word))),
        }
    };
    (0..words.len()).filter_map(name_at).collect()
}

#[derive(Clone, Copy)]
pub(super) struct Statement {
    code: &'static str,
    /// As `Dell (EUR)`, which holds only for what is under it.
    is_heading: bool,
}

/// From `All prices in CAD`, `Dell (EUR)` or a bare `GBP`, but not from `Budget: 2 million EUR`.
pub(super) fn statement(text: &str) -> Option<Statement> {
    let named = named(text);
    let &(code, is_led) = named.first()?;
    let is_bare = |text: &str| !has_digit(text) && !free_text::of_sentence(text).is_foreign;
    let bracketed = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let is_heading = bracketed.is_some_and(|(_, it)| is_bare(it) && money::has_currency(it));
    let is_sure = is_heading
        || is_bare(text) && free_text::of_sentence(text).charge.is_none()
        || is_led && claims::has_any(&claims::words(text), PRICES);
    let is_alone = named.iter().all(|(other, _)| *other == code);
    (is_sure && is_alone && money::is_code(code)).then_some(Statement { code, is_heading })
}

/// As `All prices in thousands of euros` and `Preise in TEUR` do.
pub(super) fn says_thousands(text: &str) -> bool {
    let words = claims::words(text);
    let is_of_thousands = |word: &str| money::without_code(word) == "k" && word.len() > 1;
    let is_scaled = claims::has_any(&words, "thousands 000s tausend")
        || text.split(|c: char| !c.is_alphanumeric()).any(is_of_thousands);
    text.to_lowercase().contains("in thousands")
        && claims::has_any(&words, &format!("{PRICES} amount figure"))
        || is_scaled && statement(text).is_some()
}

/// From a cell of notes, or one with no header.
pub(super) fn in_row(sheet: &Quotes<'_>, row: &Row) -> Option<&'static str> {
    let notes = free_text::columns(sheet)
        .filter(|column| column.written.is_empty() || is_among(column.spelling, REMARKS));
    let mut cells = notes.filter_map(|column| column.text(row)).filter(|it| !says_thousands(it));
    cells.find_map(statement).map(|statement| statement.code)
}

struct Placed {
    statement: Statement,
    line: u64,
    table: usize,
    is_general: bool,
}

/// A sheet's statements, which stand either above their rows or below them.
pub(super) struct Statements {
    placed: Vec<Placed>,
    has_title: bool,
    has_footer: bool,
}

impl Statements {
    /// `quoted` has the lines of the quotes, in order.
    pub fn new(tables: &[Vec<FreeText>], quoted: &[u64]) -> Self {
        let mut placed = Vec::new();
        for (table, free_texts) in tables.iter().enumerate() {
            placed.extend(free_texts.iter().filter_map(|free_text| {
                let statement = statement(&free_text.text)?;
                Some(Placed {
                    statement,
                    line: free_text.line,
                    table,
                    is_general: free_text.is_general(),
                })
            }));
        }
        placed.sort_by_key(|it| it.line);
        let has_title = placed.iter().any(|it| Some(&it.line) < quoted.first());
        let has_footer = placed.iter().any(|it| Some(&it.line) > quoted.last());
        Self { placed, has_title, has_footer }
    }

    /// None where it is open which statement is the row's.
    pub fn for_row(&self, table: usize, line: u64) -> Option<&'static str> {
        let is_own = |it: &&Placed| it.table == table || it.is_general;
        let (above, below) = self.placed.split_at(self.placed.partition_point(|it| it.line < line));
        let title = above.iter().rfind(is_own);
        // A line between two tables is kept with the second.
        let footer = below.first().filter(|it| {
            let opens_next = it.table == table + 1 && below.len() > 1;
            !it.statement.is_heading && (is_own(it) || opens_next)
        });
        let agree =
            || self.placed.iter().all(|it| it.statement.code == self.placed[0].statement.code);
        let chosen = match (self.has_title, self.has_footer) {
            (true, false) => title,
            (false, true) => title.filter(|it| it.statement.is_heading).or(footer),
            (true, true) if agree() => title.or(footer),
            _ => title.filter(|it| it.statement.is_heading),
        };
        chosen.map(|it| it.statement.code)
    }
}
