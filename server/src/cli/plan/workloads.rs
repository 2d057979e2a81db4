//! The workloads that `--audit` adds. Files about one code make one workload.

use crate::cli::reading::{ReadingArgs, warn_of_unnamed_cards};
use crate::error::{Error, Result};
use crate::terminal;
use portcost_import::{Likeness, UpdateOptions, overlapping, same_code, update};
use portcost_import::{Merged, Reading};
use portcost_model::scenario::unique_name;
use portcost_model::{Audit, Catalog, Scenario};
use std::path::Path;

/// What has been read about one of the scenario's workloads.
#[derive(Default)]
struct Files {
    /// As the scenario's own file has it.
    original: Option<Audit>,
    readings: Vec<Reading>,
    merged: Option<Merged>,
}

pub struct Workloads<'a> {
    reading: &'a ReadingArgs,
    catalog: &'a Catalog,
    /// By the workload's position.
    files: Vec<Files>,
}

impl<'a> Workloads<'a> {
    pub fn of(scenario: &Scenario, reading: &'a ReadingArgs, catalog: &'a Catalog) -> Self {
        let own = |audit: &Audit| Files { original: Some(audit.clone()), ..Files::default() };
        Self { reading, catalog, files: scenario.workloads.iter().map(own).collect() }
    }

    /// `alone` is what `readings` give by themselves. Returns the position of a new workload.
    pub fn add(
        &mut self,
        scenario: &mut Scenario,
        path: &Path,
        (readings, alone): (Vec<Reading>, Merged),
    ) -> Result<Option<usize>> {
        let Some(audit) = &alone.audit else { return Ok(None) };
        let is_saved = readings.iter().all(Reading::is_saved_audit);
        let same = same_code(audit, &scenario.workloads, self.catalog).filter(|(at, likeness)| {
            *likeness >= Likeness::Likely
                && !(is_saved && are_two_jobs(audit, &scenario.workloads[*at]))
        });
        let Some((position, _)) = same else {
            let taken =
                Vec::from_iter((0..scenario.workloads.len()).map(|at| scenario.workload_name(at)));
            let name = audit.name.as_ref().map(|name| unique_name(name, &taken));
            scenario.workloads.push(Audit { name, ..audit.clone() });
            self.files.push(Files { original: None, readings, merged: Some(alone) });
            return Ok(Some(self.files.len() - 1));
        };
        let name = scenario.workload_name(position);
        terminal::tell(
            "read",
            format!("{} is about the code of {name}, and joins it.", path.display()),
        );
        let files = &mut self.files[position];
        files.readings.extend(readings);
        // Source is newer than any saved audit of it.
        files.readings.sort_by_key(|reading| !reading.is_saved_audit());
        let options = UpdateOptions {
            reference: scenario.reference.as_deref(),
            profiled_on: self.reading.profiled_on.as_deref(),
            discards_corrections: false,
        };
        let merged = match &files.original {
            Some(original) => update(original, files.readings.clone(), options, self.catalog)?,
            None => self.reading.merge(files.readings.clone(), None, self.catalog)?,
        };
        if let Some(audit) = &merged.audit {
            let workload = &mut scenario.workloads[position];
            *workload =
                Audit { name: workload.name.take().or(audit.name.clone()), ..audit.clone() };
            // Options' settings know it by this name.
            if files.original.is_some() {
                workload.name = Some(name);
            }
        }
        files.merged = Some(merged);
        let others = overlapping(&scenario.workloads[position], &scenario.workloads);
        if let Some((other, _)) =
            others.into_iter().find(|&(other, is_bare)| is_bare && other != position)
        {
            let other = scenario.workload_name(other);
            let why = format!(
                "also has all the kernels of {other}, which would count twice. Give only the whole."
            );
            return Err(Error::in_file(path, why));
        }
        Ok(None)
    }

    /// Says what the files left open, and what they changed in the scenario's own workloads.
    pub fn report(self) {
        for merged in self.files.iter().filter_map(|files| files.merged.as_ref()) {
            merged.preview.changes.lines().for_each(|line| terminal::tell("read", line));
            warn_of_unnamed_cards(merged);
            merged.audit.iter().flat_map(|audit| &audit.notes).for_each(terminal::warn);
        }
    }
}

/// One code may serve two jobs, each with a name and a profile or a share of its own. The plan
/// ports it once.
fn are_two_jobs(one: &Audit, other: &Audit) -> bool {
    let is_job = |audit: &Audit| {
        audit.share.is_some() || audit.kernel_rows().iter().any(|it| it.time_share.is_some())
    };
    one.name.is_some()
        && other.name.is_some()
        && one.name != other.name
        && is_job(one)
        && is_job(other)
}
