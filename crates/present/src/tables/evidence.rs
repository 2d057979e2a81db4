//! What the figures and verdicts rest on: workings, requirements, findings and inputs.

use crate::glossary::Word;
use crate::table::{Cell, Column, Row, Table};
use portcost_model::plan::{Finding, Input, Step};
use portcost_model::{OptionPlan, Plan};

pub fn working(steps: &[Step]) -> Table {
    let row = |step: &Step| Row::of_texts(&[&step.label, &step.working, &step.result]);
    let columns = vec![Column::words("Step"), Column::words("Working"), Column::numbers("Result")];
    Table::new(columns, steps.iter().map(row).collect())
}

/// A column for each requirement that one of `options` is judged on.
pub fn requirements(plan: &Plan, options: &[&OptionPlan]) -> Table {
    let mut listed: Vec<&str> = Vec::new();
    for entry in options.iter().flat_map(|option| &option.requirements) {
        if !listed.contains(&entry.requirement.as_str()) {
            listed.push(&entry.requirement);
        }
    }
    let outcome = |option: &OptionPlan, text: &str| {
        let entry = option.requirements.iter().find(|entry| entry.requirement == text);
        entry.map_or_else(Cell::not_applicable, |entry| Cell::of_word(entry.outcome))
    };
    let columns = listed.iter().map(|text| Column::words(text)).collect();
    let cells = |option: &OptionPlan| listed.iter().map(|text| outcome(option, text)).collect();
    Table::of_options(plan, options, columns, &cells).titled("Requirements", None).with_guide(
        "An option that fails a requirement is never put forward. “With work” is met once the \
         software is adapted, and that work is priced. “To confirm” could not be verified.",
    )
}

/// Gravest first, those of one kind together.
pub fn findings_by_kind(option: &OptionPlan) -> Vec<Vec<&Finding>> {
    let mut kinds: Vec<Vec<&Finding>> = Vec::new();
    for finding in &option.findings {
        let is_alike =
            |other: &Finding| (other.severity, other.code) == (finding.severity, finding.code);
        match kinds.iter_mut().find(|kind| is_alike(kind[0])) {
            Some(kind) => kind.push(finding),
            None => kinds.push(vec![finding]),
        }
    }
    kinds
}

/// Each output cites the sources in its own way.
pub fn inputs(inputs: &[&Input]) -> Table {
    let row = |input: &&Input| {
        Row::new(vec![
            Cell::new(&input.label).noting(input.option.as_deref()),
            Cell::new(&input.text),
            Cell::of_word(input.origin),
        ])
    };
    let origin = Column::words(Word::Origin.title()).explained(Word::Origin);
    let columns = vec![Column::words("Input"), Column::words("Value"), origin];
    Table::new(columns, inputs.iter().map(row).collect()).titled("Inputs", None)
}
