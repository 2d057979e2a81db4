//! A sheet's columns in the preview, each of which the user can assign.

use super::session::Session;
use crate::form::choices::Choice;
use crate::form::select;
use crate::platform::reactive::memo;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_import::{IGNORE_COLUMN, SheetColumn, column_fields};
use serde_json::Value;

pub fn view(session: Session, id: u32) -> AnyView {
    let columns = Memo::new(move |earlier: Option<&Vec<SheetColumn>>| {
        let outcome = session.outcome.get();
        let found = outcome.as_ref().and_then(|it| it.outlines.iter().find(|(own, _)| *own == id));
        found.map(|(_, outline)| &outline.columns).or(earlier).cloned().unwrap_or_default()
    });
    // It opens for a column that is not read, and then stays open while the user assigns them.
    let is_open = Memo::new(move |was| {
        was == Some(&true) || columns.read().iter().any(|column| column.field.is_none())
    });
    let keys = move || Vec::from_iter(columns.read().iter().map(|it| it.key.clone()).enumerate());
    let one = move |(place, key)| column(session, (id, place), key, columns);
    view! {
        <details class="import-columns" hidden=move || columns.read().is_empty() open=move || is_open.get()>
            <summary>"Columns: choose what each holds"</summary>
            <div class="fields"><For each=keys key=|entry| entry.clone() children=one /></div>
        </details>
    }
    .into_any()
}

fn column(
    session: Session,
    (id, place): (u32, usize),
    key: String,
    columns: Memo<Vec<SheetColumn>>,
) -> AnyView {
    let own = memo(move || columns.read().get(place).cloned());
    let field = Signal::derive(move || own.get().and_then(|column| column.field).into());
    let choices = Signal::derive(move || {
        let is_unknown = field.with(Value::is_null);
        let fields = column_fields().into_iter();
        (is_unknown.then(|| Choice::new(Value::Null, "Not known")).into_iter())
            .chain([Choice::new(IGNORE_COLUMN, "Leave it out")])
            .chain(fields.map(|it| Choice { group: it.group, ..Choice::new(it.word, it.label) }))
            .collect()
    });
    let pick = Callback::new(move |word: Value| {
        let word = word.as_str().unwrap_or(IGNORE_COLUMN).to_owned();
        session.change(id, |item| drop(item.answers.columns.insert(key.clone(), word)));
    });
    let header = move || {
        let header = own.get().map(|column| column.header).filter(|header| !header.is_empty());
        header.unwrap_or_else(|| format!("Column {}", place + 1))
    };
    let element = format!("import-column-{id}-{place}");
    let content = (
        div("field-head", label(element.clone(), live(header))),
        select(element, choices, field, pick),
        p("field-note", live(move || own.get().map(|column| column.sample))),
    );
    div("field", content)
}
