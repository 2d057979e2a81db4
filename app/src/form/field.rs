//! What a field is, and which control it gets.

use super::choices::{self, Choice};
use super::frame::Slot;
use super::{number, picks};
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::Path;
use portcost_editor::number::Scale;
use portcost_model::Catalog;
use portcost_views::Word;
use serde_json::Value;

/// The choices for a field of the table at this path.
pub type Choices = fn(Store, &Path) -> Vec<Choice>;
/// Sets a field of the table at this path, and whatever has to change with it.
pub type Setter = fn(&mut Value, &Path, Option<Value>, &Catalog);

#[derive(Clone, Copy)]
pub struct Field {
    /// Dotted keys from its table.
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub term: Option<Word>,
    /// What an empty field means, where the plan names no default.
    pub blank: &'static str,
    pub hint: &'static str,
    pub setter: Option<Setter>,
    pub allows_range: bool,
    /// `true` for a card's figure, which is `none` if the card lacks the feature.
    pub may_lack: bool,
    /// A share in a narrow cell, which is shown rounded.
    pub is_brief: bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Date,
    Number(Scale, Unit),
    One(Choices),
    Several(Choices),
}

#[derive(Clone, Copy)]
pub enum Unit {
    Plain(&'static str),
    /// In the currency of the option or the scenario, per something.
    Money(&'static str),
}

impl Field {
    const fn new(key: &'static str, label: &'static str, kind: Kind) -> Self {
        Self {
            key,
            label,
            kind,
            term: None,
            blank: "",
            hint: "",
            setter: None,
            allows_range: false,
            may_lack: false,
            is_brief: false,
        }
    }

    pub const fn text(key: &'static str, label: &'static str) -> Self {
        Self::new(key, label, Kind::Text)
    }

    pub const fn date(key: &'static str, label: &'static str) -> Self {
        Self::new(key, label, Kind::Date)
    }

    pub const fn count(key: &'static str, label: &'static str) -> Self {
        Self::new(key, label, Kind::Number(Scale::Whole, Unit::Plain("")))
    }

    pub const fn percent(key: &'static str, label: &'static str) -> Self {
        Self::new(key, label, Kind::Number(Scale::Percent, Unit::Plain("%")))
    }

    /// A number that is seldom in the thousands.
    pub const fn small(key: &'static str, label: &'static str, unit: Unit) -> Self {
        Self::new(key, label, Kind::Number(Scale::Small, unit))
    }

    /// A number that is often in the thousands.
    pub const fn large(key: &'static str, label: &'static str, unit: Unit) -> Self {
        Self::new(key, label, Kind::Number(Scale::Large, unit))
    }

    pub const fn one(key: &'static str, label: &'static str, choices: Choices) -> Self {
        Self::new(key, label, Kind::One(choices))
    }

    pub const fn flag(key: &'static str, label: &'static str) -> Self {
        Self::one(key, label, choices::yes_or_no)
    }

    pub const fn several(key: &'static str, label: &'static str, choices: Choices) -> Self {
        Self::new(key, label, Kind::Several(choices))
    }

    pub const fn term(self, word: Word) -> Self {
        Self { term: Some(word), ..self }
    }

    pub const fn blank(self, blank: &'static str) -> Self {
        Self { blank, ..self }
    }

    pub const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub const fn set_by(self, setter: Setter) -> Self {
        Self { setter: Some(setter), ..self }
    }

    pub const fn or_range(self) -> Self {
        Self { allows_range: true, ..self }
    }

    pub const fn or_none(self) -> Self {
        Self { may_lack: true, ..self }
    }

    pub const fn brief(self) -> Self {
        Self { is_brief: true, ..self }
    }

    /// The labelled field, in the table at `table`.
    pub fn view(self, table: &Path) -> AnyView {
        self.view_at(table, table.at(self.key), self.label.to_owned())
    }

    /// The same, for a field whose place and label are only known at run time.
    pub fn view_at(self, table: &Path, path: Path, label: String) -> AnyView {
        let slot = Slot::new(self, table, path, label);
        match self.kind {
            Kind::Several(choices) => picks::several(slot, choices),
            _ => slot.framed(control(slot)),
        }
    }
}

pub fn fields(table: &Path, list: &[Field]) -> AnyView {
    div("fields", each(list, |field| field.view(table)))
}

/// A field in a table's cell, whose label is only for those who cannot see the column.
pub fn cell(field: Field, table: &Path) -> AnyView {
    let label = format!("{}, row {}", field.label, table.position() + 1);
    let slot = Slot::new(field, table, table.at(field.key), label);
    view! {
        <td>
            <label class="visually-hidden" for=slot.id()>{slot.label()}</label>
            {control(slot)}
            {slot.fault_line()}
        </td>
    }
    .into_any()
}

fn control(slot: Slot) -> AnyView {
    match slot.field().kind {
        Kind::Text => text(slot, false),
        Kind::Date => text(slot, true),
        Kind::Number(scale, unit) => number::control(slot, scale, unit),
        Kind::One(choices) | Kind::Several(choices) => picks::one(slot, choices),
    }
}

fn text(slot: Slot, is_date: bool) -> AnyView {
    // A setter may tidy or refuse the text, which is shown as typed for as long as its result stands.
    let as_typed = RwSignal::new(None::<(String, Value)>);
    let shown = move || {
        let value = slot.value.get();
        let typed = as_typed.get().filter(|(_, gave)| *gave == value);
        typed.map_or_else(|| value.as_str().unwrap_or_default().to_owned(), |(text, _)| text)
    };
    let on_input = move |event: web_sys::Event| {
        let text = event_target_value(&event);
        let value = (!text.is_empty()).then(|| text.as_str().into());
        if slot.field().setter.is_some() {
            slot.try_out(value);
            as_typed.set(Some((text, slot.value.get_untracked())));
        } else if !is_date || value.is_some() {
            // A date is empty while one of its parts is retyped.
            slot.type_in(&slot.path(), value);
        }
    };
    let leave = move |event: &web_sys::Event| {
        // Removing a field from the page leaves it too.
        let Some(held) = slot.value.try_get_untracked() else { return };
        if is_date && event_target_value(event).is_empty() && !held.is_null() {
            slot.set(None);
        }
        as_typed.set(None);
        slot.store.stop_typing();
    };
    let on_blur = move |event: web_sys::FocusEvent| leave(&event);
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" {
            leave(&event);
        }
    };
    view! {
        <input
            type={if is_date { "date" } else { "text" }}
            id=slot.id()
            autocomplete="off"
            spellcheck="false"
            data-undoable=""
            placeholder=move || slot.fallback_text()
            aria-describedby=slot.notes_id()
            aria-invalid=move || slot.is_faulty().to_string()
            prop:value=shown
            on:input=on_input
            on:keydown=on_key
            on:blur=on_blur
        />
    }
    .into_any()
}
