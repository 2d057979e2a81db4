//! Whole lists of packages. One that was frozen from an environment also holds what its frameworks
//! brought along, which the user's code does not call.

use super::Dependency::{self, Recorded, Unrecorded};
use super::packages::{is_toolkit, of_requirement};
use crate::base::text::shortened;
use crate::evidence::libraries::Patterns;
use portcost_model::Catalog;
use std::collections::BTreeSet;

/// The starts of the packages that installing vLLM or SGLang installs too, in some version. From
/// vllm-project/vllm:requirements/cuda.txt and sgl-project/sglang:python/pyproject.toml (2026-12-30).
const WITH_SERVING_ENGINES: &[&str] = &[
    "cuda-python",
    "cuda-tile",
    "flashinfer",
    "nvidia-cutlass-dsl",
    "nvidia-ml-py",
    "nvtx",
    "pynvml",
    "pynvvideocodec",
    "quack-kernels",
    "tilelang",
];

/// A package, and the starts of those that come with it. From the requirements of the Python packages
/// vllm 0.10.0 (CuPy through Ray), sglang 1.0.1, flashinfer-python 0.7.8, flash-attn-4 4.0.0b43 and
/// nvidia-cutlass-dsl 4.9.1.
const COMPANIONS: [(&str, &[&str]); 8] = [
    ("vllm", WITH_SERVING_ENGINES),
    ("vllm", &["cupy", "xformers"]),
    ("sglang", WITH_SERVING_ENGINES),
    ("sglang", &["nvidia-mathdx", "nvshmem4py", "sgl-deep-", "sgl-flash-"]),
    ("flashinfer-python", &["cuda-python", "cuda-tile", "nvidia-cutlass-dsl", "nvidia-ml-py"]),
    ("flash-attn-4", &["nvidia-cutlass-dsl", "quack-kernels"]),
    ("nvidia-cutlass-dsl", &["cuda-python", "nvidia-cutlass-dsl-libs"]),
    ("pytorch", &["magma"]),
];

/// PyTorch's builds for AMD and Intel install these in place of NVIDIA's wheels.
const OTHER_TRITONS: [&str; 4] =
    ["pytorch-triton-rocm", "pytorch-triton-xpu", "triton-rocm", "triton-xpu"];

/// What the packages of one Python environment show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Environment {
    /// The ids of libraries that have a record.
    pub recorded: Vec<String>,
    /// GPU packages that have none.
    pub unrecorded: Vec<String>,
    /// GPU packages that are taken to have come with another.
    pub brought_along: Vec<String>,
    /// Whether parts of the CUDA toolkit are installed.
    pub has_toolkit: bool,
}

impl Environment {
    /// `installed` has one package each, as a requirement is written.
    pub fn of<'a>(installed: impl Iterator<Item = &'a str>, catalog: &Catalog) -> Self {
        let patterns = Patterns::new(catalog);
        let list = List::new(installed, true, &patterns);
        let mut environment = Self {
            has_toolkit: (list.packages.iter())
                .any(|(name, _)| is_toolkit(name) || name == "cudatoolkit"),
            brought_along: Vec::from_iter(list.brought_along.iter().cloned()),
            ..Self::default()
        };
        for dependency in list.into_dependencies() {
            match dependency {
                Recorded(library) => environment.recorded.push(patterns.id(library).to_owned()),
                Unrecorded(name) => environment.unrecorded.push(shortened(&name)),
            }
        }
        environment
    }
}

/// The dependencies among requirements such as `torch>=2.4` and `conda-forge::cupy`.
pub fn of_requirements<'a>(
    requirements: impl Iterator<Item = &'a str>,
    patterns: &Patterns,
) -> BTreeSet<Dependency> {
    List::new(requirements, false, patterns).into_dependencies()
}

struct List {
    packages: Vec<(String, Option<Dependency>)>,
    brought_along: BTreeSet<String>,
}

impl List {
    fn new<'a>(
        requirements: impl Iterator<Item = &'a str>,
        is_installed: bool,
        patterns: &Patterns,
    ) -> Self {
        let packages: Vec<_> = requirements.map(|it| of_requirement(it, patterns)).collect();
        let names: BTreeSet<&str> = packages.iter().map(|(name, _)| name.as_str()).collect();
        let has = |test: &dyn Fn(usize) -> bool| {
            packages.iter().any(|(_, found)| matches!(found, Some(Recorded(id)) if test(*id)))
        };
        // Nobody types these, so they show a list to be frozen, whatever its file is called.
        let is_frozen = names.iter().any(|name| {
            name.starts_with("nvidia-") && is_toolkit(name)
                || OTHER_TRITONS.contains(name)
                || ["cuda-cudart", "libcublas"].contains(name)
        });
        let has_runtime = has(&|id| {
            patterns.is_framework(id)
                || ["ctranslate2", "onnxruntime", "sglang", "tensorrt", "vllm"]
                    .contains(&patterns.id(id))
        });
        let companions: Vec<&str> = (COMPANIONS.iter())
            .filter(|(owner, _)| is_frozen && names.contains(owner))
            .flat_map(|(_, starts)| starts.iter().copied())
            .collect();
        let is_brought_along = |name: &str| {
            (is_frozen || is_installed) && has_runtime && (is_toolkit(name) || name == "triton")
                || companions.iter().any(|start| name.starts_with(start))
        };
        let brought_along = (packages.iter())
            .filter(|(name, found)| found.is_some() && is_brought_along(name))
            .map(|(name, _)| name.clone())
            .collect();
        Self { packages, brought_along }
    }

    fn into_dependencies(self) -> BTreeSet<Dependency> {
        let own = self.packages.into_iter().filter(|(name, _)| !self.brought_along.contains(name));
        own.filter_map(|(_, found)| found).collect()
    }
}
