//! The device timing tables of Intel's unitrace, and of onetrace, ze_tracer and cl_tracer before it.

mod sycl_name;

use crate::base::ReadLog;
use crate::content::Content;
use crate::formats::format::{Format, Reader};
use crate::profile::{Launches, SEVERAL_TABLES, Tally, Tool};
use crate::table::{Lines, Prefix};
use portcost_model::Problem;
use portcost_model::vocabulary::Vendor;

pub const FORMAT: Format = Format {
    id: "unitrace",
    label: "Intel unitrace profile",
    readers: &[Reader::Line(recognises, read)],
};

const TITLES: [&str; 3] = ["=== Device Timing", "=== API Timing", "=== Kernel Submission"];
/// The tools write commas. A spreadsheet may save the others.
const MARKS: [char; 4] = [',', ';', '\t', '|'];
/// Of a table's time. Its percentages are rounded.
const ROUNDING: f64 = 0.005;

const NO_KERNELS: &str = "is from one of Intel's tracers, but has no device timing of GPU kernels; the times of API calls, copies and kernels on the CPU are not that. Record with `unitrace --device-timing PROGRAM`.";

/// A table of times. Its name comes first and may hold commas, so cells are counted from the right.
struct Table {
    prefix: Prefix,
    mark: char,
    /// The columns after the name.
    width: usize,
    time: usize,
    is_of_kernels: bool,
    listed_ns: f64,
    /// The longest row's time, and its percentage.
    longest: (f64, f64),
}

impl Table {
    fn under(line: &str) -> Option<Self> {
        let mark = MARKS.into_iter().find(|mark| line.matches(*mark).count() >= 5)?;
        let (first, rest) = line.split_once("Calls")?;
        let first = first.trim_end_matches([mark, ' ', '\t', '"']);
        let columns: Vec<&str> = cells(rest, mark).skip(1).collect();
        let time =
            columns.windows(3).position(|it| it == ["Time (ns)", "Time (%)", "Average (ns)"])?;
        let prefix = first.strip_suffix("Kernel").or(first.strip_suffix("Function"))?;
        Some(Self {
            prefix: Prefix::like(prefix.trim_end_matches('"')),
            mark,
            width: columns.len() + 1,
            time: time + 1,
            is_of_kernels: first.ends_with("Kernel"),
            listed_ns: 0.0,
            longest: (0.0, 0.0),
        })
    }

    fn row<'l>(&mut self, line: &'l str) -> Option<(&'l str, Launches)> {
        let line = self.prefix.strip(line).trim_end_matches([self.mark, ' ', '\t']);
        let mut cells: Vec<&str> = line.rsplitn(self.width + 1, self.mark).map(bare).collect();
        let name = cells.pop().filter(|_| cells.len() == self.width)?;
        cells.reverse();
        let time_ns = cells[self.time].parse::<u64>().ok()? as f64;
        let count = cells[0].parse().ok()?;
        let percent: f64 = cells[self.time + 1].replace(',', ".").parse().ok()?;
        self.listed_ns += time_ns;
        if time_ns > self.longest.0 {
            self.longest = (time_ns, percent);
        }
        Some((name, Launches { time_ns, count: Some(count), ..Launches::default() }))
    }

    /// The time of rows that were not pasted, which the percentages of the others show.
    fn missing_ns(&self) -> f64 {
        let (time_ns, percent) = self.longest;
        let total_ns = time_ns * 100.0 / percent;
        let missing_ns = total_ns - self.listed_ns;
        if percent >= 1.0 && missing_ns > total_ns * ROUNDING { missing_ns } else { 0.0 }
    }
}

fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"').trim()
}

fn cells(text: &str, mark: char) -> impl Iterator<Item = &str> {
    text.trim_end_matches([mark, ' ', '\t']).split(mark).map(bare)
}

fn recognises(line: &str) -> bool {
    let is_title = TITLES.iter().any(|title| line.contains(title))
        && (line.contains("Summary ===") || line.contains("Results: ==="));
    is_title || line.contains("Average (ns)") && Table::under(line).is_some()
}

fn read(lines: &mut Lines<'_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let mut tally = Tally::for_tool(Tool::new(FORMAT.id, Some(Vendor::Intel)));
    let (mut table, mut tables, mut is_on_cpu) = (None::<Table>, 0, false);
    while let Some(line) = lines.next()? {
        let text = line.text.as_str();
        let next = Table::under(text);
        let is_title = text.contains("== ")
            && text.trim_end_matches(MARKS).trim_end().ends_with(" ==")
            || text.contains("=== ");
        if next.is_some() || is_title {
            is_on_cpu = if is_title { text.contains("CPU Backend") } else { is_on_cpu };
            tally.unnamed_ns += table.as_ref().map_or(0.0, Table::missing_ns);
            table = next.filter(|table| table.is_of_kernels && !is_on_cpu);
            tables += usize::from(table.is_some());
            continue;
        }
        let Some(table) = &mut table else { continue };
        match table.row(text) {
            Some((name, launches)) if is_command(name) => tally.copies_ns += launches.time_ns,
            Some((name, launches)) => {
                let name = without_launch_details(name);
                let naming = |catalog: &_| sycl_name::named(name, catalog);
                tally.add_named(name, &naming, launches, line.number, log)?;
            }
            None if cells(text, table.mark).any(|cell| cell.parse::<u64>().is_ok()) => {
                log.fault(line.number, "the row is cut short or damaged, and was left out.");
            }
            None => {}
        }
    }
    tally.unnamed_ns += table.as_ref().map_or(0.0, Table::missing_ns);
    if tables > 1 {
        log.note(SEVERAL_TABLES);
    }
    tally.finish(NO_KERNELS, log).map(Content::Profile)
}

/// Copies, fills and barriers stand among the kernels, under the call that queued them.
fn is_command(name: &str) -> bool {
    let name = without_launch_details(name);
    ["zeCommandList", "zexCommandList", "clEnqueue"].iter().any(|start| name.starts_with(start))
}

/// Without `Tile #0: ` before it, and `(0T)` or `[SIMD32 {8; 1; 1} {256; 1; 1}]` after it.
fn without_launch_details(name: &str) -> &str {
    let name = name
        .strip_prefix("Tile #")
        .and_then(|it| it.split_once(": "))
        .map_or(name, |it| bare(it.1));
    let name = name
        .strip_suffix("T)")
        .and_then(|it| it.rsplit_once('('))
        .filter(|(_, tile)| tile.parse::<u8>().is_ok())
        .map_or(name, |(name, _)| name);
    name.rsplit_once("[SIMD").map_or(name, |(name, _)| name)
}
