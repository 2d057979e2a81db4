//! Each file's part of the preview: what it is, what it gave, and what it leaves to the user.

use super::session::Session;
use super::summary::{labelled, notes};
use crate::form::choices::{self, Choice};
use crate::platform::browser;
use crate::platform::reactive::memo;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::Path;
use portcost_import::Question;
use portcost_import::exchange::{Kind, SetAside, State};
use portcost_model::text::count;
use serde_json::Value;

const WHICH_CARD: &str = "Which card did this run on? The file does not say, and its times would \
    otherwise pass for another card's.";

pub fn list(session: Session) -> AnyView {
    let names = move || {
        let outcome = session.outcome.get();
        let states = outcome.iter().flat_map(|outcome| &outcome.items);
        let is_profile =
            |id| states.clone().any(|(own, state)| *own == id && *state != State::Passed);
        let items = session.items.read();
        let shown = items.iter().filter(|item| item.kind != Kind::Nearby || is_profile(item.id));
        shown.map(|item| (item.id, item.name.clone())).collect::<Vec<_>>()
    };
    view! {
        <ul class="import-files" hidden=move || session.items.read().is_empty()>
            <For each=names key=|(id, _)| *id children=move |(id, name)| item(session, id, name) />
        </ul>
    }
    .into_any()
}

/// Each part redraws only when it changes, so that a control keeps the focus while the preview updates.
fn item(session: Session, id: u32, name: String) -> AnyView {
    let state = memo(move || {
        let outcome = session.outcome.get()?;
        outcome.items.iter().find(|(own, _)| *own == id).map(|(_, state)| state.clone())
    });
    let file = memo(move || match state.get()? {
        State::Read { file, .. } => Some(file),
        _ => None,
    });
    let set_aside = memo(move || match state.get() {
        Some(State::Read { set_aside, .. }) => set_aside,
        _ => Vec::new(),
    });
    let is_profile = memo(move || file.get().is_some_and(|file| file.is_profile));
    let card = Signal::derive(move || file.get().and_then(|file| file.card).into());
    // An answered question stays, so that the answer can be changed.
    let questions = Memo::new(move |earlier: Option<&Vec<Question>>| {
        let mut all = earlier.cloned().unwrap_or_default();
        for question in file.get().into_iter().flat_map(|file| file.questions) {
            if all.iter().all(|known| known.topic != question.topic) {
                all.push(question);
            }
        }
        all
    });
    let remarks = memo(move || file.get().map(|file| file.notes).unwrap_or_default());
    let purpose = format!("Leave out {name}");
    let remove = Button::icon(Icon::Close, move || purpose.clone()).on_click(move || {
        browser::focus_soon(vec!["import-preview".to_owned()]);
        session.remove(id);
    });
    let title = (strong("", name), " ", live(move || Some(headline(session, id, state.get()?))));
    let questions = view! {
        <For each=move || questions.get() key=|question| question.topic children=move |asked| question(session, id, asked) />
    };
    let content = (
        div("import-file", (div("", title), remove)),
        (
            live(move || is_profile.get().then(|| card_choice(session, id, card))),
            live(move || {
                file.get().filter(|file| file.needs_card).map(|_| alert("notice warn", WHICH_CARD))
            }),
        ),
        (questions.into_any(), unknown_cards(session, id)),
        super::columns::view(session, id),
        live(move || left_out(session, id, set_aside.get())),
        live(move || notes(remarks.get())),
    );
    li("stack tight", content)
}

fn headline(session: Session, id: u32, state: State) -> AnyView {
    match state {
        State::Read { file, .. } => (span("badge info", file.format), p("muted", file.summary)),
        State::Refused(why) => (span("badge bad", "Not read"), alert("", with_code(&why))),
        State::Passed => return None::<AnyView>.view(),
        scenario => {
            let open = Button::new("link", "Open it instead")
                .on_click(move || session.open_scenario(id, &scenario));
            let why = "A whole scenario cannot be merged with other files. ";
            (span("badge", "Scenario"), p("muted", (why, open)))
        }
    }
    .view()
}

fn card_choice(session: Session, id: u32, card: Signal<Value>) -> AnyView {
    let cards = Signal::derive(move || {
        let unknown = card.read().is_null().then(|| Choice::new(Value::Null, "Not known"));
        unknown.into_iter().chain(choices::cards(session.store, &Path::of("workloads"))).collect()
    });
    let pick = Callback::new(move |card: Value| {
        session.change(id, |item| item.card = card.as_str().map(str::to_owned))
    });
    labelled(format!("import-card-{id}"), "Ran on", cards, card, pick)
}

/// A row whose card is left unchosen stops nothing: it is listed as left out.
fn unknown_cards(session: Session, id: u32) -> AnyView {
    // A name stays once its card is chosen, so that the choice can be changed.
    let names = Memo::new(move |earlier: Option<&Vec<String>>| {
        let mut all = earlier.cloned().unwrap_or_default();
        let outcome = session.outcome.get();
        let own = outcome.iter().flat_map(|it| &it.outlines).filter(|(own, _)| *own == id);
        for name in own.flat_map(|(_, outline)| &outline.unknown_cards) {
            all.extend((!all.contains(name)).then(|| name.clone()));
        }
        all
    });
    let choice = move |(place, name): (usize, String)| {
        let (title, chosen) = (format!("“{name}” is"), RwSignal::new(Value::Null));
        let all = choices::cards(session.store, &Path::default());
        let cards = [vec![Choice::new(Value::Null, "Not known: leave it out")], all].concat();
        let pick = Callback::new(move |card: Value| {
            session.change(id, |item| {
                item.answers.card_names.remove(&name);
                item.answers
                    .card_names
                    .extend(card.as_str().map(|card| (name.clone(), card.to_owned())));
            });
            chosen.set(card);
        });
        labelled(
            format!("import-name-{id}-{place}"),
            &title,
            Signal::stored(cards),
            chosen.into(),
            pick,
        )
    };
    let entries = move || Vec::from_iter(names.get().into_iter().enumerate());
    view! { <For each=entries key=|(place, _)| *place children=choice /> }.into_any()
}

fn question(session: Session, id: u32, question: Question) -> AnyView {
    let Question { topic, place, text, choices } = question;
    let choice = |choice: portcost_import::Choice| {
        let answer = move |_| session.change(id, |item| item.answers.set(topic, &choice.word));
        view! { <label class="import-choice"><input type="radio" name=format!("import-{id}-{topic}") on:change=answer /> {choice.label.view()}</label> }.into_any()
    };
    let legend = (sentence(&text), " ", span("muted small", format!("({place})")));
    fieldset("notice warn import-question", legend.view(), div("row", each(choices, choice)))
}

fn left_out(session: Session, id: u32, entries: Vec<SetAside>) -> Option<AnyView> {
    let entry = |SetAside { path, reason, kernels }| {
        let about = match kernels {
            0 => reason,
            _ => format!("{}: {reason}", count(kernels, "kernel")),
        };
        let text = span("", (code("", &path), " ", span("muted small", about)));
        let toggle = move |event: web_sys::Event| {
            session.change(id, |item| {
                item.restored.retain(|restored| *restored != path);
                item.restored.extend(event_target_checked(&event).then(|| path.clone()));
            });
        };
        view! { <label class="import-choice"><input type="checkbox" on:change=toggle /> {text}</label> }.into_any()
    };
    let legend = "Set aside. Tick what you will have to port too.";
    (!entries.is_empty())
        .then(|| fieldset("notice import-question", legend.view(), each(entries, entry)))
}
