//! The controls for one choice and for several.

use super::choices::Choice;
use super::field::Choices;
use super::frame::Slot;
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_model::text::visible;
use serde_json::Value;

/// The choices, and after them whatever the draft holds that is not among them.
fn offered(slot: Slot, choices: Choices) -> Memo<Vec<Choice>> {
    memo(move || {
        let mut offered = choices(slot.store, &slot.table());
        let value = slot.value.get();
        let held = value.as_array().cloned().unwrap_or_else(|| vec![value]);
        for value in held.into_iter().filter(|value| !value.is_null() && *value != "") {
            if offered.iter().all(|choice| choice.value != value) {
                offered.push(Choice::new(value.clone(), word(&value)));
            }
        }
        offered
    })
}

fn word(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub fn one(slot: Slot, choices: Choices) -> AnyView {
    let offered = offered(slot, choices);
    let with_blank = memo(move || {
        let offered = offered.get();
        let label = |value: Value| {
            let choice = offered.iter().find(|choice| choice.value == value);
            choice.map_or_else(|| word(&value), |choice| choice.label.clone())
        };
        let blank =
            slot.fallback.get().map_or(slot.field().blank.to_owned(), |known| label(known.value));
        let blank = if blank.is_empty() { "Choose…".to_owned() } else { blank };
        let is_needed = !slot.field().blank.is_empty() || word(&slot.value.read()).is_empty();
        is_needed.then(|| Choice::new(Value::Null, blank)).into_iter().chain(offered).collect()
    });
    let pick = Callback::new(move |value: Value| {
        slot.try_out(Some(value).filter(|value| !value.is_null()))
    });
    select(slot.id(), with_blank.into(), slot.value.into(), pick)
        .attr("aria-describedby", slot.notes_id())
        .attr("aria-invalid", move || slot.is_faulty().to_string())
        .into_any()
}

/// A drop-down list. It shows `value`, whatever was picked.
pub fn select(
    id: String,
    choices: Signal<Vec<Choice>>,
    value: Signal<Value>,
    on_pick: Callback<Value>,
) -> AnyView {
    let options = move || {
        let chosen = word(&value.read());
        let option = |choice: &Choice| {
            let word = word(&choice.value);
            let is_chosen = word == chosen;
            view! { <option value=word prop:selected=is_chosen>{visible(&choice.label)}</option> }
                .into_any()
        };
        let group = |alike: &[Choice]| {
            let options = each(alike, option);
            match alike[0].group {
                "" => options,
                group => view! { <optgroup label=group>{options}</optgroup> }.into_any(),
            }
        };
        each(choices.read().chunk_by(|a, b| a.group == b.group), group)
    };
    let on_change = move |event: web_sys::Event| {
        let picked = event_target_value(&event);
        if let Some(choice) = choices.get().into_iter().find(|choice| word(&choice.value) == picked)
        {
            on_pick.run(choice.value);
        }
    };
    let is_unset = move || word(&value.read()).is_empty();
    // The arrow keys pick each choice that they pass, so a pick is final only once the list is left.
    let store = Store::current();
    let leave = move |_| store.stop_typing();
    view! { <select id=id class:unset=is_unset on:change=on_change on:blur=leave>{live(options)}</select> }
        .into_any()
}

/// Tick boxes. No tick at all means unknown, so a box of its own says that there are none.
pub fn several(slot: Slot, choices: Choices) -> AnyView {
    let offered = offered(slot, choices);
    let held = move || slot.value.read().as_array().cloned();
    let choice = move |Choice { value, label, .. }: Choice| {
        let own = value.clone();
        let is_ticked = Signal::derive(move || held().is_some_and(|held| held.contains(&own)));
        let toggle = move |ticked: bool| {
            let mut list = held().unwrap_or_default();
            list.retain(|other| *other != value);
            list.extend(ticked.then(|| value.clone()));
            slot.set((!list.is_empty()).then(|| list.into()));
        };
        tick_box(label, is_ticked, Callback::new(toggle))
    };
    let group = move |alike: &[Choice]| {
        let title = Some(alike[0].group).filter(|title| !title.is_empty());
        div("ticks", (title.map(|title| p("", title)), each(alike.iter().cloned(), choice)))
    };
    let none = tick_box(
        "None".to_owned(),
        Signal::derive(move || held().is_some_and(|held| held.is_empty())),
        Callback::new(move |ticked: bool| slot.set(ticked.then(|| Value::Array(Vec::new())))),
    );
    let groups = live(move || each(offered.read().chunk_by(|a, b| a.group == b.group), group));
    view! {
        <fieldset class="field whole" id=slot.id() tabindex="-1">
            <legend class="field-head">{slot.label()} {slot.help()}</legend>
            {p("field-note", slot.field().hint)}
            {slot.fault_line()}
            {div("tick-groups", (groups, div("ticks", none)))}
        </fieldset>
    }
    .into_any()
}

pub fn tick_box(label: String, is_ticked: Signal<bool>, on_toggle: Callback<bool>) -> AnyView {
    view! {
        <label class="tick">
            <input
                type="checkbox"
                prop:checked=move || is_ticked.get()
                on:change=move |event| on_toggle.run(event_target_checked(&event))
            />
            {label.view()}
        </label>
    }
    .into_any()
}
