//! Headers of GPU libraries that no record names.

use super::Dependency::{self, Recorded, Unrecorded};
use crate::base::paths;
use crate::evidence::libraries::Patterns;
use portcost_model::vocabulary::Vendor;

/// The starts of ordinary words and of other software's names, in lower case.
const NOT_NVIDIA: &[&str] = &[
    "cub", "cuch", "cuck", "cucu", "cue", "cuff", "cul", "cum", "cuni", "cups", "cur", "cush",
    "cust", "cut", "nvim", "nvme", "nvpair", "nvram",
];
/// NVIDIA's libraries that start as those do.
const NVIDIA_AFTER_ALL: &[&str] = &["custatevec", "cutensornet", "nvimgcodec", "nvmedia"];
/// The toolkit's own headers other than `cuda*`, its old samples' helpers, and libraries for the CPU.
const TOOLKIT: &[&str] = &["cucomplex", "cutil", "nv", "nvfunctional", "nvpl"];
/// Folders of headers that a record or a kernel feature covers already.
const COVERED: &[&str] = &["aten", "c10", "thc", "torch", "cub", "thrust", "cooperative_groups"];
/// Well-known CUDA libraries whose names do not follow NVIDIA's style.
const COMPILED: &[&str] = &["cudaq", "gdrapi", "gunrock", "magma", "matx", "moderngpu"];

/// The dependency of an include that names none of the user's own files. `has_gpu_code` says
/// whether the code base shows CUDA, without which a name in lower case proves nothing.
pub fn of_header(include: &str, has_gpu_code: bool, patterns: &Patterns) -> Option<Dependency> {
    let include = include.rsplit("include/").next()?;
    let (written, is_folder) = match include.split_once('/') {
        Some(("opencv2", file)) if file.starts_with("cuda") => {
            return Some(Unrecorded("opencv-cuda".to_owned()));
        }
        Some((folder, _)) => (folder, true),
        None => (paths::stem(include).split('_').next()?, false),
    };
    let name = written.to_ascii_lowercase();
    let is_camel_case = matches!(written.as_bytes(), [b'c', b'u', b'A'..=b'Z', ..])
        || matches!(written.as_bytes(), [b'n' | b'N', b'v', b'A'..=b'Z', ..]);
    if Vendor::of_library(&name).is_some() {
        return Some(Unrecorded(name));
    }
    let is_listed = COMPILED.contains(&name.as_str()) || NVIDIA_AFTER_ALL.contains(&name.as_str());
    if !is_listed && (is_toolkit(&name) || COVERED.contains(&name.as_str())) {
        return None;
    }
    if let Some(library) = patterns.beside_header(written) {
        return Some(Recorded(library));
    }
    let is_device_library = is_folder
        && paths::extension(include) == "cuh"
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !matches!(
            name.as_str(),
            "" | "common" | "core" | "detail" | "device" | "kernels" | "src" | "util" | "utils"
        );
    (is_listed || is_device_library || (has_gpu_code || is_camel_case) && is_nvidia_style(&name))
        .then_some(Unrecorded(name))
}

/// Whether a header's or a module's name, in lower case, reads as one of NVIDIA's libraries.
pub fn is_nvidia_style(name: &str) -> bool {
    (name.starts_with("cu") || name.starts_with("nv"))
        && name.len() > "nvs".len()
        && !is_toolkit(name)
        && !NOT_NVIDIA.iter().any(|start| name.starts_with(start))
}

fn is_toolkit(name: &str) -> bool {
    name.starts_with("cuda") || TOOLKIT.contains(&name)
}
