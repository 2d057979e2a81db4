//! HIP and SYCL code in a code base: what it is written in, and which ports exist.
//!
//! A port lowers the effort a great deal, so it is claimed only where it covers most kernels.

use crate::base::graph::reachable;
use crate::base::notes::Notes;
use crate::base::paths;
use crate::resolve::cpp::{File, FileId, Project};
use portcost_model::{Kernel, Route};
use rustc_hash::FxHashSet;

/// The share of the CUDA kernels that a port must cover.
const COVERAGE: f64 = 0.75;
/// HIP runtime names that make a compatibility layer: to allocate, copy, free and check errors.
const LAYER_NAMES: u32 = 4;
/// `#if`s on HIP in sources that are translated at build time.
const GUARDS: u32 = 3;

pub struct Dialects<'p, 'a> {
    project: &'p Project<'a>,
    /// Files that only a HIP compiler takes, sorted.
    hip_only: Vec<FileId>,
}

fn includes_hip(path: &str) -> bool {
    path.starts_with("hip/hip_runtime")
}

fn includes_sycl(path: &str) -> bool {
    paths::file_name(path) == "sycl.hpp" || path.starts_with("dpct/")
}

impl<'p, 'a> Dialects<'p, 'a> {
    pub fn new(project: &'p Project<'a>) -> Self {
        let files = &project.files;
        let is_hip = |file: &File| {
            paths::extension(file.path) == "hip"
                || file
                    .includes()
                    .any(|(include, _)| includes_hip(&include.path) && !include.per_vendor)
        };
        let always_includes = |from: FileId, to: FileId| {
            files[from]
                .includes()
                .any(|(include, target)| target == Some(to) && !include.per_vendor)
        };
        let seeds = (0..files.len()).filter(|&id| is_hip(&files[id])).collect();
        let hip_only = reachable(seeds, |id| {
            files[id].includers.iter().copied().filter(move |&from| always_includes(from, id))
        });
        Self { project, hip_only }
    }

    pub fn is_hip(&self, file: FileId) -> bool {
        let is_listed = |id: &FileId| self.hip_only.binary_search(id).is_ok();
        let includers = &self.project.files[file].includers;
        is_listed(&file) || (!includers.is_empty() && includers.iter().all(is_listed))
    }

    /// The files that pass `test`, and those that include them, sorted.
    fn seeing(&self, test: impl Fn(&File) -> bool) -> Vec<FileId> {
        let files = &self.project.files;
        reachable((0..files.len()).filter(|&id| test(&files[id])).collect(), |id| {
            files[id].includers.iter().copied()
        })
    }

    /// One row for each SYCL kernel. Most are lambdas, so they are named by their place.
    pub fn sycl_kernels(&self) -> Vec<Kernel> {
        let files =
            self.seeing(|file| file.includes().any(|(include, _)| includes_sycl(&include.path)));
        let rows = |file: &'p File| {
            file.unit.signs.parallel_loops.iter().map(move |&offset| {
                let line = file.unit.lines.at(offset);
                Kernel {
                    file: Some(file.path.to_owned()),
                    line: Some(line),
                    written_in: Some(Route::Sycl),
                    ..Kernel::named(format!("{}_{line}", paths::stem(file.path)))
                }
            })
        };
        files.into_iter().flat_map(|id| rows(&self.project.files[id])).collect()
    }

    /// Whether the CUDA sources themselves also build as HIP. `cuda` holds each kernel's file.
    pub fn builds_as_hip(
        &self,
        cuda: &[FileId],
        has_hip_build: bool,
        is_own: impl Fn(&str) -> bool,
    ) -> bool {
        let files = &self.project.files;
        let layered =
            self.seeing(|file| file.unit.signs.hip_names >= LAYER_NAMES && is_own(file.path));
        // A header's kernels are compiled with whatever its includers bring in.
        let compiled_with = reachable(layered, |id| files[id].targets.iter().flatten().copied());
        let covered = cuda.iter().filter(|id| compiled_with.binary_search(id).is_ok()).count();
        let guards: u32 = files
            .iter()
            .filter(|file| file.is_for_gpu() && is_own(file.path))
            .map(|file| file.unit.signs.hip_guards)
            .sum();
        covers(covered, cuda.len()) || (has_hip_build && guards >= GUARDS && !cuda.is_empty())
    }
}

pub fn covers(ported: usize, kernels: usize) -> bool {
    kernels > 0 && ported as f64 >= COVERAGE * kernels as f64
}

/// How many of the `cuda` kernels have a namesake among the `hip` ones.
pub fn twins(cuda: &[&Kernel], hip: &[&Kernel]) -> usize {
    let names: FxHashSet<&str> = hip.iter().map(|kernel| kernel.name.as_str()).collect();
    cuda.iter().filter(|kernel| names.contains(kernel.name.as_str())).count()
}

/// Says that some code for `route` was seen, but too little to be called a port.
pub fn note_partial(notes: &mut Notes, route: Route, place: &str) {
    let cause = format!(
        "There is some {} code, but it is not seen to cover most kernels, so it is not listed under `ports`",
        route.label()
    );
    notes.add(&cause, place);
}
