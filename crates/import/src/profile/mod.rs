//! What every profiler's output becomes: a running total for each kernel, with its library, what
//! limits it, and the time between launches. It knows no tool's format.

mod bound;
mod collective;
mod library;
mod mig;
pub mod name;
mod row;
mod tally;
pub mod timeline;
mod vendor;

pub use bound::Utilisation;
pub use collective::is_collective;
pub use library::{PYTORCH, is_high_level, library_of, library_of_cut, used_directly};
pub use mig::{SLICE, without_slice};
pub use name::{CUT, ROCM_RUNTIME_KERNEL, UNNAMED_TIME, is_copy};
pub use row::{ProfiledKernel, arithmetic_of};
pub use tally::{KernelName, Launches, Profile, SEVERAL_TABLES, Tally, Tool};
pub use timeline::HostTime;
