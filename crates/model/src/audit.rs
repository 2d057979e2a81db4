//! The audit, `portcost-audit/1`: facts about one code base. An absent field is unknown, never zero.

use crate::{Bound, Class, Feature, Problems, Range, Route, order, parse, validate, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::collections::BTreeMap;

pub const FORMAT: &str = "portcost-audit/1";

/// Facts about one code base. Inside a scenario it is a workload.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Audit {
    /// `portcost-audit/1`. May be left out inside a scenario.
    pub format: Option<String>,
    /// The code base's name.
    pub name: Option<String>,
    /// In a scenario: this workload's share of the demand. Shares are scaled to add up to 1.
    pub share: Option<f64>,
    /// The card on which the times were measured. Default: the scenario's reference.
    pub profiled_on: Option<String>,
    /// Its route today. Default: `cuda`.
    pub written_in: Option<Route>,
    /// Lines of GPU code.
    pub lines: Option<u64>,
    /// Ports that exist already.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ports: Vec<Port>,
    /// `false` blocks every route that needs the source.
    pub source_available: Option<bool>,
    /// `true` if the code no longer changes, so that a port needs little upkeep.
    pub frozen: Option<bool>,
    /// Ids of the libraries and frameworks that the code uses directly.
    pub libraries: Option<Vec<String>>,
    /// Features seen in the code base that a report ties to no kernel.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<Feature>,
    /// Memory that one job needs.
    pub memory_gb: Option<f64>,
    /// Over how many devices a job may be split. Default: 1, or more on a framework that splits models.
    pub max_devices: Option<u32>,
    /// Share of throughput lost each time a job's devices double. Default: from the link.
    pub scaling_loss: Option<f64>,
    /// The bound of kernels that state none, and of a workload with no kernels.
    pub bound: Option<Bound>,
    /// Share of run time outside kernels, which no card speeds up. Default: 0.
    pub host_share: Option<f64>,
    /// What a trace leaves open about `host_share`. It counts only while its `mid` is that share.
    pub host_share_range: Option<Range>,
    /// One row per kernel definition. An empty list says that there are none.
    pub kernels: Option<Vec<Kernel>>,
    /// GPU code that was seen, but has no row in `kernels`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Uncounted>,
    /// Profiles of the same work on other cards. Each replaces the projection for its card.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measured: Vec<Measured>,
    /// Vendored code and tests, which the plan leaves out until they are restored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<SetAside>,
    /// What the readers could not read, and what their input lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The files that it was made of, and what each gave.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub origins: Vec<Origin>,
    /// Keys whose values were typed. An import leaves them as they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typed: Vec<String>,
    /// Kernels that were removed by hand. An import does not bring them back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Removed>,
}

/// What one folder or file gave a workload, so that its next version can replace just that.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// Unique within the workload, such as `source` or `table (2)`.
    pub id: String,
    /// The folder's or file's name.
    pub name: String,
    pub kind: OriginKind,
    pub lines: Option<u64>,
    /// For source: each file that has GPU code or uses a library, with its lines of GPU code.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, u32>,
    /// For a profile: `true` if it ran on a MIG slice, so that its times are not a whole card's.
    pub slice: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub libraries: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<Feature>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Uncounted>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ports: Vec<Route>,
    /// The paths that it set aside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

words! {
    OriginKind {
        Source = "source", "source";
        Files = "files", "single source files";
        Profile = "profile", "profile";
        Table = "table", "table of kernels";
        Report = "report", "report";
    }
}

/// A kernel that a file gave and the user took out.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Removed {
    pub name: String,
    pub file: Option<String>,
}

/// One kernel definition, or `count` alike ones.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Kernel {
    /// Qualified name without template or call arguments.
    pub name: String,
    /// How many kernels the row stands for. Default: 1.
    pub count: Option<u32>,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// Its size with the device functions that it calls.
    pub lines: Option<u32>,
    /// The library or framework that it belongs to, so is not the user's to port.
    pub library: Option<String>,
    /// Its route today, where that differs from the code base's (a Triton kernel beside CUDA ones).
    pub written_in: Option<Route>,
    /// What it reaches. An empty list says that it was read and reaches nothing.
    pub features: Option<Vec<Feature>>,
    /// `true` if all its inline PTX has a plain equivalent on other vendors' cards.
    pub plain_ptx: Option<bool>,
    /// Rows with the same word here are near copies, and are ported once.
    pub copy_group: Option<String>,
    /// The user's own word for a move to another vendor. Default: derived from the features.
    pub class: Option<Class>,
    /// The whole row's share of GPU time, 0 to 1.
    pub time_share: Option<f64>,
    /// Total time in the profile.
    pub time_ns: Option<f64>,
    pub launches: Option<u64>,
    pub bound: Option<Bound>,
    /// Share of peak DRAM bandwidth that the profile shows, 0 to 1.
    pub memory_use: Option<f64>,
    /// Share of peak compute that the profile shows, 0 to 1.
    pub compute_use: Option<f64>,
    /// The most that one block asks for.
    pub shared_memory_bytes: Option<u64>,
    /// Where each feature was seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    /// The row's time, split where its launches differ in bound or utilisation.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// The id of the entry of `origins` that defines it: source or a table.
    pub origin: Option<String>,
    /// Keys whose values were typed. An import leaves them as they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typed: Vec<String>,
    /// Its name in the files, if another was typed.
    pub read_as: Option<String>,
}

/// Launches of one kernel that behave alike. The projection scales each part by itself.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// Share of the row's time, 0 to 1.
    pub share: f64,
    pub bound: Option<Bound>,
    pub memory_use: Option<f64>,
    pub compute_use: Option<f64>,
}

/// The place in the source that gives a kernel a feature.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    pub feature: Feature,
    pub file: String,
    pub line: u32,
    /// The word or instruction found there.
    pub text: String,
}

/// GPU code of one kind that has no kernel rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Uncounted {
    pub kind: UncountedKind,
    /// The places where it was seen, or the files where those cannot be told.
    pub count: u32,
}

words! {
    UncountedKind {
        Directives = "directives", "loops offloaded by directives";
        DoConcurrent = "do-concurrent", "do concurrent loops";
        Stdpar = "stdpar", "parallel C++ algorithms (stdpar)";
        Lambdas = "lambdas", "device lambdas and Kokkos or RAJA loops";
        Strings = "strings", "kernels in strings";
        Dialects = "dialects", "kernels in other Python dialects";
        Unread = "unread", "source files that are missing or were not read";
    }
}

/// A port that exists already.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Port {
    pub route: Route,
    /// Default: `us`.
    pub maintained_by: Option<Maintainer>,
}

words! {
    Maintainer {
        Us = "us", "Us";
        Upstream = "upstream", "Upstream";
    }
}

/// The GPU time of the same work on another card.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Measured {
    pub sku: String,
    /// Total kernel time on that card.
    pub time_ns: f64,
    /// Total kernel time on `profiled_on`.
    pub baseline_time_ns: f64,
    /// The profile's file name.
    pub source: Option<String>,
}

/// A folder or file whose kernels are kept out of the plan.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetAside {
    pub path: String,
    pub reason: String,
    #[serde(default)]
    pub kernels: Vec<Kernel>,
    /// Libraries that only this code uses.
    #[serde(default)]
    pub libraries: Vec<String>,
    /// Its lines of GPU code.
    #[serde(default)]
    pub lines: u64,
    /// Its GPU code that has no kernel rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Uncounted>,
    /// The features that such code shows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<Feature>,
}

impl Audit {
    /// An audit that knows nothing but its format.
    pub fn new() -> Self {
        Self { format: Some(FORMAT.to_owned()), ..Self::default() }
    }

    /// Reads and checks an audit file's JSON.
    pub fn from_json(text: &str) -> Result<Self, Problems> {
        Self::from_value(parse::json(text)?)
    }

    pub fn from_value(document: serde_json::Value) -> Result<Self, Problems> {
        parse::expect_format(&document, FORMAT)?;
        let audit: Self = parse::read(&document)?;
        audit.validate()?;
        Ok(audit)
    }

    /// Checks every value that can be judged without the dataset.
    pub fn validate(&self) -> Result<(), Problems> {
        validate::audit(self)
    }

    /// The kernel rows, if any are known.
    pub fn kernel_rows(&self) -> &[Kernel] {
        self.kernels.as_deref().unwrap_or_default()
    }

    /// The library ids, if any are known.
    pub fn library_ids(&self) -> &[String] {
        self.libraries.as_deref().unwrap_or_default()
    }

    /// Whether its times are those of a MIG slice.
    pub fn ran_on_slice(&self) -> bool {
        self.origins.iter().any(|origin| origin.slice == Some(true))
    }

    /// Moves the code set aside under `path` back into the inventory. Says whether there was any.
    pub fn restore(&mut self, path: &str) -> bool {
        let Some(position) = self.set_aside.iter().position(|entry| entry.path == path) else {
            return false;
        };
        let entry = self.set_aside.remove(position);
        if let Some(origin) = self.origins.iter_mut().find(|it| it.set_aside.contains(&entry.path))
        {
            origin.lines = origin.lines.map(|lines| lines.saturating_add(entry.lines));
            origin.libraries.extend(entry.libraries.iter().cloned());
            origin.features.extend(&entry.features);
            origin.uncounted.extend(entry.uncounted.iter().cloned());
        }
        self.kernels.get_or_insert_default().extend(entry.kernels);
        let libraries = self.libraries.get_or_insert_default();
        libraries.extend(entry.libraries);
        order::sort(libraries);
        libraries.dedup();
        self.lines = self.lines.map(|lines| lines.saturating_add(entry.lines));
        self.add_uncounted(entry.uncounted, u32::saturating_add);
        self.features.extend(entry.features);
        order::sort(&mut self.features);
        self.features.dedup();
        true
    }

    /// Never removes a kind. For one that is listed already, `joined` takes its count and the later one.
    pub fn add_uncounted(&mut self, later: Vec<Uncounted>, joined: impl Fn(u32, u32) -> u32) {
        let earlier = self.uncounted.len();
        for entry in later {
            match self.uncounted[..earlier].iter_mut().find(|known| known.kind == entry.kind) {
                Some(known) => known.count = joined(known.count, entry.count),
                None => self.uncounted.push(entry),
            }
        }
    }
}

impl Origin {
    pub fn new(name: &str, kind: OriginKind) -> Self {
        let named_after = if kind == OriginKind::Files { OriginKind::Source } else { kind };
        Self {
            id: named_after.word().to_owned(),
            name: name.to_owned(),
            kind,
            lines: None,
            files: BTreeMap::new(),
            slice: None,
            libraries: Vec::new(),
            features: Vec::new(),
            uncounted: Vec::new(),
            ports: Vec::new(),
            set_aside: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn is_source(&self) -> bool {
        matches!(self.kind, OriginKind::Source | OriginKind::Files)
    }
}

impl Kernel {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.as_ref().is_some_and(|features| features.contains(&feature))
    }
}
