//! Kernel names: from what a profiler prints to the qualified name in the source.

use cpp_demangle::{DemangleOptions, Symbol};
use std::fmt;

/// Ends a name that a tool cut short.
pub const CUT: char = '…';
/// The row for time that a profile states, but gives to no kernel.
pub const UNNAMED_TIME: &str = "(kernels that the profile does not name)";
/// Starts the names of ROCm's own copies and fills, which it runs as kernels.
pub const ROCM_RUNTIME_KERNEL: &str = "__amd_rocclr_";

/// NVIDIA's tools list copies, fills and page faults among the kernels, in brackets.
pub fn is_copy(printed: &str) -> bool {
    printed.starts_with("[CUDA") || printed.starts_with("[Unified")
}

/// Longer names are cut, so that a table of them stays small.
const NAME_CHARS: usize = 500;
/// A mangled name can refer back to itself and so unfold without end.
const DEMANGLED_BYTES: usize = 64 << 10;

/// Without the `range/` that the Nsight tools put first on request. A range's name is free text, so
/// brackets are counted from the end.
pub fn without_range(printed: &str) -> &str {
    let mut depth = 0_usize;
    // The brackets of a name that was cut short never close.
    let end = printed.find(['(', '<']).filter(|_| printed.ends_with('…')).unwrap_or(printed.len());
    for (index, c) in printed[..end].char_indices().rev() {
        match c {
            ')' | '>' => depth += 1,
            '(' | '<' => depth = depth.saturating_sub(1),
            '/' if depth == 0 => return &printed[index + 1..],
            _ => {}
        }
    }
    printed
}

/// The name with its template and call arguments, demangled if need be.
pub fn full_name(printed: &str) -> String {
    // nvprof once put the launch's number last: `copy [274]`.
    let is_number = |(_, tail): &(&str, &str)| tail.trim_end_matches(']').parse::<u64>().is_ok();
    let name = printed.trim();
    let name = name.rsplit_once(" [").filter(is_number).map_or(name, |(name, _)| name);
    let name = name.trim_end_matches(" [clone .kd]").trim_end_matches(".kd");
    if !name.starts_with("_Z") {
        return name.to_owned();
    }
    let mut demangled = Bounded(String::new());
    let is_demangled = Symbol::new(name).is_ok_and(|symbol| {
        symbol.structured_demangle(&mut demangled, &DemangleOptions::new()).is_ok()
    });
    if is_demangled { demangled.0 } else { mangled_path(name).unwrap_or_else(|| name.to_owned()) }
}

struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > DEMANGLED_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}

/// The leading names of a symbol that is cut short, or has nvcc's own marks for lambdas.
fn mangled_path(symbol: &str) -> Option<String> {
    let is_nested = symbol.starts_with("_ZN");
    let mut rest = symbol.strip_prefix("_Z")?.trim_start_matches(['N', 'L']);
    let mut names = Vec::new();
    while let Some(digits) = rest.find(|c: char| !c.is_ascii_digit()).filter(|digits| *digits > 0) {
        let (name, after) = rest[digits..].split_at_checked(rest[..digits].parse().ok()?)?;
        names.push(name);
        rest = if is_nested { after } else { "" };
    }
    (!names.is_empty()).then(|| names.join("::"))
}

/// The qualified name without return type, arguments or unnamed namespaces.
pub fn base_name(full: &str) -> String {
    let mut plain = full.to_owned();
    for unnamed in
        ["(anonymous namespace)::", "<unnamed>::", "unnamed>::", "`anonymous namespace'::"]
    {
        plain = plain.replace(unnamed, "");
    }
    let is_signature = plain.contains(['(', '<']) || plain.starts_with("void ");
    let outer = if is_signature { outside_brackets(&plain) } else { plain.clone() };
    let name =
        if is_signature { outer.split_whitespace().last().unwrap_or(&plain) } else { &outer };
    let segments: Vec<&str> =
        name.split("::").filter(|segment| !segment.starts_with("_GLOBAL__N_")).collect();
    let name = if segments.is_empty() { name.to_owned() } else { segments.join("::") };
    name.chars().take(NAME_CHARS).collect()
}

/// What stands outside all brackets, up to the call's arguments.
fn outside_brackets(signature: &str) -> String {
    let (mut outer, mut angles, mut others) = (String::new(), 0_usize, 0_usize);
    for c in signature.chars() {
        match c {
            '(' if angles + others == 0 => break,
            '(' | '[' | '{' => others += 1,
            ')' | ']' | '}' => others = others.saturating_sub(1),
            '<' if others == 0 => angles += 1,
            '>' if others == 0 => angles = angles.saturating_sub(1),
            _ if angles + others == 0 => outer.push(c),
            _ => {}
        }
    }
    outer
}

/// The name without its namespaces.
pub fn last_segment(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

/// Whether `short` is `long` with some namespaces left out, as Nsight Compute prints names.
pub fn abbreviates(short: &str, long: &str) -> bool {
    let mut segments = long.split("::");
    last_segment(short) == last_segment(long)
        && short.split("::").all(|wanted| segments.any(|segment| segment == wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tools_spelling_gives_the_source_name() {
        for (printed, expected) in [
            ("void axpy<float>(T1, const T1 *, T1 *, unsigned long)", "axpy"),
            ("field::stencil7(const float *, float *, int)", "field::stencil7"),
            ("std::enable_if<!T7, void>::type a::kernel<int, (bool)0>(T1)", "a::kernel"),
            ("void a::<unnamed>::pool<int=4, b::{lambda(int)#1}>(int)", "a::pool"),
            ("void (anonymous namespace)::pool<(3 > 2)>(int) [clone .kd]", "pool"),
            ("unnamed>::saxpy(float)", "saxpy"),
            ("void a::_GLOBAL__N__52_tmpxft_0::cat<float>(int) [274]", "a::cat"),
            ("void norm<float, float, (bool)1>(T2, T2, Tensor, co…", "norm"),
            ("_ZN5field8stencil7EPKfPfi", "field::stencil7"),
            ("_Z4axpyIfEvT_PKS0_PS0_m.kd", "axpy"),
            ("_ZN2at6native13reduce_kernelILi128ELi4ENS0_8Redu", "at::native::reduce_kernel"),
            ("halo exchange", "halo exchange"),
            ("plain [274]", "plain"),
            ("time step/field::copy(float *)", "field::copy"),
            ("io/read (1)/_ZN5field8stencil7EPKfPfi", "field::stencil7"),
            ("aten::mm, op_id = 3/void norm<float, co…", "norm"),
            ("void half<(N / 2)>(int)", "half"),
            ("void half<(N/2), co…", "half"),
        ] {
            assert_eq!(base_name(&full_name(without_range(printed))), expected, "{printed}");
        }
    }
}
