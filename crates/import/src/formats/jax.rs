//! The trace that `jax.profiler` writes in Chrome's JSON format.
//!
//! Each device is a process. Its `Stream` lines hold the launches, and its other lines (XLA Ops, XLA
//! Modules, name scopes) the same time again.

use super::format::{Format, Reader};
use super::shared::chrome_trace::{self, DURATIONS};
use crate::base::ReadLog;
use crate::content::Content;
use crate::profile::timeline::Work;
use crate::profile::{KernelName, Launches, ROCM_RUNTIME_KERNEL, Tally, Tool};
use crate::table::{has_any, is_among};
use portcost_model::vocabulary::Vendor;
use portcost_model::{Catalog, Problem};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;
use std::io::BufRead;

pub const FORMAT: Format =
    Format { id: "jax", label: "JAX trace", readers: &[Reader::Trace(recognises, read)] };

/// The exporter drops the events past this many.
const EXPORTED_EVENTS: u64 = 1_000_000;

/// What XLA names a kernel after, where it fuses nothing.
const INSTRUCTIONS: &str = "add and bitcast broadcast compare concatenate convert copy divide dot \
    dynamic_slice dynamic_update_slice exponential gather iota log maximum memcpy memset memzero \
    minimum multiply negate pad reduce reduce_window reverse rng rng_get_and_update_state scatter \
    select select_and_scatter set_condition set_while_condition slice sort subtract tanh transpose";
/// Calls that run a kernel which the user wrote.
const OWN_CALLS: [&str; 3] = ["pallas_call", "ffi_call", "triton_kernel_call"];

const ON_TPU: &str =
    "is a JAX trace from a TPU, whose times say nothing of a GPU. Record the same work on a GPU.";
const ON_CPU: &str = "is a JAX trace with no GPU kernels in it: the work ran on the CPU, or the trace ended first. Check that `jax.devices()` lists a GPU, and call `block_until_ready()` inside the trace.";

#[derive(Deserialize, Default)]
#[serde(default)]
struct Event {
    ph: String,
    pid: Value,
    tid: Value,
    name: String,
    /// Microseconds, as is `dur`.
    ts: Option<f64>,
    dur: Option<f64>,
    args: Value,
}

impl Event {
    fn argument(&self, key: &str) -> &str {
        self.args[key].as_str().unwrap_or_default()
    }

    /// A number among `regs:26 static_shared:0 …`.
    fn detail(&self, key: &str) -> Option<f64> {
        let mut details = self.argument("kernel_details").split_whitespace();
        details.find_map(|detail| detail.strip_prefix(key)?.strip_prefix(':')?.parse().ok())
    }

    /// XLA also compiles for TensorFlow, whose profiler writes the same format.
    fn framework(&self) -> Option<&'static str> {
        let module = self.argument("hlo_module");
        let is_tensorflow = ["cluster_", "a_inference"].iter().any(|it| module.starts_with(it));
        (!module.is_empty()).then_some(if is_tensorflow { "tensorflow" } else { "jax" })
    }

    fn is_from_xla(&self) -> bool {
        let calls_own = ["hlo_op", "name", "tf_op"]
            .iter()
            .any(|key| OWN_CALLS.iter().any(|call| self.argument(key).contains(call)));
        let name = self.name.trim_end_matches(".kd");
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || "_.".contains(c));
        let is_generated = !name.contains(['(', '<'])
            && (stem.split('_').any(|word| word == "fusion")
                || ["wrapped_", "triton_"].iter().any(|start| stem.starts_with(start))
                || is_among(stem, INSTRUCTIONS));
        let is_runtime = ["stream_executor::", "xla::", "jax::", ROCM_RUNTIME_KERNEL]
            .iter()
            .any(|start| name.trim_start_matches("void ").starts_with(start));
        is_runtime || is_generated && !calls_own
    }
}

#[derive(Default)]
struct Trace {
    tally: Tally,
    is_gpu: HashMap<String, bool>,
    is_stream: HashMap<(String, String), bool>,
    /// Events that came before the names of their process and line.
    waiting: Vec<(Event, u64)>,
    has_tpu: bool,
    events: u64,
}

fn recognises(head: &str) -> bool {
    !chrome_trace::is_from_pytorch(head)
        && chrome_trace::recognises(head)
        && has_any(head, &["/device:GPU:", "/device:TPU:", "/host:CPU"])
}

fn read(input: &mut dyn BufRead, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let tally = Tally::for_tool(Tool::new(FORMAT.id, None));
    let mut trace = Trace { tally, ..Trace::default() };
    let ending = chrome_trace::read(input, log, &mut |text, line, log| trace.add(text, line, log))?;
    for (event, line) in std::mem::take(&mut trace.waiting) {
        if trace.is_on_stream(&event).unwrap_or(!event.argument("kernel_details").is_empty()) {
            trace.add_launch(&event, line, log)?;
        }
    }
    if trace.events == EXPORTED_EVENTS {
        log.note("It has a million events, past which JAX drops them, so the end of the run may be missing. Record fewer steps.");
    }
    let advice = if trace.has_tpu { ON_TPU } else { ending.refusal(ON_CPU) };
    trace.tally.finish(advice, log).map(Content::Profile)
}

impl Trace {
    fn add(&mut self, text: &str, line: u64, log: &mut ReadLog<'_>) -> Result<(), Problem> {
        let Ok(event) = serde_json::from_str::<Event>(text) else {
            log.fault(line, "the event that ends here is not valid, and was left out.");
            return Ok(());
        };
        self.events += u64::from(!["", "M"].contains(&event.ph.as_str()));
        let named = event.argument("name");
        match (event.ph.as_str(), event.name.as_str()) {
            ("M", "process_name") => {
                self.has_tpu |= named.contains("/device:TPU:");
                self.is_gpu.insert(event.pid.to_string(), named.contains("/device:GPU:"));
            }
            ("M", "thread_name") => {
                let place = (event.pid.to_string(), event.tid.to_string());
                self.is_stream.insert(place, named.starts_with("Stream"));
            }
            ("X", _) => match self.is_on_stream(&event) {
                Some(true) => self.add_launch(&event, line, log)?,
                Some(false) => {}
                None => self.waiting.push((event, line)),
            },
            _ => {}
        }
        Ok(())
    }

    fn is_on_stream(&self, event: &Event) -> Option<bool> {
        let process = event.pid.to_string();
        if !*self.is_gpu.get(&process)? {
            return Some(false);
        }
        self.is_stream.get(&(process, event.tid.to_string())).copied()
    }

    fn add_launch(
        &mut self,
        event: &Event,
        line: u64,
        log: &mut ReadLog<'_>,
    ) -> Result<(), Problem> {
        let Some(duration) = event.dur.filter(|duration| DURATIONS.contains(duration)) else {
            log.fault(line, "the launch that ends here has no duration, and was left out.");
            return Ok(());
        };
        let (tally, time_ns) = (&mut self.tally, (duration * 1e3).round());
        tally.framework = tally.framework.or(event.framework());
        let work = if ["Memcpy", "Memset"].iter().any(|start| event.name.starts_with(start)) {
            tally.copies_ns += time_ns;
            Work::of_copy(&event.name.replace("H2D", "HtoD").replace("D2H", "DtoH"))
        } else if event.name.starts_with("CudaGraphExec") {
            tally.unnamed_ns += time_ns;
            log.note("It records some CUDA graphs whole. To see their kernels, record with `XLA_FLAGS=--xla_gpu_enable_command_buffer=`.");
            Work::Kernel
        } else {
            let on_amd = event.detail("group_mem");
            let on_nvidia = event.detail("static_shared").zip(event.detail("dynamic_shared"));
            tally.vendor = on_amd.map(|_| Vendor::Amd).or(tally.vendor);
            let launches = Launches {
                time_ns,
                count: Some(1),
                shared_memory_bytes: on_amd.or(on_nvidia.map(|(fixed, asked)| fixed + asked)),
                ..Launches::default()
            };
            let naming = |catalog: &Catalog| {
                let named = KernelName::of(&event.name, catalog);
                let xla =
                    event.is_from_xla().then(|| event.framework().unwrap_or("jax").to_owned());
                KernelName { library: xla.or(named.library), ..named }
            };
            tally.add_named(&event.name, &naming, launches, line, log)?;
            Work::Kernel
        };
        if let Some(start) = event.ts {
            tally.timeline.add(&event.pid.to_string(), work, start, duration);
        }
        Ok(())
    }
}
