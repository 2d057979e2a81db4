//! A plan arrives twice, the second time in full. This says what may be shown meanwhile.

use crate::parts::{Content, div, span};
use leptos::prelude::*;
use portcost_model::plan::Depth;
use portcost_model::{OptionPlan, Plan};
use std::cell::RefCell;
use std::sync::Arc;

/// The newest plan, and the newest that was worked out in full.
pub struct Progressive {
    pub now: Arc<Plan>,
    full: Option<Arc<Plan>>,
}

impl Progressive {
    /// The view that `draw` makes of each plan in turn.
    pub fn follow(
        plan: Signal<Arc<Plan>>,
        draw: impl Fn(&Self) -> AnyView + Send + 'static,
    ) -> AnyView {
        let full = RefCell::new(None);
        let view = move || {
            let now = plan.get();
            if now.depth == Depth::Full {
                full.replace(Some(now.clone()));
            }
            draw(&Self { now, full: full.borrow().clone() })
        };
        view.into_any()
    }

    /// A part that needs the full plan.
    ///
    /// Until that arrives, the part keeps what it showed, so that nothing blinks or jumps while the
    /// user types. If the wait lasts, the style sheet hides it behind a note.
    pub fn in_full(&self, draw: &dyn Fn(&Plan) -> AnyView) -> AnyView {
        let is_awaited = self.now.depth < Depth::Full;
        let content = div("stack", self.full.as_deref().map(draw));
        let note = is_awaited.then(|| span("awaited", "Working it out…"));
        view! { <div class="later" aria-busy=is_awaited.then_some("true")>{(content, note).view()}</div> }
            .into_any()
    }

    /// The same, for one option.
    pub fn option_in_full(
        &self,
        name: &str,
        draw: &dyn Fn(&Plan, &OptionPlan) -> AnyView,
    ) -> AnyView {
        self.in_full(&|plan| plan.option(name).map(|option| draw(plan, option)).view())
    }
}
