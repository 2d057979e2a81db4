//! The answer, which is always in view and always says whether it is up to date.

use super::{View, downloads};
use crate::import::sentence;
use crate::planner::State;
use crate::store::Store;
use crate::widgets::*;
use leptos::prelude::*;
use portcost_editor::wording;
use portcost_model::plan::Missing;
use portcost_model::{Plan, Problem};
use portcost_views::AnswerPanel;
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
        let is_stale = move || matches!(*answer.state.read(), State::Faulty(_));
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
        let plan = answer.plan.get().filter(|_| !matches!(*answer.state.read(), State::Faulty(_)));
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
        Some(div("notice warn obstacles", (strong("", "To supply first"), ul("", items), more)))
    })
}

pub fn panel(store: Store) -> AnyView {
    let result = with_plan(store, |store, plan| {
        (view! { <AnswerPanel plan=plan /> }.into_any(), downloads::pdf(store, "no-print")).view()
    });
    let is_pending = move || *store.answer.state.read() == State::Pending;
    let content = (
        live(move || {
            store.example.read().as_ref().map(|_| p("badge warn", "Example, with made-up prices"))
        }),
        obstacles(store),
        live(move || is_pending().then(|| p("muted small", "Working it out…"))),
        result,
    );
    view! { <aside class="card stack panel" aria-label="The answer">{content.view()}</aside> }
        .into_any()
}

/// One line for where the panel has no room. Screen readers hear it change on every view.
pub fn bar(store: Store) -> AnyView {
    let answer = store.answer;
    let line = memo(move || match (&*answer.state.read(), answer.plan.get()) {
        (State::Faulty(_), Some(_)) => "The answer is out of date.".to_owned(),
        (State::Faulty(_), None) => "No answer yet.".to_owned(),
        (State::Current, Some(plan)) if store.example.read().is_some() => {
            format!("Example. {}", summary(&plan))
        }
        (State::Current, Some(plan)) => summary(&plan),
        _ => "Working it out…".to_owned(),
    });
    let first_problem = move || answer.problems(&|_| true).into_iter().next();
    let go = move |_| match first_problem() {
        Some(problem) => store.reveal(&problem.field),
        None => View::Decision.show(store),
    };
    let is_there = move || first_problem().is_none() && store.view.get() == View::Decision;
    view! {
        <footer class="answer-bar no-print" class:beside-panel=move || store.view.get().is_form()>
            <p role="status">{live(move || line.get())}</p>
            <button type="button" class="small" hidden=is_there on:click=go>
                {live(move || if first_problem().is_some() { "Show me" } else { "See why" })}
            </button>
        </footer>
    }
    .into_any()
}

fn summary(plan: &Plan) -> String {
    if let Some(first) = plan.decision.missing.first() {
        return format!("{}. {}.", plan.decision.status.label(), first.action);
    }
    let best = plan.recommended().and_then(|best| Some((&best.name, best.cost_per_throughput?)));
    let Some((name, cost)) = best else { return "No option can be recommended.".to_owned() };
    let caution = if plan.decision.too_close_to_call { ", too close to call" } else { "" };
    let unit = portcost_present::charts::throughput_unit(plan);
    format!("Cheapest: {name}, {} {unit}{caution}", plan.locale().rate(cost.expected))
}
