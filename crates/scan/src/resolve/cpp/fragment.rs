//! The features of CUDA source that a program holds in a string.

use super::marker::Marker;
use super::project::Project;
use super::reference::reference;
use crate::evidence::features;
use crate::evidence::libraries::Patterns;
use crate::read::cpp::lexer::Kind;
use crate::read::cpp::unit::Unit;
use portcost_model::{Feature, Kernel};

/// Calls are not followed, since the string may be a template or a part.
pub fn features_of_source(source: &str, patterns: &Patterns) -> Vec<Feature> {
    let unit = Unit::read(source.to_owned(), patterns);
    let project = Project::new(&[("", &unit)]);
    let tokens = unit.tokens.iter().chain(unit.macros.iter().flat_map(|found| &found.body));
    let words: Vec<_> = tokens.map(|&token| project.word(0, token)).collect();
    let mut marker = Marker::new(&project, &words);
    for (at, word) in words.iter().enumerate() {
        match word.kind {
            Kind::Name => marker.name(at, reference(&words, at)),
            Kind::Number => marker.number(at),
            _ => {}
        }
    }
    let marks = marker.marks.iter().flat_map(|(_, marks)| marks);
    let mut kernel = Kernel::default();
    features::assign(&mut kernel, &marks.map(|mark| ("", mark)).collect::<Vec<_>>());
    kernel.features.unwrap_or_default()
}
