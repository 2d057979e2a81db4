//! CUDA and HIP C++ across files: they are outlined with each other's macros (`stream`, `outline`),
//! and each kernel's calls are followed (`graph`, `reach`).

mod definition;
mod doubles;
mod facts;
mod fragment;
mod graph;
mod head;
mod instances;
mod loop_macros;
mod macros;
mod marker;
mod number_formats;
mod outline;
mod project;
mod reach;
mod reference;
mod shared_memory;
mod shared_sizes;
mod stream;
mod types;

pub use doubles::Doubles;
pub use fragment::features_of_source;
pub use loop_macros::settle_loops;
pub use number_formats::Built;
pub use project::{File, FileId, Project};

use crate::base::notes::{CALLS_CUT, Notes};
use crate::base::paths;
use crate::base::text::shortened;
use crate::evidence::copies::{Found, Shape};
use crate::evidence::features;
use crate::evidence::libraries::Patterns;
use bumpalo::Bump;
use definition::Role;
use graph::Graph;
use macros::Macros;
use portcost_model::Kernel;
use reach::Reach;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

pub struct Linked {
    pub kernels: Vec<(FileId, Found)>,
    pub built: BTreeSet<Built>,
    /// Identifiers that look like a library's, but that the user's own code defines.
    pub own_names: FxHashSet<String>,
    /// The user's kernels and device headers that were not found, and files whose macros were cut short.
    pub missing_sources: u32,
}

/// Finds the kernels. `is_own` tells the user's files from vendored ones and tests.
pub fn kernels(
    project: &Project,
    patterns: &Patterns,
    is_own: impl Fn(&str) -> bool,
    notes: &mut Notes,
) -> Linked {
    let arena = Bump::new();
    let macros = Macros::new(project);
    let (mut definitions, mut missing_sources) = (Vec::new(), 0);
    for (id, file) in project.files.iter().enumerate() {
        if let Some(offset) = outline::outline(project, &macros, &arena, id, &mut definitions) {
            let limit = format!(
                "Macros past the limit of {} levels or {} words were not expanded, so kernels may be missing",
                stream::EXPANSION_DEPTH,
                stream::EXPANSION_WORDS
            );
            notes.add(&limit, format!("{}:{}", file.path, file.unit.lines.at(offset)));
            missing_sources += u32::from(is_own(file.path));
        }
    }
    let graph = Graph::new(project, definitions);
    missing_sources += note_undefined_kernels(&graph, &is_own, notes);
    missing_sources += note_missing_headers(project, patterns, &is_own, notes);
    let mut arguments = instances::arguments(&graph);
    let granted = shared_sizes::granted(&graph);
    let mut steps = reach::steps(project);
    let mut reach = |kernel| {
        reach::reach(&graph, kernel, arguments.remove(&kernel).unwrap_or_default(), &mut steps)
    };
    let used =
        project.files.iter().flat_map(|file| &file.unit.signs.library_uses).map(|(_, name)| name);
    Linked {
        kernels: graph
            .with_role(Role::Kernel)
            .map(|(id, kernel)| {
                (
                    kernel.file,
                    describe(&graph, &reach(id), granted.get(&id).copied().flatten(), notes),
                )
            })
            .collect(),
        missing_sources,
        built: number_formats::built(&graph),
        own_names: used
            .filter(|name| {
                graph.named(name).any(|definition| is_own(project.files[definition.file].path))
            })
            .cloned()
            .collect(),
    }
}

/// Says how many there are.
fn note_undefined_kernels(graph: &Graph, is_own: impl Fn(&str) -> bool, notes: &mut Notes) -> u32 {
    let defined: FxHashSet<&str> =
        graph.with_role(Role::Kernel).map(|(_, kernel)| kernel.name.text).collect();
    let mut undefined = FxHashSet::default();
    for (_, declared) in graph.with_role(Role::KernelDeclaration) {
        if !defined.contains(declared.name.text) && is_own(graph.project.files[declared.file].path)
        {
            notes.add(
                "Kernels that are declared, but defined in no file that was read, are not counted",
                declared.name.text,
            );
            undefined.insert(declared.name.text);
        }
    }
    undefined.len() as u32
}

/// Says how many of them are the user's own, and not a library's.
fn note_missing_headers(
    project: &Project,
    patterns: &Patterns,
    is_own: impl Fn(&str) -> bool,
    notes: &mut Notes,
) -> u32 {
    let mut own = FxHashSet::default();
    for file in project.files.iter().filter(|file| is_own(file.path)) {
        let is_missing = |path: &str| path.ends_with(".cuh") && patterns.in_include(path).is_none();
        for (include, _) in file
            .includes()
            .filter(|(include, target)| target.is_none() && is_missing(&include.path))
        {
            notes.add("Headers that were not found may give kernels more features", &include.path);
            if !include.is_system && (include.path.starts_with('.') || !include.path.contains('/'))
            {
                own.insert(paths::file_name(&include.path));
            }
        }
    }
    own.len() as u32
}

fn describe(
    graph: &Graph,
    Reach { reached, is_whole }: &Reach,
    granted: Option<u64>,
    notes: &mut Notes,
) -> Found {
    let project = graph.project;
    let definition = &graph.definitions[reached[0]];
    let file = &project.files[definition.file];

    let functions = reached
        .iter()
        .filter(|&&id| matches!(graph.definitions[id].role, Role::Kernel | Role::DeviceFunction));
    let mut kernel = Kernel {
        file: Some(file.path.to_owned()),
        line: Some(file.unit.lines.at(definition.first_word().site)),
        lines: Some(
            functions
                .clone()
                .map(|&id| graph.definitions[id].lines(project))
                .fold(0, u32::saturating_add),
        ),
        shared_memory_bytes: is_whole
            .then(|| shared_sizes::shared_bytes(graph, reached, granted))
            .flatten(),
        ..Kernel::named(shortened(&[definition.scope, &[definition.name.text]].concat().join("::")))
    };
    if !is_whole {
        notes.add(CALLS_CUT, &kernel.name);
    }
    let marks: Vec<_> = (reached.iter().flat_map(|&id| &graph.facts(id).marks))
        .flat_map(|(file, marks)| {
            marks.iter().map(|mark| (project.files[*file as usize].path, mark))
        })
        .collect();
    features::assign(&mut kernel, &marks);
    Found { kernel, shape: Shape::together(functions.map(|&id| &graph.facts(id).shape)) }
}
