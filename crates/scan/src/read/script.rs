//! Python and Fortran files as lists of GPU routines.

use crate::base::text::shortened;
use crate::evidence::copies::Shape;
use crate::evidence::dependencies::Dependency;
use crate::evidence::features::{self, Mark, Weight};
use crate::evidence::sightings::Sightings;
use portcost_model::audit::UncountedKind;
use portcost_model::{Feature, Route};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Script {
    pub routines: Vec<Routine>,
    /// Each library with the Python module that pointed to it, which may yet be the user's own.
    pub library_uses: BTreeSet<(Dependency, String)>,
    /// Names used as `name[grid](…)`.
    pub launched: FxHashSet<String>,
    /// Fortran names of the real kinds that are 8 bytes wide, such as `dp`.
    pub double_kinds: FxHashSet<String>,
    /// Fortran constants that are set to another name, each with that name.
    pub kind_aliases: Vec<(String, String)>,
    /// The Fortran modules that it defines.
    pub modules: Vec<String>,
    /// The kind of each of their variables and fields; `None` if it is no real.
    pub module_variables: FxHashMap<String, Option<String>>,
    /// What its Fortran loops of each kind name.
    pub reals: BTreeMap<UncountedKind, Reals>,
    pub sightings: Sightings,
    /// Whether it names a CUDA device, as `device="cuda"` does.
    pub asks_for_gpu: bool,
    /// Whether it builds a framework's extension from CUDA source.
    pub builds_extension: bool,
    pub builds_hip: bool,
}

/// The kind of a plain Fortran `real`, which a compiler's flag may widen.
pub const DEFAULT_KIND: &str = "(default)";

/// The reals that some Fortran loops name.
#[derive(Default)]
pub struct Reals {
    pub kinds: FxHashSet<String>,
    /// Names that their routines do not declare.
    pub outside_names: FxHashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Kernel,
    Helper,
    /// Triton marks both alike: it is a helper if other routines call it and nothing launches it.
    Either,
}

pub struct Routine {
    pub name: String,
    pub entry: Entry,
    pub written_in: Option<Route>,
    pub line: u32,
    pub lines: u32,
    pub marks: Vec<Mark>,
    pub calls: BTreeSet<Call>,
    /// The named kinds of its Fortran reals, each with its line.
    pub kinds: Vec<(String, u32)>,
    pub shape: Shape,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub name: String,
    pub module: Origin,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    SameFile,
    /// The last part of a Python module's name.
    Module(String),
    Anywhere,
}

impl Routine {
    pub fn new(name: &str, entry: Entry, line: u32) -> Self {
        let name = shortened(name);
        Self {
            name,
            entry,
            written_in: None,
            line,
            lines: 1,
            marks: Vec::new(),
            calls: BTreeSet::new(),
            kinds: Vec::new(),
            shape: Shape::default(),
        }
    }

    pub fn mark(&mut self, feature: Feature, line: u32, text: &str, weight: Weight) {
        features::add(&mut self.marks, Mark::new(feature, line, text, weight));
    }
}
