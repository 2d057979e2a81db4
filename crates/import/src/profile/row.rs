//! One profiled kernel: all launches of all its template instances.

use super::bound::{Limit, Utilisation};
use portcost_model::audit::Part;
use portcost_model::{Bound, Feature, Kernel};
use std::collections::BTreeMap;

/// The projection is linear in memory use below, between and above these, so a mean loses nothing.
const MEMORY_USE_KNEES: [f64; 2] = [0.4, 0.9];

#[derive(Debug, Clone, Default)]
pub struct ProfiledKernel {
    pub name: String,
    pub library: Option<String>,
    /// The framework whose profiler recorded it, which the code uses even if none of its kernels ran.
    pub framework: Option<&'static str>,
    pub time_ns: f64,
    pub launches: Option<u64>,
    pub shared_memory_bytes: Option<u64>,
    /// Launches that behave alike: by limit, and by the knees that their memory use has passed.
    pub buckets: BTreeMap<(Limit, Option<usize>), Bucket>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Bucket {
    time_ns: f64,
    memory: Mean,
    compute: Mean,
}

/// A mean weighted by time.
#[derive(Debug, Clone, Copy, Default)]
struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    fn add(&mut self, value: Option<f64>, weight: f64) {
        if let Some(value) = value {
            self.sum += value * weight;
            self.weight += weight;
        }
    }

    /// To four places, which is all that a profiler prints.
    fn value(self) -> Option<f64> {
        (self.weight > 0.0).then(|| (self.sum / self.weight * 1e4).round() / 1e4)
    }
}

impl Bucket {
    fn add(&mut self, time_ns: f64, memory: Option<f64>, compute: Option<f64>) {
        self.time_ns += time_ns;
        self.memory.add(memory, time_ns);
        self.compute.add(compute, time_ns);
    }
}

impl ProfiledKernel {
    pub fn add_time(&mut self, time_ns: f64, limit: Limit, used: Utilisation) {
        let band =
            used.memory.map(|share| MEMORY_USE_KNEES.iter().filter(|knee| share > **knee).count());
        self.time_ns += time_ns;
        self.buckets.entry((limit, band)).or_default().add(time_ns, used.memory, used.compute);
    }

    /// Adds another row's launches to this one's.
    pub fn absorb(&mut self, other: &Self) {
        self.launches =
            self.launches.zip(other.launches).map(|(own, more)| own.saturating_add(more));
        self.shared_memory_bytes = self.shared_memory_bytes.max(other.shared_memory_bytes);
        self.time_ns += other.time_ns;
        for (key, bucket) in &other.buckets {
            self.buckets.entry(*key).or_default().add(
                bucket.time_ns,
                bucket.memory.value(),
                bucket.compute.value(),
            );
        }
    }

    pub fn has_utilisation(&self) -> bool {
        self.buckets.values().any(|bucket| bucket.memory.weight + bucket.compute.weight > 0.0)
    }

    /// Whether the precision of its arithmetic was read from nothing but its arguments.
    pub fn is_precision_assumed(&self) -> bool {
        self.buckets.keys().any(|(limit, _)| limit.is_from_arguments)
    }

    /// Gives `kernel` this row's bound, utilisation and shared memory, where the profile knows better.
    pub fn describe(&self, kernel: &mut Kernel) {
        kernel.shared_memory_bytes = kernel.shared_memory_bytes.max(self.shared_memory_bytes);
        let total: f64 = self.buckets.values().map(|bucket| bucket.time_ns).sum();
        let is_collective = self.buckets.keys().any(|(limit, _)| limit.bound == Some(Bound::Link));
        let corrects_counters = is_collective && kernel.memory_use.or(kernel.compute_use).is_some();
        let knows_better = self.has_utilisation() || corrects_counters || kernel.bound.is_none();
        if total <= 0.0 || !knows_better {
            return;
        }
        let from_source = arithmetic_of(kernel);
        let (mut whole, mut parts) = (Bucket::default(), Vec::new());
        let mut time_by_bound: BTreeMap<Option<Bound>, f64> = BTreeMap::new();
        for ((limit, _), bucket) in self.buckets.iter().filter(|(_, bucket)| bucket.time_ns > 0.0) {
            let bound = match from_source {
                // One template's instances may differ in precision, which only their arguments show.
                Some(Bound::Fp64)
                    if self.buckets.keys().any(|(other, _)| other.bound == Some(Bound::Fp64)) =>
                {
                    limit.bound
                }
                Some(bound) if limit.is_from_arguments => Some(bound),
                _ => limit.bound,
            };
            let (memory_use, compute_use) = (bucket.memory.value(), bucket.compute.value());
            whole.add(bucket.time_ns, memory_use, compute_use);
            *time_by_bound.entry(bound).or_default() += bucket.time_ns;
            parts.push(Part { share: bucket.time_ns / total, bound, memory_use, compute_use });
        }
        kernel.bound = time_by_bound
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .and_then(|(bound, _)| bound);
        (kernel.memory_use, kernel.compute_use) = (whole.memory.value(), whole.compute.value());
        kernel.parts = if parts.len() > 1 { parts } else { Vec::new() };
    }
}

/// The units that a kernel's source shows its arithmetic to run on, if not plain FP32.
pub fn arithmetic_of(kernel: &Kernel) -> Option<Bound> {
    let uses_matrix_units = kernel.features.iter().flatten().any(|it| runs_on_matrix_units(*it));
    match uses_matrix_units {
        true if kernel.has(Feature::Fp8) => Some(Bound::Matrix8),
        _ if kernel.has(Feature::Fp64) => Some(Bound::Fp64),
        true => Some(Bound::Matrix16),
        false => None,
    }
}

fn runs_on_matrix_units(feature: Feature) -> bool {
    use Feature::*;
    match feature {
        Wmma | MmaPtx | Wgmma | Cutlass => true,
        WarpOps | Lane32 | SharedTile | LaunchBounds | InlinePtx | Tma | Clusters | AsyncCopy
        | CooperativeGroups | Texture | DynamicParallelism | Fp64 | Bf16 | Fp8 | Int4 | Fp4
        | Int8 => false,
    }
}
