//! The kernels of several tables in one file, none of them counted twice.

use super::{Listed, share_by_time};
use crate::base::ReadLog;
use portcost_model::Kernel;
use std::collections::HashMap;

/// What rounded shares of one whole may add up to.
pub(super) const WHOLE: f64 = 1.02;

pub(super) fn joined(lists: Vec<Listed>, log: &mut ReadLog<'_>) -> Vec<Kernel> {
    let mut lists = Vec::from_iter(lists.into_iter().filter(|list| !list.kernels.is_empty()));
    lists.sort_by_key(|list| !list.says_kernels);
    let mut lists = lists.into_iter();
    let Some(Listed { mut kernels, says_kernels, .. }) = lists.next() else { return Vec::new() };
    let mut position_of = HashMap::new();
    for mut list in lists {
        for (position, kernel) in kernels.iter().enumerate().skip(position_of.len()) {
            position_of.entry(kernel.name.clone()).or_insert(position);
        }
        let place = log.place(list.line);
        let overlaps = list.kernels.iter().any(|kernel| position_of.contains_key(&kernel.name));
        if says_kernels && !list.says_kernels && !overlaps {
            log.note(format!(
                "{place}: the table was not read, as nothing says that it lists kernels."
            ));
            continue;
        }
        let are_both_timed = share(&kernels) > 0.0 && share(&list.kernels) > 0.0;
        let overflows = share(&kernels) + share(&list.kernels) > WHOLE;
        let have_times = [&kernels, &list.kernels]
            .iter()
            .all(|rows| rows.iter().any(|row| row.time_ns.is_some()));
        let is_other_run = are_both_timed && (overlaps || overflows && !have_times);
        if is_other_run {
            log.note(format!(
                "{place}: the table seems to time another run, so its times were left out."
            ));
            for kernel in &mut list.kernels {
                (kernel.time_ns, kernel.time_share, kernel.launches) = (None, None, None);
            }
        }
        for kernel in list.kernels {
            match position_of.get(&kernel.name) {
                Some(&position) => {
                    kernels[position] = filled(std::mem::take(&mut kernels[position]), kernel)
                }
                None => kernels.push(kernel),
            }
        }
        if are_both_timed && overflows && !is_other_run {
            log.note(format!(
                "{place}: the table's kernels were added to those above, as parts of one run."
            ));
            share_by_time(&mut kernels, log);
        }
    }
    kernels
}

fn share(kernels: &[Kernel]) -> f64 {
    kernels.iter().filter_map(|kernel| kernel.time_share).sum()
}

/// `first`, with what only `later` knows.
fn filled(first: Kernel, later: Kernel) -> Kernel {
    Kernel {
        count: first.count.or(later.count),
        file: first.file.or(later.file),
        line: first.line.or(later.line),
        lines: first.lines.or(later.lines),
        library: first.library.or(later.library),
        written_in: first.written_in.or(later.written_in),
        features: first.features.or(later.features),
        plain_ptx: first.plain_ptx.or(later.plain_ptx),
        copy_group: first.copy_group.or(later.copy_group),
        class: first.class.or(later.class),
        time_share: first.time_share.or(later.time_share),
        time_ns: first.time_ns.or(later.time_ns),
        launches: first.launches.or(later.launches),
        bound: first.bound.or(later.bound),
        memory_use: first.memory_use.or(later.memory_use),
        compute_use: first.compute_use.or(later.compute_use),
        shared_memory_bytes: first.shared_memory_bytes.or(later.shared_memory_bytes),
        ..first
    }
}
