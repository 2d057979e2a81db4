//! Leptos compiles a memo or an effect anew for each closure. These erase the closure's type.

use leptos::prelude::*;

/// A [`Memo`], compiled once for each type of value.
pub fn memo<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    #[inline(never)]
    fn build<T: PartialEq + Send + Sync + 'static>(
        compute: Box<dyn Fn() -> T + Send + Sync>,
    ) -> Memo<T> {
        Memo::new(move |_| compute())
    }
    build(Box::new(compute))
}

/// An [`Effect`], compiled once.
pub fn effect(run: impl Fn() + 'static) {
    #[inline(never)]
    fn start(run: Box<dyn Fn()>) {
        Effect::new(run);
    }
    start(Box::new(run));
}
