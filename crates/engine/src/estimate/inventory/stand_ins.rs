//! Rows that stand in for kernels which nobody has listed. Unknown code is not free to move.

use crate::estimate::features::is_always_rewritten;
use crate::resolve::{Constant, Ledger};
use portcost_model::audit::UncountedKind;
use portcost_model::{Audit, Class, Kernel};

/// Why a row was made up.
#[derive(Clone, Copy, PartialEq)]
pub enum StandIn {
    ForSize,
    ForUncounted,
}

/// For the lines of code that no listed kernel accounts for.
pub fn for_size(ledger: &Ledger<'_>, audit: &Audit, uses_framework: bool) -> Vec<Kernel> {
    let lines = unaccounted_lines(ledger, audit, uses_framework);
    if lines <= 0.0 {
        return Vec::new();
    }
    let total = (lines / ledger.constant(Constant::EffortLinesPerKernel))
        .round()
        .clamp(1.0, f64::from(u32::MAX));
    let listed = audit.kernel_rows();
    let is_timed = listed.iter().any(|kernel| kernel.time_share.or(kernel.time_ns).is_some());
    let all = total + listed.iter().map(|kernel| f64::from(kernel.count.unwrap_or(1))).sum::<f64>();
    let mut rows = usual_mix(ledger, audit, total);
    for row in rows.iter_mut().filter(|_| !is_timed && audit.uncounted.is_empty()) {
        row.time_share = row.count.map(|count| f64::from(count) / all);
    }
    rows
}

fn unaccounted_lines(ledger: &Ledger<'_>, audit: &Audit, uses_framework: bool) -> f64 {
    let own: Vec<&Kernel> =
        audit.kernel_rows().iter().filter(|kernel| kernel.library.is_none()).collect();
    let lines = audit.lines.map(|lines| lines as f64);
    if audit.kernels.is_none() {
        let is_counted_apart =
            audit.uncounted.iter().any(|code| code.kind != UncountedKind::Unread);
        let may_have_none = uses_framework && audit.features.is_empty();
        return match lines {
            _ if is_counted_apart => 0.0,
            Some(lines) => lines,
            None if may_have_none => 0.0,
            None => ledger.constant(Constant::EffortBringUpLines),
        };
    }
    // An empty list says that there are none.
    let Some(lines) = lines.filter(|_| !audit.kernel_rows().is_empty()) else { return 0.0 };
    // A scan of the source gives every kernel with its place. A hand or a profile may name a few.
    let is_scanned = own.iter().all(|kernel| kernel.file.is_some() && kernel.line.is_some());
    let most = match is_scanned {
        true if !audit.uncounted.is_empty() => return 0.0,
        true => ledger.threshold(Constant::EffortMostLinesPerScannedKernel),
        false => ledger.constant(Constant::EffortMostLinesPerKernel),
    };
    let accounted = |kernel: &&Kernel| {
        f64::from(kernel.count.unwrap_or(1)) * kernel.lines.map_or(most, |own| most.max(own.into()))
    };
    let rest = lines - own.iter().map(accounted).sum::<f64>();
    if rest < most { 0.0 } else { rest }
}

/// For GPU code that the auditor saw but did not count: one kernel for each place.
pub fn for_uncounted(ledger: &Ledger<'_>, audit: &Audit) -> Vec<Kernel> {
    let places: f64 = audit.uncounted.iter().map(|code| f64::from(code.count)).sum();
    if places == 0.0 {
        return Vec::new();
    }
    usual_mix(ledger, audit, places.min(f64::from(u32::MAX)))
}

fn usual_mix(ledger: &Ledger<'_>, audit: &Audit, total: f64) -> Vec<Kernel> {
    let needs_rewrite = audit.features.iter().any(|feature| is_always_rewritten(*feature));
    let rewrite = if needs_rewrite {
        (total * ledger.constant(Constant::EffortMixRewrite)).ceil()
    } else {
        0.0
    };
    let retune = (total * ledger.constant(Constant::EffortMixRetune)).ceil().min(total - rewrite);
    [
        (Class::Mechanical, total - retune - rewrite),
        (Class::Retune, retune),
        (Class::Rewrite, rewrite),
    ]
    .into_iter()
    .filter(|(_, count)| *count > 0.0)
    .map(|(class, count)| Kernel {
        count: Some(count as u32),
        class: Some(class),
        ..Kernel::default()
    })
    .collect()
}
