//! What the form's three steps are laid out with.

use crate::platform::browser::id_of;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::Path;

pub fn section(title: &'static str, content: Vec<AnyView>) -> AnyView {
    portcost_views::parts::panel(title, content)
}

/// The card of one option or workload: a heading row, then its content.
pub fn entry_card(
    entry: &Path,
    name: Memo<String>,
    tools: Vec<AnyView>,
    content: Vec<AnyView>,
) -> AnyView {
    let id = id_of(&entry.to_string());
    view! {
        <div class="card stack" role="group" aria-label=move || name.get() id=id tabindex="-1">
            {(div("card-head", (h2("", live(move || name.get())), tools)), content).view()}
        </div>
    }
    .into_any()
}

/// Gets the cells, and the id of the element that they were pasted into.
type OnPaste = Box<dyn Fn(String, &str)>;

/// A part of the form that takes several pasted cells. One cell is left to the field.
pub fn taking_paste(
    class: &'static str,
    id: String,
    on_paste: OnPaste,
    content: AnyView,
) -> AnyView {
    let owner = Owner::current();
    let take = move |event: web_sys::ClipboardEvent| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        let cells = text.filter(|text| text.trim().contains(['\t', '\n']));
        if let Some((cells, owner)) = cells.zip(owner.as_ref()) {
            event.prevent_default();
            owner.with(|| on_paste(cells, &event_target::<web_sys::Element>(&event).id()));
        }
    };
    view! { <div class=class id=id tabindex="-1" on:paste=take>{content}</div> }.into_any()
}
