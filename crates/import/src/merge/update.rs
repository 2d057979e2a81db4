//! Merges files into a workload that a scenario has already.

use super::{MergeOptions, Merged, corrections, join, origins};
use crate::reading::{Content, Format, Reading};
use portcost_model::audit::Origin;
use portcost_model::{Audit, Catalog, Class, Kernel, Problems};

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
        for content in &mut reading.contents {
            let Content::Inventory(audit) = content else { continue };
            if reading.format == Format::Audit {
                origins::adopt(audit);
            }
            let is_source =
                reading.format == Format::Source || audit.origins.iter().any(Origin::is_source);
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
