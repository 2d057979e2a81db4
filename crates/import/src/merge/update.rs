//! Merges files into a workload that a scenario has already.

use super::likeness::place_of;
use super::{MergeOptions, Merged, corrections, join, origins};
use crate::content::Content;
use crate::profile::name::last_segment;
use crate::reading::Reading;
use portcost_model::audit::Origin;
use portcost_model::{Audit, Catalog, Class, Kernel, Problems};
use std::collections::HashMap;

/// Shares in a table are rounded by about this much in all.
const ROUNDING: f64 = 0.01;

#[derive(Debug, Clone, Copy, Default)]
pub struct UpdateOptions<'a> {
    /// The scenario's reference card. Times that name no card count as its, but it is never stored.
    pub reference: Option<&'a str>,
    /// The card that the user says the work runs on today.
    pub profiled_on: Option<&'a str>,
    /// Whether the files win over what was typed.
    pub discards_corrections: bool,
}

/// The workload with the files in it, and in the preview what that changes.
pub fn update(
    workload: &Audit,
    mut readings: Vec<Reading>,
    options: UpdateOptions<'_>,
    catalog: &Catalog,
) -> Result<Merged, Problems> {
    let mut earlier = workload.clone();
    let mut has_source = false;
    for reading in &mut readings {
        let (is_saved, is_scanned) = (reading.is_saved_audit(), reading.is_source());
        for content in &mut reading.contents {
            let Content::Inventory(audit) = content else { continue };
            if is_saved {
                origins::adopt(audit);
            }
            let is_source = is_scanned || audit.origins.iter().any(Origin::is_source);
            has_source |= is_source && !audit.kernel_rows().is_empty();
        }
    }
    if has_source {
        origins::adopt(&mut earlier);
    }
    if has_source && !earlier.origins.iter().any(Origin::is_source) {
        // These stood in for the source, and beside it would count the same code again.
        earlier.kernels.iter_mut().for_each(|kernels| kernels.retain(|it| !is_tally(it)));
        earlier.lines.take_if(|_| !earlier.typed.iter().any(|key| key == "lines"));
    }
    if options.discards_corrections {
        corrections::discard(&mut earlier);
    }
    make_room_for_shares(&mut earlier, &readings);
    readings.insert(0, Reading::from_audit("the workload", earlier));
    let named = MergeOptions { name: None, profiled_on: options.profiled_on.map(str::to_owned) };
    let mut merged = join(readings, &named, options.reference, catalog)?;
    merged.preview.files.remove(0);
    if let Some(audit) = &mut merged.audit {
        audit.share = workload.share;
        // A value that was wrong before stays the form's to point out.
        if workload.validate().is_ok() {
            audit.validate()?;
        }
        merged.preview.changes.add_between(workload, audit, catalog);
    }
    Ok(merged)
}

/// A row that counts the user's kernels of a class.
fn is_tally(kernel: &Kernel) -> bool {
    let is_of_class = |class: &Class| kernel.name == format!("{} kernels", class.label());
    kernel.file.is_none()
        && kernel.library.is_none()
        && (kernel.count > Some(1) || Class::ALL.iter().any(is_of_class))
}

/// A table's shares are of the whole time. Where they would not fit, the other rows' shrink.
fn make_room_for_shares(audit: &mut Audit, readings: &[Reading]) {
    let tables =
        readings.iter().flat_map(|reading| &reading.contents).filter_map(|content| match content {
            Content::Inventory(table) => Some(table.kernel_rows()),
            _ => None,
        });
    let given: HashMap<&str, f64> =
        tables.flatten().filter_map(|it| Some((last_segment(&it.name), it.time_share?))).collect();
    let is_other = |it: &&mut Kernel| !given.contains_key(last_segment(place_of(it).0));
    let mut others: Vec<&mut Kernel> =
        audit.kernels.iter_mut().flatten().filter(is_other).collect();
    let held: f64 = others.iter().filter_map(|kernel| kernel.time_share).sum();
    let mut shares: Vec<f64> = given.values().copied().collect();
    shares.sort_by(f64::total_cmp);
    let room = (1.0 - shares.iter().sum::<f64>()).max(0.0);
    if !given.is_empty() && held > room + ROUNDING {
        for kernel in others.iter_mut().filter(|kernel| kernel.time_share.is_some()) {
            kernel.time_share =
                kernel.time_share.filter(|_| room > ROUNDING).map(|it| it * room / held);
            kernel.time_ns = kernel.time_ns.filter(|_| room > ROUNDING);
            kernel.typed.retain(|key| key != "time_share");
        }
    }
}
