//! The six views, and the address that names the one in sight.

use super::{answer, downloads};
use crate::store::Store;
use crate::widgets::*;
use crate::{browser, scenarios, steps};
use leptos::{ev, prelude::*};
use portcost_model::accuracy::Accuracy;
use portcost_model::plan::Finding;
use portcost_views::{AccuracyView, CatalogView, DecisionView, Glossary};
use std::sync::Arc;
use wasm_bindgen::{JsCast, JsValue};

const HEADING_ID: &str = "view-heading";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Workload,
    Options,
    Assumptions,
    Decision,
    Catalog,
    Accuracy,
}

const PATH: [View; 4] = [View::Workload, View::Options, View::Assumptions, View::Decision];
const REFERENCE: [View; 2] = [View::Catalog, View::Accuracy];

impl View {
    pub fn label(self) -> &'static str {
        match self {
            Self::Workload => "Workload",
            Self::Options => "Options",
            Self::Assumptions => "Assumptions",
            Self::Decision => "Decision",
            Self::Catalog => "Catalog",
            Self::Accuracy => "Accuracy",
        }
    }

    fn heading(self) -> (&'static str, &'static str) {
        match self {
            Self::Workload => (
                "What has to run?",
                "Your GPU code decides what a move to another card costs, and how fast it runs there.",
            ),
            Self::Options => (
                "What are you offered?",
                "One option for each quote. A card, a price and the cards per machine are enough to start.",
            ),
            Self::Assumptions => (
                "What holds for every option?",
                "A field left empty takes the default shown in it, and the documents mark it as one.",
            ),
            Self::Decision => {
                ("The decision", "Cost per unit of work done, with porting paid for.")
            }
            Self::Catalog => {
                ("Catalog", "The facts behind every verdict, each with its source and age.")
            }
            Self::Accuracy => (
                "How wrong is it usually?",
                "The projection, tested against published measurements.",
            ),
        }
    }

    fn address(self) -> String {
        format!("#/{}", self.label().to_lowercase())
    }

    pub fn is_form(self) -> bool {
        matches!(self, Self::Workload | Self::Options | Self::Assumptions)
    }

    /// The step that has the field with this printed path.
    pub fn holding(field: &str) -> Self {
        match field.split(['.', '[']).next().unwrap_or_default() {
            "workloads" => Self::Workload,
            "options" | "reference" | "demand" | "currency" | "exchange_rates" | "budget"
            | "power_cap_kw" | "existing" | "unread_quotes" | "quote_notes" => Self::Options,
            _ => Self::Assumptions,
        }
    }

    pub fn show(self, store: Store) {
        if store.view.get_untracked() != self {
            store.view.set(self);
            window().scroll_to_with_x_and_y(0.0, 0.0);
            _ = window().history().map(|history| {
                history.push_state_with_url(&JsValue::NULL, "", Some(&self.address()))
            });
        }
    }

    pub fn replace_address(self) {
        _ = window().history().map(|history| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&self.address()))
        });
    }

    pub(super) fn content(self, store: Store) -> AnyView {
        let body = match self {
            Self::Workload => steps::workload::view(),
            Self::Options => steps::options::view(),
            Self::Assumptions => steps::assumptions::view(),
            Self::Decision => decision(store),
            Self::Catalog => catalog(store),
            Self::Accuracy => accuracy(store),
        };
        let (heading, intro) = self.heading();
        let next = PATH.into_iter().skip_while(|step| *step != self).nth(1).map(|next| {
            view! { <a class="button onward no-print" href=next.address()>"Next: " {next.label()}</a> }
        });
        view! {
            <div class="view-head">
                <h1 id=HEADING_ID tabindex="-1">{heading}</h1>
                <p class="muted">{intro}</p>
            </div>
            {body}
            {next}
        }
        .into_any()
    }
}

pub fn focus_heading() {
    browser::focus_soon(vec![HEADING_ID.to_owned()]);
}

pub fn follow_address(store: Store) {
    let follow = move || {
        let address = format!("#{}", browser::fragment());
        if !scenarios::open_link(store) {
            let named = PATH.into_iter().chain(REFERENCE).find(|view| view.address() == address);
            store.view.set(named.unwrap_or(View::Workload));
        }
    };
    follow();
    window_event_listener(ev::hashchange, move |_| {
        follow();
        window().scroll_to_with_x_and_y(0.0, 0.0);
        focus_heading();
    });
}

pub fn steps(store: Store) -> AnyView {
    let link = move |view: View| {
        let has_problems =
            move || !store.answer.problems(&|field| View::holding(field) == view).is_empty();
        view! {
            <li>
                <a href=view.address() aria-current=move || (store.view.get() == view).then_some("page")>
                    {view.label()}
                    <span class="attention" hidden=move || !has_problems()>
                        <span class="visually-hidden">" (needs attention)"</span>
                    </span>
                </a>
            </li>
        }
        .into_any()
    };
    view! {
        <nav class="steps no-print" aria-label="Steps">
            <ol>{each(PATH, link)}</ol>
            <ul>{each(REFERENCE, link)}</ul>
        </nav>
    }
    .into_any()
}

fn decision(store: Store) -> AnyView {
    let result = answer::with_plan(store, |store, plan| {
        let accept = Callback::new(move |(option, finding): (String, Finding)| {
            steps::options::accept(store, &option, &finding);
        });
        let decision = view! { <DecisionView plan=plan on_accept=accept /> };
        (downloads::all(store), decision.into_any()).view()
    });
    (answer::obstacles(store), result).view()
}

/// A heading sticks only to its own frame, which scrolls sideways. So it is told how far the
/// window has scrolled past that frame.
fn pin_grid_headings() -> Option<()> {
    let find = |selector| document().query_selector(selector).ok().flatten();
    let (grid, steps) = (find(".support-grid")?, find(".steps")?);
    let past = steps.get_bounding_client_rect().bottom() - grid.get_bounding_client_rect().top();
    let style = web_sys::HtmlElement::style(&grid.unchecked_into());
    style.set_property("--scrolled-past", &format!("{}px", past.max(0.0) as u32)).ok()
}

fn catalog(store: Store) -> AnyView {
    let listener = window_event_listener(ev::scroll, |_| _ = pin_grid_headings());
    on_cleanup(move || listener.remove());
    let catalog = Signal::derive(move || store.catalog());
    let locale = Signal::derive(move || store.locale());
    let add =
        Button::new("link", "Add your own record").on_click(move || store.reveal("records.cards"));
    view! {
        {p("no-print", ("A card is missing, or a fact is wrong? ", add))}
        <CatalogView catalog=catalog today=Signal::stored(browser::today()) locale=locale />
        <details class="card"><summary>"The words used here"</summary><Glossary /></details>
    }
    .into_any()
}

fn accuracy(store: Store) -> AnyView {
    let loaded = RwSignal::new(None::<Result<Arc<Accuracy>, String>>);
    leptos::task::spawn_local(async move {
        let json = browser::get_text("api/v1/accuracy").await;
        loaded.try_set(Some(json.and_then(|json| browser::parse(&json).map(Arc::new))));
    });
    let locale = Signal::derive(move || store.locale());
    live(move || match loaded.get() {
        None => view! { <p class="muted" role="status">"Running the back-test…"</p> }.into_any(),
        Some(Err(why)) => alert("notice warn", why),
        Some(Ok(report)) => view! { <AccuracyView report=report locale=locale /> }.into_any(),
    })
}
