//! The features that CUDA's own identifiers give.

use super::rules::prefixes;
use portcost_model::Feature;

/// The feature that a CUDA C++ or CUDA Fortran identifier gives wherever it stands.
pub fn of_name(name: &str) -> Option<Feature> {
    const SHORTEST: usize = 5;
    match name {
        "double" | "double2" | "double3" | "double4" | "double4_16a" | "double4_32a" => {
            return Some(Feature::Fp64);
        }
        "__any" | "__all" => return Some(Feature::WarpOps),
        _ if name.len() < SHORTEST => return None,
        _ => {}
    }
    (Feature::ALL.iter().copied())
        .find(|&feature| prefixes(feature).iter().any(|prefix| name.starts_with(prefix)))
        .or_else(|| narrow_format(name))
}

/// The number format that a type or conversion is named for.
pub fn narrow_format(name: &str) -> Option<Feature> {
    if !name.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let name = name.to_ascii_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    if has(&["nv_fp4", "e2m1", "_to_fp4"]) {
        Some(Feature::Fp4)
    } else if has(&["nv_fp8", "hip_fp8", "e4m3", "e5m2", "float8e", "nv_cvt_fp8"]) {
        Some(Feature::Fp8)
    } else if has(&["bfloat16"]) {
        Some(Feature::Bf16)
    } else {
        has(&["int4b_t"]).then_some(Feature::Int4)
    }
}

/// Whether a function of this name reads a texture or a surface.
pub fn is_texture_call(name: &str) -> bool {
    let shape = name.strip_prefix("tex").or_else(|| name.strip_prefix("surf"));
    shape.is_some_and(|shape| {
        ["1D", "2D", "3D", "Cubemap"].iter().any(|known| shape.starts_with(known))
    })
}
