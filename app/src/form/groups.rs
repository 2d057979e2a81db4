//! Groups of fields: folds, and lists that grow and shrink.

use super::binding::faults;
use super::control::Control;
use super::labelled::fields;
use crate::platform::browser::{self, id_of};
use crate::platform::reactive::{effect, memo};
use crate::state::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::Path;
use portcost_model::field::Field;
use serde_json::Value;
use std::sync::Arc;

/// Rarer fields, built only once they are opened. It opens by itself to show a problem at one of
/// `holds`, and says how many of those places are filled in.
pub fn fold(
    title: &'static str,
    holds: Vec<Path>,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    erased_fold(title, holds.into(), Box::new(content))
}

fn erased_fold(
    title: &'static str,
    holds: Arc<[Path]>,
    content: Box<dyn Fn() -> AnyView + Send + Sync>,
) -> AnyView {
    let store = Store::current();
    let places = holds.clone();
    let filled = store.watch(move |tree| {
        let count =
            |value: &Value| value.as_array().map_or(usize::from(!value.is_null()), Vec::len);
        places.iter().map(|path| count(path.get(tree))).sum::<usize>()
    });
    let is_needed = memo(move || {
        let is_inside = |field: &str| holds.iter().any(|path| path.holds(field));
        is_inside(&store.focus_target.read()) || !store.answer.problems(&is_inside).is_empty()
    });
    let is_open = RwSignal::new(is_needed.get_untracked());
    effect(move || {
        if is_needed.get() {
            is_open.set(true);
        }
    });
    let is_built = Memo::new(move |was| was == Some(&true) || is_open.get());
    let badge =
        move || (filled.get() > 0).then(|| span("badge info", format!("{} set", filled.get())));
    let toggled = move |event: web_sys::Event| {
        is_open.try_set(event_target::<web_sys::Element>(&event).has_attribute("open"));
    };
    view! {
        <details class="fold" prop:open=move || is_open.get() on:toggle=toggled>
            <summary>{(title, live(badge)).view()}</summary>
            {div("stack", live(move || is_built.get().then(|| untrack(&content))))}
        </details>
    }
    .into_any()
}

/// Removes an entry of the list at `list`, and hands the focus to that list.
pub fn remove_button(name: Signal<String>, list: &Path, remove: Callback<()>) -> AnyView {
    let id = id_of(&list.to_string());
    Button::icon(Icon::Remove, move || format!("Remove {}", name.read())).on_click(move || {
        browser::focus_soon(vec![id.clone()]);
        remove.run(());
    })
}

/// A button's label, and the entry that it adds.
type Adder = (&'static str, fn() -> Value);

/// A list in the draft, whose entries are rows of fields.
#[derive(Clone, Copy)]
pub struct EntryList {
    pub field: Field,
    /// What one entry is called.
    pub noun: &'static str,
    pub entry: fn(&Path) -> AnyView,
    pub adders: &'static [Adder],
    /// The field of a new entry that takes the focus.
    pub first: &'static str,
}

impl EntryList {
    /// One view for each entry of the list at `list`. Entries keep no state outside the draft, so
    /// their position is their key.
    pub fn each(list: &Path, entry: Arc<dyn Fn(Path) -> AnyView + Send + Sync>) -> AnyView {
        let own = list.clone();
        let length = Store::current().watch(move |tree| own.items(tree).len());
        Self::some(list, Signal::derive(move || (0..length.get()).collect()), entry)
    }

    /// The same for the entries at `positions` only.
    pub fn some(
        list: &Path,
        positions: Signal<Vec<usize>>,
        entry: Arc<dyn Fn(Path) -> AnyView + Send + Sync>,
    ) -> AnyView {
        let list = list.clone();
        let child = move |index| entry(list.index(index));
        view! { <For each=move || positions.get() key=|index| *index children=child /> }.into_any()
    }

    pub fn view(self, table: &Path) -> AnyView {
        let store = Store::current();
        let list = table.key(self.field.key);
        let own = list.clone();
        let row = move |entry: Path| {
            let (list, index) = (own.clone(), entry.position());
            let name = format!("{} {}", self.noun, index + 1);
            let remove = Callback::new(move |()| store.edit(|tree, _| list.remove(tree, index)));
            let remove = remove_button(Signal::stored(name.clone()), &own, remove);
            view! {
                <div class="entry" role="group" aria-label=name id=id_of(&entry.to_string()) tabindex="-1">
                    {div("stack tight", ((self.entry)(&entry), faults(vec![entry.to_string()])))}
                    {remove}
                </div>
            }
            .into_any()
        };
        let adder = |(label, new): &(&'static str, fn() -> Value)| {
            let (list, new) = (list.clone(), *new);
            action(Icon::Add, label, move || {
                let added = store.edit(|tree, _| list.push(tree, new()));
                store.reveal(&added.at(self.first).to_string());
            })
        };
        let content = (
            Self::each(&list, Arc::new(row)),
            faults(vec![list.to_string()]),
            div("row no-print", each(self.adders, adder)),
        );
        view! { <div class="stack tight" id=id_of(&list.to_string()) tabindex="-1">{content.view()}</div> }
            .into_any()
    }

    pub fn folded(self, table: &Path) -> AnyView {
        let table = table.clone();
        fold(self.field.label, vec![table.key(self.field.key)], move || {
            (p("muted small", self.field.hint), self.view(&table)).view()
        })
    }
}

/// A fold that holds one table of fields.
pub fn folded_fields(title: &'static str, table: &Path, list: &'static [Control]) -> AnyView {
    let table = table.clone();
    let holds = list.iter().map(|control| control.path(&table)).collect();
    fold(title, holds, move || fields(&table, list))
}
