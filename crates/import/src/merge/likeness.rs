//! Whether two origins are versions of one code, and how their paths lie to each other.

use super::origins::are_namesakes;
use portcost_model::audit::{Origin, OriginKind};
use portcost_model::{Audit, Kernel};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Many programs have a `reduce` in a `main.cu`, so this few kernels in common prove little.
const FEW: usize = 2;
/// Files of one name that are tried as a file's earlier self.
const MOST_NAMESAKES: usize = 16;

/// One origin of an audit.
#[derive(Clone, Copy)]
pub struct Side<'a>(pub &'a Audit, pub &'a Origin);

/// The folder by which one version's paths are longer than the other's.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    Same,
    /// The newer is this folder of the older.
    Inside(String),
    /// The older is this folder of the newer.
    Around(String),
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A kernel's name and its file's, which hold whichever folder was given.
pub fn place_of(kernel: &Kernel) -> (&str, Option<&str>) {
    (kernel.read_as.as_ref().unwrap_or(&kernel.name), kernel.file.as_deref().map(file_name))
}

impl<'a> Side<'a> {
    pub fn kernels(self) -> impl Iterator<Item = &'a Kernel> {
        self.0.kernel_rows().iter().filter(move |it| it.origin.as_ref() == Some(&self.1.id))
    }

    /// Its paths by their files' names.
    pub fn paths(self) -> HashMap<&'a str, BTreeSet<&'a str>> {
        let mut paths: HashMap<_, BTreeSet<_>> = HashMap::new();
        for path in self.kernels().filter_map(|it| it.file.as_ref()).chain(self.1.files.keys()) {
            paths.entry(file_name(path)).or_default().insert(path.as_str());
        }
        paths
    }

    /// The names and lines of its files that define no kernel.
    fn other_files(self) -> HashMap<&'a str, u32> {
        let defining: HashSet<_> = self.kernels().filter_map(|it| it.file.as_ref()).collect();
        let others = self.1.files.iter().filter(|(path, _)| !defining.contains(path));
        others.map(|(path, lines)| (file_name(path), *lines)).collect()
    }
}

/// Whether their kernels or files show that `newer` is another version of `older`, or of a part
/// of it. With `is_wary`, a few kernels must be of the same size too.
pub fn is_same_source<'a>(older: Side<'a>, newer: Side<'a>, is_wary: bool) -> bool {
    if !older.1.is_source() || !newer.1.is_source() {
        return false;
    }
    let [old, new] = [older.kernels(), newer.kernels()].map(|kernels| {
        let placed = kernels.filter(|it| it.file.is_some());
        HashMap::<_, _>::from_iter(placed.map(|it| (place_of(it), it.lines)))
    });
    let fewest = old.len().min(new.len());
    let shared = new.iter().filter(|(place, lines)| {
        old.get(*place).is_some_and(|own| !is_wary || fewest > FEW || own == *lines)
    });
    let names: HashSet<_> = old.keys().map(|(name, _)| name).collect();
    let named_alike = new.keys().filter(|(name, _)| names.contains(name)).count();
    if fewest > 0 {
        return shared.count() * 2 >= fewest || named_alike > FEW && named_alike * 2 > fewest;
    }
    // A file or folder of host code. Two whole programs may both have a `train.py`.
    let (old_files, new_files) = (older.other_files(), newer.other_files());
    let shared = new_files.keys().filter(|name| old_files.contains_key(*name)).count();
    let has_files = [older, newer].iter().any(|side| side.1.kind == OriginKind::Files);
    let is_unchanged =
        |(name, lines): (&&str, &u32)| *lines > 0 && old_files.get(name) == Some(lines);
    let is_telling = has_files || shared > FEW || new_files.iter().any(is_unchanged);
    is_telling && shared * 2 > old_files.len().min(new_files.len())
}

/// The same for files that are known to be for this workload, where a name in common is enough.
/// `is_fresh` says that `older` came with them, so is not simply an earlier version.
pub fn is_version<'a>(older: Side<'a>, newer: Side<'a>, is_fresh: bool) -> bool {
    let is_by_name = are_namesakes(older.1, newer.1) && {
        let shares_a_kernel = || {
            let names: HashSet<_> = older.kernels().map(|it| place_of(it).0).collect();
            newer.kernels().any(|it| names.contains(place_of(it).0))
        };
        let (old, new) = (older.paths(), newer.paths());
        let shares_a_file =
            old.is_empty() || new.is_empty() || new.keys().any(|name| old.contains_key(name));
        !is_fresh && shares_a_file || older.1.is_source() && shares_a_kernel()
    };
    is_by_name || is_same_source(older, newer, is_fresh)
}

/// The root under which most of their files are the same.
pub fn root(older: Side<'_>, newer: Side<'_>) -> Root {
    let old = older.paths();
    let mut votes: BTreeMap<Root, usize> = BTreeMap::new();
    for (name, paths) in newer.paths() {
        let earlier = old.get(name).into_iter().flatten().take(MOST_NAMESAKES);
        for (old, new) in earlier.flat_map(|old| paths.iter().map(move |new| (old, new))) {
            let lead = |long: &str, short: &str| {
                long.strip_suffix(short).filter(|lead| lead.ends_with('/')).map(str::to_owned)
            };
            let root = (old == new).then_some(Root::Same);
            let root =
                root.or(lead(old, new).map(Root::Inside)).or(lead(new, old).map(Root::Around));
            root.into_iter().for_each(|root| *votes.entry(root).or_default() += 1);
        }
    }
    // Of equals, the first.
    votes.into_iter().rev().max_by_key(|(_, votes)| *votes).map_or(Root::Same, |(root, _)| root)
}
