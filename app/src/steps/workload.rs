//! Step 1: the code that has to run.

use super::{entry_card, kernels};
use crate::form::Unit::Plain;
use crate::form::choices::{self, words};
use crate::form::{self, Entries, Field};
use crate::import::{Pickers, Wanted, sentence};
use crate::shell::Icon;
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::{Path, edits, unfinished};
use portcost_model::audit::{Maintainer, UncountedKind};
use portcost_model::text::count;
use portcost_model::{Audit, Bound, Feature, Route};
use portcost_views::Word;
use serde_json::{Value, json};
use std::sync::Arc;

const MAIN: &[Field] = &[
    Field::text("name", "Name").set_by(|tree, workload, name, _| {
        let name = name.as_ref().and_then(Value::as_str).unwrap_or_default();
        edits::rename_workload(tree, workload.position(), name);
    }),
    Field::count("lines", "Lines of GPU code").blank("Unknown"),
    Field::small("memory_gb", "Memory per job", Plain("GB"))
        .term(Word::MemoryPerJob)
        .blank("Unknown"),
];

const LIBRARIES: Field =
    Field::several("libraries", "Used directly by the code", choices::libraries)
        .term(Word::Library)
        .hint("With nothing ticked, they count as unknown.");

const DETAILS: &[Field] = &[
    Field::percent("share", "Share of the demand").term(Word::Workload).blank("Equal"),
    Field::one("profiled_on", "Profiled on", choices::cards).blank("The reference card"),
    Field::one("written_in", "Written in", words!(Route)).term(Word::Route).blank("CUDA"),
    Field::one("bound", "Speed is limited by", words!(Bound)).term(Word::Bound).blank("Unknown"),
    Field::percent("host_share", "Time outside kernels").term(Word::HostShare).blank("0"),
    Field::count("max_devices", "Most devices per job").blank("1, or more on vLLM and the like"),
    Field::percent("scaling_loss", "Loss when devices double")
        .term(Word::ScalingLoss)
        .blank("From the link"),
    Field::flag("source_available", "You have the source").blank("Assume so"),
    Field::flag("frozen", "The code no longer changes")
        .term(Word::Upkeep)
        .blank("Assume it does change"),
    Field::several("features", "Features used by no known kernel", words!(Feature)),
];

const PORT: &[Field] = &[
    Field::one("route", "Ported to", words!(Route)),
    Field::one("maintained_by", "Kept up by", words!(Maintainer))
        .term(Word::ExistingPort)
        .blank("Us"),
];

const PORTS: Entries = Entries {
    key: "ports",
    noun: "port",
    entry: |port| form::fields(port, PORT),
    adders: &[("Add a port", || json!({ "route": Route::Hip.word() }))],
    first: "route",
};

const UNCOUNTED_CODE: &[Field] =
    &[Field::one("kind", "Kind", words!(UncountedKind)), Field::count("count", "Places")];

const UNCOUNTED: Entries = Entries {
    key: "uncounted",
    noun: "kind of uncounted code",
    entry: |code| form::fields(code, UNCOUNTED_CODE),
    adders: &[("Add a kind", || json!({}))],
    first: "kind",
};

const MEASUREMENT: &[Field] = &[
    Field::one("sku", "Measured on", choices::cards),
    Field::large("time_ns", "GPU time there", Plain("ns")),
    Field::large("baseline_time_ns", "On the profiled card", Plain("ns")),
    Field::text("source", "Source"),
];

const MEASUREMENTS: Entries = Entries {
    key: "measured",
    noun: "measurement",
    entry: |measured| form::fields(measured, MEASUREMENT),
    adders: &[("Add a measurement", || json!({}))],
    first: "sku",
};

pub fn view() -> AnyView {
    let store = Store::current();
    let by_hand = action(Icon::Add, "Describe a workload by hand", move || {
        if crate::scenarios::leave_example(store) {
            let added = store.edit(|tree, _| edits::add_workload(tree, json!({})));
            store.reveal(&added.key("name").to_string());
        }
    });
    view! {
        <div class="no-print"><Pickers wanted=Wanted::Workload /></div>
        <div class="stack" id="workloads" tabindex="-1">
            {Entries::each(&Path::of("workloads"), Arc::new(card))}
            {form::faults(vec!["workloads".to_owned(), "workloads[].kernels".to_owned(), "workloads[].libraries".to_owned()])}
            <div class="row no-print">
                {by_hand}
                <span class="muted small">"With no workload, a port to another maker's card is only a guess."</span>
            </div>
        </div>
    }
    .into_any()
}

fn card(workload: Path) -> AnyView {
    let store = Store::current();
    let index = workload.position();
    let name = store
        .watch(move |tree| edits::workload_names(tree).into_iter().nth(index).unwrap_or_default());
    let remove = Callback::new(move |()| store.edit(|tree, _| edits::remove_workload(tree, index)));
    let own = workload.clone();
    let folds = [
        form::fold("Libraries and frameworks", vec![workload.key("libraries")], move || {
            LIBRARIES.view(&own)
        }),
        UNCOUNTED.folded(
            "GPU code that was not counted",
            "Each place is priced as one kernel. Remove an entry once you have added rows for it.",
            &workload,
        ),
        PORTS.folded(
            "Ports that exist already",
            "An upstream port costs validation only.",
            &workload,
        ),
        MEASUREMENTS.folded(
            "Measurements on other cards",
            "The same work, timed on another card, replaces the projection for that card.",
            &workload,
        ),
        form::folded_fields("More about this workload", &workload, DETAILS),
    ];
    let content = vec![
        form::fields(&workload, MAIN),
        origins(&workload),
        library_names(&workload),
        kernels::table(&workload),
        set_aside(&workload),
        notes(&workload),
        div("", Vec::from(folds)),
    ];
    let tools = vec![form::remove_button(name.into(), &Path::of("workloads"), remove)];
    entry_card(&workload, name, tools, content)
}

/// The files that the workload was made of.
fn origins(workload: &Path) -> AnyView {
    let origins = Store::current().value_at(&workload.key("origins"));
    live(move || {
        let origins = origins.read();
        let names = origins.as_array()?.iter().filter_map(|origin| origin["name"].as_str());
        let advice = ". Drop a newer version to update it: what you have typed stays.";
        Some(p(
            "",
            (
                strong("", "Read from: "),
                names.collect::<Vec<_>>().join(", "),
                span("muted", advice),
            ),
        ))
    })
}

fn library_names(workload: &Path) -> AnyView {
    let store = Store::current();
    let place = workload.key("libraries");
    let ids = store.value_at(&place);
    let names = move || {
        let catalog = store.catalog();
        let name = |id: &Value| {
            let id = id.as_str().unwrap_or_default();
            catalog.library(id).map_or(id, |library| &library.name).to_owned()
        };
        match ids.read().as_array() {
            None => "not known".to_owned(),
            Some(ids) if ids.is_empty() => "none".to_owned(),
            Some(ids) => ids.iter().map(name).collect::<Vec<_>>().join(", "),
        }
    };
    let choose =
        Button::new("link no-print", "Choose").on_click(move || store.reveal(&place.to_string()));
    p("", (strong("", "Libraries and frameworks: "), live(names), " ", choose))
}

fn notes(workload: &Path) -> AnyView {
    let notes = Store::current().value_at(&workload.key("notes"));
    live(move || {
        let notes = notes.read();
        let notes = notes.as_array()?;
        let title = format!("What the files did not say ({})", notes.len());
        let list = ul("", each(notes, |note| li("", note.as_str().map(sentence))));
        Some(
            view! { <details class="notice small"><summary>{title}</summary>{list}</details> }
                .into_any(),
        )
    })
}

fn set_aside(workload: &Path) -> AnyView {
    let store = Store::current();
    let own = workload.clone();
    let row = move |entry: Path| {
        let about = store.watch(move |tree| {
            let entry = entry.get(tree);
            let text = |key: &str| entry[key].as_str().unwrap_or_default().to_owned();
            (text("path"), text("reason"), Path::of("kernels").items(entry).len())
        });
        let workload = own.clone();
        let restore = move || {
            let typed = unfinished::split::<Audit>(workload.get(store.draft.read().tree()));
            match typed {
                Ok((mut audit, _)) => {
                    audit.restore(&about.read().0);
                    store.replace_workload(workload.position(), audit, &[]);
                }
                Err(problem) => store.reveal(&problem.under(&workload.to_string()).field),
            }
        };
        let text = move || {
            let (path, reason, kernels) = about.get();
            match kernels {
                0 => format!("Left out: {path} ({reason})"),
                _ => format!("Left out: {path} ({reason}; {})", count(kernels, "kernel")),
            }
        };
        let which = span("visually-hidden", (": ", live(move || about.get().0)));
        let button = Button::new("small", ("Count it in", which)).on_click(restore);
        div("notice small row apart", (span("", live(text)), button))
    };
    Entries::each(&workload.key("set_aside"), Arc::new(row))
}
