//! Gives the inventory's kernels their time, and adds the profiled kernels that it lacks.

use super::libraries::add_libraries;
use super::names::NameIndex;
use super::preview::Preview;
use super::runs::Run;
use crate::base::listed;
use crate::profile::name::last_segment;
use crate::profile::{
    CUT, ProfiledKernel, ROCM_RUNTIME_KERNEL, UNNAMED_TIME, is_high_level, used_directly,
};
use portcost_model::{Audit, Bound, Catalog, Kernel};
use std::collections::{BTreeMap, BTreeSet, HashSet};

pub fn apply(audit: &mut Audit, run: &Run, catalog: &Catalog, preview: &mut Preview) {
    let mut kernels = audit.kernels.take().unwrap_or_default();
    forget_times(&mut kernels, run);
    restore_those_that_ran(audit, &mut kernels, run, preview);
    let known = kernels.len();
    let timed = assign(&mut kernels, &run.rows, true, preview);
    let details = assign(&mut kernels, &run.details, false, &mut Preview::default());
    let (total, mut assumed) = (run.time_ns(), Vec::new());
    for (index, kernel) in kernels.iter_mut().enumerate() {
        let rows = [details.get(&index), timed.get(&index)];
        for row in rows.into_iter().flatten() {
            row.describe(kernel);
        }
        if kernel.features.is_none()
            && rows.into_iter().flatten().any(ProfiledKernel::is_precision_assumed)
            && kernel.library.is_none()
        {
            assumed.push(kernel.name.clone());
        }
        let names = match timed.get(&index) {
            None => &mut preview.never_ran,
            Some(row) => {
                (kernel.time_ns, kernel.launches, kernel.time_share) =
                    (Some(row.time_ns), row.launches, Some(row.time_ns / total));
                match (index < known, &kernel.library) {
                    (_, Some(_)) => &mut preview.library,
                    _ if kernel.name.starts_with(ROCM_RUNTIME_KERNEL) => &mut preview.library,
                    (true, None) => &mut preview.matched,
                    (false, None) => &mut preview.unmatched,
                }
            }
        };
        if kernel.name != UNNAMED_TIME {
            names.push(kernel.name.clone());
        }
    }
    kernels[known..].sort_by(|a, b| b.time_ns.unwrap_or(0.0).total_cmp(&a.time_ns.unwrap_or(0.0)));
    if !assumed.is_empty() {
        preview.notes.push(format!("Arithmetic limits {}, but the profile does not say which. It was taken as FP64 if a kernel takes doubles, else FP32; the source would tell.", listed(&assumed)));
    }
    // The source knows which maths libraries it calls, but may be only an extension of a framework.
    let of_kernels = kernels.iter().filter_map(|kernel| kernel.library.as_deref());
    let frameworks = run.rows.iter().filter_map(|row| row.framework).map(|id| id as &str);
    let mut ran = used_directly(of_kernels.chain(frameworks), catalog);
    ran.retain(|id| audit.libraries.is_none() || is_high_level(id, catalog));
    add_libraries(audit, (!ran.is_empty()).then_some(ran));
    audit.kernels = Some(kernels);
}

/// New times replace old ones, and rows that only an old profile knew go with them.
fn forget_times(kernels: &mut Vec<Kernel>, run: &Run) {
    let ran: HashSet<&str> = run.rows.iter().map(|row| last_segment(&row.name)).collect();
    let is_the_users = |kernel: &Kernel| {
        kernel.file.is_some()
            || kernel.features.is_some()
            || kernel.class.is_some()
            || kernel.count.is_some()
            || kernel.lines.is_some()
    };
    let was_profiled = |kernel: &Kernel| {
        kernel.time_ns.is_some() || kernel.library.is_some() && kernel.time_share.is_some()
    };
    kernels.retain(|kernel| {
        is_the_users(kernel) || !was_profiled(kernel) || ran.contains(last_segment(&kernel.name))
    });
    for kernel in kernels {
        (kernel.time_ns, kernel.time_share, kernel.launches) = (None, None, None);
    }
}

/// A vendored kernel that runs has to be ported like any other.
fn restore_those_that_ran(
    audit: &mut Audit,
    kernels: &mut Vec<Kernel>,
    run: &Run,
    preview: &mut Preview,
) {
    let index = NameIndex::new(kernels);
    let missing: Vec<&ProfiledKernel> = run
        .rows
        .iter()
        .filter(|row| row.library.is_none() && index.find(kernels, &row.name, false).is_empty())
        .collect();
    for entry in &mut audit.set_aside {
        let index = NameIndex::new(&entry.kernels);
        let ran: BTreeSet<usize> =
            missing.iter().flat_map(|row| index.find(&entry.kernels, &row.name, false)).collect();
        let restored: Vec<Kernel> =
            ran.iter().rev().map(|position| entry.kernels.remove(*position)).collect();
        if !restored.is_empty() {
            let names: Vec<&str> = restored.iter().map(|kernel| kernel.name.as_str()).collect();
            preview.notes.push(format!(
                "Brought back from {}, since the profile ran them: {}.",
                entry.path,
                listed(&names)
            ));
            kernels.extend(restored);
        }
    }
}

/// Each kernel's profiled rows, added up. With `adds_missing`, a row that fits none becomes a kernel.
fn assign(
    kernels: &mut Vec<Kernel>,
    rows: &[ProfiledKernel],
    adds_missing: bool,
    preview: &mut Preview,
) -> BTreeMap<usize, ProfiledKernel> {
    let index = NameIndex::new(kernels);
    let (mut assigned, mut shared) = (BTreeMap::<usize, ProfiledKernel>::new(), Vec::new());
    let mut in_source: Vec<(String, usize)> = (kernels.iter().zip(0..))
        .filter(|(kernel, _)| kernel.file.is_some())
        .map(|(kernel, position)| (kernel.name.clone(), position))
        .collect();
    in_source.sort();
    for row in rows {
        let mut fits = index.find(kernels, &row.name, row.library.is_some());
        if fits.is_empty() && row.library.is_none() {
            fits.extend(completed(&row.name, &in_source));
        }
        // One wrapper's name, such as `cutlass::Kernel2`, can have a row for each library.
        if fits.iter().any(|fit| kernels[*fit].library == row.library) {
            fits.retain(|fit| kernels[*fit].library == row.library);
        }
        if fits.is_empty() && adds_missing {
            fits.push(kernels.len());
            kernels.push(new_kernel(row));
        } else if fits.len() > 1 {
            shared.push(row.name.as_str());
        }
        let part = match fits.len() {
            0 | 1 => row.clone(),
            count => ProfiledKernel {
                time_ns: row.time_ns / count as f64,
                launches: None,
                ..row.clone()
            },
        };
        for fit in fits {
            assigned.entry(fit).and_modify(|sum| sum.absorb(&part)).or_insert_with(|| part.clone());
        }
    }
    if !shared.is_empty() {
        preview.notes.push(format!(
            "Several definitions are named {}, so each got an even part of that name's time.",
            listed(&shared)
        ));
    }
    assigned
}

/// The one kernel, among those `sorted` by name, that begins as a name does that was cut short.
fn completed(name: &str, sorted: &[(String, usize)]) -> Option<usize> {
    let (start, _) = name.split_once(CUT)?;
    let first = sorted.partition_point(|(name, _)| name.as_str() < start);
    let mut fits = sorted[first..].iter().take_while(|(name, _)| name.starts_with(start));
    fits.next().filter(|_| fits.next().is_none()).map(|(_, position)| *position)
}

fn new_kernel(row: &ProfiledKernel) -> Kernel {
    let kernel = Kernel { library: row.library.clone(), ..Kernel::named(&row.name) };
    if row.name.starts_with(ROCM_RUNTIME_KERNEL) {
        return Kernel { features: Some(Vec::new()), bound: Some(Bound::Memory), ..kernel };
    }
    kernel
}
