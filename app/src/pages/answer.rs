//! The plan for as long as there is one, and what stands in its way.

use crate::platform::reactive::memo;
use crate::state::{AnswerState, Store};
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::wording;
use portcost_model::plan::Missing;
use portcost_model::{Plan, Problem};
use std::sync::Arc;

const PROBLEMS_SHOWN: usize = 5;
const MISSING_SHOWN: usize = 3;

/// Shows `content` for as long as there is a plan, faded while that plan is out of date.
pub fn with_plan(store: Store, content: fn(Store, Signal<Arc<Plan>>) -> AnyView) -> AnyView {
    let answer = store.answer;
    let has_plan = memo(move || answer.plan.read().is_some());
    let shown = move || {
        let first = has_plan.get().then(|| answer.plan.get_untracked())??;
        // The content may read the plan once more after it has been cleared.
        let plan = Signal::derive(move || answer.plan.get().unwrap_or_else(|| first.clone()));
        let is_stale = move || matches!(*answer.state.read(), AnswerState::Faulty(_));
        let depth = move || answer.is_exact().then(|| plan.read().depth.word());
        let content = untrack(|| content(store, plan));
        Some(
            view! { <div class="stack" class:stale=is_stale data-depth=depth>{content}</div> }
                .into_any(),
        )
    };
    live(shown)
}

/// What stands between the draft and an answer, each with a way to its field.
pub fn obstacles(store: Store) -> AnyView {
    let item = move |problem: Problem| {
        let place =
            wording::place(&problem.field, store.draft.read_untracked().tree(), &store.catalog());
        let message = wording::message(&problem);
        let link = Button::new("link", place).on_click(move || store.reveal(&problem.field));
        li("", (link, div("", message)))
    };
    let list = move || {
        let problems = Some(store.answer.problems(&|_| true)).filter(|all| !all.is_empty())?;
        let (title, class) = match *store.answer.plan.read_untracked() {
            Some(_) => (
                "Out of date: the figures below are from before your last change",
                "notice warn obstacles",
            ),
            None => ("To get an answer", "notice info obstacles"),
        };
        let more = problems.len().saturating_sub(PROBLEMS_SHOWN);
        let more = (more > 0).then(|| p("", format!("And {more} more.")));
        let items = each(problems.into_iter().take(PROBLEMS_SHOWN), item);
        Some(div(class, (strong("", title), ul("", items), more)))
    };
    (live(list), missing(store)).view()
}

/// What stands between an answer and a decision, each with a way to its field.
fn missing(store: Store) -> AnyView {
    let answer = store.answer;
    let inputs = memo(move || {
        let plan =
            answer.plan.get().filter(|_| !matches!(*answer.state.read(), AnswerState::Faulty(_)));
        plan.map(|plan| plan.decision.missing.clone()).unwrap_or_default()
    });
    let item = move |Missing { action, reason, field, .. }| {
        let link = Button::new("link", action).on_click(move || store.reveal(&field));
        li("", (link, div("", sentence(&reason))))
    };
    live(move || {
        let inputs = Some(inputs.get()).filter(|inputs| !inputs.is_empty())?;
        let more = inputs.len().saturating_sub(MISSING_SHOWN);
        let more = (more > 0).then(|| p("", format!("And {more} more.")));
        let items = each(inputs.into_iter().take(MISSING_SHOWN), item);
        Some(div(
            "notice warn obstacles",
            (strong("", portcost_present::phrases::TO_SUPPLY), ul("", items), more),
        ))
    })
}
