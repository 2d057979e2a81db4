//! Type parameters, arguments and declared types, as far as the words alone show them.

use super::definition::{Definition, Role};
use super::project::Project;
use crate::read::cpp::words::{Word, angles_end, before, group_end, has, inside, text};
use rustc_hash::FxHashMap;

/// Words read of one use, and of one type.
const LONGEST_USE: usize = 256;
const LONGEST_TYPE: usize = 64;

/// The parameters of a template or a macro.
pub struct Signature<'a> {
    /// For each that may be a type: its name, and the argument of a call that gives it.
    parameters: Vec<Option<(&'a str, Option<usize>)>>,
}

impl<'a> Signature<'a> {
    pub fn of(definition: &Definition<'a>, project: &Project<'a>) -> Option<Self> {
        if let Some(source) = definition.source_macro {
            let listed = source.parameters.as_ref()?.iter().enumerate();
            let parameters = listed
                .map(|(at, &token)| Some((project.word(definition.file, token).text, Some(at))));
            return Some(Self { parameters: parameters.collect() });
        }
        let is_generic = matches!(definition.role, Role::Kernel | Role::HostFunction | Role::Type);
        if !(is_generic && definition.is_template()) {
            return None;
        }
        let head = definition.head;
        let keyword = head.iter().position(|word| word.text == "template")?;
        let name = head.iter().rposition(|word| {
            (word.file, word.offset) == (definition.name.file, definition.name.offset)
        });
        let passed = name.map(|name| arguments(head, name).1).unwrap_or_default();
        let parameter = |words: &[Word<'a>]| {
            let name = words.iter().skip(1).find(|word| word.is_name())?.text;
            matches!(text(words, 0), "typename" | "class")
                .then(|| (name, passed.iter().position(|argument| has(argument, name))))
        };
        Some(Self { parameters: arguments(head, keyword).0.into_iter().map(parameter).collect() })
    }

    /// The positions and names of the parameters that may be types.
    pub fn types(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.parameters.iter().enumerate().filter_map(|(at, found)| Some((at, found.as_ref()?.0)))
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.types().find(|&(_, known)| known == name).map(|(at, _)| at)
    }

    /// The argument of a call that gives the parameter at `position`.
    pub fn deduced_from(&self, position: usize) -> Option<usize> {
        self.parameters.get(position)?.as_ref()?.1
    }
}

type List<'w, 'a> = Vec<&'w [Word<'a>]>;

/// The template arguments after the name at `at`, and then those of its call or launch.
pub fn arguments<'w, 'a>(words: &'w [Word<'a>], at: usize) -> (List<'w, 'a>, List<'w, 'a>) {
    let words = &words[at..words.len().min(at + LONGEST_USE)];
    let mut end = (text(words, 1) == "<").then(|| angles_end(words, 1)).flatten().unwrap_or(1);
    let explicit = split(words.get(2..end - 1).unwrap_or_default());
    if text(words, end) == "<<<" {
        let closes = |&at: &usize| (1..=3).all(|steps| before(words, at, steps) == ">");
        end = (end..words.len()).filter(closes).find(|&at| words[at].text == "(").unwrap_or(end);
    }
    (explicit, if text(words, end) == "(" { split(inside(words, end)) } else { Vec::new() })
}

/// The parts between commas that stand outside brackets.
fn split<'w, 'a>(words: &'w [Word<'a>]) -> List<'w, 'a> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(word) = words.get(at) {
        at = match word.text {
            "(" | "[" | "{" => group_end(words, at),
            "<" => angles_end(words, at).unwrap_or(at + 1),
            "," => {
                parts.push(&words[start..at]);
                start = at + 1;
                start
            }
            _ => at + 1,
        };
    }
    parts.extend(Some(&words[start..]).filter(|last| !last.is_empty()));
    parts
}

/// The types of a function's variables, and every meaning of its aliases.
pub fn declared_types<'w, 'a>(words: &'w [Word<'a>]) -> FxHashMap<&'a str, List<'w, 'a>> {
    let mut declared: FxHashMap<_, List> = FxHashMap::default();
    let mut last = None;
    for (at, word) in words.iter().enumerate() {
        let statement = || {
            let rest = &words[at + 1..words.len().min(at + LONGEST_TYPE)];
            rest.split(|word| word.text == ";").next().unwrap_or_default()
        };
        match word.text {
            "using" => {
                if let [name, sign, meaning @ ..] = statement()
                    && sign.text == "="
                {
                    declared.entry(name.text).or_default().push(meaning);
                }
            }
            "typedef" => {
                if let [meaning @ .., name] = statement() {
                    declared.entry(name.text).or_default().push(meaning);
                }
            }
            ";" | "(" | ")" | "{" => last = None,
            _ if word.is_name()
                && matches!(text(words, at + 1), "=" | ";" | "," | ")" | "[" | "(") =>
            {
                let is_filler =
                    |word: &&Word| matches!(word.text, "*" | "&" | "const" | "__restrict__");
                let end =
                    at - words[..at].iter().rev().take(LONGEST_TYPE).take_while(is_filler).count();
                last = match before(words, end, 1) {
                    "," => last,
                    "auto" => Some(statement()),
                    _ => type_before(words, end).or(last.filter(|_| before(words, at, 1) == "=")),
                };
                if let Some(found) = last.filter(|_| before(words, at, 1) != "=") {
                    declared.entry(word.text).or_insert_with(|| vec![found]);
                }
            }
            _ => {}
        }
    }
    declared
}

/// The type that ends at `end`: a name, or the arguments of `vector<…>`.
fn type_before<'w, 'a>(words: &'w [Word<'a>], end: usize) -> Option<&'w [Word<'a>]> {
    let at = end.checked_sub(1)?;
    match words[at].text {
        "typename" | "class" | "using" | "return" | "else" => None,
        ">" => {
            let open = (at.saturating_sub(LONGEST_TYPE)..at)
                .rev()
                .take_while(|&open| !matches!(words[open].text, ";" | "(" | ")" | "{"))
                .find(|&open| words[open].text == "<")?;
            Some(&words[open + 1..at])
        }
        _ => words[at].is_name().then(|| &words[at..end]),
    }
}
