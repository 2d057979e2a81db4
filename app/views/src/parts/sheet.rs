//! Lays out the presentation layer's tables.

use super::badge::badge;
use super::elements::{Content, dl, each, fact, p, remark, span};
use super::source::cite;
use super::table::{Column, Row, table};
use super::terms::topic;
use leptos::prelude::AnyView;
use portcost_present::table::{self as shared, Cell, Form, Role, Table};

/// A cell without its notes.
pub fn face(cell: &Cell) -> AnyView {
    match (cell.form, cell.tone) {
        (Form::Badge, Some(tone)) => badge(tone, &cell.text),
        (Form::Identifier, _) => span("identifier", &cell.text),
        (Form::Badge | Form::Text, _) => cell.text.as_str().view(),
    }
}

pub fn notes(cell: &Cell) -> AnyView {
    each(&cell.notes, remark)
}

pub fn columns_of(shared: &Table) -> Vec<Column> {
    let column = |it: &shared::Column| {
        let column =
            if it.is_numeric { Column::number(&it.title) } else { Column::text(&it.title) };
        match it.word {
            Some(word) => column.explained(word),
            None => column,
        }
    };
    shared.columns.iter().map(column).collect()
}

pub fn rows_of(rows: &[shared::Row]) -> Vec<Row> {
    let row = |row: &shared::Row| {
        let cell = |cell: &Cell| {
            let source = cell.source.as_ref().map(|list| (" ", cite(&row.cells[0].text, list)));
            (face(cell), source, notes(cell)).view()
        };
        Row::of(row.cells.iter().map(cell).collect()).marked_if(row.role == Role::Chosen)
    };
    rows.iter().map(row).collect()
}

/// The table as it is, without its title.
pub fn sheet(shared: &Table) -> AnyView {
    table(&shared.title, columns_of(shared), rows_of(&shared.rows))
}

/// The table's one row as a list of names and values.
pub fn ledger(shared: &Table) -> AnyView {
    let cells = shared.rows.iter().flat_map(|row| shared.columns.iter().zip(&row.cells).skip(1));
    dl("ledger", each(cells, |(column, cell)| fact(&column.title, face(cell))))
}

/// `content` between the table's title and its guide.
pub fn captioned(shared: &Table, content: AnyView) -> AnyView {
    let guide = (!shared.guide.is_empty()).then(|| p("remark", &shared.guide));
    topic(&shared.title, shared.word, (content, guide))
}
