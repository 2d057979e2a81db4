//! Text files: finds the line on which a known format begins, whatever stands before it.

use crate::job::Job;
use crate::limits::{SHEET_BYTES, SHEET_LINES};
use crate::profile::{
    advice, ncu, ncu_text, nsys, nvprof, rocprof, torch_table, trace_table, unitrace,
};
use crate::reading::{Content, Found};
use crate::report::{hipify, packages, syclomatic};
use crate::table::{Header, Line, Lines, Row, Separator, Table};
use crate::{sheet, smi};
use portcost_model::Problem;

type LineReader = fn(&mut Lines<'_>, &mut Job<'_>) -> Result<Found, Problem>;
type TableReader = fn(Table<'_, '_>, &mut Job<'_>) -> Result<Found, Problem>;
type Opens<T> = fn(&T) -> bool;

/// Formats known by one line, which their reader gets again.
const BY_LINE: [(Opens<str>, LineReader); 6] = [
    (ncu_text::opens, ncu_text::read),
    (nvprof::opens_text, nvprof::read_text),
    (torch_table::opens, torch_table::read),
    (unitrace::opens, unitrace::read),
    (hipify::opens, hipify::read),
    (syclomatic::opens, syclomatic::read),
];

/// Formats known by their columns.
const BY_HEADER: [(Opens<Header>, TableReader); 6] = [
    (ncu::opens_details, ncu::read_details),
    (ncu::opens_raw, ncu::read_raw),
    (nsys::opens_summary, nsys::read_summary),
    (nvprof::opens_summary, nvprof::read_summary),
    (rocprof::opens_stats, rocprof::read_stats),
    (trace_table::opens, trace_table::read),
];

/// A profile wins over a list of GPUs or packages printed before it, and both over a sheet, whose headers are
/// loose enough to match a program's output.
pub fn read(lines: &mut Lines<'_>, job: &mut Job<'_>) -> Result<Found, Problem> {
    let mut passed = String::new();
    while let Some(line) = lines.next()? {
        if let Some((_, read)) = BY_LINE.iter().find(|(opens, _)| opens(&line.text)) {
            lines.put_back(line);
            return Ok(with_machine(read(lines, job)?, &passed, job));
        }
        for header in headers_of(&line) {
            if let Some((_, read)) = BY_HEADER.iter().find(|(opens, _)| opens(&header)) {
                return Ok(with_machine(read(Table::open(header, lines)?, job)?, &passed, job));
            }
        }
        passed.extend([&line.text, "\n"]);
        if passed.len() > SHEET_BYTES || line.number > SHEET_LINES {
            let megabytes = SHEET_BYTES >> 20;
            return Err(Problem::new(
                "",
                format!(
                    "has no profile within the limit of {megabytes} MB or {SHEET_LINES} lines, and is too large \
                 for a sheet. Remove the program's output from before the profile."
                ),
            ));
        }
    }
    if passed.trim().is_empty() {
        return Err(Problem::new("", "is empty."));
    }
    if passed.contains("portcost-scenario/") {
        return Err(Problem::new("", crate::json::IS_A_SCENARIO));
    }
    if let Some(advice) = advice::for_text(&passed) {
        return Err(Problem::new("", advice));
    }
    let listed = packages::read_text(&passed, job).or_else(|| smi::read_text(&passed));
    listed.map_or_else(|| sheet::read(&passed, job), Ok)
}

/// A job's log often describes its machine before its profile.
fn with_machine((format, mut content): Found, before: &str, job: &mut Job<'_>) -> Found {
    if let Content::Profile(profile) = &mut content {
        let mut names = packages::cards(before);
        names.dedup();
        profile.device = profile.device.take().or(names.pop().filter(|_| names.is_empty()));
        if packages::has_list(before) {
            job.note("The packages listed before the profile were not read. Add them as a file of their own.");
        }
    }
    (format, content)
}

/// The ways in which a line could be the header of a tool's table.
fn headers_of(line: &Line) -> impl Iterator<Item = Header> {
    let could_be = line.text.to_ascii_lowercase();
    let could_be = could_be.contains("name") || could_be.contains("operation");
    Separator::ALL
        .into_iter()
        .filter(move |_| could_be)
        .map(|separator| Header::new(&Row::split(line.number, &line.text, separator), separator))
}
