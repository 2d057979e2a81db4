//! The features that inline PTX gives.

use super::{Mark, Weight, add};
use portcost_model::Feature;

/// Instructions for which every GPU compiler has an operator or an intrinsic.
const PLAIN_OPCODES: &[&str] = &[
    "abs", "add", "and", "bfe", "bfi", "bfind", "brev", "clz", "cos", "cvt", "div", "ex2", "exit",
    "fma", "ld", "ldu", "lg2", "mad", "max", "membar", "min", "mov", "mul", "neg", "not", "or",
    "popc", "prefetch", "prmt", "rcp", "rsqrt", "selp", "setp", "shl", "shr", "sin", "sqrt", "st",
    "sub", "tanh", "trap", "xor",
];

/// Marks the features of one `asm` statement, whose strings are joined in `code`.
pub fn mark_assembly(marks: &mut Vec<Mark>, code: &str, line: u32) {
    let code = code.replace("\\n", " ").replace("\\t", " ");
    for statement in code.split(';') {
        let mut parts = statement.split(|c: char| c.is_whitespace() || "{}\"\\".contains(c));
        let Some(opcode) =
            parts.find(|part| !(part.is_empty() || part.starts_with('@') || part.ends_with(':')))
        else {
            continue;
        };
        let base = opcode.split('.').next().unwrap_or_default();
        // Directives, comments and AMD's instructions (`v_add_f32`) are not PTX instructions.
        if !base.starts_with(|c: char| c.is_ascii_lowercase()) || base.contains('_') {
            continue;
        }
        let has = |qualifiers: &[&str]| {
            opcode.split('.').any(|part| qualifiers.iter().any(|q| part.starts_with(q)))
        };
        let spans_cluster = statement.contains("%cluster") || opcode.contains("multicast::cluster");
        let found = [
            instruction_feature(opcode, base),
            spans_cluster.then_some(Feature::Clusters),
            statement.contains("%lanemask").then_some(Feature::Lane32),
            has(&["f64"]).then_some(Feature::Fp64),
            has(&["bf16"]).then_some(Feature::Bf16),
            has(&["e4m3", "e5m2"]).then_some(Feature::Fp8),
            has(&["e2m1"]).then_some(Feature::Fp4),
            opcode.split('.').any(|part| matches!(part, "s4" | "u4")).then_some(Feature::Int4),
            (base.ends_with("mma") && has(&["s8", "u8"])).then_some(Feature::Int8),
        ];
        let is_plain = PLAIN_OPCODES.contains(&base)
            && !has(&["cc", "e4m3", "e5m2", "e2m1", "async", "tf32"])
            && !spans_cluster;
        let weight = if is_plain { Weight::Plain } else { Weight::Sure };
        add(marks, Mark::new(Feature::InlinePtx, line, opcode, weight));
        for feature in found.into_iter().flatten() {
            add(marks, Mark::new(feature, line, opcode, Weight::Sure));
        }
    }
}

fn instruction_feature(opcode: &str, base: &str) -> Option<Feature> {
    Some(match base {
        "mma" | "wmma" | "ldmatrix" | "stmatrix" | "movmatrix" | "tcgen05" => Feature::MmaPtx,
        "wgmma" => Feature::Wgmma,
        "cp" if opcode.contains(".bulk") => Feature::Tma,
        "tensormap" => Feature::Tma,
        "cp" => Feature::AsyncCopy,
        "mapa" | "getctarank" | "clusterlaunchcontrol" => Feature::Clusters,
        "barrier" if opcode.contains(".cluster") => Feature::Clusters,
        "shfl" | "vote" | "match" | "redux" | "activemask" | "elect" => Feature::WarpOps,
        "tex" | "tld4" | "suld" | "sust" => Feature::Texture,
        _ => return None,
    })
}
