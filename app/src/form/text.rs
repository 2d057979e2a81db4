//! The input for text or a date.

use super::binding::Binding;
use leptos::prelude::*;
use serde_json::Value;

pub fn input(binding: Binding, is_date: bool) -> AnyView {
    // A setter may tidy or refuse the text, which is shown as typed for as long as its result stands.
    let as_typed = RwSignal::new(None::<(String, Value)>);
    let shown = move || {
        let value = binding.value.get();
        let typed = as_typed.get().filter(|(_, gave)| *gave == value);
        typed.map_or_else(|| value.as_str().unwrap_or_default().to_owned(), |(text, _)| text)
    };
    let on_input = move |event: web_sys::Event| {
        let text = event_target_value(&event);
        let value = (!text.is_empty()).then(|| text.as_str().into());
        if binding.control().setter.is_some() {
            binding.try_out(value);
            as_typed.set(Some((text, binding.value.get_untracked())));
        } else if !is_date || value.is_some() {
            // A date is empty while one of its parts is retyped.
            binding.type_in(&binding.path(), value);
        }
    };
    let leave = move |event: &web_sys::Event| {
        // Removing a field from the page leaves it too.
        let Some(held) = binding.value.try_get_untracked() else { return };
        if is_date && event_target_value(event).is_empty() && !held.is_null() {
            binding.set(None);
        }
        as_typed.set(None);
        binding.store.stop_typing();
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
            id=binding.id()
            autocomplete="off"
            spellcheck="false"
            data-undoable=""
            placeholder=move || binding.fallback_text()
            aria-describedby=binding.notes_id()
            aria-invalid=move || binding.is_faulty().to_string()
            prop:value=shown
            on:input=on_input
            on:keydown=on_key
            on:blur=on_blur
        />
    }
    .into_any()
}
