//! Profiles, reports and spreadsheets in, audit out.
//!
//! [`read`] recognises one file by its content and streams it; [`merge`] joins what several gave.
//! Nothing here opens a file or reads a clock, so the browser and the binary give the same audit.

pub mod exchange;
pub mod folder;
mod input;
mod job;
mod json;
pub mod limits;
mod merge;
mod profile;
mod question;
mod reading;
mod report;
mod sheet;
mod smi;
pub mod table;
mod text;

pub use input::decode_text;
pub use job::listed;
pub use json::IS_A_SCENARIO;
pub use merge::{
    Changes, FileSummary, Likeness, MergeOptions, Merged, Preview, UpdateOptions, merge,
    overlapping, same_code, update,
};
pub use question::{
    Answers, Choice, DateOrder, DecimalMark, PriceBasis, Question, Scope, ShareScale, Topic,
};
pub use reading::{Format, Reading};
pub use sheet::{ColumnField, IGNORE_COLUMN, Outline, SheetColumn, column_fields};

use portcost_model::{Catalog, Problem};
use std::io::Read;

/// Reads one file. A bad row becomes a note; an error means that nothing in the file was usable.
pub fn read(
    name: &str,
    input: impl Read,
    catalog: &Catalog,
    answers: &Answers,
) -> Result<Reading, Problem> {
    read_within(limits::UNPACKED_BYTES, name, input, catalog, answers)
}

/// As [`read`], with the caller's own limit on what a gzip file may unpack to.
pub fn read_within(
    unpacked_bytes: u64,
    name: &str,
    mut input: impl Read,
    catalog: &Catalog,
    answers: &Answers,
) -> Result<Reading, Problem> {
    let mut job = job::Job::new(catalog, answers);
    let found = input::read(&mut input, unpacked_bytes, &mut job);
    sheet::check_answers(&job)?;
    let (format, contents) = found?;
    let job::Remarks { notes, questions, unread_quotes } = job.finish();
    Ok(Reading {
        file: name.to_owned(),
        format,
        notes,
        questions,
        profiled_on: None,
        contents,
        unread_quotes,
    })
}

/// What the user can assign in a text sheet or a workbook, also in one that [`read`] refuses.
/// Empty for any other file.
pub fn outline(input: impl Read, catalog: &Catalog, answers: &Answers) -> Outline {
    let mut job = job::Job::new(catalog, answers);
    // No sheet is larger, so a long profile need not be read to its end.
    let most_bytes = limits::WORKBOOK_BYTES + 1;
    _ = input::read(&mut input.take(most_bytes), most_bytes, &mut job);
    Outline { columns: job.columns, unknown_cards: job.unknown_cards }
}
