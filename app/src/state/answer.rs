//! The plan of the draft, or the problems that stand in its way.

use leptos::prelude::*;
use portcost_model::{Plan, Problem, Scenario};
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
pub struct Answer {
    /// The last plan that could be made.
    pub plan: RwSignal<Option<Arc<Plan>>>,
    /// What to show. It outlasts an edit by a moment, so that nothing blinks while the user types.
    pub state: RwSignal<AnswerState>,
    /// Whether the state is that of the draft as it now stands.
    pub is_settled: RwSignal<bool>,
    /// The draft as a scenario, unless it has unfinished fields.
    pub(super) scenario: StoredValue<Option<Scenario>>,
    /// Counts the drafts, so that an answer to an earlier one is dropped.
    pub(super) draft_number: StoredValue<u64>,
}

#[derive(Clone, Default, PartialEq)]
pub enum AnswerState {
    #[default]
    Pending,
    Current,
    Faulty(Vec<Problem>),
}

impl Answer {
    pub fn is_current(self) -> bool {
        *self.state.read() == AnswerState::Current
    }

    /// Whether the plan is that of the draft as it now stands.
    pub fn is_exact(self) -> bool {
        self.is_settled.get() && self.is_current()
    }

    /// The problems of the draft for whose field `is_wanted` holds.
    pub fn problems(self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Problem> {
        match &*self.state.read() {
            AnswerState::Faulty(all) => {
                all.iter().filter(|one| is_wanted(&one.field)).cloned().collect()
            }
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
        *self.draft_number.write_value() += 1;
        self.plan.set(None);
        self.enter(AnswerState::Pending);
    }

    pub(super) fn enter(self, state: AnswerState) {
        self.is_settled.set(state != AnswerState::Pending);
        if *self.state.read_untracked() != state {
            self.state.set(state);
        }
    }
}
