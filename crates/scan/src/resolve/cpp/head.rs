//! What the words before a `{` or `;` declare.

use crate::read::cpp::words::{Word, angles_end, before, group_end, is_capitals, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// With the position of the keyword.
    Namespace(usize),
    /// `extern "C"`.
    Linkage,
    /// A class, with the position of its name.
    Type(Option<usize>),
    /// With the positions of its name and of the `(` before its parameters.
    Function {
        name: usize,
        open: usize,
    },
    Other,
}

pub struct Head {
    pub shape: Shape,
    /// The position after any `template <…>`.
    pub start: usize,
    /// Whether it ends inside a constructor's list of initialisers.
    pub initialises: bool,
}

/// Words that take parentheses and are not a function's name.
fn is_attribute(word: &str) -> bool {
    matches!(
        word,
        "__launch_bounds__"
            | "__cluster_dims__"
            | "__maxnreg__"
            | "__block_size__"
            | "__attribute__"
            | "__declspec"
            | "__align__"
            | "alignas"
            | "decltype"
            | "noexcept"
            | "throw"
            | "requires"
            | "explicit"
            | "sizeof"
            | "static_assert"
            | "_Pragma"
            | "__pragma"
            | "asm"
            | "void"
            | "int"
            | "float"
            | "double"
            | "final"
    )
}

impl Head {
    pub fn of(words: &[Word]) -> Self {
        let mut head = Self { shape: Shape::Other, start: 0, initialises: false };
        let (mut class_key, mut last_name, mut class_name) = (None, None, None);
        let mut function: Option<(usize, usize)> = None;
        let mut at = 0;
        while let Some(word) = words.get(at) {
            let is_named = function.is_some_and(|(name, _)| !is_capitals(words[name].text));
            let mut next = at + 1;
            let name = last_name.take();
            match word.text {
                "template" if text(words, next) == "<" => {
                    next = template_end(words, next);
                    (head.start, function, class_key) = (next, None, None);
                }
                "namespace" if before(words, at, 1) != "using" => {
                    return Self { shape: Shape::Namespace(at), ..head };
                }
                "struct" | "class" | "union" if !is_named && before(words, at, 1) != "enum" => {
                    (class_key, class_name, function) = (Some(at), None, None);
                }
                "operator" => {
                    next = (at + 2..words.len())
                        .find(|&open| words[open].text == "(")
                        .unwrap_or(words.len());
                    last_name = Some(at);
                }
                "<" if name.is_some() => {
                    next = angles_end(words, at).unwrap_or(next);
                    last_name = name;
                }
                // `void (name)(…)`.
                "(" if text(words, at + 2) == ")"
                    && text(words, at + 3) == "("
                    && before(words, at, 1) == "void"
                    && words[next].is_name() =>
                {
                    last_name = Some(next);
                    next = at + 3;
                }
                "(" | "[" => {
                    next = group_end(words, at);
                    // After the real name, one in capitals is a macro from outside the code base.
                    let is_trailing_macro = |name: usize| {
                        is_named
                            && is_capitals(words[name].text)
                            && before(words, name, 1) != "void"
                    };
                    if let Some(name) =
                        name.filter(|&name| word.text == "(" && !is_trailing_macro(name))
                    {
                        function = Some((name, at));
                    }
                }
                "=" if function.is_none() => return head,
                ":" => {
                    head.initialises = function.is_some() && class_key.is_none();
                    break;
                }
                "=" | "->" | "requires" if function.is_some() => break,
                _ if word.is_name() && !is_attribute(word.text) => {
                    last_name = Some(at);
                    class_name = last_name;
                }
                _ => {}
            }
            at = next;
        }
        head.shape = match (function, class_key) {
            (Some((name, open)), _)
                if class_key.is_none()
                    || class_name == Some(name)
                    || !is_capitals(words[name].text) =>
            {
                Shape::Function { name, open }
            }
            (_, Some(_)) => Shape::Type(class_name),
            _ if before(words, words.len(), 2) == "extern" => Shape::Linkage,
            _ => Shape::Other,
        };
        head
    }
}

/// The position after a template's parameters. A `<` that compares hides their end; then the
/// last `>` before the function's marker is taken.
fn template_end(words: &[Word], open: usize) -> usize {
    angles_end(words, open).unwrap_or_else(|| {
        let marker =
            (open..words.len()).find(|&at| matches!(words[at].text, "__global__" | "__device__"));
        marker
            .and_then(|marker| (open..marker).rfind(|&at| words[at].text == ">"))
            .map_or(marker.unwrap_or(words.len()), |close| close + 1)
    })
}

/// The `a` and `b` of `a::b<T>::name`.
pub fn qualifiers<'a>(words: &[Word<'a>], name: usize) -> Vec<&'a str> {
    let mut found = Vec::new();
    let mut at = name;
    while before(words, at, 1) == "::" && at >= 2 {
        at -= 2;
        if words[at].text == ">" {
            at = words[..at]
                .iter()
                .rposition(|word| word.text == "<")
                .unwrap_or(0)
                .saturating_sub(1);
        }
        if !words[at].is_name() || words[at].text == "void" {
            break;
        }
        found.push(words[at].text);
    }
    found.reverse();
    found
}

/// The positions of the variables, constants or aliases that a statement declares.
pub fn declared_names(words: &[Word], start: usize) -> Vec<usize> {
    const MOST_NAMES: usize = 32;
    let mut names = Vec::new();
    let (mut at, mut in_value) = (start, false);
    while let Some(word) = words.get(at).filter(|_| names.len() < MOST_NAMES) {
        let mut next = at + 1;
        match word.text {
            "(" | "[" => next = group_end(words, at),
            "<" => next = angles_end(words, at).unwrap_or(words.len()),
            "=" | "," => in_value = word.text == "=",
            _ if word.is_name()
                && !in_value
                && at > start
                && matches!(text(words, next), "" | "=" | "," | "[" | ":") =>
            {
                names.push(at)
            }
            _ => {}
        }
        at = next;
    }
    names
}
