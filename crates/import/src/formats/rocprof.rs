//! rocprof's timeline, and its kernel statistics: `results.stats.csv` from version 1,
//! `kernel_stats.csv` from version 3.

use super::format::{Format, Reader};
use super::shared::launch_table::{self, Dialect};
use crate::base::ReadLog;
use crate::content::Content;
use crate::profile::{Launches, Tally, Tool};
use crate::table::{Header, Table};
use portcost_model::Problem;
use portcost_model::vocabulary::Vendor;

pub const FORMAT: Format = Format {
    id: "rocprof",
    label: "rocprof profile",
    readers: &[
        Reader::Table(recognises_stats, read_stats),
        Reader::Table(
            |header| launch_table::recognises(header, Dialect::Rocprof),
            |table, log| launch_table::read(table, TOOL, log),
        ),
        Reader::Advice(
            &["Start_Timestamp", "Counter_Name", "Gfx_Target_Version", "queue-index", "ROCPROFV3 "],
            "is from rocprof, but is not its table of kernel times. Record with \
             `rocprofv3 --kernel-trace -- PROGRAM`, run `rocpd convert -i FILE.db --output-format csv`, \
             and give the file that ends in `kernel_trace.csv`. A `kernel_stats.csv` will do too.",
        ),
    ],
};

const TOOL: Tool = Tool::new(FORMAT.id, Some(Vendor::Amd));

fn recognises_stats(header: &Header) -> bool {
    ["name", "calls", "totaldurationns"].iter().all(|column| header.has(column))
}

fn read_stats(mut table: Table<'_, '_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    table.learn(|column| column != "name")?;
    let find = |name| table.header.find(&[name]).unwrap_or(0);
    let (name, calls, time) = (find("name"), find("calls"), find("totaldurationns"));
    let mut tally = Tally::for_tool(TOOL);
    while let Some(row) = table.next_reaching(name.max(calls).max(time), log)? {
        let row = row.rejoined(name, table.header.columns.len());
        if table.header.is_repeated_by(&row) || is_no_kernel(row.get(name)) {
            continue;
        }
        let Some(time_ns) = table.numbers.nanoseconds((row.get(time), "ns"), row.line, log) else {
            continue;
        };
        let launches = Launches {
            time_ns,
            count: table.numbers.count(row.get(calls), row.line, log),
            ..Launches::default()
        };
        tally.add(row.get(name), launches, row.line, log)?;
    }
    let advice = "is from rocprof, but lists no kernels. Give the file that ends in `kernel_stats.csv`, or `results.stats.csv`.";
    tally.finish(advice, log).map(Content::Profile)
}

/// The statistics of API calls, copies and domains have the same columns as those of kernels, and
/// version 1 lists barriers among its kernels.
fn is_no_kernel(name: &str) -> bool {
    const STARTS: [&str; 12] = [
        "hsa_",
        "__hip",
        "roctx",
        "rocDec",
        "rocJpeg",
        "MEMORY_",
        "SCRATCH_MEMORY",
        "KERNEL_DISPATCH",
        "CopyHostTo",
        "CopyDeviceTo",
        "async-copy",
        "<barrier packet>",
    ];
    let is_call_of = |library| {
        name.strip_prefix(library).is_some_and(|rest: &str| rest.starts_with(char::is_uppercase))
    };
    !name.contains(['(', '.'])
        && (is_call_of("hip")
            || is_call_of("nccl") && !name.contains("Kernel")
            || name == "FillBuffer"
            || name.ends_with("_API")
            || STARTS.iter().any(|start| name.starts_with(start)))
}
