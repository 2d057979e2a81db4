//! nvprof's summary, as text or CSV, and its timeline.

use super::format::{Format, Reader};
use super::shared::launch_table::{self, Dialect};
use crate::base::ReadLog;
use crate::content::Content;
use crate::profile::{Launches, Tally, Tool};
use crate::table::{Header, Lines, Numbers, Separator, Table, starts_with_digit};
use portcost_model::Problem;
use portcost_model::vocabulary::Vendor;

pub const FORMAT: Format = Format {
    id: "nvprof",
    label: "nvprof profile",
    readers: &[
        Reader::Line(recognises_text, read_text),
        Reader::Table(recognises_summary, read_summary),
        Reader::Table(
            |header| launch_table::recognises(header, Dialect::Nvprof),
            |table, log| launch_table::read(table, TOOL, log),
        ),
        Reader::Advice(
            &["NVPROF is profiling", "== Profiling result"],
            "is nvprof's output without its summary of kernel times. Run \
             `nvprof --csv --log-file profile.csv PROGRAM`.",
        ),
    ],
};

const TOOL: Tool = Tool::new(FORMAT.id, Some(Vendor::Nvidia));

const NO_KERNELS: &str = "is from nvprof, but lists no kernels. On Ampere and later cards, profile with `nsys profile --stats=true PROGRAM`.";

/// Which of the output's parts is being read. NVTX ranges repeat kernels that were counted already.
#[derive(Default)]
struct Place {
    is_outside_result: bool,
    is_among_calls: bool,
}

impl Place {
    /// Follows the tool's `==pid==` lines, and says whether `text` is one or names the card.
    fn follows(&mut self, text: &str, tally: &mut Tally) -> bool {
        if let Some(device) = text.strip_prefix("Device \"") {
            tally.ran_on(device.trim_end_matches('"'));
            return true;
        }
        if text.starts_with("==") && (text.ends_with("result:") || text.ends_with("API calls:")) {
            *self = Self {
                is_outside_result: !text.ends_with("= Profiling result:"),
                is_among_calls: false,
            };
        }
        text.starts_with("==")
    }

    /// Takes a row's type, which the text form gives only on a group's first row.
    fn holds_kernels(&mut self, row_type: &str) -> bool {
        if !row_type.is_empty() {
            self.is_among_calls = !row_type.to_ascii_lowercase().starts_with("gpu activities");
        }
        !self.is_outside_result && !self.is_among_calls
    }
}

fn recognises_text(line: &str) -> bool {
    let words = line.split_whitespace().skip_while(|word| *word == "Type");
    !line.contains('\t') && words.eq(["Time(%)", "Time", "Calls", "Avg", "Min", "Max", "Name"])
}

fn read_text(lines: &mut Lines<'_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let (mut tally, mut place, mut numbers) =
        (Tally::for_tool(TOOL), Place::default(), Numbers::default());
    // With `--normalized-time-unit`, a row of units takes the place of those in the cells.
    let mut unit = String::new();
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        if place.follows(text, &mut tally) || recognises_text(text) {
            continue;
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        if let ["%", of_time, ..] = words[..] {
            of_time.clone_into(&mut unit);
            continue;
        }
        let Some(first) = words.iter().position(|word| starts_with_digit(word)) else { continue };
        let (row_type, percent, words) =
            (words[..first].join(" "), words[first], &words[first + 1..]);
        let is_row = percent.ends_with('%') || !unit.is_empty() && words.len() > 5;
        if !is_row || !place.holds_kernels(&row_type) {
            continue;
        }
        numbers.learn(percent);
        let [time, calls, _mean, _least, _most, name @ ..] = words else {
            log.fault(line.number, "the row is cut short, and was left out.");
            continue;
        };
        let Some(time_ns) = numbers.nanoseconds((time, &unit), line.number, log) else { continue };
        let launches = Launches {
            time_ns: time_ns.round(),
            count: numbers.count(calls, line.number, log),
            ..Launches::default()
        };
        tally.add(&name.join(" "), launches, line.number, log)?;
    }
    tally.finish(NO_KERNELS, log).map(Content::Profile)
}

/// In text, the rows without a type would slip a column.
fn recognises_summary(header: &Header) -> bool {
    header.separator != Separator::Gap
        && ["calls", "avg", "min", "max", "name"].iter().all(|column| header.has(column))
        && header.find(&["time"]).is_some()
}

fn read_summary(mut table: Table<'_, '_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    table.learn(|column| column != "name")?;
    let find = |name| table.header.find(&[name]).unwrap_or(0);
    let (name, time, calls, row_type) =
        (find("name"), find("time"), find("calls"), table.header.find(&["type"]));
    let (mut tally, mut place) = (Tally::for_tool(TOOL), Place::default());
    while let Some(row) = table.next()? {
        // Each process has a header and units of its own.
        if place.follows(row.get(0), &mut tally)
            || row.len() < 3
            || table.header.is_repeated_by(&row)
            || table.header.take_units(&row)
        {
            continue;
        }
        if !place.holds_kernels(row.at(row_type)) {
            continue;
        }
        let Some(time_ns) = table.numbers.nanoseconds(table.cell(&row, time), row.line, log) else {
            continue;
        };
        let launches = Launches {
            time_ns: time_ns.round(),
            count: table.numbers.count(row.get(calls), row.line, log),
            ..Launches::default()
        };
        tally.add(row.get(name), launches, row.line, log)?;
    }
    tally.finish(NO_KERNELS, log).map(Content::Profile)
}
