//! What one file gave.

use crate::Question;
use crate::profile::Profile;
use portcost_model::{Audit, Offer, words};

words! {
    Format {
        Source = "source", "Source code";
        Audit = "audit", "portcost audit";
        NsightCompute = "ncu", "Nsight Compute profile";
        NsightSystems = "nsys", "Nsight Systems profile";
        Nvprof = "nvprof", "nvprof profile";
        PyTorch = "pytorch", "PyTorch trace";
        PyTorchTable = "pytorch-table", "PyTorch profiler's table";
        Jax = "jax", "JAX trace";
        Unitrace = "unitrace", "Intel unitrace profile";
        Rocprof = "rocprof", "rocprof profile";
        RocmCheck = "rocm-check", "rocm-check report";
        RocmPorter = "rocmporter", "ROCmPorter report";
        Hipify = "hipify", "HIPIFY statistics";
        Syclomatic = "syclomatic", "SYCLomatic analysis";
        Packages = "packages", "List of packages";
        KernelList = "kernel-list", "JSON list of kernels";
        Smi = "smi", "List of GPUs";
        Inventory = "inventory", "Inventory sheet";
        Quotes = "quotes", "Sheet of quotes";
        Workbook = "workbook", "Workbook";
    }
}

#[derive(Debug, Clone)]
pub struct Reading {
    pub file: String,
    pub format: Format,
    /// What could not be read, and what the format lacks.
    pub notes: Vec<String>,
    pub questions: Vec<Question>,
    /// The card on which this profile ran, where the user knows better than the file.
    pub profiled_on: Option<String>,
    /// One entry, but for a workbook, which has one for each sheet.
    pub(crate) contents: Vec<Content>,
    /// Each a place and a cause.
    pub(crate) unread_quotes: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) enum Content {
    /// Kernels, and facts about their code base.
    Inventory(Box<Audit>),
    /// Facts from a tool that names no kernels.
    Report(Box<Audit>),
    Profile(Box<Profile>),
    /// The product name of each GPU in a machine.
    Cards(Vec<String>),
    Quotes(Vec<Offer>),
}

/// What a reader returns.
pub(crate) type Found = (Format, Content);

impl Reading {
    /// The source auditor's findings, to be merged with other files.
    pub fn from_source(name: &str, audit: Audit) -> Self {
        Self { format: Format::Source, ..Self::from_audit(name, audit) }
    }

    /// An audit already in hand, such as the workload that new files add to.
    pub fn from_audit(name: &str, audit: Audit) -> Self {
        Self {
            file: name.to_owned(),
            format: Format::Audit,
            notes: Vec::new(),
            questions: Vec::new(),
            profiled_on: None,
            contents: vec![Content::Inventory(Box::new(audit))],
            unread_quotes: Vec::new(),
        }
    }

    /// A sentence with the file, the row and the cause for each quote that was left out.
    pub fn unread_quotes(&self) -> Vec<String> {
        self.unread_quotes.iter().map(|cause| format!("{}, {cause}", self.file)).collect()
    }
}
