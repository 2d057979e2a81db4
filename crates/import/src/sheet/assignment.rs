//! Columns that the user assigns by hand, and the lists from which they choose.

use super::columns::{Columns, Known, SheetField};
use super::tables::Grid;
use super::{as_typed, inventory, money, quotes};
use crate::Answers;
use crate::job::{Job, listed, quoted};
use crate::table::Header;
use portcost_model::Problem;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// In place of a field's word: the column is not read, and not missed.
pub const IGNORE_COLUMN: &str = "ignore";
/// Columns listed for one file.
const MOST_LISTED: usize = 200;
const SAMPLE_CHARS: usize = 60;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    pub columns: Vec<SheetColumn>,
    /// For [`Answers::card_names`]: names that could be several cards.
    pub unknown_cards: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetColumn {
    /// For [`Answers::columns`]: the header, or the position from 1 if that is empty or repeated.
    pub key: String,
    pub header: String,
    /// Its first filled cell.
    pub sample: String,
    /// The word of the field that it is read as, or [`IGNORE_COLUMN`].
    pub field: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ColumnField {
    pub word: &'static str,
    pub label: &'static str,
    /// `Quotes` or `Kernels`.
    pub group: &'static str,
}

/// All that a column can be assigned to.
pub fn column_fields() -> Vec<ColumnField> {
    fn of<F>(known: &[Known<F>], group: &'static str) -> Vec<ColumnField> {
        known.iter().map(|&(_, word, label, _)| ColumnField { word, label, group }).collect()
    }
    [of(quotes::Field::KNOWN, "Quotes"), of(inventory::Field::KNOWN, "Kernels")].concat()
}

/// A header may be given in any case, and any column by its position.
fn position_of(key: &str, header: &Header) -> Option<usize> {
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

pub fn assigns<F: SheetField>(header: &Header, answers: &Answers) -> bool {
    assigned_words(header, answers).values().any(|word| F::of_word(word).is_some())
}

/// Leaves the table's columns with the job, for the user to see and to change.
pub fn record<F: SheetField>(grid: &Grid, columns: &Columns<F>, job: &mut Job<'_>) {
    let keys = job.answers.columns.keys().filter(|key| position_of(key, &grid.header).is_some());
    job.assigned.extend(keys.cloned());
    let assigned = assigned_words(&grid.header, job.answers);
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for column in &grid.header.columns {
        *uses.entry(&column.written).or_default() += 1;
    }
    for (index, column) in grid.header.columns.iter().enumerate() {
        if job.columns.len() == MOST_LISTED {
            return;
        }
        let header = &column.written;
        // A header of digits would pass for a position.
        let is_key = uses[header.as_str()] == 1 && !header.chars().all(|c| c.is_ascii_digit());
        let key = if is_key { header.clone() } else { (index + 1).to_string() };
        let sample = grid.rows.iter().map(|row| row.get(index)).find(|cell| !cell.is_empty());
        if header.is_empty() && sample.is_none() || job.columns.iter().any(|seen| seen.key == key) {
            continue;
        }
        let read = columns.all(|_| true).find(|(_, located)| located.index == index);
        let field = assigned.get(&index).copied().or(read.map(|(field, _)| field.word()));
        job.columns.push(SheetColumn {
            key,
            header: header.clone(),
            sample: as_typed(sample.unwrap_or_default()).chars().take(SAMPLE_CHARS).collect(),
            field: field.map(str::to_owned),
        });
    }
}

/// An assigned column that is not read is of the other kind of sheet, or the second for its field.
pub fn check_all_read<F: SheetField>(
    header: &Header,
    columns: &Columns<F>,
    answers: &Answers,
) -> Result<(), Problem> {
    let Some(column) = columns.unread.iter().find(|column| column.is_assigned) else {
        return Ok(());
    };
    let word = assigned_words(header, answers).get(&column.index).copied().unwrap_or_default();
    let cause = match F::of_word(word) {
        Some(_) => "as another column is. Choose one of them",
        None => "but other columns make this a sheet of quotes. It cannot list kernels too",
    };
    Err(Problem::new("", format!("has {} assigned to `{word}`, {cause}.", column.title())))
}

/// After a file is read. What is no sheet has no use for these answers.
pub fn check_answers(job: &Job<'_>) -> Result<(), Problem> {
    if job.columns.is_empty() {
        return Ok(());
    }
    let refuse = |message: String| Err(Problem::new("", message));
    if let Some(code) = job.answers.dollars.as_deref().filter(|code| !money::is_code(code)) {
        return refuse(format!(
            "cannot be read with `$` as {}. Give a code such as USD.",
            quoted(code)
        ));
    }
    let words =
        Vec::from_iter(column_fields().iter().map(|field| field.word).chain([IGNORE_COLUMN]));
    for (key, word) in &job.answers.columns {
        if !words.contains(&word.as_str()) {
            let (key, word, words) = (quoted(key), quoted(word), words.join(", "));
            return refuse(format!(
                "has {key} assigned to {word}, which is no field. Use one of: {words}."
            ));
        }
        if !job.assigned.contains(key) {
            let keys = Vec::from_iter(job.columns.iter().map(|column| &column.key));
            return refuse(format!(
                "has no column {} to assign. It has {}.",
                quoted(key),
                listed(&keys)
            ));
        }
    }
    Ok(())
}
