//! The one table.

use super::controls::Setter;
use super::elements::{Content, div, each, p, span};
use super::terms::help;
use leptos::prelude::*;
use portcost_present::glossary::Word;

pub struct Column {
    title: String,
    class: &'static str,
    word: Option<Word>,
    /// The button that sorts by this column, and the order if it is the one sorted by.
    sorting: Option<(Setter, Option<&'static str>)>,
}

impl Column {
    pub fn text(title: &str) -> Self {
        Self { title: title.to_owned(), class: "", word: None, sorting: None }
    }

    pub fn number(title: &str) -> Self {
        Self { class: "number", ..Self::text(title) }
    }

    pub fn explained(self, word: Word) -> Self {
        Self { word: Some(word), ..self }
    }

    pub fn sortable(self, button: Setter, order: Option<&'static str>) -> Self {
        Self { sorting: Some((button, order)), ..self }
    }

    fn heading(self) -> AnyView {
        let (content, order) = match (self.sorting, self.word) {
            (Some((setter, order)), _) => (setter.button(self.title.view()), order),
            (None, Some(word)) => {
                // The question mark stays on the last word's line.
                let (first, last) =
                    self.title.split_at(self.title.rfind(' ').map_or(0, |at| at + 1));
                ((first, span("unbroken", (last, help(word)))).view(), None)
            }
            (None, None) => (self.title.view(), None),
        };
        view! { <th scope="col" class=self.class aria-sort=order>{content}</th> }.into_any()
    }
}

pub struct Row {
    pub class: &'static str,
    /// Each with the number of columns that it spans. The first names the row.
    pub cells: Vec<(AnyView, usize)>,
    /// Shown under the row, across all columns.
    pub detail: Option<AnyView>,
}

/// A row of cells, each any [`Content`].
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { $crate::parts::Row::of(vec![$($crate::parts::Content::view($cell)),+]) };
}
pub(crate) use row;

impl Row {
    pub fn of(cells: Vec<AnyView>) -> Self {
        Self { class: "", cells: cells.into_iter().map(|cell| (cell, 1)).collect(), detail: None }
    }

    pub fn push(&mut self, cell: AnyView) {
        self.cells.push((cell, 1));
    }

    pub fn marked_if(self, is_marked: bool) -> Self {
        Self { class: if is_marked { "marked" } else { "" }, ..self }
    }

    fn draw(self, columns: &[Column]) -> AnyView {
        let cells = each(self.cells.into_iter().zip(columns).enumerate(), |(place, cell)| {
            let ((content, width), column) = cell;
            if place == 0 {
                return view! { <th scope="row">{content}</th> }.into_any();
            }
            let (label, width) = (column.title.clone(), (width > 1).then_some(width));
            view! { <td class=column.class data-label=label colspan=width>{content}</td> }
                .into_any()
        });
        let detail = self.detail.map(|detail| {
            let content = div("detail stack tight", detail);
            view! { <tr class="opened"><td colspan=columns.len()>{content}</td></tr> }.into_any()
        });
        (view! { <tr class=self.class>{cells}</tr> }.into_any(), detail).view()
    }
}

/// On a phone, each row becomes a block of labelled values.
pub fn table(name: &str, columns: Vec<Column>, rows: Vec<Row>) -> AnyView {
    table_of_class("sheet stacks", name, columns, rows)
}

/// Stays a grid at any width and scrolls sideways, its first column in view.
pub fn grid(name: &str, columns: Vec<Column>, rows: Vec<Row>) -> AnyView {
    table_of_class("sheet pinned", name, columns, rows)
}

fn table_of_class(
    class: &'static str,
    name: &str,
    columns: Vec<Column>,
    rows: Vec<Row>,
) -> AnyView {
    if rows.is_empty() {
        return p("muted", "Nothing matches.");
    }
    let body = each(rows, |row| row.draw(&columns));
    let head = each(columns, Column::heading);
    view! {
        <div class="scroll sheet-frame" role="group" tabindex="0" aria-label=name.to_owned()>
            <table class=class aria-label=name.to_owned()>
                <thead><tr>{head}</tr></thead>
                <tbody>{body}</tbody>
            </table>
        </div>
    }
    .into_any()
}
