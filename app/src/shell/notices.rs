//! What the page has to say unasked.

use super::navigation;
use crate::state::scenarios::{self, EXAMPLES, Example};
use crate::state::{Page, Store, Tone};
use crate::widgets::*;
use leptos::prelude::*;

pub fn example(store: Store) -> AnyView {
    let link = move |example: &'static Example| {
        view! { <button type="button" class="link" title=example.about on:click=move |_| example.open(store)>{example.label}</button> }.into_any()
    };
    let start = move || {
        if scenarios::leave_example(store) {
            store.show(Page::Workload);
            navigation::focus_heading();
        }
    };
    let is_hidden = move || {
        store.example.read().is_none() || matches!(store.page.get(), Page::Catalog | Page::Accuracy)
    };
    let words = (
        p("", strong("", "This is an example, with made-up prices.")),
        p("row small examples no-print", ("Examples:", each(&EXAMPLES, link))),
    );
    let content =
        (div("", words), Button::new("no-print", "Start my own purchase").on_click(start));
    view! { <div class="notice warn row apart" id="example" hidden=is_hidden>{content.view()}</div> }.into_any()
}

pub fn changes(store: Store) -> AnyView {
    live(move || {
        let changes = Some(store.changes.get()).filter(|changes| !changes.is_empty())?;
        let dismiss =
            Button::new("small no-print", "Got it").on_click(move || store.changes.set(Vec::new()));
        let title = strong("", "What changed since this scenario was saved");
        let content =
            (div("row apart", (title, dismiss)), ul("", each(changes, |change| li("", change))));
        Some(
            view! { <div class="notice info stack tight" id="changes">{content.view()}</div> }
                .into_any(),
        )
    })
}

pub fn toasts(store: Store) -> AnyView {
    let toast = move |toast: (Tone, String)| {
        let class = match toast.0 {
            Tone::Good => "notice good",
            Tone::Warn => "notice warn",
            Tone::Bad => "notice bad",
        };
        let text = p("", &toast.1);
        let dismiss = Button::icon(Icon::Close, || "Dismiss".to_owned())
            .on_click(move || store.toasts.write().retain(|shown| *shown != toast));
        div(class, (text, dismiss))
    };
    view! {
        <section class="toasts no-print" aria-label="Messages" aria-live="polite">
            {live(move || each(store.toasts.get(), toast))}
        </section>
    }
    .into_any()
}
