//! Nsight Systems' summaries of kernels, as CSV or among the other tables of `nsys stats`.

use super::{Launches, SEVERAL_TABLES, Tally};
use crate::job::Job;
use crate::reading::{Format, Found};
use crate::table::{Header, Row, Table, starts_with_digit};
use portcost_model::Problem;

const NAME: &[&str] = &["name", "operation"];

/// No table of kernels shows whether any are missing.
pub const GRAPHS_NOTE: &str = "Nsight Systems leaves out the kernels in CUDA graphs, unless it recorded with `--cuda-graph-trace=node`.";

/// The tables of API calls count `Calls`, those of NVTX ranges end in `Range`, and MPI's have a `Source`.
pub fn opens_summary(header: &Header) -> bool {
    header.has("totaltime")
        && header.has("instances")
        && (header.has("name") || header.has("category") && header.has("operation"))
        && !["range", "style", "source"].iter().any(|column| header.has(column))
}

pub fn read_summary(mut table: Table<'_, '_>, job: &mut Job<'_>) -> Result<Found, Problem> {
    table.learn(|column| !NAME.contains(&column))?;
    let find = |names: &[&str]| table.header.find(names).unwrap_or(0);
    let (name, time, count) = (find(NAME), find(&["totaltime"]), find(&["instances"]));
    let (category, width) = (table.header.find(&["category"]), table.header.columns.len());
    let has_shape = table.header.has("gridxyz");
    let mut tally = Tally::default();
    while let Some(row) = table.next_reaching(time.max(count), job)? {
        if table.header.is_repeated_by(&row) {
            job.note(SEVERAL_TABLES);
            continue;
        }
        if is_another_header(&row) {
            if skip_to_repeat(&mut table)? {
                job.note(SEVERAL_TABLES);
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
        let Some(time_ns) = table.numbers.nanoseconds((row.get(time), unit), row.line, job) else {
            continue;
        };
        let launches = Launches {
            time_ns,
            count: table.numbers.count(row.get(count), row.line, job),
            ..Launches::default()
        };
        tally.add(&printed, launches, row.line, job)?;
    }
    tally.finish(
        Format::NsightSystems,
        "is from Nsight Systems, but its table of kernels is empty.",
        job,
    )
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

/// Whether another of the tool's tables begins here.
pub fn is_another_header(row: &Row) -> bool {
    const FIRST_CELLS: [&str; 5] = ["Time", "Total", "Start", "PID", "NVTX"];
    row.len() > 2
        && !row.iter().any(starts_with_digit)
        && row.iter().any(|cell| FIRST_CELLS.iter().any(|word| cell.starts_with(word)))
}
