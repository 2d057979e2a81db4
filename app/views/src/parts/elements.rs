//! Plain elements and small arrangements of them, with their types erased.

use leptos::html;
use leptos::prelude::{AnyView, ClassAttribute, ElementChild, IntoAny};
use portcost_model::scenario::labels;
use portcost_model::text::visible;

/// What an element can hold. An absent part keeps its place, so its neighbours are not rebuilt.
pub trait Content {
    fn view(self) -> AnyView;
}

impl Content for AnyView {
    fn view(self) -> AnyView {
        self
    }
}

impl Content for &str {
    fn view(self) -> AnyView {
        visible(self).into_any()
    }
}

impl Content for String {
    fn view(self) -> AnyView {
        self.as_str().view()
    }
}

impl Content for &String {
    fn view(self) -> AnyView {
        self.as_str().view()
    }
}

impl<T: Content> Content for Option<T> {
    fn view(self) -> AnyView {
        self.map_or_else(|| ().into_any(), T::view)
    }
}

impl Content for Vec<AnyView> {
    fn view(self) -> AnyView {
        self.into_any()
    }
}

macro_rules! sequences {
    ($(($($part:ident $index:tt),+))+) => {$(
        impl<$($part: Content),+> Content for ($($part,)+) {
            fn view(self) -> AnyView {
                vec![$(self.$index.view()),+].view()
            }
        }
    )+};
}

sequences! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}

/// The views of some items, one after another.
pub fn each<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> AnyView) -> AnyView {
    items.into_iter().map(show).collect::<Vec<_>>().view()
}

macro_rules! elements {
    ($($tag:ident)+) => {$(
        pub fn $tag(class: &'static str, content: impl Content) -> AnyView {
            #[inline(never)]
            fn build(class: &'static str, content: AnyView) -> AnyView {
                html::$tag().class(class).child(content).into_any()
            }
            build(class, content.view())
        }
    )+};
}

elements!(div span p h2 h3 ul li dl dt dd section strong code);

/// A remark in small grey type, on a line of its own.
pub fn remark(content: impl Content) -> AnyView {
    span("remark", content)
}

/// Nothing, if there are no sentences.
pub fn bullets(sentences: &[String]) -> Option<AnyView> {
    (!sentences.is_empty())
        .then(|| ul("bullets", each(sentences, |sentence| li("", labels::in_words(sentence)))))
}

/// A part of the page under a heading of the second level.
pub fn panel(title: &str, content: impl Content) -> AnyView {
    section("card stack", (h2("", title), content))
}

/// One entry of a `dl`.
pub fn fact(name: impl Content, value: impl Content) -> AnyView {
    div("", (dt("", name), dd("", value)))
}
