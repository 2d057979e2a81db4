//! Vendored code and tests, told by their paths. They are read, but the audit lists them under
//! `set_aside` and does not count them.

use crate::base::paths;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Vendored,
    Tests,
    /// The HIP twin of a CUDA kernel.
    Port,
}

impl Reason {
    pub fn text(self) -> &'static str {
        match self {
            Self::Vendored => "vendored code",
            Self::Tests => "tests",
            Self::Port => "HIP version of kernels that are counted as CUDA",
        }
    }
}

/// A file by which a copy of a well-known library is recognised wherever it lies.
const LANDMARKS: &[&str] = &[
    "cub/cub.cuh",
    "thrust/version.h",
    "cutlass/cutlass.h",
    "cute/tensor.hpp",
    "moderngpu/meta.hxx",
    "Kokkos_Core.hpp",
    "RAJA/RAJA.hpp",
];

pub struct Exclusions<'a> {
    library_copies: Vec<&'a str>,
}

impl<'a> Exclusions<'a> {
    pub fn new(files: impl Iterator<Item = &'a str>) -> Self {
        let is_landmark = |path: &&str| {
            LANDMARKS.iter().any(|landmark| {
                path.strip_suffix(landmark)
                    .is_some_and(|start| start.is_empty() || start.ends_with('/'))
            })
        };
        Self { library_copies: files.filter(is_landmark).map(paths::folder).collect() }
    }

    /// The outermost folder, or else the file itself, that excludes `path`.
    pub fn excludes<'p>(&self, path: &'p str) -> Option<(&'p str, Reason)> {
        paths::prefixes(path).find_map(|prefix| {
            let name = paths::file_name(prefix);
            let reason = if prefix.len() == path.len() {
                is_test_file(paths::stem(name)).then_some(Reason::Tests)
            } else {
                folder_reason(name)
                    .or(self.library_copies.contains(&prefix).then_some(Reason::Vendored))
            };
            Some((prefix, reason?))
        })
    }
}

fn folder_reason(name: &str) -> Option<Reason> {
    match name.to_ascii_lowercase().replace(['_', '-'], "").as_str() {
        "thirdparty" | "3rdparty" | "vendor" | "vendored" | "extern" | "external" | "externals"
        | "deps" | "dependencies" | "submodules" | "subprojects" => Some(Reason::Vendored),
        "test" | "tests" | "testing" | "unittest" | "unittests" | "testsuite" | "gtest"
        | "gtests" | "googletest" => Some(Reason::Tests),
        _ => None,
    }
}

fn is_test_file(stem: &str) -> bool {
    stem.starts_with("test_")
        || stem == "conftest"
        || ["_test", "_tests", "_unittest"].iter().any(|ending| stem.ends_with(ending))
}
