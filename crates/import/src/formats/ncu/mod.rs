//! Nsight Compute, which profiles single launches with the GPU's counters.

mod console;
mod csv;
mod metrics;
mod pipeline;

use crate::formats::format::{Format, Reader};
use crate::profile::Tool;
use metrics::Report;
use portcost_model::vocabulary::Vendor;

pub const FORMAT: Format = Format {
    id: "ncu",
    label: "Nsight Compute profile",
    readers: &[
        Reader::Line(console::recognises, |lines, log| {
            console::read(lines, Report::new(TOOL), log)
        }),
        Reader::Table(csv::recognises_details, |table, log| {
            csv::read_details(table, Report::new(TOOL), log)
        }),
        Reader::Table(csv::recognises_raw, |table, log| {
            csv::read_raw(table, Report::new(TOOL), log)
        }),
        Reader::Advice(
            &["ERR_NVGPUCTRPERM"],
            "holds no kernels: Nsight Compute lacked permission to read the GPU's counters. Ask an \
             administrator for it, or profile with `nsys profile --stats=true PROGRAM`.",
        ),
        Reader::Advice(
            &["==PROF=="],
            "is Nsight Compute's log, with no kernels in it. Export the report with \
             `ncu --import FILE.ncu-rep --csv --page raw > profile.csv`.",
        ),
    ],
};

const TOOL: Tool = Tool {
    prefixes_ranges: true,
    replays_launches: true,
    ..Tool::new(FORMAT.id, Some(Vendor::Nvidia))
};
