//! Checks on an audit, alone or as a scenario's workload.

use super::{Checker, Rule};
use crate::{Amount, Audit, Kernel, Problems, audit, limits, parse};

/// Time shares are rounded in reports, so their sum may pass 1 by this much.
const LARGEST_SHARE_SUM: f64 = 1.02;

pub fn audit(audit: &Audit) -> Result<(), Problems> {
    let mut problems = Problems::default();
    check_audit(&mut Checker { path: String::new(), problems: &mut problems }, audit);
    problems.into_result()
}

pub(super) fn check_audit(check: &mut Checker<'_>, workload: &Audit) {
    if let Some(Err(problem)) =
        workload.format.as_deref().map(|format| parse::check_format(format, audit::FORMAT))
    {
        check.fault("format", problem.message);
    }
    check.name("name", workload.name.as_deref());
    check.number("share", workload.share, Rule::Positive);
    check.number("memory_gb", workload.memory_gb, Rule::NotNegative);
    check.number("max_devices", workload.max_devices, Rule::AtLeastOne);
    check.number("scaling_loss", workload.scaling_loss, Rule::ShareBelowOne);
    check.number("host_share", workload.host_share, Rule::Share);
    check.amount("host_share_range", workload.host_share_range.map(Amount::Between), Rule::Share);
    check.within("uncounted", workload.uncounted.len(), limits::LIST_ENTRIES);
    check.within("libraries", workload.library_ids().len(), limits::LIST_ENTRIES);
    check.within("origins", workload.origins.len(), limits::LIST_ENTRIES);
    check.within("removed", workload.removed.len(), limits::KERNELS);
    check.within("measured", workload.measured.len(), limits::LIST_ENTRIES);
    for (index, measured) in workload.measured.iter().enumerate() {
        let check = &mut check.at(&format!("measured[{index}]"));
        check.reading("time_ns", Some(measured.time_ns), Rule::Positive);
        check.reading("baseline_time_ns", Some(measured.baseline_time_ns), Rule::Positive);
        if measured.time_ns > 0.0 && measured.baseline_time_ns > 0.0 {
            check.number(
                "time_ns",
                Some(measured.time_ns / measured.baseline_time_ns),
                Rule::Positive,
            );
        }
    }
    let kernels = workload.kernel_rows();
    if !check.within("kernels", kernels.len(), limits::KERNELS) {
        return;
    }
    for (index, kernel) in kernels.iter().enumerate() {
        check_kernel(&mut check.at(&format!("kernels[{index}]")), kernel);
    }
    let sum: f64 = kernels.iter().filter_map(|kernel| kernel.time_share).sum();
    let each_is_a_share =
        kernels.iter().filter_map(|kernel| kernel.time_share).all(|share| share <= 1.0);
    if each_is_a_share && sum > LARGEST_SHARE_SUM + limits::SMALLEST {
        check.fault(
            "kernels[].time_share",
            format!("the shares add up to {sum:.3}. Lower them so that they add up to 1 or less."),
        );
    }
}

fn check_kernel(check: &mut Checker<'_>, kernel: &Kernel) {
    check.name("name", Some(&kernel.name));
    check.number("count", kernel.count, Rule::AtLeastOne);
    check.reading("time_share", kernel.time_share, Rule::Share);
    check.reading("time_ns", kernel.time_ns, Rule::NotNegative);
    check.reading("memory_use", kernel.memory_use, Rule::Share);
    check.reading("compute_use", kernel.compute_use, Rule::Share);
    check.within("parts", kernel.parts.len(), limits::LIST_ENTRIES);
    for (index, part) in kernel.parts.iter().enumerate() {
        let check = &mut check.at(&format!("parts[{index}]"));
        check.reading("share", Some(part.share), Rule::Share);
        check.reading("memory_use", part.memory_use, Rule::Share);
        check.reading("compute_use", part.compute_use, Rule::Share);
    }
}
