//! The changing parts of the page, with their types erased: Leptos compiles a view anew for each
//! closure and each shape of markup. Text that goes through these is made safe to show, too.

mod icon;
mod sentence;

pub use icon::Icon;
pub use sentence::{sentence, with_code};

use crate::platform::reactive::{effect, memo};
use leptos::{html, prelude::*};
use std::sync::Arc;

pub use portcost_views::parts::{
    Content, code, div, each, h2, h3, li, p, section, span, strong, ul,
};

/// Drawn again whenever something that it reads changes.
pub fn live<T: Content>(draw: impl Fn() -> T + Send + 'static) -> AnyView {
    #[inline(never)]
    fn build(draw: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        draw.into_any()
    }
    build(Box::new(move || draw().view()))
}

/// A notice that a screen reader reads out at once.
pub fn alert(class: &'static str, content: impl Content) -> AnyView {
    let content = content.view();
    view! { <p class=class role="alert">{content}</p> }.into_any()
}

/// For a `dialog`, which it shows as a modal one while `is_open` holds.
pub fn modal(is_open: RwSignal<bool>) -> NodeRef<html::Dialog> {
    let element = NodeRef::<html::Dialog>::new();
    let is_open = memo(move || is_open.get());
    effect(move || match element.get() {
        Some(dialog) if is_open.get() => _ = dialog.show_modal(),
        Some(dialog) => dialog.close(),
        None => {}
    });
    element
}

pub struct Button {
    class: &'static str,
    content: AnyView,
    /// Only for a button without text.
    name: Arc<dyn Fn() -> Option<String> + Send + Sync>,
    is_enabled: Box<dyn Fn() -> bool + Send>,
}

impl Button {
    pub fn new(class: &'static str, content: impl Content) -> Self {
        Self::of(class, content.view())
    }

    fn of(class: &'static str, content: AnyView) -> Self {
        Self { class, content, name: Arc::new(|| None), is_enabled: Box::new(|| true) }
    }

    pub fn icon(icon: Icon, name: impl Fn() -> String + Send + Sync + 'static) -> Self {
        Self { name: Arc::new(move || Some(name())), ..Self::of("quiet icon", icon.view()) }
    }

    pub fn enabled_if(self, is_enabled: impl Fn() -> bool + Send + 'static) -> Self {
        Self { is_enabled: Box::new(is_enabled), ..self }
    }

    pub fn on_click(self, run: impl Fn() + 'static) -> AnyView {
        self.build(Box::new(run))
    }

    #[inline(never)]
    fn build(self, run: Box<dyn Fn()>) -> AnyView {
        let Self { class, content, name, is_enabled } = self;
        let name = move || name();
        view! {
            <button
                type="button"
                class=class
                aria-label=name.clone()
                title=name
                disabled=move || !is_enabled()
                on:click=move |_| run()
            >
                {content}
            </button>
        }
        .into_any()
    }
}

/// A plain button with an icon before its text.
pub fn action(icon: Icon, label: &str, run: impl Fn() + 'static) -> AnyView {
    Button::new("", (icon.view(), label)).on_click(run)
}

/// A button of the header. On a phone only its icon shows.
pub fn command(icon: Icon, label: &str) -> Button {
    Button::new("quiet", (icon.view(), span("", label)))
}

pub fn label(id: String, content: impl Content) -> AnyView {
    #[inline(never)]
    fn build(id: String, content: AnyView) -> AnyView {
        view! { <label for=id>{content}</label> }.into_any()
    }
    build(id, content.view())
}

pub fn fieldset(class: &'static str, legend: AnyView, content: AnyView) -> AnyView {
    view! { <fieldset class=class><legend>{legend}</legend>{content}</fieldset> }.into_any()
}
