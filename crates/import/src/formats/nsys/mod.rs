//! Nsight Systems: its timeline, and its summaries of kernels as CSV or JSON or among the other
//! tables of `nsys stats`.

mod json;

use crate::base::ReadLog;
use crate::content::Content;
use crate::formats::format::{Format, Reader};
use crate::formats::shared::launch_table::{self, Dialect, is_another_header};
use crate::profile::{Launches, SEVERAL_TABLES, Tally, Tool};
use crate::table::{Header, Table, starts_with_digit};
use portcost_model::Problem;
use portcost_model::vocabulary::Vendor;

pub const FORMAT: Format = Format {
    id: "nsys",
    label: "Nsight Systems profile",
    readers: &[
        Reader::Table(recognises_summary, read_summary),
        Reader::Table(
            |header| launch_table::recognises(header, Dialect::NsightSystems),
            |table, log| launch_table::read(table, TOOL, log),
        ),
        Reader::JsonTable(json::as_csv),
        Reader::Advice(
            &[
                "StdDev (ns)",
                "Start (ns)",
                "CUDA API Statistics",
                "Num Calls,Avg (",
                "Kern Inst",
                "KStdDev",
                "T-Pri",
                "RangeStack",
                "API Dur (",
            ],
            "is from Nsight Systems, but has no table of kernels. Export one with \
             `nsys stats --report cuda_gpu_kern_sum --format csv --output profile FILE.nsys-rep`.",
        ),
    ],
};

const TOOL: Tool = Tool {
    prefixes_ranges: true,
    caveat: Some(GRAPHS_NOTE),
    ..Tool::new(FORMAT.id, Some(Vendor::Nvidia))
};

/// No table of kernels shows whether any are missing.
const GRAPHS_NOTE: &str = "Nsight Systems leaves out the kernels in CUDA graphs, unless it recorded with `--cuda-graph-trace=node`.";

const NAME: &[&str] = &["name", "operation"];

/// The tables of API calls count `Calls`, those of NVTX ranges end in `Range`, and MPI's have a `Source`.
fn recognises_summary(header: &Header) -> bool {
    header.has("totaltime")
        && header.has("instances")
        && (header.has("name") || header.has("category") && header.has("operation"))
        && !["range", "style", "source"].iter().any(|column| header.has(column))
}

fn read_summary(mut table: Table<'_, '_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    table.learn(|column| !NAME.contains(&column))?;
    let find = |names: &[&str]| table.header.find(names).unwrap_or(0);
    let (name, time, count) = (find(NAME), find(&["totaltime"]), find(&["instances"]));
    let (category, width) = (table.header.find(&["category"]), table.header.columns.len());
    let has_shape = table.header.has("gridxyz");
    let mut tally = Tally::for_tool(TOOL);
    while let Some(row) = table.next_reaching(time.max(count), log)? {
        if table.header.is_repeated_by(&row) {
            log.note(SEVERAL_TABLES);
            continue;
        }
        if is_another_header(&row) {
            if skip_to_repeat(&mut table)? {
                log.note(SEVERAL_TABLES);
            }
            continue;
        }
        // In text, the three numbers of a grid's shape are cells of their own.
        let printed = if has_shape && name + 1 == width {
            row.get(row.len() - 1).to_owned()
        } else {
            row.clone().rejoined(name, width).get(name).to_owned()
        };
        if row.at(category).to_ascii_uppercase().contains("API")
            || !row.iter().any(starts_with_digit)
        {
            continue;
        }
        // The unit stood in the title until 2020, and was always nanoseconds.
        let unit = Some(table.header.unit(time)).filter(|unit| !unit.is_empty()).unwrap_or("ns");
        let Some(time_ns) = table.numbers.nanoseconds((row.get(time), unit), row.line, log) else {
            continue;
        };
        let launches = Launches {
            time_ns,
            count: table.numbers.count(row.get(count), row.line, log),
            ..Launches::default()
        };
        tally.add(&printed, launches, row.line, log)?;
    }
    tally
        .finish("is from Nsight Systems, but its table of kernels is empty.", log)
        .map(Content::Profile)
}

/// Passes over the tool's other tables, and says whether another process's kernels follow them.
fn skip_to_repeat(table: &mut Table<'_, '_>) -> Result<bool, Problem> {
    while let Some(row) = table.next()? {
        if table.header.is_repeated_by(&row) {
            return Ok(true);
        }
    }
    Ok(false)
}
