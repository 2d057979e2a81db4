//! Nsight Compute's console output: a line that names a launch, then a line per metric.

use super::metrics::{Launch, Metric, Report, without_instances};
use super::pipeline::BUSIEST;
use crate::base::ReadLog;
use crate::content::Content;
use crate::table::{Line, Lines};
use portcost_model::Problem;

/// Lines looked at to learn the decimal mark.
const SAMPLED_LINES: usize = 100;
/// Lines that a value or a rule's first sentences may run on to.
const WRAPPED_LINES: usize = 4;
const DEVICE_NAME: &str = "device__attribute_display_name";

/// A whole graph's launch has no stream.
pub fn recognises(line: &str) -> bool {
    line.contains(", Context ") && (line.contains(", Stream ") || line.contains(", CC "))
        || line.contains(", Invocations ")
            && (line.contains(")x(") || line.contains(", Grid Size "))
}

pub fn read(
    lines: &mut Lines<'_>,
    mut report: Report,
    log: &mut ReadLog<'_>,
) -> Result<Content, Problem> {
    for line in lines.peek(SAMPLED_LINES)? {
        if let Some((.., value)) = metric_in(&line.text, 1) {
            report.numbers.learn(value);
        }
    }
    let (mut launch, mut value_columns) = (None, 1);
    while let Some(line) = lines.next()? {
        let text = line.text.trim();
        if recognises(text) {
            let invocations = field(text, ", Invocations ");
            // A summary gives the least, the most and the mean.
            value_columns = if invocations.is_some() { 3 } else { 1 };
            let count =
                invocations.map_or(Some(1), |count| report.numbers.count(count, line.number, log));
            report.set_compute_capability(field(text, ", CC ").unwrap_or_default());
            let next = count.map(|count| Launch::new(kernel_name(text), line.number, count));
            if let Some(done) = std::mem::replace(&mut launch, next) {
                report.add(done, log)?;
            }
        } else if let Some(launch) = &mut launch {
            if text.contains(BUSIEST) {
                launch.read_advice(&unwrapped(&line, lines)?);
            } else if text.starts_with(DEVICE_NAME) {
                let whole = unwrapped(&line, lines)?;
                let device = whole.trim_start_matches(DEVICE_NAME).trim();
                report.set(launch, Metric::DeviceName, (device, ""), line.number, log);
            } else if let Some((metric, unit, value)) = metric_in(text, value_columns) {
                report.set(launch, metric, (value, unit), line.number, log);
            }
        }
    }
    if let Some(done) = launch {
        report.add(done, log)?;
    }
    report.finish(log)
}

/// The line with those that it runs on to, which are indented further.
fn unwrapped(line: &Line, lines: &mut Lines<'_>) -> Result<String, Problem> {
    let indent = |line: &Line| line.text.find(|c: char| !c.is_whitespace());
    let rest = lines.peek(WRAPPED_LINES)?.take_while(|next| indent(next) > indent(line));
    let parts: Vec<&str> = std::iter::once(line).chain(rest).map(|part| part.text.trim()).collect();
    Ok(parts.join(" "))
}

fn field<'t>(line: &'t str, label: &str) -> Option<&'t str> {
    line.rsplit_once(label)?.1.split(", ").next()
}

/// The name is followed by `(grid)x(block)` or, before 2022.3, by the date.
fn kernel_name(line: &str) -> &str {
    let before_shape = line.rfind(")x(").and_then(|shape| line[..shape].rfind(" ("));
    let before_date =
        || line.rfind(", Context ").map(|context| line[..context].rfind(", 20").unwrap_or(context));
    &line[..before_shape
        .or_else(|| line.rfind(", Block Size "))
        .or_else(before_date)
        .unwrap_or(line.len())]
}

/// The metric, its unit and its last value.
fn metric_in(line: &str, value_columns: usize) -> Option<(Metric, &str, &str)> {
    let words: Vec<&str> = without_instances(line.trim_end()).split_ascii_whitespace().collect();
    let unit = words.len().checked_sub(value_columns + 1)?;
    Some((Metric::named(&words[..unit].concat())?, words[unit], words.last()?))
}
