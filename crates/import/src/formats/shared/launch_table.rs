//! Timelines with a row per launch: Nsight Systems' `cuda_gpu_trace`, nvprof's `--print-gpu-trace --csv`,
//! and rocprof's `kernel_trace.csv` or `results.csv`.

use crate::base::ReadLog;
use crate::content::Content;
use crate::profile::timeline::Work;
use crate::profile::{Launches, SEVERAL_TABLES, Tally, Tool, is_copy};
use crate::table::{
    Column, Header, Row, Separator, Table, is_among, is_total, note_if_cut_short,
    starts_with_digit, units,
};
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

/// Whose columns a timeline has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    NsightSystems,
    Nvprof,
    Rocprof,
}

/// Where a timeline has what.
struct Layout {
    dialect: Dialect,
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
        let (dialect, grid, length) = match (find("grdx"), find("gridx")) {
            (grid @ Some(_), _) => (Dialect::NsightSystems, grid, duration()?),
            (_, grid @ Some(_)) => (Dialect::Nvprof, grid, duration()?),
            _ => (Dialect::Rocprof, None, Length::End(find("kernelname").and(header.find(END))?)),
        };
        let has_counters = dialect == Dialect::Rocprof && has_counters(header);
        Some(Self {
            dialect,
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
        log: &mut ReadLog<'_>,
    ) -> Result<(), Problem> {
        let Some(start_ns) = nanoseconds(table, row, self.start, log) else { return Ok(()) };
        let time_ns = match self.length {
            Length::Duration(duration) => nanoseconds(table, row, duration, log),
            Length::End(end) => between(row.get(self.start), row.get(end), row.line, log),
        };
        let Some(time_ns) = time_ns else { return Ok(()) };
        let to_bytes = |value, unit: &str| {
            units::shared_bytes(value, if unit.is_empty() { "byte" } else { unit })
        };
        let cells = self.shared_memory.iter().map(|column| table.cell(row, *column));
        let sizes = cells
            .filter(|(cell, _)| !cell.is_empty())
            .filter_map(|cell| table.numbers.measure(cell, row.line, log, to_bytes));
        let launches = Launches {
            time_ns,
            count: Some(1),
            shared_memory_bytes: sizes.reduce(|a, b| a + b),
            ..Launches::default()
        };
        let (name, device) = (row.get(self.name), row.at(self.device));
        let is_kernel = tally.add(name, launches, row.line, log)?;
        if is_kernel || is_copy(name) {
            let work = if is_kernel { Work::Kernel } else { Work::of_copy(name) };
            tally.timeline.add(device, work, start_ns / 1e3, time_ns / 1e3);
        }
        if is_kernel && self.dialect != Dialect::Rocprof {
            tally.ran_on(device);
        }
        Ok(())
    }
}

/// In text, a row's empty cells cannot be told from its gaps.
pub fn recognises(header: &Header, dialect: Dialect) -> bool {
    header.separator != Separator::Gap
        && Layout::of(header).is_some_and(|layout| layout.dialect == dialect)
}

pub fn read(
    mut table: Table<'_, '_>,
    tool: Tool,
    log: &mut ReadLog<'_>,
) -> Result<Content, Problem> {
    const NO_KERNELS: &str = "is a timeline with no kernels on it.";
    table.learn(|column| {
        column == "duration" || column == "start" || SHARED_MEMORY.contains(&column)
    })?;
    let mut layout = Layout::of(&table.header).ok_or_else(|| Problem::new("", NO_KERNELS))?;
    let (mut tally, mut last_dispatch) = (Tally::for_tool(tool), String::new());
    let mut is_other_table = false;
    while let Some(row) = table.next()? {
        if table.header.is_repeated_by(&row) || is_another_header(&row) {
            // Each process has columns, units and a clock of its own.
            let header = Header::new(&row, table.header.separator);
            let next = Layout::of(&header).filter(|next| next.dialect == layout.dialect);
            is_other_table = next.is_none();
            if let Some(next) = next {
                (layout, table.header) = (next, header);
                tally.timeline.abandon();
                log.note(SEVERAL_TABLES);
            }
            continue;
        }
        if is_other_table || is_total(row.get(0)) || table.header.take_units(&row) {
            continue;
        }
        if row.is_open || row.len() <= layout.name.max(layout.start) {
            note_if_cut_short(&row, log);
            continue;
        }
        let row = row.rejoined(layout.name, table.header.columns.len());
        let is_repeat = layout.dispatch.is_some() && row.at(layout.dispatch) == last_dispatch;
        row.at(layout.dispatch).clone_into(&mut last_dispatch);
        if !is_repeat && !layout.is_other_event(&row) {
            layout.add(&row, &table, &mut tally, log)?;
        }
    }
    if layout.has_counters {
        tally.timeline.abandon();
        log.note("Reading counters spaces launches out, so it does not show the time outside kernels. The counters were not read.");
    }
    tally.finish(NO_KERNELS, log).map(Content::Profile)
}

fn nanoseconds(
    table: &Table<'_, '_>,
    row: &Row,
    column: usize,
    log: &mut ReadLog<'_>,
) -> Option<f64> {
    let (cell, unit) = table.cell(row, column);
    table.numbers.nanoseconds((cell, if unit.is_empty() { "ns" } else { unit }), row.line, log)
}

/// Timestamps have more digits than a float holds.
fn between(start: &str, end: &str, line: u64, log: &mut ReadLog<'_>) -> Option<f64> {
    let length = start
        .parse()
        .ok()
        .zip(end.parse::<u64>().ok())
        .and_then(|(start, end)| end.checked_sub(start));
    if length.is_none() {
        log.fault(line, "its timestamps are not whole numbers in order, and the row was left out. A spreadsheet rounds them: give the file as the tool wrote it.");
    }
    length.map(|length| length as f64)
}

/// Whether another of the tool's tables begins here.
pub fn is_another_header(row: &Row) -> bool {
    const FIRST_CELLS: [&str; 5] = ["Time", "Total", "Start", "PID", "NVTX"];
    row.len() > 2
        && !row.iter().any(starts_with_digit)
        && row.iter().any(|cell| FIRST_CELLS.iter().any(|word| cell.starts_with(word)))
}

/// rocprof 3 gives a counter a row. Versions 1 and 2 give it a column beside these.
fn has_counters(header: &Header) -> bool {
    const PLAIN: &str = "index dispatchid kernelname gpuid queueid queueindex pid tid grd gridsize \
        wgr workgroupsize lds ldsperworkgroup scr scratchperworkitem vgpr archvgpr accumvgpr sgpr \
        wavesize fbar sig obj dispatchns beginns endns completens durationns starttimestamp \
        endtimestamp correlationid";
    let is_plain = |column: &Column| column.name.is_empty() || is_among(&column.name, PLAIN);
    header.has("countername") || header.has("gpuid") && !header.columns.iter().all(is_plain)
}
