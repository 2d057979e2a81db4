//! A workload's kernels: a table that builds only the page in view, so that its length costs nothing.

use crate::form::Unit::Plain;
use crate::form::choices::{self, words};
use crate::form::{self, Entries, Field, Kind};
use crate::import::{self, PasteTarget};
use crate::shell::Icon;
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::Path;
use portcost_editor::paste::{Block, Column};
use portcost_model::{Bound, Class, Feature, Route};
use portcost_views::{Word, help};
use serde_json::{Value, json};
use std::sync::Arc;

const ROWS_PER_PAGE: usize = 15;

const COLUMNS: [Field; 5] = [
    Field::text("name", "Kernel").term(Word::Kernel),
    Field::count("count", "Count").blank("1"),
    Field::one("class", "Class", words!(Class)).term(Word::KernelClass).blank("Derived"),
    Field::percent("time_share", "GPU time").term(Word::TimeShare).brief(),
    Field::one("bound", "Limited by", words!(Bound)).term(Word::Bound).blank("Unknown"),
];

const DETAILS: &[Field] = &[
    Field::several("features", "Features", words!(Feature))
        .term(Word::KernelFeatures)
        .hint("With nothing ticked, they count as unknown."),
    Field::count("lines", "Lines").blank("Unknown"),
    Field::one("library", "Belongs to", choices::libraries).blank("Your own code"),
    Field::one("written_in", "Written in", words!(Route)).blank("As the workload"),
    Field::count("shared_memory_bytes", "Shared memory, bytes").blank("Unknown"),
    Field::percent("memory_use", "Use of peak bandwidth").blank("Unknown"),
    Field::percent("compute_use", "Use of peak compute").blank("Unknown"),
    Field::large("time_ns", "Time in the profile", Plain("ns")).blank("Unknown"),
    Field::count("launches", "Launches").blank("Unknown"),
    Field::flag("plain_ptx", "Only plain PTX").blank("Unknown"),
    Field::text("copy_group", "Near copy of").hint("Rows with the same word are ported once."),
    Field::text("file", "File"),
    Field::count("line", "Line in the file"),
];

const PART: &[Field] = &[
    Field::percent("share", "Share of the kernel's time"),
    Field::one("bound", "Limited by", words!(Bound)).blank("Unknown"),
    Field::percent("memory_use", "Use of peak bandwidth").blank("Unknown"),
    Field::percent("compute_use", "Use of peak compute").blank("Unknown"),
];

const PARTS: Entries = Entries {
    key: "parts",
    noun: "part",
    entry: |part| form::fields(part, PART),
    adders: &[("Add a part", || json!({}))],
    first: "share",
};

#[derive(Clone, Copy)]
struct Table {
    store: Store,
    list: StoredValue<Path>,
    length: Memo<usize>,
    filter: RwSignal<String>,
    page: RwSignal<usize>,
    /// The row whose further fields are shown.
    opened: RwSignal<Option<usize>>,
}

pub fn table(workload: &Path) -> AnyView {
    let store = Store::current();
    let list = workload.key("kernels");
    let own = list.clone();
    let table = Table {
        store,
        list: StoredValue::new(list.clone()),
        length: store.watch(move |tree| own.items(tree).len()),
        filter: RwSignal::default(),
        page: RwSignal::default(),
        opened: RwSignal::default(),
    };
    effect(move || _ = table.turn_to(&store.sought.read()));
    let has_rows = memo(move || table.length.get() > 0);
    let content = (
        live(move || if has_rows.get() { table.rows() } else { table.without_rows() }),
        form::faults(vec![list.to_string(), format!("{list}[].time_share")]),
        table.adders(),
    );
    let into = PasteTarget::Kernels(workload.position());
    let paste = Box::new(move |cells: String, id: &str| {
        if table.fill_down(&cells, id).is_none() {
            import::paste(cells, into);
        }
    });
    super::taking_paste("stack tight", form::id_of(&list.to_string()), paste, content.view())
}

impl Table {
    /// The row and the key of `field`, if it is one of this table's.
    fn cell_of(self, field: &str) -> Option<(usize, &str)> {
        let inside = field.strip_prefix(&format!("{}[", self.list.get_value()))?;
        let (index, key) = inside.split_once(']')?;
        Some((index.parse().ok()?, key.trim_start_matches('.')))
    }

    /// None if the cells are not for the column of `field`, but a table of their own.
    fn fill_down(self, cells: &str, field: &str) -> Option<()> {
        let (row, key) = self.cell_of(field)?;
        let list = self.list.get_value();
        let column = |field: &Field| match field.kind {
            Kind::Number(scale, _) => Some(Column::Number(field.key, scale)),
            Kind::One(choices) => {
                let choices = choices(self.store, &list).into_iter();
                Some(Column::Choice(field.key, choices.map(|it| (it.value, it.label)).collect()))
            }
            _ => None,
        };
        let columns = COLUMNS.iter().skip_while(|column| column.key != key).map(column);
        let block =
            Block::read(cells, &columns.collect::<Option<Vec<_>>>()?, &self.store.locale())?;
        // The rows under a match are not the next matches.
        self.filter.set(String::new());
        self.page.set(row / ROWS_PER_PAGE);
        self.store.edit(|tree, _| block.fill(tree, &list, row));
        Some(())
    }

    /// Shows the row of `field`, if it is one of this table's.
    fn turn_to(self, field: &str) -> Option<()> {
        let (index, key) = self.cell_of(field)?;
        self.filter.set(String::new());
        self.page.set(index / ROWS_PER_PAGE);
        if COLUMNS.iter().all(|column| key != column.key) {
            self.opened.set(Some(index));
        }
        Some(())
    }

    /// Does not follow renaming, or a row would vanish under the user's hands.
    fn matching(self) -> Vec<usize> {
        self.length.track();
        let wanted = self.filter.read().trim().to_lowercase();
        let draft = self.store.draft.read_untracked();
        let has =
            |text: &Value| text.as_str().is_some_and(|text| text.to_lowercase().contains(&wanted));
        let matches = |row: &Value| wanted.is_empty() || has(&row["name"]) || has(&row["file"]);
        let rows = self.list.read_value().items(draft.tree());
        (0..rows.len()).filter(|index| matches(&rows[*index])).collect()
    }

    fn without_rows(self) -> AnyView {
        let list = self.list.get_value();
        let kernels = self.store.value_at(&list);
        let toggle = Callback::new(move |has_none: bool| {
            self.store.edit(|tree, _| list.set(tree, has_none.then(|| json!([]))));
        });
        let none = "There are none: it only calls libraries or a framework".to_owned();
        (
            h3("", ("Kernels ", help(Word::Kernel))),
            p(
                "muted small",
                "Count them by class, list them one by one, or paste rows from a sheet.",
            ),
            form::tick_box(none, Signal::derive(move || kernels.read().is_array()), toggle),
        )
            .view()
    }

    fn adders(self) -> AnyView {
        let add = move |row: Value, first: &str| {
            let added = self.store.edit(|tree, _| self.list.read_value().push(tree, row));
            self.store.reveal(&added.key(first).to_string());
        };
        let one = action(Icon::Add, "One kernel", move || {
            add(json!({ "name": format!("kernel {}", self.length.get() + 1) }), "name");
        });
        let by_class = each(Class::ALL, |class| {
            let name = format!("{} kernels", class.label());
            action(Icon::Add, &name.clone(), move || {
                add(json!({ "name": name, "class": class.word() }), "count");
            })
        });
        div("row small no-print", (one, by_class))
    }

    fn rows(self) -> AnyView {
        let matching = memo(move || self.matching());
        let last_page = move || matching.read().len().saturating_sub(1) / ROWS_PER_PAGE;
        let page = move || self.page.get().min(last_page());
        let shown = Signal::derive(move || {
            matching
                .read()
                .iter()
                .copied()
                .skip(page() * ROWS_PER_PAGE)
                .take(ROWS_PER_PAGE)
                .collect::<Vec<_>>()
        });
        let position = move || {
            let (before, locale) = (page() * ROWS_PER_PAGE, self.store.locale());
            match [before + 1, before + shown.read().len(), matching.read().len()] {
                [.., 0] => "No row matches".to_owned(),
                counts => {
                    let [first, last, all] = counts.map(|count| locale.fixed(count as f64, 0));
                    format!("Rows {first} to {last} of {all}")
                }
            }
        };
        let heading = |column: Field| {
            view! { <th scope="col">{(column.label, " ", column.term.map(help)).view()}</th> }
                .into_any()
        };
        let back = Button::new("", "Previous").enabled_if(move || page() > 0);
        let on = Button::new("", "Next").enabled_if(move || page() < last_page());
        let search = move |event| {
            self.filter.set(event_target_value(&event));
            self.page.set(0);
        };
        view! {
            <div class="row apart">
                <h3>"Kernels"</h3>
                <div class="row small" hidden=move || self.length.get() <= ROWS_PER_PAGE && self.filter.read().is_empty()>
                    <input type="search" aria-label="Find a kernel" placeholder="Find a kernel" prop:value=move || self.filter.get() on:input=search />
                    <span class="muted" role="status">{live(position)}</span>
                    {back.on_click(move || self.page.set(page() - 1))}
                    {on.on_click(move || self.page.set(page() + 1))}
                </div>
            </div>
            <div class="scroll">
                <table class="kernel-rows">
                    <thead>
                        <tr>
                            {each(COLUMNS, heading)}
                            <th scope="col">"Details"</th>
                            <th scope="col"><span class="visually-hidden">"Remove"</span></th>
                        </tr>
                    </thead>
                    <tbody>{Entries::some(&self.list.get_value(), shown, Arc::new(move |row| self.row(row)))}</tbody>
                </table>
            </div>
        }
        .into_any()
    }

    fn row(self, row: Path) -> AnyView {
        let (store, index) = (self.store, row.position());
        let own = row.clone();
        let summary = store.watch(move |tree| summary(own.get(tree)));
        let is_open = memo(move || self.opened.get() == Some(index));
        let remove = Callback::new(move |()| {
            self.opened.set(None);
            store.edit(|tree, _| self.list.read_value().remove(tree, index));
        });
        let name = format!("row {}", index + 1);
        let cells = each(COLUMNS, |column| form::cell(column, &row));
        view! {
            <tr>
                {cells}
                <td>
                    <button
                        type="button"
                        class="link small"
                        aria-expanded=move || is_open.get().to_string()
                        on:click=move |_| self.opened.set((!is_open.get()).then_some(index))
                    >
                        {live(move || summary.get())} {span("visually-hidden", format!(", details of {name}"))}
                    </button>
                </td>
                <td>{form::remove_button(Signal::stored(name.clone()), &self.list.get_value(), remove)}</td>
            </tr>
            {live(move || is_open.get().then(|| untrack(|| details(&row))))}
        }
        .into_any()
    }
}

fn summary(row: &Value) -> String {
    match (row["library"].as_str(), row["features"].as_array()) {
        (Some(library), _) => format!("In {library}"),
        (_, None) => "Unknown".to_owned(),
        (_, Some(features)) if features.is_empty() => "None".to_owned(),
        (_, Some(features)) => {
            features.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ")
        }
    }
}

fn details(row: &Path) -> AnyView {
    let evidence = Store::current().value_at(&row.key("evidence"));
    let place = |found: &Value| {
        let text = |key: &str| found[key].as_str().unwrap_or_default().to_owned();
        let place = format!("{}: {}:{} ", text("feature"), text("file"), found["line"]);
        li("", (place, code("", text("text"))))
    };
    let places = move || {
        let items = each(evidence.read().as_array()?, place);
        Some(
            view! { <ul class="small muted" aria-label="Where the features were seen">{items}</ul> }.into_any(),
        )
    };
    let about = "Launches that differ in what limits them are projected apart.";
    view! {
        <tr class="kernel-details">
            <td colspan="7">
                {div("stack", (live(places), form::fields(row, DETAILS), PARTS.folded("Parts", about, row)))}
            </td>
        </tr>
    }
    .into_any()
}
