//! The libraries that an audit names, and which of them a port has to provide for.

use portcost_model::catalog::{Library, LibraryKind, Split};
use portcost_model::{Audit, Catalog, order};
use std::collections::{BTreeMap, BTreeSet};

/// The record, if any, of each name.
pub struct Records<'a>(BTreeMap<&'a str, Option<&'a Library>>);

/// Libraries that a framework's build brings along, and that each route reaches in its own way.
pub fn is_building_block(kind: LibraryKind) -> bool {
    use LibraryKind::{Comms, Dnn, Math, Primitives};
    matches!(kind, Math | Dnn | Primitives | Comms)
}

impl<'a> Records<'a> {
    pub fn new(catalog: &'a Catalog, audit: &'a Audit) -> Self {
        let of_kernels = audit.kernel_rows().iter().filter_map(|kernel| kernel.library.as_ref());
        let mut records = BTreeMap::new();
        for name in of_kernels.chain(audit.library_ids()) {
            records.entry(name.as_str()).or_insert_with(|| catalog.find_library(name).ok());
        }
        Self(records)
    }

    pub fn id(&self, name: &str) -> String {
        self.0[name].map_or(name, |library| &library.id).to_owned()
    }

    pub fn kind(&self, name: &str) -> Option<LibraryKind> {
        self.0[name].map(|library| library.kind)
    }

    fn has(&self, kind: LibraryKind) -> bool {
        self.0.values().flatten().any(|library| library.kind == kind)
    }

    pub fn has_framework(&self) -> bool {
        use LibraryKind::{Extension, Framework, Inference};
        [Framework, Inference, Extension].into_iter().any(|kind| self.has(kind))
    }

    pub fn splits(&self) -> Option<Split> {
        self.0.values().filter_map(|library| (*library)?.splits).min()
    }

    /// Their ids, sorted. A framework's build brings its own maths libraries, and an inference
    /// engine its extensions, unless the code also calls them directly.
    pub fn to_provide(&self, audit: &Audit) -> Vec<String> {
        let has_framework = self.has_framework();
        let direct: BTreeSet<&str> = audit.library_ids().iter().map(String::as_str).collect();
        let is_brought = |kind| {
            is_building_block(kind)
                || kind == LibraryKind::Compiler
                || (kind == LibraryKind::Extension && self.has(LibraryKind::Inference))
        };
        let is_needed = |name: &&&str| {
            direct.contains(**name) || !(has_framework && self.kind(name).is_some_and(is_brought))
        };
        order::distinct(self.0.keys().filter(is_needed).map(|name| self.id(name)).collect())
    }
}
