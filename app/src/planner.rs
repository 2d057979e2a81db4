//! Keeps the answer in step with the draft: workers plan it, so that typing never waits.

use crate::browser::{self, Delay};
use crate::store::{Store, Tone, to_json};
use crate::worker::{self, Lane, Request};
use leptos::prelude::*;
use portcost_editor::Path;
use portcost_model::plan::Depth;
use portcost_model::{Plan, Problem, Problems, Scenario};
use serde_json::Value;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// Kernel rows × options up to which every keystroke is planned.
const QUICK_SIZE: usize = 6_000;
/// Work that is slow, or that the next keystroke would waste, waits this long.
const PAUSE: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Default)]
pub struct Answer {
    /// The last plan that could be made.
    pub plan: RwSignal<Option<Arc<Plan>>>,
    /// What to show. It outlasts an edit by a moment, so that nothing blinks while the user types.
    pub state: RwSignal<State>,
    /// Whether the state is that of the draft as it now stands.
    pub is_settled: RwSignal<bool>,
    /// The draft as a scenario, unless it has unfinished fields.
    scenario: StoredValue<Option<Scenario>>,
    /// Counts the drafts, so that an answer to an earlier one is dropped.
    ticket: StoredValue<u64>,
}

#[derive(Clone, Default, PartialEq)]
pub enum State {
    #[default]
    Pending,
    Current,
    Faulty(Vec<Problem>),
}

impl Answer {
    pub fn is_current(self) -> bool {
        *self.state.read() == State::Current
    }

    /// Whether the plan is that of the draft as it now stands.
    pub fn is_exact(self) -> bool {
        self.is_settled.get() && self.is_current()
    }

    /// The problems of the draft for whose field `is_wanted` holds.
    pub fn problems(self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Problem> {
        match &*self.state.read() {
            State::Faulty(all) => all.iter().filter(|one| is_wanted(&one.field)).cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// The draft with its date and results, if it has an answer.
    pub fn stand_alone(self) -> Option<Scenario> {
        let plan = self.plan.get_untracked().filter(|_| untrack(|| self.is_exact()))?;
        Some(portcost_engine::stand_alone(self.scenario.read_value().as_ref()?, &plan))
    }

    /// Forgets the plan, which belongs to another scenario.
    pub fn clear(self) {
        *self.ticket.write_value() += 1;
        self.plan.set(None);
        self.enter(State::Pending);
    }

    fn enter(self, state: State) {
        self.is_settled.set(state != State::Pending);
        if *self.state.read_untracked() != state {
            self.state.set(state);
        }
    }
}

pub fn start(store: Store) {
    let lanes = [Depth::Ranges, Depth::Full].map(|depth| {
        Lane::start(depth, &store.dataset.json, move |ticket, answer| {
            receive(store, ticket, answer)
        })
    });
    let (slow, deep) = (Delay::default(), Delay::default());
    Effect::new(move || {
        let is_quick = size(store.draft.read().tree()) <= QUICK_SIZE;
        *store.answer.ticket.write_value() += 1;
        slow.cancel();
        deep.cancel();
        let lanes = lanes.clone();
        if is_quick {
            store.answer.is_settled.set(false);
            untrack(|| plan(store, lanes, deep));
            slow.after(PAUSE, move || {
                if !store.answer.is_settled.get_untracked() {
                    store.answer.enter(State::Pending);
                }
            });
        } else {
            store.answer.enter(State::Pending);
            slow.after(PAUSE, move || plan(store, lanes, deep));
        }
    });
}

fn size(tree: &Value) -> usize {
    let count = |within: &Value, key| Path::of(key).items(within).len();
    let rows: usize =
        Path::of("workloads").items(tree).iter().map(|one| count(one, "kernels")).sum();
    rows * count(tree, "options")
}

fn plan(store: Store, [ranges, full]: [Option<Rc<Lane>>; 2], deep: Delay) {
    let answer = store.answer;
    answer.scenario.set_value(None);
    let typed = store.draft.read_untracked().scenario(&store.dataset.served);
    let scenario = match typed {
        Ok(scenario) => store.marked(scenario),
        Err(problems) => return show(store, Err(problems)),
    };
    let request =
        Request { ticket: answer.ticket.get_value(), scenario: to_json(&scenario).into() };
    answer.scenario.set_value(Some(scenario));
    match ranges.zip(full) {
        Some((ranges, full)) => {
            ranges.ask(request.clone());
            deep.after(PAUSE, move || full.ask(request));
        }
        None => fail(store),
    }
}

/// On the page's own thread, for a file that is being opened or saved. It is planned as on its own day.
pub fn plan_now(store: Store, scenario: &Scenario) -> Result<Plan, Problems> {
    let day = scenario.date.unwrap_or_else(browser::today);
    portcost_engine::plan_to(Depth::Ranges, scenario, &store.dataset.built_in, day)
}

fn receive(store: Store, ticket: u64, answer: Option<js_sys::Uint8Array>) {
    let Some(bytes) = answer else { return fail(store) };
    if ticket != store.answer.ticket.get_value() {
        return;
    }
    let shown = store.answer.plan.get_untracked().filter(|_| store.answer.is_exact());
    match worker::unpack(&bytes) {
        Some(Ok(plan)) if shown.is_some_and(|shown| shown.depth > plan.depth) => {}
        Some(result) => show(store, result),
        None => fail(store),
    }
}

fn fail(store: Store) {
    store.notify(Tone::Bad, "The answer could not be worked out in full. Reload the page.");
    if !store.answer.is_settled.get_untracked() {
        store.answer.enter(State::Faulty(Vec::new()));
    }
}

fn show(store: Store, result: Result<Plan, Problems>) {
    match result {
        Ok(plan) => {
            store.answer.plan.set(Some(plan.into()));
            store.answer.enter(State::Current);
        }
        Err(problems) => {
            let draft = store.draft.read_untracked();
            let locate = |problem| draft.locate(problem, &store.dataset.served);
            store.answer.enter(State::Faulty(problems.0.into_iter().map(locate).collect()));
        }
    }
}
