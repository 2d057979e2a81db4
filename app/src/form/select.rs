//! The inputs for one choice and for several.

use super::binding::Binding;
use super::choices::Choice;
use crate::platform::reactive::memo;
use crate::state::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_model::text::visible;
use serde_json::Value;

/// The choices, and after them whatever the draft holds that is not among them.
fn offered(binding: Binding) -> Memo<Vec<Choice>> {
    memo(move || {
        let mut offered = binding.control().choices(binding.store, &binding.table());
        let value = binding.value.get();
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

pub fn one(binding: Binding) -> AnyView {
    let offered = offered(binding);
    let with_blank = memo(move || {
        let offered = offered.get();
        let label = |value: Value| {
            let choice = offered.iter().find(|choice| choice.value == value);
            choice.map_or_else(|| word(&value), |choice| choice.label.clone())
        };
        let blank = binding
            .fallback
            .get()
            .map_or(binding.control().blank().to_owned(), |known| label(known.value));
        let blank = if blank.is_empty() { "Choose…".to_owned() } else { blank };
        let is_needed =
            !binding.control().blank().is_empty() || word(&binding.value.read()).is_empty();
        is_needed.then(|| Choice::new(Value::Null, blank)).into_iter().chain(offered).collect()
    });
    let pick = Callback::new(move |value: Value| {
        binding.try_out(Some(value).filter(|value| !value.is_null()))
    });
    select(binding.id(), with_blank.into(), binding.value.into(), pick)
        .attr("aria-describedby", binding.notes_id())
        .attr("aria-invalid", move || binding.is_faulty().to_string())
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
pub fn several(binding: Binding) -> AnyView {
    let offered = offered(binding);
    let held = move || binding.value.read().as_array().cloned();
    let choice = move |Choice { value, label, .. }: Choice| {
        let own = value.clone();
        let is_ticked = Signal::derive(move || held().is_some_and(|held| held.contains(&own)));
        let toggle = move |ticked: bool| {
            let mut list = held().unwrap_or_default();
            list.retain(|other| *other != value);
            list.extend(ticked.then(|| value.clone()));
            binding.set((!list.is_empty()).then(|| list.into()));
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
        Callback::new(move |ticked: bool| binding.set(ticked.then(|| Value::Array(Vec::new())))),
    );
    let groups = live(move || each(offered.read().chunk_by(|a, b| a.group == b.group), group));
    view! {
        <fieldset class="field whole" id=binding.id() tabindex="-1">
            <legend class="field-head">{binding.label()} {binding.help()}</legend>
            {p("field-note", binding.control().field.hint)}
            {binding.fault_line()}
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
