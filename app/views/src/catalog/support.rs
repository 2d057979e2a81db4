//! Which version of a stack supports which card, on one operating system.

use super::tab::{TabContext, introduction};
use crate::parts::*;
use leptos::prelude::{AnyView, Get, Memo, Signal, With};
use portcost_engine::support_of;
use portcost_model::catalog::{LINUX, Support};
use portcost_model::{Card, Catalog, Stack, Version, order};
use portcost_present::glossary::Word;
use std::sync::Arc;

const STACK: &str = "support/stack";
const SYSTEM: &str = "support/system";
const LONG_CELL: usize = 4;

/// The answers for one stack on one system. Neighbouring releases that agree on every card share a column.
#[derive(PartialEq)]
pub struct Matrix {
    /// The newest and the oldest release of each column, newest column first.
    columns: Vec<(Version, Version)>,
    /// Each card, and its answer for the newest release of each column.
    rows: Vec<(Card, Vec<Support>)>,
}

/// Kept between redraws, since it asks the engine about every card in every release.
pub fn matrix(catalog: Signal<Arc<Catalog>>) -> Memo<Matrix> {
    let choice = Memo::new(move |_| {
        let catalog = catalog.get();
        let stack = Stack::ALL[chosen(STACK, &stack_labels())];
        let systems = systems(&catalog, stack);
        (stack, systems[chosen(SYSTEM, &systems)].to_owned())
    });
    Memo::new(move |_| {
        let (stack, system) = choice.get();
        Matrix::new(&catalog.get(), stack, &system)
    })
}

fn stack_labels() -> Vec<&'static str> {
    Stack::ALL.iter().map(|stack| stack.label()).collect()
}

/// The systems that the stack's records name, and always Linux, which comes first.
fn systems(catalog: &Catalog, stack: Stack) -> Vec<&str> {
    let ranges = catalog.support.iter().filter(|range| range.stack == stack && range.os != LINUX);
    let named = order::distinct(ranges.map(|range| range.os.as_str()).collect());
    [LINUX].into_iter().chain(named).collect()
}

fn says_the_same(a: &Support, b: &Support) -> bool {
    (a.status, &a.source, a.date, a.own) == (b.status, &b.source, b.date, b.own)
}

impl Matrix {
    fn new(catalog: &Catalog, stack: Stack, system: &str) -> Self {
        let is_listed = |card: &&Card| {
            card.line.stack() == stack
                || catalog.support.iter().any(|range| range.stack == stack && range.sku == card.id)
        };
        let cards: Vec<&Card> = catalog.cards.iter().filter(is_listed).collect();
        let releases = catalog.releases.iter().filter(|it| it.stack == stack && !it.preview);
        let mut versions: Vec<Version> = releases.map(|release| release.version).collect();
        // The user's own range may name releases that the dataset lacks.
        let own = catalog.support.iter().filter(|range| range.stack == stack && range.is_own());
        versions.extend(own.flat_map(|range| [range.from_version, range.last_verified()]));

        let rows = cards.iter().map(|card| ((*card).clone(), Vec::new())).collect();
        let mut matrix = Self { columns: Vec::new(), rows };
        for version in order::distinct(versions).into_iter().rev() {
            let ask = |card: &&Card| support_of(catalog, card, stack, Some(version), system);
            matrix.add(version, cards.iter().map(ask).collect());
        }
        matrix
    }

    fn add(&mut self, version: Version, answers: Vec<Support>) {
        let agrees = self.rows.iter().zip(&answers).all(|((_, earlier), answer)| {
            earlier.last().is_some_and(|earlier| says_the_same(earlier, answer))
        });
        match self.columns.last_mut() {
            Some((_, oldest)) if agrees => *oldest = version,
            _ => {
                self.columns.push((version, version));
                self.rows.iter_mut().zip(answers).for_each(|((_, row), answer)| row.push(answer));
            }
        }
    }

    fn draw(&self, context: &TabContext, search: &Search) -> AnyView {
        if self.columns.is_empty() {
            return p(
                "notice",
                "The dataset has no releases of this stack, so its support is unknown for every card.",
            );
        }
        let mut columns = vec![Column::text("Card")];
        columns.extend(
            self.columns.iter().map(|&(newest, oldest)| Column::text(&releases(newest, oldest))),
        );
        let found = self.rows.iter().filter(|(card, _)| super::tab::finds_card(search, card));
        let rows = found
            .map(|(card, answers)| self.card_row(context, &card.full_name(), answers))
            .collect();
        div("support-grid", grid("Support by card and release", columns, rows))
    }

    /// Neighbouring cells that say the same are one, which saves the keyboard most of its stops.
    fn card_row(&self, context: &TabContext, name: &str, answers: &[Support]) -> Row {
        let mut row = row![name];
        let mut column = 0;
        for run in answers.chunk_by(says_the_same) {
            let versions = releases(self.columns[column].0, self.columns[column + run.len() - 1].1);
            row.cells.push((cell(context, name, &versions, run), run.len()));
            column += run.len();
        }
        row
    }
}

fn releases(newest: Version, oldest: Version) -> String {
    if newest == oldest { newest.to_string() } else { format!("{oldest} to {newest}") }
}

fn cell(context: &TabContext, card: &str, versions: &str, run: &[Support]) -> AnyView {
    let support = &run[0];
    let subject = format!("{card}, {} {versions}", support.stack.label());
    let face = format!("{}{}", support.status.label(), if support.own { "\u{a0}‡" } else { "" });
    let note = (
        span("popover-title", (&subject, " ", own_badge(support.own))),
        &support.message,
        provenance(&support.source, support.date, context.today),
    );
    let name = format!("{face} {versions}: {card}, {}", support.stack.label());
    // A long cell's ends are far from the headings, so it names its releases itself.
    let face = (face, (run.len() >= LONG_CELL).then(|| span("releases", versions)));
    popover(badge_class(support.status.tone()), name, face.view(), note.view())
}

pub fn support(context: &TabContext, matrix: Memo<Matrix>) -> AnyView {
    let stacks = stack_labels();
    let systems = systems(&context.catalog, Stack::ALL[chosen(STACK, &stacks)]);
    let search = Search::new("support/search");
    let guide = "Newest release first; previews are left out. Beyond what a source shows, support is unknown. Select a cell for its source and age; ‡ marks your own record.";
    let filters = (
        picker(STACK, "Stack", &stacks),
        picker(SYSTEM, "Operating system", &systems),
        search.field("Find a card"),
    );
    (
        introduction("Support by release", Some(Word::Stack), guide),
        div("filters", filters),
        matrix.with(|matrix| matrix.draw(context, &search)),
    )
        .view()
}
