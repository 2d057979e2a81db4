//! One piece of work on a device.

use crate::table::has_any;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Kernel,
    /// A fill, or a copy that does not touch the host's memory.
    OnCard,
    Upload,
    Download,
}

impl Work {
    /// From a name such as `Memcpy DtoH (Device -> Pinned)` or `[CUDA memcpy Device-to-Device]`.
    pub fn of_copy(name: &str) -> Self {
        if has_any(name, &["toH", "to-Host"]) {
            Self::Download
        } else if has_any(name, &["Hto", "Host-to", "Unified"]) {
            Self::Upload
        } else {
            Self::OnCard
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Launch {
    pub work: Work,
    pub start: f64,
    pub end: f64,
}
