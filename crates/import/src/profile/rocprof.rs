//! rocprof's kernel statistics: `results.stats.csv` from version 1, `kernel_stats.csv` from version 3.

use super::{Launches, Tally};
use crate::job::Job;
use crate::reading::{Format, Found};
use crate::table::{Column, Header, Table, is_among};
use portcost_model::Problem;

/// The runtime's own copies and fills, which it runs as kernels.
pub const RUNTIME_KERNEL: &str = "__amd_rocclr_";

pub fn opens_stats(header: &Header) -> bool {
    ["name", "calls", "totaldurationns"].iter().all(|column| header.has(column))
}

pub fn read_stats(mut table: Table<'_, '_>, job: &mut Job<'_>) -> Result<Found, Problem> {
    table.learn(|column| column != "name")?;
    let find = |name| table.header.find(&[name]).unwrap_or(0);
    let (name, calls, time) = (find("name"), find("calls"), find("totaldurationns"));
    let mut tally = Tally::for_tool(Format::Rocprof);
    while let Some(row) = table.next_reaching(name.max(calls).max(time), job)? {
        let row = row.rejoined(name, table.header.columns.len());
        if table.header.is_repeated_by(&row) || is_no_kernel(row.get(name)) {
            continue;
        }
        let Some(time_ns) = table.numbers.nanoseconds((row.get(time), "ns"), row.line, job) else {
            continue;
        };
        let launches = Launches {
            time_ns,
            count: table.numbers.count(row.get(calls), row.line, job),
            ..Launches::default()
        };
        tally.add(row.get(name), launches, row.line, job)?;
    }
    let advice = "is from rocprof, but lists no kernels. Give the file that ends in `kernel_stats.csv`, or `results.stats.csv`.";
    tally.finish(Format::Rocprof, advice, job)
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

/// Version 3 gives a counter a row. Versions 1 and 2 give it a column beside these.
pub fn has_counters(header: &Header) -> bool {
    const PLAIN: &str = "index dispatchid kernelname gpuid queueid queueindex pid tid grd gridsize \
        wgr workgroupsize lds ldsperworkgroup scr scratchperworkitem vgpr archvgpr accumvgpr sgpr \
        wavesize fbar sig obj dispatchns beginns endns completens durationns starttimestamp \
        endtimestamp correlationid";
    let is_plain = |column: &Column| column.name.is_empty() || is_among(&column.name, PLAIN);
    header.has("countername") || header.has("gpuid") && !header.columns.iter().all(is_plain)
}
