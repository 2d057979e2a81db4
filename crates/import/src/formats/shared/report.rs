//! Other auditors' reports, whose facts are taken but not their scores and effort guesses.

use crate::base::{ReadLog, listed};
use crate::content::Content;
use portcost_model::catalog::{Detection, Library};
use portcost_model::{Audit, Catalog, Feature};
use std::collections::BTreeSet;

/// Unsupported names kept for the note.
const UNSUPPORTED_NAMES: usize = 1_000;

/// What the names in a report say about the code.
#[derive(Default)]
pub struct ReportFacts {
    pub libraries: BTreeSet<String>,
    pub features: BTreeSet<Feature>,
    pub unsupported: BTreeSet<String>,
}

impl ReportFacts {
    /// An identifier, or a header's path.
    pub fn add_name(&mut self, name: &str, catalog: &Catalog) {
        let shows =
            |start: &&str| if *start == "asm" { name == "asm" } else { name.starts_with(start) };
        self.features
            .extend(Feature::ALL.iter().filter(|feature| name_starts(**feature).iter().any(shows)));
        let matched = |library: &Library| {
            let Detection { headers, symbols, .. } = &library.detect;
            let lengths = headers
                .iter()
                .chain(symbols)
                .filter(|start| name.starts_with(*start))
                .map(String::len);
            Some((lengths.max()?, library.id.clone()))
        };
        self.libraries.extend(catalog.libraries.iter().filter_map(matched).max().map(|(_, id)| id));
    }

    pub fn add_unsupported(&mut self, name: &str, catalog: &Catalog) {
        self.add_name(name, catalog);
        if self.unsupported.len() < UNSUPPORTED_NAMES {
            self.unsupported.insert(name.to_owned());
        }
    }

    /// Lines quoted from a file. These tools match comments too, which prove nothing.
    pub fn add_excerpt(&mut self, path: &str, excerpt: &str, catalog: &Catalog) {
        let is_c = [".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"]
            .iter()
            .any(|end| path.ends_with(end));
        for line in excerpt
            .lines()
            .map(str::trim)
            .filter(|line| !line.starts_with(['*']) && !line.starts_with("/*"))
        {
            let code = if is_c { line.split("//").next() } else { line.split('#').next() }
                .unwrap_or_default();
            let names_packages = !is_c
                && (!path.ends_with(".py")
                    || path.ends_with("setup.py")
                    || code.contains("import "));
            for word in code
                .split(|c: char| !(c.is_alphanumeric() || "_.:/".contains(c) || !is_c && c == '-'))
            {
                // Python names a library in a string, such as the `nccl` back end, without calling it.
                if is_c
                    || word.contains('.')
                        && !word.contains(['/', ':'])
                        && !word.contains("backends")
                {
                    self.add_name(word, catalog);
                }
                if names_packages {
                    self.add_package(word, catalog);
                }
            }
        }
    }

    pub fn add_package(&mut self, word: &str, catalog: &Catalog) {
        let name = word.split('.').next().unwrap_or_default().to_lowercase().replace('_', "-");
        let name = name
            .split("-cu1")
            .next()
            .and_then(|name| name.split("-cuda1").next())
            .unwrap_or_default();
        // The `nvidia-` packages arrive with a framework, so show no direct use.
        let has = |library: &&Library| {
            !name.starts_with("nvidia-")
                && (library.id == name
                    || library.detect.packages.iter().any(|package| package == name))
        };
        self.libraries.extend(catalog.libraries.iter().find(has).map(|library| library.id.clone()));
    }

    pub fn finish(self, audit: Audit, log: &mut ReadLog<'_>) -> Content {
        log.note("It names no kernels, has no run times, and misses most of what makes a port hard. Only the source folder and a profile give those.");
        if !self.unsupported.is_empty() {
            log.note(format!(
                "It could not translate {}.",
                listed(&Vec::from_iter(self.unsupported))
            ));
        }
        let libraries = (!self.libraries.is_empty()).then(|| self.libraries.into_iter().collect());
        Content::Report(Box::new(Audit {
            libraries,
            features: self.features.into_iter().collect(),
            ..audit
        }))
    }
}

/// The last part of a path or address.
pub fn last_part(path: &str) -> Option<String> {
    path.rsplit(['/', '\\']).find(|part| part.contains(char::is_alphanumeric)).map(str::to_owned)
}

/// Starts of the names that show `feature`. None for one that only its context shows.
fn name_starts(feature: Feature) -> &'static [&'static str] {
    use Feature::*;
    match feature {
        WarpOps => &[
            "__shfl",
            "__ballot",
            "__any_sync",
            "__all_sync",
            "__match_a",
            "__activemask",
            "__syncwarp",
            "__reduce_",
        ],
        SharedTile => &["__shared__"],
        LaunchBounds => &["__launch_bounds__"],
        InlinePtx => &["asm", "__asm__"],
        Wmma => &["wmma::", "nvcuda::wmma", "mma.h", "mma_sync", "load_matrix_sync"],
        Tma => &["cuTensorMap", "CUtensorMap"],
        AsyncCopy => &["cuda::memcpy_async", "__pipeline_", "cuda_pipeline"],
        CooperativeGroups => &["cooperative_groups", "cudaLaunchCooperative"],
        Texture => &[
            "tex1D",
            "tex2D",
            "tex3D",
            "cudaTextureObject",
            "cudaCreateTextureObject",
            "cudaBindTexture",
        ],
        Cutlass => &["cutlass::", "cutlass/", "cute::"],
        Bf16 => &["__nv_bfloat16", "nv_bfloat16", "cuda_bf16"],
        Fp8 => &["__nv_fp8", "cuda_fp8"],
        Lane32 | MmaPtx | Wgmma | Clusters | DynamicParallelism | Fp64 | Int4 | Fp4 | Int8 => &[],
    }
}
