//! A workload's kernels in a fixed order, each with its share of the time and its weight in the effort.

use super::records::Records;
use super::stand_ins::StandIn;
use crate::resolve::{Constant, Ledger};
use portcost_model::catalog::LibraryKind;
use portcost_model::{Bound, Kernel, order};
use std::borrow::Cow;
use std::collections::BTreeMap;

pub struct Row<'a> {
    pub kernel: Cow<'a, Kernel>,
    pub stand_in: Option<StandIn>,
    /// The id of the library that it belongs to.
    pub library: Option<String>,
    /// Whether its time is spent on the link between cards.
    pub is_collective: bool,
    /// Its position in the audit.
    pub position: usize,
    pub time_share: f64,
    /// How many typical kernels it counts as in the effort.
    pub weight: f64,
}

impl Row<'_> {
    pub fn count(&self) -> u32 {
        self.kernel.count.unwrap_or(1)
    }

    pub fn is_own(&self) -> bool {
        self.kernel.library.is_none()
    }

    /// An own kernel of which nothing tells the class.
    pub fn is_unread(&self) -> bool {
        self.is_own() && self.kernel.features.is_none() && self.kernel.class.is_none()
    }
}

/// Sorted by content, so that no sum depends on the order in the file.
pub fn sorted<'a>(
    kernels: impl Iterator<Item = (Cow<'a, Kernel>, Option<StandIn>)>,
    records: &Records<'_>,
) -> Vec<Row<'a>> {
    let row = |(position, (kernel, stand_in)): (usize, (Cow<'a, Kernel>, _))| {
        let name = kernel.library.as_deref();
        let kind = name.and_then(|name| records.kind(name));
        Row {
            library: name.map(|name| records.id(name)),
            is_collective: kind == Some(LibraryKind::Comms) || kernel.bound == Some(Bound::Link),
            kernel,
            stand_in,
            position,
            time_share: 0.0,
            weight: 0.0,
        }
    };
    let mut rows: Vec<Row<'a>> = kernels.enumerate().map(row).collect();
    order::sort_by(&mut rows, |a, b| {
        let (a, b) = (&*a.kernel, &*b.kernel);
        let content = |kernel| serde_json::to_string(kernel).unwrap_or_default();
        (&a.name, &a.file, a.line)
            .cmp(&(&b.name, &b.file, b.line))
            .then_with(|| content(a).cmp(&content(b)))
    });
    rows
}

/// Gives each row its share of GPU time, and returns the share left to no row.
pub fn share_out_time(rows: &mut [Row<'_>]) -> f64 {
    let both = rows.iter().filter_map(|row| row.kernel.time_share.zip(row.kernel.time_ns));
    let (paired_share, paired_ns) =
        both.fold((0.0, 0.0), |(shares, times), (share, time)| (shares + share, times + time));
    let (share_of_timed, timed_ns) = if rows.iter().any(|row| row.kernel.time_share.is_some()) {
        (paired_share, paired_ns)
    } else {
        (1.0, rows.iter().filter_map(|row| row.kernel.time_ns).sum())
    };
    let stated = |kernel: &Kernel| {
        let from_time = kernel
            .time_ns
            .filter(|_| timed_ns > 0.0)
            .map(|time| (time / timed_ns).min(1e9) * share_of_timed);
        kernel.time_share.or(from_time)
    };
    let total: f64 = rows.iter().filter_map(|row| stated(&row.kernel)).sum();
    let without = rows.iter().filter(|row| stated(&row.kernel).is_none()).count();
    let left = if total < 1.0 - 1e-9 { 1.0 - total } else { 0.0 };
    for row in rows.iter_mut() {
        row.time_share =
            stated(&row.kernel).map_or(left / without as f64, |share| share / (total + left));
    }
    if without == 0 { left } else { 0.0 }
}

/// Gives each row its weight in the effort.
pub fn weigh(ledger: &Ledger<'_>, rows: &mut [Row<'_>]) {
    if !rows.iter().any(Row::is_own) {
        return;
    }
    let typical = ledger.constant(Constant::EffortKernelLines);
    let power = ledger.constant(Constant::EffortSizePower);
    let (least, most) = (
        ledger.constant(Constant::EffortSmallestKernel),
        ledger.constant(Constant::EffortLargestKernel),
    );
    let mut copies: BTreeMap<String, f64> = BTreeMap::new();
    for group in rows.iter().filter_map(|row| row.kernel.copy_group.clone()) {
        *copies.entry(group).or_default() += 1.0;
    }
    for row in rows {
        let size = row
            .kernel
            .lines
            .map_or(1.0, |lines| libm::pow(f64::from(lines) / typical, power).max(least).min(most));
        let sharing = row.kernel.copy_group.as_ref().map_or(1.0, |group| copies[group]);
        row.weight = f64::from(row.count()) * size / sharing;
    }
}
