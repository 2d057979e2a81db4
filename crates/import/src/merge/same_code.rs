//! Which of a scenario's workloads some new files are about, so that no code is counted twice.

use super::libraries::is_high_level;
use super::versions::is_version;
use crate::profile::name::last_segment;
use portcost_model::audit::Origin;
use portcost_model::{Audit, Catalog, Kernel};
use std::collections::HashMap;

/// Ratios of launches that differ by less than this share are the same.
const SAME_RATIO: f64 = 0.1;

/// How much says that two audits are of one code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Nothing speaks against it. Only a user who sees the preview can tell.
    Possible,
    /// One has what the other lacks, and they use the same libraries.
    Likely,
    Sure,
}

/// The position of the workload that is most like `audit`. Of equals, the first.
pub fn same_code(
    audit: &Audit,
    workloads: &[Audit],
    catalog: &Catalog,
) -> Option<(usize, Likeness)> {
    let judged =
        workloads.iter().enumerate().rev().filter_map(|(position, workload)| {
            Some((likeness(audit, workload, catalog)?, position))
        });
    judged
        .max_by_key(|(likeness, _)| *likeness)
        .map(|((likeness, _), position)| (position, likeness))
}

/// With the number of kernels or libraries that show it.
fn likeness(new: &Audit, old: &Audit, catalog: &Catalog) -> Option<(Likeness, usize)> {
    let (own_new, own_old) = (by_name(new, is_own), by_name(old, is_own));
    let agrees = |(name, kernel): &(&&str, &&Kernel)| {
        let file = |kernel: &Kernel| kernel.file.as_deref()?.rsplit('/').next().map(str::to_owned);
        // Many programs have one `kernel` or `reduce`.
        own_old.get(**name).is_some_and(|known| {
            own_new.len().min(own_old.len()) > 2
                || file(known).zip(file(kernel)).is_none_or(|(a, b)| a == b)
        })
    };
    let shared = own_new.iter().filter(agrees).count();
    if shared * 2 > own_new.len().min(own_old.len()) {
        return Some((Likeness::Sure, shared));
    }
    let is_timed = |audit: &Audit| audit.kernel_rows().iter().any(|it| it.time_ns.is_some());
    if is_timed(new) && is_timed(old) {
        return is_same_job(new, old).then_some((Likeness::Sure, 0));
    }
    let libraries = new.library_ids().iter().filter(|id| old.library_ids().contains(id));
    let has_framework = libraries.clone().any(|id| is_high_level(id, catalog));
    let shared = libraries.count();
    let has_source = |audit: &Audit| {
        audit.origins.iter().any(Origin::is_source)
            || audit.kernel_rows().iter().any(|it| it.file.is_some())
    };
    let is_successor =
        |newer| old.origins.iter().any(|older| is_version((old, older), (new, newer), false));
    if new.origins.iter().any(is_successor) {
        return Some((if shared > 0 { Likeness::Likely } else { Likeness::Possible }, shared));
    }
    let is_report = |audit: &Audit| audit.kernels.is_none() && !has_source(audit);
    let complements = if is_report(new) || is_report(old) {
        shared > 0
    } else if has_source(new) == has_source(old) {
        return None;
    } else {
        // A framework's trace has kernels that no library claims, and its source may have none.
        shared > 0 && (own_new.is_empty() || own_old.is_empty() || has_framework)
    };
    let is_from_files = !old.origins.is_empty() || has_source(old) || is_timed(old);
    match complements {
        true if is_from_files => Some((Likeness::Likely, shared)),
        true => Some((Likeness::Possible, shared)),
        false => {
            (is_report(new) && new.library_ids().is_empty()).then_some((Likeness::Possible, 0))
        }
    }
}

fn is_own(kernel: &Kernel) -> bool {
    kernel.library.is_none()
}

fn by_name(audit: &Audit, is_wanted: fn(&Kernel) -> bool) -> HashMap<&str, &Kernel> {
    let wanted = audit.kernel_rows().iter().filter(|kernel| is_wanted(kernel));
    wanted.map(|it| (last_segment(it.read_as.as_ref().unwrap_or(&it.name)), it)).collect()
}

/// Any two models run a framework's kernels, but only one job runs them in the same proportions.
fn is_same_job(new: &Audit, old: &Audit) -> bool {
    let is_counted = |kernel: &Kernel| kernel.launches > Some(0);
    let (new, old) = (by_name(new, is_counted), by_name(old, is_counted));
    let ratio = |(name, kernel): (&&str, &&Kernel)| {
        Some(kernel.launches? as f64 / old.get(name)?.launches? as f64)
    };
    let mut ratios: Vec<f64> = new.iter().filter_map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    let Some(&middle) = ratios.get(ratios.len() / 2) else { return false };
    let alike = ratios.iter().filter(|ratio| (**ratio / middle - 1.0).abs() < SAME_RATIO).count();
    ratios.len() * 2 > new.len().min(old.len()) && alike * 5 >= ratios.len() * 4
}
