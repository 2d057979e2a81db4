//! The names of SYCL kernels. Each is that of a C++ type: a class, or a lambda inside a function.

use crate::profile::{KernelName, name};
use portcost_model::Catalog;

/// Templates that the runtime and SYCLomatic wrap a kernel's type in, and the argument that has it.
const WRAPPERS: [(&str, usize); 3] =
    [("RoundedRangeKernel<", 2), ("__pf_kernel_wrapper<", 0), ("dpct_kernel_name<", 0)];

pub fn named(printed: &str, catalog: &Catalog) -> KernelName {
    let full = name::full_name(printed);
    let full = full.trim_start_matches("typeinfo name for ").replace("(anonymous namespace)::", "");
    let mut kernel = full.as_str();
    for (wrapper, argument) in WRAPPERS {
        if let Some((_, inside)) =
            kernel.split_once(wrapper).filter(|(outer, _)| !outer.contains(['<', '(']))
        {
            let inside = inside.trim_end().strip_suffix('>').unwrap_or(inside);
            kernel =
                split_outside_brackets(inside, ",").get(argument).map_or(kernel, |it| it.trim());
        }
    }
    KernelName::with_base(base_name(kernel), full.clone(), catalog)
}

fn base_name(kernel: &str) -> String {
    let segments = split_outside_brackets(kernel, "::");
    let is_lambda = |segment: &str| segment.starts_with(['{', '\'', '$']);
    let Some(scope) = segments
        .iter()
        .position(|it| is_lambda(it) || it.ends_with([')']) || it.ends_with(") const"))
    else {
        return name::base_name(kernel);
    };
    let last = segments[segments.len() - 1];
    if scope + 1 < segments.len() && !is_lambda(last) {
        // A class that was declared only to name the kernel.
        return name::base_name(last);
    }
    let function = &segments[..scope + usize::from(!is_lambda(segments[scope]))];
    let function = name::base_name(&function.join("::"));
    // A function's kernels differ only in the numbers of their lambdas.
    let numbers: Vec<&str> = (segments.iter().filter(|segment| is_lambda(segment)))
        .filter_map(|lambda| lambda.strip_suffix('}')?.rsplit('#').next())
        .collect();
    if numbers.iter().all(|number| *number == "1") {
        return function;
    }
    let numbers: String = numbers.join(".").chars().take(20).collect();
    format!("{function} #{numbers}")
}

fn split_outside_brackets<'t>(text: &'t str, mark: &str) -> Vec<&'t str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (index, c) in text.char_indices() {
        match c {
            '(' | '<' | '{' | '[' => depth += 1,
            ')' | '>' | '}' | ']' => depth = depth.saturating_sub(1),
            _ if depth == 0 && index >= start && text[index..].starts_with(mark) => {
                pieces.push(&text[start..index]);
                start = index + mark.len();
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}
