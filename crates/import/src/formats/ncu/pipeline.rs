//! Which arithmetic units a launch keeps busiest: from Nsight Compute's counters, or from its advice.

use portcost_model::Bound;

/// Kernels that never touch a pipeline still show a trace of it, which must not win by default.
const IDLE: f64 = 0.05;

/// The words that follow the pipeline's name in the advice.
pub const BUSIEST: &str = " is the highest-utilized pipeline";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pipeline {
    Single,
    Double,
    /// All matrix units, the next two among them.
    Tensor,
    TensorDouble,
    TensorInteger,
}

impl Pipeline {
    /// From a counter's normalised name. The share is of active or, in 2025's basic set, of elapsed
    /// cycles. Ada's matrix counters end in `_v2`, and Blackwell says `subpipe` for `op`.
    pub fn counted_by(metric: &str) -> Option<Self> {
        let (unit, share) = metric.strip_prefix("smpipe")?.split_once("cyclesactive")?;
        let cycles = share.trim_start_matches("v2").strip_prefix("avgpctofpeaksustained")?;
        match unit {
            _ if !matches!(cycles, "active" | "elapsed") => None,
            "fma" => Some(Self::Single),
            "fp64" => Some(Self::Double),
            "tensor" => Some(Self::Tensor),
            "tensoropdmma" | "tensorsubpipedmma" => Some(Self::TensorDouble),
            "tensoropimma" | "tensorsubpipeimma" => Some(Self::TensorInteger),
            _ => None,
        }
    }
}

pub fn busiest_counted(share: impl Fn(Pipeline) -> Option<f64>) -> Option<Bound> {
    let tensor = share(Pipeline::Tensor).unwrap_or(0.0);
    let dominates = |part| share(part).is_some_and(|part| part > tensor / 2.0);
    let matrix = if dominates(Pipeline::TensorDouble) {
        Bound::Fp64
    } else if dominates(Pipeline::TensorInteger) {
        Bound::Int8
    } else {
        Bound::Matrix16
    };
    let pipelines = [
        (tensor, matrix),
        (share(Pipeline::Double)?, Bound::Fp64),
        (share(Pipeline::Single)?, Bound::Fp32),
    ];
    let (share, bound) = pipelines.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (share >= IDLE).then_some(bound)
}

/// The details page names the busiest pipeline only in a rule's advice.
pub fn busiest_advised(advice: &str) -> Option<Bound> {
    let (before, after) = advice.split_once(BUSIEST)?;
    let name = after.split_once("dominated by its ").map_or(before, |(_, part)| part);
    let name = name.split(" sub-pipeline").next()?;
    let signs = [
        ("FP64", Bound::Fp64),
        ("(DP)", Bound::Fp64),
        ("Tensor (INT)", Bound::Int8),
        ("Tensor", Bound::Matrix16),
        ("TC", Bound::Matrix16),
        ("FMA", Bound::Fp32),
        ("ALU", Bound::Fp32),
    ];
    signs.into_iter().find(|(sign, _)| name.contains(sign)).map(|(_, bound)| bound)
}
