//! The library that a profiled kernel belongs to, from the dataset's patterns.

use super::row::ProfiledKernel;
use portcost_model::Catalog;
use portcost_model::catalog::{Library, LibraryKind};
use portcost_model::vocabulary::Vendor;
use std::collections::BTreeSet;

/// The id of its library.
pub const PYTORCH: &str = "pytorch";

/// Other libraries launch their kernels through this one's templates.
const WRAPPER: &str = "cutlass";

/// Namespaces that anyone's code may have.
const COMMON_NAMESPACES: [&str; 3] = ["gpu", "detail", "internal"];

/// Before a pattern: it starts a name that anyone's kernel may have, so counts only in a profile
/// that has other kernels of its library. Unless that is a serving engine, the card must be AMD's.
const IN_COMPANY: char = '+';

/// What oneDNN calls the kernels that it runs for PyTorch on Intel's cards.
const ONE_DNN: [&str; 4] = ["gemm_kernel", "gen_conv", "conv_reorder", "micro_sdpa"];

/// So much of a pattern must stand before a cut, in a kernel's own name and in its arguments.
const LEAST_BEFORE_CUT: (usize, usize) = (16, 6);

/// The id of the library that owns the kernel.
pub fn library_of<'c>(base: &str, full: &str, catalog: &'c Catalog) -> Option<&'c str> {
    let by_name = earliest(catalog, |_, pattern| position(base, pattern));
    if by_name.is_some_and(|id| id != WRAPPER) && !base.starts_with("fmha_") {
        return by_name;
    }
    // A type from a library's namespace, such as `thrust::complex`, says nothing about who owns a kernel.
    let arguments = full.find(['<', '(']).map_or("", |start| &full[start..]);
    let by_arguments = earliest(catalog, |id, pattern| {
        (id != WRAPPER && !pattern.contains("::")).then(|| arguments.find(pattern)).flatten()
    });
    by_arguments.or(by_name)
}

/// The same for a name that a tool cut short, perhaps inside a pattern or inside its return type.
pub fn library_of_cut<'c>(base: &str, visible: &str, catalog: &'c Catalog) -> Option<&'c str> {
    let tail = visible.rsplit(|c: char| !(c.is_alphanumeric() || c == '_')).next().unwrap_or("");
    let least = if base.ends_with(tail) { LEAST_BEFORE_CUT.0 } else { LEAST_BEFORE_CUT.1 };
    let by_tail = earliest(catalog, |id, pattern| {
        (id != WRAPPER && tail.len() >= least && pattern.starts_with(tail)).then_some(0)
    });
    // Only their arguments tell PyTorch's copy of these kernels from xFormers' own.
    if base.starts_with("fmha_cutlass") && !visible.contains("(Attention") {
        return Some(PYTORCH);
    }
    let by_return_type = || {
        earliest(catalog, |_, pattern| position(visible, pattern))
            .filter(|_| base.starts_with("std::enable_if"))
    };
    match library_of(base, visible, catalog) {
        Some(WRAPPER) => by_tail.or(Some(WRAPPER)),
        found => found.or(by_tail).or_else(by_return_type),
    }
}

/// Gives rows to the libraries that only the profile's other rows can show to own them.
pub fn settle_by_company(rows: &mut [ProfiledKernel], vendor: Option<Vendor>, catalog: &Catalog) {
    let ran: BTreeSet<String> = (rows.iter())
        .filter_map(|row| row.library.as_deref().or(row.framework).map(str::to_owned))
        .collect();
    let has_one_dnn = vendor == Some(Vendor::Intel) && ran.contains(PYTORCH);
    let may_own = |id: &str| {
        vendor == Some(Vendor::Amd)
            || catalog.library(id).is_some_and(|library| library.kind == LibraryKind::Inference)
    };
    for row in rows.iter_mut().filter(|row| row.library.is_none()) {
        let owner = earliest(catalog, |id, pattern| {
            let start = pattern.strip_prefix(IN_COMPANY)?;
            (row.name.starts_with(start) && ran.contains(id) && may_own(id)).then_some(0)
        });
        let is_one_dnn = has_one_dnn && ONE_DNN.contains(&row.name.as_str());
        row.library = owner.or(is_one_dnn.then_some(PYTORCH)).map(str::to_owned);
    }
}

/// Of the libraries whose kernels ran, those that the code calls itself. A framework calls the
/// maths libraries for it, and a serving engine the extensions too.
pub fn used_directly<'l>(ran: impl Iterator<Item = &'l str>, catalog: &Catalog) -> Vec<String> {
    let ran: BTreeSet<&str> = ran.collect();
    let is = |id: &str, kind| catalog.library(id).is_some_and(|library| library.kind == kind);
    let has_framework =
        ran.iter().any(|id| is(id, LibraryKind::Framework) || is(id, LibraryKind::Inference));
    let has_engine = ran.iter().any(|id| catalog.library(id).is_some_and(serves_models));
    ran.into_iter()
        .filter(|id| !has_framework || is_high_level(id, catalog))
        .filter(|id| !has_engine || !is(id, LibraryKind::Extension))
        .map(str::to_owned)
        .collect()
}

/// vLLM and its like, unlike a runtime such as TensorRT, which is called beside other libraries.
fn serves_models(library: &Library) -> bool {
    library.kind == LibraryKind::Inference && library.splits.is_some()
}

pub fn is_high_level(id: &str, catalog: &Catalog) -> bool {
    catalog.library(id).is_none_or(|library| {
        matches!(
            library.kind,
            LibraryKind::Framework | LibraryKind::Inference | LibraryKind::Extension
        )
    })
}

/// The library whose pattern comes first in the name; of two there, the one with the longer.
fn earliest(catalog: &Catalog, find: impl Fn(&str, &str) -> Option<usize>) -> Option<&str> {
    let patterns = catalog.libraries.iter().flat_map(|library| {
        library.detect.kernel_names.iter().map(|pattern| (library.id.as_str(), pattern))
    });
    patterns
        .filter_map(|(id, pattern)| {
            Some((find(id, pattern)?, std::cmp::Reverse(pattern.len()), id))
        })
        .min()
        .map(|(.., id)| id)
}

fn position(name: &str, pattern: &str) -> Option<usize> {
    if let Some(whole) = pattern.strip_prefix('=') {
        return (name == whole).then_some(0);
    }
    if !pattern.contains("::") {
        return name.find(pattern);
    }
    // Nsight Compute prints `at::native::f` as `at::f` or as `native::f`.
    let first = name
        .split_once("::")
        .map(|(first, _)| first)
        .filter(|first| !COMMON_NAMESPACES.contains(first));
    if pattern
        .strip_suffix("::")
        .is_some_and(|path| path.split("::").any(|part| Some(part) == first))
    {
        return Some(0);
    }
    let starts_a_word =
        |start: &usize| !name[..*start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    name.match_indices(pattern).map(|(start, _)| start).find(starts_a_word)
}
