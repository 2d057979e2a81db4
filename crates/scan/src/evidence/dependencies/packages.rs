//! Python requirements and imports that bring GPU code.

use super::Dependency::{self, Recorded, Unrecorded};
use crate::evidence::libraries::{Patterns, package_key};
use portcost_model::vocabulary::Vendor;

/// Well-known packages of compiled CUDA code that have no record, and whose names do not say so.
const COMPILED: &[&str] = &[
    "auto-gptq",
    "autoawq",
    "cucim",
    "cuda-tile",
    "cudaq",
    "cuequivariance",
    "cupynumeric",
    "cuquantum",
    "cuspatial",
    "diff-gaussian-rasterization",
    "exllamav2",
    "gpu4pyscf",
    "isaacgym",
    "kaolin",
    "lmdeploy",
    "minkowskiengine",
    "mmcv-full",
    "natten",
    "nvmath-python",
    "pykeops",
    "pytorch3d",
    "sageattention",
    "simple-knn",
    "torch-cluster",
    "torch-scatter",
    "torch-sparse",
    "torchsparse",
];

/// The same, but with much for the CPU too, so that an import alone shows nothing.
const PARTLY_COMPILED: &[&str] = &["mmcv", "openmm"];

/// Packages that use the CPU unless a setting names a GPU.
const SWITCHED: &[&str] = &["catboost", "lightgbm", "xgboost"];

/// Modules and other names that no rule leads from to their distribution.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("awq", "autoawq"),
    ("cuda-quantum", "cudaq"),
    ("cuda.tile", "cuda-tile"),
    ("cv2.cuda", "opencv-cuda"),
    ("mmcv.ops", "mmcv-full"),
    ("nvidia-ml-py3", "nvidia-ml-py"),
    ("nvidia-smi", "nvidia-ml-py"),
    ("pytorch", "torch"),
    ("skcuda", "scikit-cuda"),
];

/// The starts of the toolkit's own wheels, after `nvidia-`, which frameworks bring along.
const TOOLKIT_WHEELS: &[&str] = &[
    "cublas",
    "cuda-",
    "cudnn",
    "cufft",
    "cufile",
    "curand",
    "cusolver",
    "cusparse",
    "libnv",
    "nccl",
    "nvfatbin",
    "nvjitlink",
    "nvptx",
    "nvshmem",
    "nvtx",
    "nvvm",
];

/// Packages that only serve others, or only install, watch or call a GPU from afar.
const PLUMBING: &[&str] = &[
    "cuda",
    "cumm",
    "dask-cuda",
    "distributed-ucxx",
    "kvikio",
    "nvidia-htop",
    "nvidia-pyindex",
    "nvidia-riva-client",
    "tritonclient",
    "ucx",
    "ucx-py",
    "ucxx",
];

/// The name of a requirement such as `torch>=2.4` or `conda-forge::cupy`, and its dependency.
pub(super) fn of_requirement(
    requirement: &str,
    patterns: &Patterns,
) -> (String, Option<Dependency>) {
    let read = |text: &str| {
        let (name, extras) = name_and_extras(text);
        let found = of_package(&name, extras.split([',', '-', '_', ' ']).any(is_mark), patterns);
        (name, found)
    };
    // A repository is not always named after its package.
    let egg = requirement.split_once("#egg=").map(|(_, egg)| read(egg));
    egg.filter(|(_, found)| found.is_some()).unwrap_or_else(|| read(requirement))
}

/// The dependency of an import in a file whose settings name a GPU.
pub fn of_switched_import(name: &str, patterns: &Patterns) -> Option<Dependency> {
    let package = name.split('.').next().filter(|package| SWITCHED.contains(package))?;
    of_package(package, true, patterns)
}

/// A requirement may be a name, a repository's address, a wheel or a folder.
fn name_and_extras(requirement: &str) -> (String, &str) {
    let is_part = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let requirement = requirement.trim().trim_start_matches("-e ").trim_start();
    let mut rest = requirement.rsplit("::").next().unwrap_or_default();
    let after_name = rest.trim_start_matches(is_part);
    if after_name.starts_with(['/', '+']) || after_name.starts_with("://") {
        let parts = || rest.split(['/', ' ', '#']).filter(|part| !part.is_empty());
        // The repository follows its owner; a branch's name may hold slashes.
        let repository = parts().nth(3).filter(|_| rest.starts_with("git+"));
        rest = repository.or(parts().next_back()).unwrap_or_default();
        if rest.ends_with(".whl") {
            rest = rest.split('-').next().unwrap_or_default();
        }
    }
    let (name, after) = rest.split_at(rest.find(|c| !is_part(c)).unwrap_or(rest.len()));
    // A folder's extras are those of the user's own package.
    let list = after.strip_prefix('[').filter(|_| !after_name.starts_with('/'));
    let extras = list.and_then(|list| list.split(']').next());
    (package_key(name.trim_end_matches(".git")), extras.unwrap_or_default())
}

fn of_package(name: &str, has_gpu_extra: bool, patterns: &Patterns) -> Option<Dependency> {
    if let Some(library) = patterns.in_package(name) {
        return Some(Recorded(library));
    }
    let parts: Vec<&str> = name.split('-').collect();
    let unversioned = parts.split(|part| is_version_mark(part)).next()?.join("-");
    let unmarked = parts.split(|part| is_mark(part)).next()?.join("-");
    // RAPIDS splits each package into `x`, `libx` and `pylibx`.
    let whole = match unversioned.trim_start_matches("py").strip_prefix("lib") {
        Some(whole) if unversioned != name => whole,
        _ => &unversioned,
    };
    let as_built = has_gpu_extra.then(|| [format!("{name}-cuda"), format!("{name}-gpu")]);
    let names = as_built.iter().flatten().map(String::as_str).chain([whole, &unmarked]);
    let is_marked = has_gpu_extra
        || PARTLY_COMPILED.contains(&name)
        || name.starts_with("nvidia-")
        || unversioned != name
        || parts.contains(&"cuda")
        || parts.ends_with(&["gpu"]);
    let is_nameless = !whole.starts_with(char::is_alphabetic);
    let is_plumbing = is_toolkit(name) || PLUMBING.contains(&whole) || is_nameless;
    known(names.map(usual_name), patterns)
        .or_else(|| (is_marked && !is_plumbing).then(|| Unrecorded(whole.to_owned())))
}

/// The dependency of a name that Python code uses, written out from its imported module. It tells
/// more than the import only for the GPU part of a larger package: `cv2.cuda.resize`.
pub fn of_mention(dotted: &str, patterns: &Patterns) -> Option<Dependency> {
    let recorded = patterns.in_python(dotted).map(Recorded);
    recorded.or_else(|| distribution(dotted).and_then(|_| of_import(dotted, patterns)))
}

fn distribution(dotted: &str) -> Option<&'static str> {
    let is_inside = |module: &str| {
        dotted.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    OTHER_NAMES.iter().find(|(module, _)| is_inside(module)).map(|&(_, package)| package)
}

/// The dependency of an imported Python name, written out: `spconv.pytorch`.
pub fn of_import(dotted: &str, patterns: &Patterns) -> Option<Dependency> {
    if let Some(library) = patterns.in_python(dotted) {
        return Some(Recorded(library));
    }
    let mut parts = dotted.split('.');
    let module = match (distribution(dotted), parts.next()?) {
        (Some(package), _) => package.to_owned(),
        (_, "nvidia") => package_key(&format!("nvidia-{}", parts.next()?)),
        (_, module) => package_key(module),
    };
    // Imported only for the path of its binaries.
    if is_toolkit(&module) && module.starts_with("nvidia-") {
        return None;
    }
    let affixed = [("", ""), ("nvidia-", ""), ("", "-python"), ("", "-lang"), ("", "-kernels")]
        .map(|(start, end)| format!("{start}{module}{end}"));
    let is_marked = module.starts_with("nvidia-") || module.split('-').any(|part| part == "cuda");
    known(affixed.iter().map(String::as_str), patterns)
        .or_else(|| is_marked.then_some(Unrecorded(module)))
}

/// The first of `names` that has a record, or else the first that is well known.
fn known<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    patterns: &Patterns,
) -> Option<Dependency> {
    let recorded = names.clone().find_map(|name| patterns.in_package(name)).map(Recorded);
    let is_known = |name: &&str| COMPILED.contains(name) || Vendor::of_library(name).is_some();
    recorded.or_else(|| Some(Unrecorded(names.find(is_known)?.to_owned())))
}

fn usual_name(name: &str) -> &str {
    OTHER_NAMES.iter().find(|(other, _)| *other == name).map_or(name, |(_, usual)| usual)
}

/// Whether a package is part of the CUDA toolkit, as pip or conda splits it.
pub(super) fn is_toolkit(name: &str) -> bool {
    let wheel = name.strip_prefix("nvidia-");
    wheel.is_some_and(|wheel| TOOLKIT_WHEELS.iter().any(|start| wheel.starts_with(start)))
        || name
            .strip_prefix("cuda-")
            .is_some_and(|part| !matches!(part, "python" | "quantum" | "tile"))
}

/// `cu12`, `cu118` or `cuda12x`.
fn is_version_mark(part: &str) -> bool {
    let version = part.strip_prefix("cuda").or_else(|| part.strip_prefix("cu"));
    version.is_some_and(|version| {
        version.starts_with('1')
            && version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x')
    })
}

fn is_mark(part: &str) -> bool {
    matches!(part, "cuda" | "gpu") || is_version_mark(part)
}
