//! Messages that name fields and quote files.

use leptos::prelude::*;
use portcost_model::scenario::labels;
use portcost_views::parts::{Content, code, each};

/// A message, with labels for the keys that it names.
pub fn sentence(text: &str) -> AnyView {
    with_code(&labels::in_words(text))
}

/// What stands in back quotes is shown as code. Some messages begin with the verb, after a file's name.
pub fn with_code(text: &str) -> AnyView {
    let subject = ["is ", "has ", "holds ", "could ", "names "]
        .iter()
        .any(|verb| text.starts_with(verb))
        .then_some("It ");
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.view(),
        _ => code("", piece),
    };
    (subject, each(text.split('`').enumerate(), piece)).view()
}
