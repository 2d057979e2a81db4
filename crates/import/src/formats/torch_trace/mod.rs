//! The PyTorch profiler's trace, in Chrome's JSON format.

mod devices;
mod host;

use crate::base::{ReadLog, quoted};
use crate::content::Content;
use crate::formats::format::{Format, Reader};
use crate::formats::shared::chrome_trace::{self, DURATIONS};
use crate::profile::timeline::Work;
use crate::profile::{Launches, Tally, Tool};
use devices::Devices;
use portcost_model::Problem;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::io::BufRead;

pub const FORMAT: Format =
    Format { id: "pytorch", label: "PyTorch trace", readers: &[Reader::Trace(recognises, read)] };

const NO_KERNELS: &str = "is a trace with no GPU kernels in it. Record it with `torch.profiler.profile(activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA])`.";
const FROM_UNITRACE: &str = "is a timeline from Intel's unitrace, which is not read. Give the table that `unitrace --device-timing PROGRAM` prints.";

/// An entry of `traceEvents`.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Entry {
    name: String,
    cat: String,
    /// Microseconds, as is `dur`.
    ts: Option<f64>,
    dur: Option<f64>,
    args: Arguments,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Arguments {
    device: Value,
    grid: Option<IgnoredAny>,
    #[serde(rename = "shared memory")]
    shared_memory: Value,
}

#[derive(Default)]
struct Trace {
    tally: Tally,
    devices: Devices,
    is_from_unitrace: bool,
}

/// Any trace that no earlier format has taken is tried as PyTorch's.
fn recognises(head: &str) -> bool {
    chrome_trace::is_from_pytorch(head) || chrome_trace::recognises(head)
}

fn read(input: &mut dyn BufRead, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let tally = Tally::for_tool(Tool::new(FORMAT.id, None));
    let mut trace = Trace { tally, ..Trace::default() };
    let ending = chrome_trace::read(input, log, &mut |text, line, log| trace.add(text, line, log))?;
    trace.devices.name_card(&mut trace.tally, log);
    let advice = if trace.is_from_unitrace { FROM_UNITRACE } else { ending.refusal(NO_KERNELS) };
    trace.tally.finish(advice, log).map(Content::Profile)
}

impl Trace {
    fn add(&mut self, text: &str, line: u64, log: &mut ReadLog<'_>) -> Result<(), Problem> {
        if host::add(text, &mut self.tally.timeline.host) {
            return Ok(());
        }
        match host::category(text) {
            Some("gpu_memcpy" | "gpu_memset" | "Memcpy" | "Memset") => {
                self.add_copy(text);
                return Ok(());
            }
            Some("gpu_op") => self.is_from_unitrace = true,
            None if self.devices.list(text) => return Ok(()),
            _ => {}
        }
        if !["\"kernel\"", "\"Kernel\"", "\"grid\""].iter().any(|sign| text.contains(sign)) {
            return Ok(());
        }
        let Ok(entry) = serde_json::from_str::<Entry>(text) else {
            log.fault(line, "the event that ends here is not valid, and was left out.");
            return Ok(());
        };
        if entry.cat.eq_ignore_ascii_case("kernel") {
            self.add_launch(&entry, line, log)?;
        } else if entry.args.grid.is_some() && !entry.args.device.is_null() {
            // The host's call for a launch may have its grid too, but has no device.
            let cat = quoted(&entry.cat);
            log.fault(line, &format!("the launch that ends here has the `cat` {cat} in place of `kernel`, and was left out."));
        }
        Ok(())
    }

    fn add_copy(&mut self, text: &str) {
        if let Ok(Entry { name, ts: Some(start), dur: Some(duration), args, .. }) =
            serde_json::from_str(text)
            && DURATIONS.contains(&duration)
        {
            self.tally.timeline.add(
                &args.device.to_string(),
                Work::of_copy(&name),
                start,
                duration,
            );
        }
    }

    fn add_launch(
        &mut self,
        entry: &Entry,
        line: u64,
        log: &mut ReadLog<'_>,
    ) -> Result<(), Problem> {
        let Some(duration) = entry.dur.filter(|duration| DURATIONS.contains(duration)) else {
            log.fault(line, "the launch that ends here has no duration, and was left out.");
            return Ok(());
        };
        let launches = Launches {
            time_ns: (duration * 1e3).round(),
            count: Some(1),
            shared_memory_bytes: entry.args.shared_memory.as_f64(),
            ..Launches::default()
        };
        let device = entry.args.device.to_string();
        if self.tally.add(&entry.name, launches, line, log)?
            && let Some(start) = entry.ts
        {
            self.tally.timeline.add(&device, Work::Kernel, start, duration);
        }
        self.devices.add_use(device);
        Ok(())
    }
}
