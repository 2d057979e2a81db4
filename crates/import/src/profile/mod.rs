//! Profiles: one reader for each tool, all adding launches to one running total per kernel.

pub mod advice;
mod bound;
mod collective;
mod events;
pub mod jax;
mod library;
pub mod name;
pub mod ncu;
mod ncu_metrics;
mod ncu_pipeline;
pub mod ncu_text;
pub mod nsys;
pub mod nvprof;
pub mod rocprof;
mod row;
mod sycl_name;
mod tally;
mod timeline;
pub mod torch;
mod torch_devices;
mod torch_host;
pub mod torch_table;
pub mod trace_table;
pub mod unitrace;
mod vendor;

pub use collective::is_collective;
pub use library::library_of;
pub use row::{Profiled, arithmetic_of};
pub use timeline::HostTime;

use crate::reading::Format;
use bound::Use;
use portcost_model::vocabulary::Vendor;
use tally::Tally;

/// The id of its library.
const PYTORCH: &str = "pytorch";
/// Ends a name that a tool cut short.
pub const CUT: char = '…';
/// The row for time that a profile states, but gives to no kernel.
pub const UNNAMED_TIME: &str = "(kernels that the profile does not name)";
const SEVERAL_TABLES: &str = "It holds more than one table of kernels. They were added up.";

#[derive(Debug, Clone)]
pub struct Profile {
    pub format: Format,
    /// In the order first seen.
    pub rows: Vec<Profiled>,
    /// The card's name, as the tool gives it.
    pub device: Option<String>,
    /// Its maker, where the tool or the kernels show it.
    pub vendor: Option<Vendor>,
    /// Such as `9.0`.
    pub compute_capability: Option<String>,
    pub host_time: Option<HostTime>,
}

impl Profile {
    pub fn time_ns(&self) -> f64 {
        self.rows.iter().map(|row| row.time_ns).sum()
    }
}

/// One launch, or a tool's total over several.
#[derive(Debug, Clone, Copy, Default)]
struct Launches {
    time_ns: f64,
    count: Option<u64>,
    shared_memory_bytes: Option<f64>,
    used: Use,
}

/// NVIDIA's tools list copies, fills and page faults among the kernels, in brackets.
fn is_copy(printed: &str) -> bool {
    printed.starts_with("[CUDA") || printed.starts_with("[Unified")
}
