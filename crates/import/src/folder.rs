//! Profiles that lie in a folder of source.

use crate::reading::{Refusal, RefusalKind};

/// Files looked into in one folder. A data set may hold millions that end like a profile.
pub const MOST_LOOKED_INTO: usize = 100;

const ENDINGS: [&str; 12] = [
    "csv", "tsv", "json", "gz", "txt", "log", "out", "err", "ncu-rep", "nsys-rep", "sqlite", "nvvp",
];
const HINTS: [&str; 8] = ["prof", "trace", "ncu", "nsys", "nsight", "kern", "stats", "slurm"];

/// Whether the file at this path may be a profile, and if so whether its name hints at one.
pub fn may_be_profile(path: &str) -> Option<bool> {
    let path = path.to_ascii_lowercase();
    let (_, ending) = path.rsplit_once('.')?;
    ENDINGS.contains(&ending).then(|| HINTS.iter().any(|hint| path.contains(hint)))
}

/// Of `files`, those to look into, the likeliest first, and how many more there are.
pub fn likeliest<T>(files: Vec<T>, path: impl Fn(&T) -> &str) -> (Vec<T>, usize) {
    let candidates = files.into_iter().filter(|file| may_be_profile(path(file)).is_some());
    let (mut hinted, others): (Vec<T>, Vec<T>) =
        candidates.partition(|file| may_be_profile(path(file)) == Some(true));
    hinted.extend(others);
    let more = hinted.len().saturating_sub(MOST_LOOKED_INTO);
    hinted.truncate(MOST_LOOKED_INTO);
    (hinted, more)
}

/// Whether a file that was refused comes from a profiler all the same, so that the user should hear why.
pub fn is_of_profiler(name: &str, refusal: &Refusal) -> bool {
    name.ends_with("-rep")
        || match refusal.kind {
            RefusalKind::Recognised => true,
            RefusalKind::CutShort => may_be_profile(name) == Some(true),
            RefusalKind::Scenario | RefusalKind::Other => false,
        }
}
