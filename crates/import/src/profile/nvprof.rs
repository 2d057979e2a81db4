//! nvprof's summary, as text or CSV.

use super::{Launches, Tally};
use crate::job::Job;
use crate::reading::{Format, Found};
use crate::table::{Header, Lines, Numbers, Separator, Table, starts_with_digit};
use portcost_model::Problem;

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

pub fn opens_text(line: &str) -> bool {
    let words = line.split_whitespace().skip_while(|word| *word == "Type");
    !line.contains('\t') && words.eq(["Time(%)", "Time", "Calls", "Avg", "Min", "Max", "Name"])
}

pub fn read_text(lines: &mut Lines<'_>, job: &mut Job<'_>) -> Result<Found, Problem> {
    let (mut tally, mut place, mut numbers) =
        (Tally::for_tool(Format::Nvprof), Place::default(), Numbers::default());
    // With `--normalized-time-unit`, a row of units takes the place of those in the cells.
    let mut unit = String::new();
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        if place.follows(text, &mut tally) || opens_text(text) {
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
            job.fault(line.number, "the row is cut short, and was left out.");
            continue;
        };
        let Some(time_ns) = numbers.nanoseconds((time, &unit), line.number, job) else { continue };
        let launches = Launches {
            time_ns: time_ns.round(),
            count: numbers.count(calls, line.number, job),
            ..Launches::default()
        };
        tally.add(&name.join(" "), launches, line.number, job)?;
    }
    tally.finish(Format::Nvprof, NO_KERNELS, job)
}

/// In text, the rows without a type would slip a column.
pub fn opens_summary(header: &Header) -> bool {
    header.separator != Separator::Gap
        && ["calls", "avg", "min", "max", "name"].iter().all(|column| header.has(column))
        && header.find(&["time"]).is_some()
}

pub fn read_summary(mut table: Table<'_, '_>, job: &mut Job<'_>) -> Result<Found, Problem> {
    table.learn(|column| column != "name")?;
    let find = |name| table.header.find(&[name]).unwrap_or(0);
    let (name, time, calls, row_type) =
        (find("name"), find("time"), find("calls"), table.header.find(&["type"]));
    let (mut tally, mut place) = (Tally::for_tool(Format::Nvprof), Place::default());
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
        let Some(time_ns) = table.numbers.nanoseconds(table.cell(&row, time), row.line, job) else {
            continue;
        };
        let launches = Launches {
            time_ns: time_ns.round(),
            count: table.numbers.count(row.get(calls), row.line, job),
            ..Launches::default()
        };
        tally.add(row.get(name), launches, row.line, job)?;
    }
    tally.finish(Format::Nvprof, NO_KERNELS, job)
}
