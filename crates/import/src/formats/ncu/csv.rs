//! Nsight Compute's CSV: the details page, with a row per launch and metric, and the raw page, with a
//! row per launch. With `--print-summary` a launch stands for several.

use super::metrics::{Launch, Metric, Report};
use crate::base::ReadLog;
use crate::content::Content;
use crate::table::{Header, Table};
use portcost_model::Problem;
use std::collections::HashMap;

/// Bytes of launches held open, so that a file whose rows were sorted in a spreadsheet still reads.
const OPEN_BYTES: usize = 8 << 20;
/// About what a launch takes with its metrics, beside its name.
const LAUNCH_BYTES: usize = 256;

const NAME: &[&str] = &["kernelname", "functionname", "demangledname"];
const VALUE: &[&str] = &["metricvalue", "average"];
const NVTX_RANGE: &str = "rangepltypeplvalueclrtypecolormsgtypemsg";
/// With the name, these tell launches apart. A summary has no `ID`.
const IDENTITY: [&str; 7] =
    ["id", "processid", "hostname", "blocksize", "gridsize", "device", NVTX_RANGE];

pub fn recognises_details(header: &Header) -> bool {
    header.find(NAME).is_some() && header.has("metricname") && header.find(VALUE).is_some()
}

/// rocprof's counters have a kernel and a process too.
pub fn recognises_raw(header: &Header) -> bool {
    header.find(NAME).is_some()
        && !header.has("agentid")
        && (header.has("processid")
            || header.columns.iter().any(|column| column.written.contains("__")))
}

pub fn read_details(
    mut table: Table<'_, '_>,
    mut report: Report,
    log: &mut ReadLog<'_>,
) -> Result<Content, Problem> {
    table.learn(|column| VALUE.contains(&column))?;
    let find = |names: &[&str]| table.header.find(names);
    let (name, metric, unit, value) =
        (find(NAME), find(&["metricname"]), find(&["metricunit"]), find(VALUE));
    let (count, advice, capability) =
        (find(&["invocations"]), find(&["ruledescription"]), find(&["cc"]));
    let identity = IDENTITY.map(|column| find(&[column]));
    if table.header.has(NVTX_RANGE) {
        log.note("A summary by NVTX range lacks the launches outside ranges, and may repeat others. `--print-summary per-kernel` has each once.");
    }
    if identity[0].or(count).is_none() {
        return Err(Problem::new(
            "",
            "is from Nsight Compute, but lacks the `ID` column that tells launches apart. Export it again.",
        ));
    }
    report.numbers = table.numbers;
    let mut open = OpenLaunches::default();
    while let Some(row) = table.next_reaching(name.unwrap_or(0), log)? {
        if table.header.is_repeated_by(&row) {
            open.close(&mut report, log)?;
            continue;
        }
        let metric = Metric::named(row.at(metric));
        if metric.is_none() && row.at(advice).is_empty() {
            continue;
        }
        let cells = identity.iter().chain([&name]).flat_map(|column| [row.at(*column), "\n"]);
        let key: String = cells.collect();
        let count = if count.is_some() {
            table.numbers.count(row.at(count), row.line, log)
        } else {
            Some(1)
        };
        let Some(count) = count else { continue };
        if open.bytes > OPEN_BYTES && !open.index.contains_key(&key) {
            open.close(&mut report, log)?;
        }
        let launch = open.get(key, || Launch::new(row.at(name), row.line, count));
        launch.read_advice(row.at(advice));
        report.set_compute_capability(row.at(capability));
        if let Some(metric) = metric {
            report.set(launch, metric, (row.at(value), row.at(unit)), row.line, log);
        }
    }
    open.close(&mut report, log)?;
    report.finish(log)
}

#[derive(Default)]
struct OpenLaunches {
    launches: Vec<Launch>,
    index: HashMap<String, usize>,
    bytes: usize,
}

impl OpenLaunches {
    fn get(&mut self, key: String, new: impl FnOnce() -> Launch) -> &mut Launch {
        let size = 2 * key.len() + LAUNCH_BYTES;
        let index = *self.index.entry(key).or_insert_with(|| {
            self.bytes += size;
            self.launches.push(new());
            self.launches.len() - 1
        });
        &mut self.launches[index]
    }

    fn close(&mut self, report: &mut Report, log: &mut ReadLog<'_>) -> Result<(), Problem> {
        std::mem::take(self).launches.into_iter().try_for_each(|launch| report.add(launch, log))
    }
}

pub fn read_raw(
    mut table: Table<'_, '_>,
    mut report: Report,
    log: &mut ReadLog<'_>,
) -> Result<Content, Problem> {
    let columns = table.header.columns.iter().enumerate();
    let metrics: Vec<(usize, Metric)> =
        columns.filter_map(|(index, column)| Some((index, Metric::named(&column.name)?))).collect();
    table
        .learn(|column| Metric::named(column).is_some_and(|metric| metric != Metric::DeviceName))?;
    let (name, capability) = (table.header.find(NAME), table.header.find(&["cc"]));
    report.numbers = table.numbers;
    while let Some(row) = table.next_reaching(name.unwrap_or(0), log)? {
        let is_data =
            row.len() * 2 > table.header.columns.len() && !table.header.is_repeated_by(&row);
        if !is_data || table.header.take_units(&row) {
            continue;
        }
        let mut launch = Launch::new(row.at(name), row.line, 1);
        report.set_compute_capability(row.at(capability));
        for &(column, metric) in &metrics {
            report.set(&mut launch, metric, table.cell(&row, column), row.line, log);
        }
        report.add(launch, log)?;
    }
    report.finish(log)
}
