//! A name where it is used.

use crate::read::cpp::words::{Word, before, text};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reference<'a> {
    pub name: &'a str,
    /// The `a` of `a::name`.
    pub qualifier: Option<&'a str>,
    /// Whether it follows `.` or `->`.
    pub is_member: bool,
    /// Whether arguments follow it.
    pub is_called: bool,
}

pub fn reference<'a>(words: &[Word<'a>], at: usize) -> Reference<'a> {
    let link = at.wrapping_sub(if before(words, at, 1) == "template" { 2 } else { 1 });
    let qualifier = before(words, link, 1);
    let is_qualified = text(words, link) == "::"
        && (qualifier == ">"
            || qualifier.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && !is_keyword(qualifier));
    Reference {
        name: words[at].text,
        qualifier: is_qualified.then_some(qualifier),
        is_member: matches!(text(words, link), "." | "->"),
        is_called: matches!(text(words, at + 1), "(" | "<" | "<<<"),
    }
}

pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "if" | "else"
            | "for"
            | "while"
            | "do"
            | "return"
            | "case"
            | "new"
            | "const"
            | "constexpr"
            | "static"
            | "inline"
            | "void"
            | "int"
            | "unsigned"
            | "float"
            | "double"
            | "bool"
            | "char"
            | "long"
            | "short"
            | "auto"
            | "volatile"
            | "template"
            | "typename"
            | "struct"
            | "class"
            | "using"
            | "sizeof"
            | "operator"
    )
}
