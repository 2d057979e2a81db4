//! `__shared__` declarations.

use crate::read::cpp::words::{
    Word, angles_end, before, group_end, has, inside, integer, is_lane_count, text,
};

/// Declarations read in one function, and words read in each.
const MOST: usize = 256;
const SUBSCRIPTS_READ: usize = 32;
/// Elements in a flat array that is too small to be a tile.
const LARGEST_SCRATCH: u64 = 64;

pub struct Declaration<'w, 'a> {
    /// The element's type, without qualifiers.
    pub element: Vec<Word<'a>>,
    pub variables: Vec<Variable<'w, 'a>>,
}

pub struct Variable<'w, 'a> {
    pub name: Word<'a>,
    /// What stands in each pair of brackets. It is empty where the launch gives the size.
    pub dimensions: Vec<&'w [Word<'a>]>,
}

pub fn declarations<'w, 'a>(words: &'w [Word<'a>]) -> Vec<Declaration<'w, 'a>> {
    let is_macro_for_it = |at: usize| {
        matches!(before(words, at, 1), ";" | "{" | "}")
            && words[at].is_name()
            && words[at].text.contains("SHARED")
            && words.get(at + 1).is_some_and(Word::is_name)
    };
    let keywords =
        (0..words.len()).filter(|&at| words[at].text == "__shared__" || is_macro_for_it(at));
    keywords.take(MOST).map(|at| declaration(words, at)).collect()
}

fn declaration<'w, 'a>(words: &'w [Word<'a>], keyword: usize) -> Declaration<'w, 'a> {
    let mut found = Declaration { element: Vec::new(), variables: Vec::new() };
    // `float __shared__ x[8]` is as good as `__shared__ float x[8]`.
    let type_words = words[..keyword]
        .iter()
        .rev()
        .take_while(|word| word.is_name() && word.text != "extern")
        .count();
    let mut at = keyword - type_words;
    while let Some(&word) = words.get(at).filter(|word| word.text != ";" && at < keyword + MOST) {
        let mut next = at + 1;
        match (word.text, found.variables.last_mut()) {
            ("__shared__" | "__device__" | "static" | "volatile" | "extern" | ",", _) => {}
            ("__align__" | "alignas" | "__attribute__", _) => next = group_end(words, next),
            ("[", Some(variable)) => {
                variable.dimensions.push(inside(words, at));
                next = group_end(words, at);
            }
            _ if word.is_name()
                && !found.element.is_empty()
                && matches!(text(words, next), "[" | ";" | "," | "") =>
            {
                found.variables.push(Variable { name: word, dimensions: Vec::new() });
            }
            _ => {
                if word.text == "<" {
                    next = angles_end(words, at).unwrap_or(next);
                }
                found.element.push(word);
            }
        }
        at = next;
    }
    found
}

impl Variable<'_, '_> {
    /// Whether it has rows and columns, unlike the flat scratch space of a reduction.
    pub fn is_tile(&self, words: &[Word]) -> bool {
        let is_product = |words: &[Word]| {
            (0..words.len()).any(|at| {
                words[at].text == "*" && before(words, at, 1) != "2" && text(words, at + 1) != "2"
            })
        };
        let is_row_and_column = |index: &[Word]| is_product(index) && has(index, "+");
        // A stride of one warp interleaves a flat array.
        let is_carved = || {
            subscripts(words, &self.pointers(words)).any(|index| {
                is_row_and_column(index) && !index.iter().any(|word| is_lane_count(word.text))
            })
        };
        match self.dimensions[..] {
            [] => false,
            [[size]] if integer(size.text).is_some_and(|size| size <= LARGEST_SCRATCH) => false,
            [size] => {
                self.name.text.to_ascii_lowercase().contains("tile")
                    || is_product(size)
                    || subscripts(words, &[self.name.text]).any(is_row_and_column)
                    || is_carved()
            }
            _ => true,
        }
    }

    /// The pointers that are set to a part of it: `float* keys = &memory[n];`.
    fn pointers<'a>(&self, words: &[Word<'a>]) -> Vec<&'a str> {
        const LONGEST_CAST: usize = 12;
        let pointer = |at: usize| {
            let sign = (at.saturating_sub(LONGEST_CAST)..at)
                .rfind(|&sign| matches!(words[sign].text, "=" | ";"))?;
            (words[sign].text == "=" && matches!(before(words, sign, 2), "*" | "__restrict__"))
                .then(|| before(words, sign, 1))
        };
        let uses = (0..words.len()).filter(|&at| words[at].text == self.name.text);
        uses.take(SUBSCRIPTS_READ).filter_map(pointer).collect()
    }
}

/// The first subscripts of the arrays called `names`.
fn subscripts<'w, 'a>(
    words: &'w [Word<'a>],
    names: &[&str],
) -> impl Iterator<Item = &'w [Word<'a>]> {
    (0..words.len())
        .filter(move |&at| text(words, at + 1) == "[" && names.contains(&words[at].text))
        .take(SUBSCRIPTS_READ)
        .map(move |at| inside(words, at + 1))
}
