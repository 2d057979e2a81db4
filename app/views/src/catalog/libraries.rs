//! CUDA's libraries and their counterparts on the other stacks.

use super::tab::{Record, TabContext, introduction};
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::Stack;
use portcost_model::catalog::{Fit, Library, LibraryKind, Tie};
use portcost_present::glossary::Word;

const KIND: &str = "libraries/kind";
const PER_PAGE: usize = 20;

pub fn libraries(context: &TabContext) -> AnyView {
    let all = &context.catalog.libraries;
    let is_named =
        |stack: &Stack| all.iter().any(|library| library.counterparts.contains_key(stack));
    let stacks: Vec<Stack> = Stack::ALL.iter().copied().filter(is_named).collect();
    let kinds: Vec<&str> =
        ["All"].into_iter().chain(LibraryKind::ALL.iter().map(|kind| kind.label())).collect();
    let (kind, search) = (chosen(KIND, &kinds), Search::new("libraries/search"));
    let is_wanted = |library: &&Library| {
        // As a linker or a loader names it.
        let file = format!("lib{}.so", library.id);
        let mut names = vec![library.name.as_str(), &file];
        let written = library.detect.packages.iter().chain(&library.detect.headers);
        names.extend(written.map(String::as_str));
        names.extend(library.counterparts.values().filter_map(|other| other.name.as_deref()));
        (kind == 0 || library.kind.label() == kinds[kind]) && search.finds(&names)
    };
    let found: Vec<&Library> = all.iter().filter(is_wanted).collect();
    let (shown, pager) = paged("catalog/libraries", &found, PER_PAGE, &context.locale);

    let mut columns = vec![Column::text("Library")];
    columns.extend(stacks.iter().map(|stack| Column::text(&format!("On {}", stack.label()))));
    let library_row = |library: &&Library| {
        let home_ties = library.ties.iter().filter(|tie| !stacks.contains(&tie.stack));
        let name = (
            &library.name,
            remark(library.kind.label()),
            own_badge(!library.own.is_empty()),
            each(home_ties, |it| tie(context, library, it)),
        );
        let mut cells = vec![name.view()];
        cells.extend(stacks.iter().map(|stack| counterpart(context, library, *stack)));
        Row::of(cells)
    };
    let guide = "What stands in for each CUDA library or framework, and how well. A fit speaks of function, not of speed.";
    (
        introduction("Libraries", Some(Word::Fit), guide),
        div("filters", (search.field("Find a library"), picker(KIND, "Kind", &kinds))),
        div(
            "even",
            table(
                "Libraries and their counterparts",
                columns,
                shown.iter().map(library_row).collect(),
            ),
        ),
        pager,
    )
        .view()
}

fn counterpart(context: &TabContext, library: &Library, stack: Stack) -> AnyView {
    let ties =
        each(library.ties.iter().filter(|tie| tie.stack == stack), |it| tie(context, library, it));
    let Some(other) = library.counterparts.get(&stack) else {
        return (badge_of(Fit::Unknown), remark("No record"), ties).view();
    };
    let record =
        Record { sources: &other.sources, date: other.date, checked: other.checked, is_own: false };
    (
        (badge_of(other.fit), " ", other.name.as_ref()),
        other.gaps.as_ref().map(remark),
        other.since_version.as_ref().map(|version| remark(format!("Seen since {version}."))),
        context.cite(&format!("{} on {}", library.name, stack.label()), &record),
        ties,
    )
        .view()
}

fn tie(context: &TabContext, library: &Library, tie: &Tie) -> AnyView {
    let record = Record { sources: &tie.sources, date: tie.date, checked: None, is_own: false };
    let source = context.cite(&format!("the limit on {}", library.name), &record);
    div("tie", (badge(Tone::Warn, "Some cards only"), remark(&tie.note), source))
}
