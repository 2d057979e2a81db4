//! What people paste: lists of packages, printed tables, and traces from other frameworks and cards.

mod amd_traces;
mod jax;
mod packages;
mod refusals;
mod torch_table;
mod unitrace;

use portcost_import::{Answers, MergeOptions, Reading, merge, read};
use portcost_model::{Audit, Catalog};
use std::path::{Path, PathBuf};

const UNNAMED: &str = "(kernels that the profile does not name)";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/fixtures/samples/pasted").join(name)).unwrap()
}

fn sample_text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

fn reading(bytes: impl AsRef<[u8]>) -> Reading {
    read("file", bytes.as_ref(), Catalog::built_in(), &Answers::default()).unwrap()
}

fn joined(readings: Vec<Reading>) -> Audit {
    merge(readings, &MergeOptions::default(), Catalog::built_in()).unwrap().into_audit().unwrap()
}

fn audit(bytes: impl AsRef<[u8]>) -> Audit {
    joined(vec![reading(bytes)])
}

fn libraries(audit: &Audit) -> String {
    audit.library_ids().join(" ")
}

/// Each kernel's name and microseconds, longest first.
fn times(audit: &Audit) -> Vec<(&str, f64)> {
    let rows = audit.kernel_rows().iter();
    rows.filter_map(|kernel| Some((kernel.name.as_str(), kernel.time_ns? / 1e3))).collect()
}

fn total_us(audit: &Audit) -> f64 {
    times(audit).iter().map(|(_, time)| time).sum::<f64>().round()
}

fn launches(audit: &Audit) -> u64 {
    audit.kernel_rows().iter().filter_map(|kernel| kernel.launches).sum()
}

fn own_kernels(audit: &Audit) -> Vec<&str> {
    let own = audit.kernel_rows().iter().filter(|kernel| kernel.library.is_none());
    own.map(|kernel| kernel.name.as_str()).collect()
}

fn per_mille(audit: &Audit, name: &str) -> Option<f64> {
    let kernel = audit.kernel_rows().iter().find(|kernel| kernel.name == name)?;
    Some((kernel.time_share? * 1e3).round())
}

#[track_caller]
fn assert_noted(audit: &Audit, words: &str) {
    let notes = &audit.notes;
    assert!(notes.iter().any(|note| note.contains(words)), "no `{words}` in {notes:#?}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let read = read("file", bytes.as_ref(), Catalog::built_in(), &Answers::default());
    let refusal = read.unwrap_err().to_string();
    assert!(refusal.contains(cause), "no `{cause}` in: {refusal}");
}

/// The text as logs, editors and web pages leave it.
fn as_pasted(text: &str) -> Vec<String> {
    let each_line = |change: &dyn Fn(usize, &str) -> String| {
        text.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
    };
    let with_gaps_of = |gap| {
        each_line(&|_, line| {
            let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
            Vec::from_iter(cells).join(gap)
        })
    };
    vec![
        text.replace('\n', "\r\n"),
        format!("$ python run.py\n```\n{text}\n```\n"),
        text.replace(' ', "\u{a0}"),
        with_gaps_of(" "),
        with_gaps_of("\t"),
        each_line(&|_, line| format!("    {line}")),
        each_line(&|index, line| format!("2026-03-01 12:00:{index:02} INFO {line}")),
    ]
}
