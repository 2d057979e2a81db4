//! Which column holds which field, whatever its header's spelling.

use crate::base::{Answers, IGNORE_COLUMN, ReadLog, listed, quoted};
use crate::table::{Column, Header, Row, money, normalised};
use std::collections::BTreeMap;

/// A field, its word, its label, and its headers: normalised, separated by spaces, the likeliest first.
pub type FieldSpec<F> = (F, &'static str, &'static str, &'static str);

/// What the columns of one kind of sheet can hold.
pub trait SheetField: Copy + PartialEq + 'static {
    const KNOWN: &'static [FieldSpec<Self>];

    /// Whether several columns may hold it.
    fn repeats(self) -> bool {
        false
    }

    /// The field that a header's words describe. `spelt` is the one whose spelling it has.
    fn described_by(_: &Column, spelt: Option<Self>) -> Option<Self> {
        spelt
    }

    fn of_word(word: &str) -> Option<Self> {
        Self::KNOWN.iter().find(|known| known.1 == word).map(|known| known.0)
    }

    fn word(self) -> &'static str {
        Self::KNOWN.iter().find(|known| known.0 == self).map_or("", |known| known.1)
    }
}

/// Units that end a header without brackets, as in `time_ms`.
const UNIT_ENDINGS: &str =
    "bytes weeks days percent pct kib kb gib gb kw ns us µs ms seconds secs sec usd eur gbp s w";
/// Prices and charges read in one table. Any more are listed as not read.
const MOST_REPEATED: usize = 24;
/// A header is looked at again for every row.
const HEADER_CHARS: usize = 300;
/// Rows looked at to tell what a column holds.
pub const SAMPLED_ROWS: usize = 200;

#[derive(Debug, Clone)]
pub struct LocatedColumn {
    pub index: usize,
    pub written: String,
    pub unit: String,
    /// The spelling that matched; empty if none did.
    pub spelling: &'static str,
    /// By the user, whose word no cell overrules.
    pub is_assigned: bool,
    rank: usize,
}

impl LocatedColumn {
    /// For a message.
    pub fn title(&self) -> String {
        match self.written.as_str() {
            "" => format!("column {}", self.index + 1),
            written => quoted(written),
        }
    }

    /// Its filled cells among the first rows.
    pub fn sample<'r>(&self, rows: &'r [Row]) -> impl Iterator<Item = &'r str> {
        rows.iter().take(SAMPLED_ROWS).filter_map(|row| self.text(row))
    }
}

pub struct Columns<F> {
    found: Vec<(F, LocatedColumn)>,
    /// Without those that the user said to ignore.
    pub unread: Vec<LocatedColumn>,
}

impl<F: SheetField> Columns<F> {
    pub fn new(header: &Header, answers: &Answers) -> Self {
        let assigned = assigned_words(header, answers);
        let mut candidates: Vec<(Option<F>, LocatedColumn)> = Vec::new();
        for (index, column) in header.columns.iter().enumerate() {
            let (spelt, located) = locate(index, column);
            candidates.extend(match assigned.get(&index) {
                Some(&IGNORE_COLUMN) => None,
                Some(word) => Some((
                    F::of_word(word),
                    LocatedColumn { is_assigned: true, spelling: "", ..located },
                )),
                None => Some((F::described_by(column, spelt), located)),
            });
        }
        candidates.sort_by_key(|(_, located)| (!located.is_assigned, located.rank));
        let mut columns = Self { found: Vec::new(), unread: Vec::new() };
        for (field, located) in candidates {
            match field.filter(|field| columns.has_room_for(*field)) {
                Some(field) => columns.found.push((field, located)),
                None => columns.unread.push(located),
            }
        }
        columns.unread.sort_by_key(|located| located.index);
        columns
    }

    pub fn get(&self, field: F) -> Option<&LocatedColumn> {
        self.found.iter().find(|(known, _)| *known == field).map(|(_, located)| located)
    }

    /// The column of `field`, if it was only its header that said so.
    pub fn guessed(&self, field: F) -> Option<&LocatedColumn> {
        self.get(field).filter(|column| !column.is_assigned)
    }

    pub fn all(&self, is_wanted: impl Fn(F) -> bool) -> impl Iterator<Item = (F, &LocatedColumn)> {
        let found = self.found.iter().map(|(field, located)| (*field, located));
        found.filter(move |(field, _)| is_wanted(*field))
    }

    /// Those that are read and those that are not, but none that the user has assigned.
    pub fn unassigned(&self) -> impl Iterator<Item = &LocatedColumn> {
        let found = self.found.iter().map(|(_, located)| located);
        found.chain(&self.unread).filter(|column| !column.is_assigned)
    }

    pub fn has(&self, field: F) -> bool {
        self.get(field).is_some()
    }

    fn has_room_for(&self, field: F) -> bool {
        if field.repeats() {
            self.all(F::repeats).count() < MOST_REPEATED
        } else {
            !self.has(field)
        }
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    /// Reads the column at `index` as `field`, or not at all if another column holds that.
    pub fn set(&mut self, index: usize, field: Option<F>) {
        let Some(located) = self.unassigned().find(|column| column.index == index).cloned() else {
            return;
        };
        self.found.retain(|(_, column)| column.index != index);
        self.unread.retain(|column| column.index != index);
        match field.filter(|field| self.has_room_for(*field)) {
            Some(field) => self.found.push((field, located)),
            None => self.unread.push(located),
        }
    }

    /// To the columns whose headers give none.
    pub fn give_unit(&mut self, is_for: fn(F) -> bool, unit: &str) {
        for (_, column) in
            self.found.iter_mut().filter(|(field, column)| is_for(*field) && column.unit.is_empty())
        {
            unit.clone_into(&mut column.unit);
        }
    }

    pub fn note_unread(&self, log: &mut ReadLog<'_>) {
        let named =
            self.unread.iter().map(|column| &column.written).filter(|name| !name.is_empty());
        let names = Vec::from_iter(named);
        if !names.is_empty() {
            log.note(format!("Columns not read: {}.", listed(&names)));
        }
    }
}

fn locate<F: SheetField>(index: usize, column: &Column) -> (Option<F>, LocatedColumn) {
    let located = |unit: &str, rank, spelling| LocatedColumn {
        index,
        written: column.written.chars().take(HEADER_CHARS).collect(),
        unit: if ["percent", "pct"].contains(&unit) { "%" } else { unit }
            .chars()
            .take(HEADER_CHARS)
            .collect(),
        spelling,
        is_assigned: false,
        rank,
    };
    // The brackets may hold part of the name, as in `Price (per node)` or `Time (%)`.
    let bracketed =
        if column.unit == "%" { "percent".to_owned() } else { normalised(&column.unit) };
    let whole = format!("{}{bracketed}", column.name);
    let without_currency = money::without_currency(&column.written);
    let names = [whole.as_str(), &without_currency, &column.name].map(|name| (name, &*column.unit));
    // `time_ms` is a time in milliseconds; `kernels` is not a kernel in seconds.
    let has_ending = |unit: &str| {
        column
            .written
            .to_lowercase()
            .strip_suffix(unit)
            .is_some_and(|rest| unit.len() > 1 || !rest.ends_with(char::is_alphabetic))
    };
    let without_ending = UNIT_ENDINGS
        .split(' ')
        .filter(|_| column.unit.is_empty())
        .filter_map(|unit| Some((column.name.strip_suffix(unit)?, unit)))
        .filter(|(_, unit)| has_ending(unit));
    let spelt = names.into_iter().chain(without_ending).find_map(|(name, unit)| {
        F::KNOWN.iter().filter(|_| !name.is_empty()).find_map(|(field, _, _, spellings)| {
            let (rank, spelling) =
                spellings.split(' ').enumerate().find(|(_, spelling)| *spelling == name)?;
            Some((Some(*field), located(unit, rank, spelling)))
        })
    });
    spelt.unwrap_or_else(|| (None, located(&column.unit, usize::MAX, "")))
}

/// A header may be given in any case, and any column by its position.
pub fn position_of(key: &str, header: &Header) -> Option<usize> {
    let named = |is_it: &dyn Fn(&str) -> bool| {
        header
            .columns
            .iter()
            .position(|column| !column.written.is_empty() && is_it(&column.written))
    };
    let lower = key.trim().to_lowercase();
    let position = lower.parse::<usize>().ok().and_then(|position| position.checked_sub(1));
    position
        .filter(|index| *index < header.columns.len())
        .or_else(|| named(&|written| written == key))
        .or_else(|| named(&|written| written.to_lowercase() == lower))
}

/// By the position of each column that has one.
pub fn assigned_words<'a>(header: &Header, answers: &'a Answers) -> BTreeMap<usize, &'a str> {
    let entries = answers.columns.iter();
    entries.filter_map(|(key, word)| Some((position_of(key, header)?, word.as_str()))).collect()
}
