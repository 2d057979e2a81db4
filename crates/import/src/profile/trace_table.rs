//! Timelines with a row per launch: Nsight Systems' `cuda_gpu_trace`, nvprof's `--print-gpu-trace --csv`,
//! and rocprof's `kernel_trace.csv` or `results.csv`.

use super::nsys::is_another_header;
use super::timeline::Work;
use super::{Launches, SEVERAL_TABLES, Tally, is_copy, rocprof};
use crate::job::Job;
use crate::reading::{Format, Found};
use crate::table::{Header, Row, Separator, Table, is_total, note_if_cut_short, units};
use portcost_model::Problem;

const NAME: &[&str] = &["kernelname", "name"];
const START: &[&str] = &["start", "starttimestamp", "beginns"];
const END: &[&str] = &["endtimestamp", "stoptimestamp", "endns"];
const DEVICE: &[&str] = &["device", "agentid", "gpuid"];
const SHARED_MEMORY: [&str; 8] = [
    "stcsmem",
    "dymsmem",
    "staticsmem",
    "dynamicsmem",
    "lds",
    "ldsperworkgroup",
    "ldsblocksize",
    "groupsegmentsize",
];

/// Where a timeline has what.
struct Layout {
    format: Format,
    name: usize,
    start: usize,
    length: Length,
    grid: Option<usize>,
    device: Option<usize>,
    shared_memory: Vec<usize>,
    has_counters: bool,
    /// With counters, a launch may have a row for each. This column tells them apart.
    dispatch: Option<usize>,
}

enum Length {
    Duration(usize),
    End(usize),
}

impl Layout {
    /// The traces of API calls and ranges have neither a grid nor a column of kernels.
    fn of(header: &Header) -> Option<Self> {
        let find = |name| header.find(&[name]);
        let (name, start) = (header.find(NAME)?, header.find(START)?);
        let duration = || find("duration").map(Length::Duration);
        let (format, grid, length) = match (find("grdx"), find("gridx")) {
            (grid @ Some(_), _) => (Format::NsightSystems, grid, duration()?),
            (_, grid @ Some(_)) => (Format::Nvprof, grid, duration()?),
            _ => (Format::Rocprof, None, Length::End(find("kernelname").and(header.find(END))?)),
        };
        let has_counters = format == Format::Rocprof && rocprof::has_counters(header);
        Some(Self {
            format,
            name,
            start,
            length,
            grid,
            device: header.find(DEVICE),
            shared_memory: SHARED_MEMORY.into_iter().filter_map(find).collect(),
            has_counters,
            dispatch: find("dispatchid").filter(|_| has_counters),
        })
    }

    /// API calls, page faults and rocprof's copies may stand among the launches.
    fn is_other_event(&self, row: &Row) -> bool {
        let is_timed_copy =
            |duration| row.get(self.name).starts_with('[') && !row.get(duration).is_empty();
        match self.length {
            Length::Duration(duration) => row.at(self.grid).is_empty() && !is_timed_copy(duration),
            Length::End(_) => row.get(self.name).is_empty() && row.get(0).contains("OPS"),
        }
    }

    fn add(
        &self,
        row: &Row,
        table: &Table<'_, '_>,
        tally: &mut Tally,
        job: &mut Job<'_>,
    ) -> Result<(), Problem> {
        let Some(start_ns) = nanoseconds(table, row, self.start, job) else { return Ok(()) };
        let time_ns = match self.length {
            Length::Duration(duration) => nanoseconds(table, row, duration, job),
            Length::End(end) => between(row.get(self.start), row.get(end), row.line, job),
        };
        let Some(time_ns) = time_ns else { return Ok(()) };
        let to_bytes = |value, unit: &str| {
            units::shared_bytes(value, if unit.is_empty() { "byte" } else { unit })
        };
        let cells = self.shared_memory.iter().map(|column| table.cell(row, *column));
        let sizes = cells
            .filter(|(cell, _)| !cell.is_empty())
            .filter_map(|cell| table.numbers.measure(cell, row.line, job, to_bytes));
        let launches = Launches {
            time_ns,
            count: Some(1),
            shared_memory_bytes: sizes.reduce(|a, b| a + b),
            ..Launches::default()
        };
        let (name, device) = (row.get(self.name), row.at(self.device));
        let is_kernel = tally.add(name, launches, row.line, job)?;
        if is_kernel || is_copy(name) {
            let work = if is_kernel { Work::Kernel } else { Work::of_copy(name) };
            tally.timeline.add(device, work, start_ns / 1e3, time_ns / 1e3);
        }
        if is_kernel && self.format != Format::Rocprof {
            tally.ran_on(device);
        }
        Ok(())
    }
}

/// In text, a row's empty cells cannot be told from its gaps.
pub fn opens(header: &Header) -> bool {
    header.separator != Separator::Gap && Layout::of(header).is_some()
}

pub fn read(mut table: Table<'_, '_>, job: &mut Job<'_>) -> Result<Found, Problem> {
    const NO_KERNELS: &str = "is a timeline with no kernels on it.";
    table.learn(|column| {
        column == "duration" || column == "start" || SHARED_MEMORY.contains(&column)
    })?;
    let mut layout = Layout::of(&table.header).ok_or_else(|| Problem::new("", NO_KERNELS))?;
    let (mut tally, mut last_dispatch) = (Tally::for_tool(layout.format), String::new());
    let mut is_other_table = false;
    while let Some(row) = table.next()? {
        if table.header.is_repeated_by(&row) || is_another_header(&row) {
            // Each process has columns, units and a clock of its own.
            let header = Header::new(&row, table.header.separator);
            let next = Layout::of(&header).filter(|next| next.format == layout.format);
            is_other_table = next.is_none();
            if let Some(next) = next {
                (layout, table.header) = (next, header);
                tally.timeline.abandon();
                job.note(SEVERAL_TABLES);
            }
            continue;
        }
        if is_other_table || is_total(row.get(0)) || table.header.take_units(&row) {
            continue;
        }
        if row.is_open || row.len() <= layout.name.max(layout.start) {
            note_if_cut_short(&row, job);
            continue;
        }
        let row = row.rejoined(layout.name, table.header.columns.len());
        let is_repeat = layout.dispatch.is_some() && row.at(layout.dispatch) == last_dispatch;
        row.at(layout.dispatch).clone_into(&mut last_dispatch);
        if !is_repeat && !layout.is_other_event(&row) {
            layout.add(&row, &table, &mut tally, job)?;
        }
    }
    if layout.has_counters {
        tally.timeline.abandon();
        job.note("Reading counters spaces launches out, so it does not show the time outside kernels. The counters were not read.");
    }
    tally.finish(layout.format, NO_KERNELS, job)
}

fn nanoseconds(table: &Table<'_, '_>, row: &Row, column: usize, job: &mut Job<'_>) -> Option<f64> {
    let (cell, unit) = table.cell(row, column);
    table.numbers.nanoseconds((cell, if unit.is_empty() { "ns" } else { unit }), row.line, job)
}

/// Timestamps have more digits than a float holds.
fn between(start: &str, end: &str, line: u64, job: &mut Job<'_>) -> Option<f64> {
    let length = start
        .parse()
        .ok()
        .zip(end.parse::<u64>().ok())
        .and_then(|(start, end)| end.checked_sub(start));
    if length.is_none() {
        job.fault(line, "its timestamps are not whole numbers in order, and the row was left out. A spreadsheet rounds them: give the file as the tool wrote it.");
    }
    length.map(|length| length as f64)
}
