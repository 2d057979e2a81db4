//! GPU code that one file shows, but that gets no kernel rows.

use crate::evidence::directives::Directive;
use portcost_model::audit::UncountedKind;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Sightings {
    /// `do concurrent` and stdpar are here even if they run on the CPU, which only linking can tell.
    pub places: BTreeMap<UncountedKind, u32>,
    /// The kinds whose code is plainly in double precision.
    pub in_double: BTreeSet<UncountedKind>,
    /// The directives among `places` that are OpenMP's.
    pub openmp_loops: u32,
    /// Whether it has any offload directive, even one that only moves data.
    pub has_directives: bool,
    /// The text of its kernels in strings.
    pub kernel_sources: Vec<String>,
}

impl Sightings {
    pub fn add(&mut self, kind: UncountedKind) {
        *self.places.entry(kind).or_default() += 1;
    }

    /// Takes in a directive, and says whether the code under it runs on the GPU.
    pub fn offloads(&mut self, directive: &str) -> bool {
        let directive = Directive::of(directive);
        self.has_directives |= directive.is_some();
        self.openmp_loops += u32::from(directive == Some(Directive::Compute { is_openmp: true }));
        matches!(directive, Some(Directive::Compute { .. }))
    }

    /// Takes in a string's contents, in case they are CUDA or OpenCL source.
    pub fn add_string(&mut self, contents: &str) {
        let marked = ["__global__", "__kernel "].into_iter();
        let kernels = marked
            .flat_map(|marker| contents.split(marker).skip(1))
            // A message about kernels has no signature.
            .filter(|rest| rest.split_once("void").is_some_and(|(_, rest)| rest.contains('(')))
            .count();
        if kernels > 0 {
            *self.places.entry(UncountedKind::Strings).or_default() += kernels as u32;
            self.kernel_sources
                .push(contents.replace("\\n", "\n").replace("\\t", " ").replace("\\\"", "\""));
        }
    }
}

/// Whether a string literal may hold a kernel's start. Quick, since every literal is asked.
pub fn may_hold_kernel(literal: &str) -> bool {
    literal.contains('_') && (literal.contains("__global__") || literal.contains("__kernel "))
}
