//! The part of the preview that says what becomes of the workload that is there.

use super::session::Session;
use crate::form::tick_box;
use crate::platform::reactive::memo;
use crate::widgets::*;
use leptos::prelude::*;

pub fn view(session: Session) -> AnyView {
    let changes = memo(move || {
        let outcome = session.outcome.get().filter(|outcome| outcome.target.is_some())?;
        Some(outcome.merged.as_ref().ok()?.preview.changes.clone())
    });
    let lists = move || {
        let lists = changes.get()?.headed();
        let list = |(heading, entries): (&'static str, Vec<String>)| {
            let class = match heading {
                "Added" => "badge good",
                "Kept" => "badge info",
                _ => "badge warn",
            };
            let entries = ul("small", each(&entries, |entry| li("", sentence(entry))));
            div("import-change", (span(class, heading), entries))
        };
        let nothing =
            lists.is_empty().then(|| p("muted", "Nothing: the workload has all this already."));
        Some((h3("", "What changes"), nothing, each(lists, list)))
    };
    let discards = session.discards_corrections;
    let has_choice = memo(move || {
        changes.read().as_ref().is_some_and(|it| discards.get() || !it.kept.is_empty())
    });
    let toggle = Callback::new(move |is_ticked| {
        discards.set(is_ticked);
        session.refresh();
    });
    let label = "Take the files' values in place of what I typed";
    let choice =
        move || has_choice.get().then(|| tick_box(label.to_owned(), discards.into(), toggle));
    let content = (live(lists), live(choice)).view();
    view! { <div class="stack tight" id="import-changes" hidden=move || changes.read().is_none()>{content}</div> }.into_any()
}
