//! What each option passes and fails, and why. No price stands here.

use super::numbering::Section;
use crate::pdf::document::{Blocks, Cell, Column, Row, Tone};
use crate::pdf::purchase::{Choice, Purchase, across};
use crate::text::{count, distinct};
use portcost_model::Locale;
use portcost_model::plan::{Finding, Outcome, Severity};
use std::collections::BTreeSet;

/// Findings of one kind that are printed for one option.
const OF_A_KIND: usize = 4;

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    Section::Requirements.open(out, "Requirements");
    out.introduction(
        "An option that fails a requirement is never put forward. “With work” is met once the \
         software is adapted, and that work is priced. “To confirm” could not be verified.",
    );
    let listed = purchase.ranked.iter().flat_map(|choice| &choice.option.requirements);
    let requirements = distinct(listed.map(|entry| &entry.requirement));
    purchase.side_by_side(out, Column::words("Requirement", 3.4), |part| {
        let row = |&text: &&String| across(text, part, |choice| outcome(choice, text));
        requirements.iter().map(row).collect()
    });
    accepted_blockers(out, purchase);
    let rows: Vec<Row> = purchase.ranked.iter().flat_map(finding_rows).collect();
    if !rows.is_empty() {
        out.subsection("Findings");
        out.table([Column::words("Kind", 1.0), Column::words("Finding", 3.8)], rows);
    }
}

fn outcome(choice: &Choice, requirement: &str) -> Cell {
    let found = choice.option.requirements.iter().find(|entry| entry.requirement == requirement);
    found.map_or_else(Cell::blank, |entry| {
        Cell::new(entry.outcome.label()).toned(match entry.outcome {
            Outcome::Pass => Tone::Good,
            Outcome::WithWork | Outcome::Open => Tone::Caution,
            Outcome::Fail => Tone::Bad,
        })
    })
}

fn accepted_blockers(out: &mut Blocks, purchase: &Purchase) {
    let mut rows = Vec::new();
    for choice in &purchase.ranked {
        for found in &choice.option.findings {
            let Some(reason) = &found.accepted else { continue };
            let entry = (choice.offer.accept.iter())
                .find(|entry| entry.code == found.code && entry.reason == *reason);
            let weeks = entry.map(|entry| entry.weeks.range());
            rows.push(Row::new([
                choice.name(),
                Cell::new(&found.message),
                Cell::new(reason),
                purchase.range(weeks, Locale::weeks),
            ]));
        }
    }
    if rows.is_empty() {
        return;
    }
    out.subsection("Accepted blockers");
    out.introduction(
        "Each of these would rule the option out. The requester has a way round it, which portcost \
         has not checked.",
    );
    let columns = [
        Column::words("Option", 1.2),
        Column::words("Blocker", 2.5),
        Column::words("Reason given", 2.5),
        Column::figures("Weeks added", 0.8),
    ];
    out.table(columns, rows);
}

fn finding_rows(choice: &Choice) -> Vec<Row> {
    // Two workloads may give the same finding.
    let mut seen = BTreeSet::new();
    let findings: Vec<&Finding> = (choice.option.findings.iter())
        .filter(|found| found.accepted.is_none() && seen.insert(&found.message))
        .collect();
    let mut rows = Vec::new();
    for (severity, code) in distinct(findings.iter().map(|found| (found.severity, found.code))) {
        let kind = || {
            Cell::new(severity.label()).detail(code.label().to_owned()).toned(match severity {
                Severity::Blocker => Tone::Bad,
                Severity::Rework | Severity::Warning => Tone::Caution,
                Severity::Note => Tone::Quiet,
            })
        };
        let mut alike =
            findings.iter().filter(|found| (found.severity, found.code) == (severity, code));
        rows.extend(alike.by_ref().take(OF_A_KIND).map(|found| {
            let source = found.source.as_ref().map(|source| format!("Source: {source}"));
            Row::new([kind(), Cell::new(&found.message).detail(source)])
        }));
        if let more @ 1.. = alike.count() {
            let more = count(more, "more finding");
            let text =
                format!("Left out: {more} of this kind. Open this file in portcost for all.");
            rows.push(Row::new([kind(), Cell::new(text).toned(Tone::Quiet)]));
        }
    }
    if !rows.is_empty() {
        rows.insert(0, Row::group(&choice.option.name));
    }
    rows
}
