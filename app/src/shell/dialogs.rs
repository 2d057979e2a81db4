//! The list of scenarios, and the share link.

use crate::import::{Pickers, Wanted};
use crate::platform::browser::{self, Storage};
use crate::platform::reactive::effect;
use crate::state::scenarios::{self, EXAMPLES, Example};
use crate::state::{Store, Tone, autosave, documents};
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::storage::{self, Entry, Storage as _};

/// A modal dialog, whose content is built anew each time that `is_open` is set.
fn dialog(
    title: &'static str,
    is_open: RwSignal<bool>,
    content: Box<dyn Fn() -> AnyView + Send + Sync>,
) -> AnyView {
    let element = modal(is_open);
    let close =
        Button::icon(Icon::Close, || "Close".to_owned()).on_click(move || is_open.set(false));
    let body = live(move || is_open.get().then(|| untrack(&content)));
    view! {
        <dialog node_ref=element aria-label=title on:close=move |_: web_sys::Event| is_open.set(false)>
            {div("stack", (div("row apart", (h2("", title), close)), body))}
        </dialog>
    }
    .into_any()
}

pub fn scenarios(store: Store) -> AnyView {
    let is_open = RwSignal::new(false);
    // Opening a file ends in another draft, some time after the click.
    effect(move || {
        store.draft.track();
        is_open.set(false);
    });
    let open = command(Icon::Folder, "Scenarios").on_click(move || {
        autosave::flush(store);
        is_open.set(true);
    });
    let content = move || {
        let example = |example: &'static Example| {
            let link = Button::new("link", example.label).on_click(move || example.open(store));
            li("", (link, span("muted small", example.about)))
        };
        let starts = (
            action(Icon::Add, "New purchase", move || scenarios::start_blank(store)),
            action(Icon::Copy, "Duplicate this one", move || scenarios::duplicate(store)),
            view! { <Pickers wanted=Wanted::Scenario /> }.into_any(),
        );
        (
            div("row", starts),
            h3("", "Saved in this browser"),
            stored(store),
            h3("", "Examples, with made-up prices"),
            ul("menu", each(&EXAMPLES, example)),
        )
            .view()
    };
    (open, dialog("Scenarios", is_open, Box::new(content))).view()
}

fn stored(store: Store) -> AnyView {
    let deleted = Trigger::new();
    live(move || {
        deleted.track();
        let entries = storage::list(&Storage::of_browser());
        if entries.is_empty() {
            return p("muted", "Nothing yet. A scenario is saved here as soon as you edit it.");
        }
        ul("menu", each(entries, |(id, entry)| stored_row(store, id, &entry, deleted)))
    })
}

fn stored_row(
    store: Store,
    id: String,
    entry: &Result<Entry, String>,
    deleted: Trigger,
) -> AnyView {
    let is_open = id == store.autosave.id.get_untracked();
    let can_open = !is_open && entry.is_ok();
    let title = entry.as_ref().map_or("A scenario that cannot be opened", Entry::title);
    let about = match entry {
        Ok(_) if is_open => "Open now".to_owned(),
        Ok(entry) => when(entry.updated),
        Err(why) => why.clone(),
    };
    let is_example = entry.as_ref().is_ok_and(|entry| !entry.example.is_null());
    let (purpose, key) = (format!("Delete {title}"), storage::key(&id));
    let question = format!("Delete “{title}” from this browser?");
    let delete = Button::icon(Icon::Remove, move || purpose.clone()).enabled_if(move || !is_open);
    let delete = delete.on_click(move || {
        if browser::confirm(&question) {
            Storage::of_browser().remove(&key);
            deleted.notify();
            // There may be room now for what could not be saved.
            autosave::flush(store);
        }
    });
    let open = Button::new("link", title).enabled_if(move || can_open).on_click(move || {
        if let Some(Ok(entry)) = storage::load(&Storage::of_browser(), &id) {
            scenarios::open_stored(store, entry);
        }
    });
    let badge = is_example.then(|| span("badge warn", "Example"));
    li("", (open, badge, span("muted small", about), delete))
}

fn when(milliseconds: f64) -> String {
    let moment = js_sys::Date::new(&milliseconds.into());
    moment.to_locale_string(&browser::language(), &wasm_bindgen::JsValue::UNDEFINED).into()
}

pub fn share(store: Store) -> AnyView {
    /// Characters past which some mail and chat programs cut a link.
    const SAFE_LENGTH: usize = 8_000;
    let is_open = RwSignal::new(false);
    let link = StoredValue::new(String::new());
    let open = command(Icon::Link, "Share").on_click(move || match documents::share_link(store) {
        Ok(made) => {
            link.set_value(made);
            is_open.set(true);
        }
        Err(why) => store.notify(Tone::Warn, why),
    });
    let content = move || {
        let outcome = RwSignal::new("");
        let copy = action(Icon::Copy, "Copy the link", move || {
            leptos::task::spawn_local(async move {
                let is_copied = browser::copy(&link.get_value()).await;
                outcome.try_set(if is_copied {
                    "Copied."
                } else {
                    "Select the link and copy it by hand."
                });
            });
        });
        let select_all =
            |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
        let is_short = link.read_value().len() <= SAFE_LENGTH;
        view! {
            <p>"The whole scenario is inside the link, prices included. No server stores it, and anyone who has the link can read it."</p>
            <input
                readonly
                aria-label="Share link"
                prop:value=link.get_value()
                on:focus=select_all
            />
            <p class="notice warn" hidden=is_short>"This link is long, and mail programs may cut it. A saved file is safer."</p>
            <div class="row">{copy} <span role="status">{live(move || outcome.get())}</span></div>
        }
        .into_any()
    };
    (open, dialog("Share", is_open, Box::new(content))).view()
}
