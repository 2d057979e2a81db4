//! Nsight Compute's metrics for one launch, under every name that they have had.

use super::pipeline::{self, Pipeline};
use crate::base::ReadLog;
use crate::content::Content;
use crate::profile::{Launches, Tally, Tool, Utilisation};
use crate::table::{Numbers, normalised, units};
use portcost_model::{Bound, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    Duration,
    Cycles,
    Frequency,
    Dram,
    Compute,
    StaticShared,
    DynamicShared,
    Busy(Pipeline),
    DeviceName,
}

impl Metric {
    /// `Memory Throughput` is not here: it is the busiest of the caches and DRAM, not DRAM.
    pub fn named(name: &str) -> Option<Self> {
        // `--print-metric-name label-name` gives `Duration (gpu__time_duration.sum)`.
        let in_brackets = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
        let name = in_brackets
            .map(|(_, inner)| inner)
            .filter(|inner| inner.contains("__"))
            .unwrap_or(name);
        Some(match normalised(name).as_str() {
            "duration" | "gputimedurationsum" | "gputimedurationavg" | "gputimeduration" => {
                Self::Duration
            }
            "elapsedcycles"
            | "smcycleselapsedavg"
            | "smcycleselapsedmax"
            | "gpccycleselapsedmax" => Self::Cycles,
            "smfrequency" | "smcycleselapsedavgpersecond" | "gpccycleselapsedavgpersecond" => {
                Self::Frequency
            }
            "dramthroughput"
            | "soldram"
            | "solfb"
            | "dramthroughputavgpctofpeaksustainedelapsed"
            | "gpudramthroughputavgpctofpeaksustainedelapsed" => Self::Dram,
            "computesmthroughput"
            | "computesm"
            | "sm"
            | "solsm"
            | "smthroughputavgpctofpeaksustainedelapsed" => Self::Compute,
            "staticsharedmemoryperblock" | "launchsharedmemperblockstatic" => Self::StaticShared,
            "dynamicsharedmemoryperblock" | "launchsharedmemperblockdynamic" => Self::DynamicShared,
            "deviceattributedisplayname" => Self::DeviceName,
            other => Self::Busy(Pipeline::counted_by(other)?),
        })
    }

    fn scale(self, value: f64, unit: &str) -> Option<f64> {
        match self {
            Self::Duration => Some(value * units::nanoseconds(unit)?),
            Self::Cycles => (unit == "cycle").then_some(value),
            Self::Frequency => Some(value * units::hertz(unit)?),
            Self::StaticShared | Self::DynamicShared => units::shared_bytes(value, unit),
            // Replayed passes can put a share a little over 100 %.
            _ => (unit == "%").then_some((value / 100.0).min(1.0)),
        }
    }
}

/// One launch, or in a summary the mean of `count` alike ones.
#[derive(Debug, Default)]
pub struct Launch {
    name: String,
    line: u64,
    count: u64,
    values: Vec<(Metric, f64)>,
    advised: Option<Bound>,
}

/// The launches read so far.
pub struct Report {
    tally: Tally,
    pub numbers: Numbers,
    untimed: u64,
    has_utilisation: bool,
}

impl Launch {
    pub fn new(name: &str, line: u64, count: u64) -> Self {
        Self { name: name.to_owned(), line, count, ..Self::default() }
    }

    pub fn read_advice(&mut self, advice: &str) {
        self.advised = pipeline::busiest_advised(advice).or(self.advised);
    }

    fn get(&self, metric: Metric) -> Option<f64> {
        self.values.iter().find(|(known, _)| *known == metric).map(|(_, value)| *value)
    }

    fn time_ns(&self) -> Option<f64> {
        let from_cycles = || {
            Some(
                self.get(Metric::Cycles)?
                    / self.get(Metric::Frequency).filter(|hertz| *hertz >= 1.0)?
                    * 1e9,
            )
        };
        self.get(Metric::Duration).or_else(from_cycles)
    }

    fn busiest_pipeline(&self) -> Option<Bound> {
        pipeline::busiest_counted(|pipeline| self.get(Metric::Busy(pipeline))).or(self.advised)
    }
}

/// `--print-metric-instances` puts a value's parts after it: `512 (512)`.
pub fn without_instances(text: &str) -> &str {
    let is_values = |(_, parts): &(&str, &str)| parts.starts_with(|c: char| c.is_ascii_digit());
    let split = text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
    split.filter(is_values).map_or(text, |(value, _)| value)
}

impl Report {
    pub fn new(tool: Tool) -> Self {
        Self {
            tally: Tally::for_tool(tool),
            numbers: Numbers::default(),
            untimed: 0,
            has_utilisation: false,
        }
    }

    pub fn set(
        &mut self,
        launch: &mut Launch,
        metric: Metric,
        (cell, unit): (&str, &str),
        line: u64,
        log: &mut ReadLog<'_>,
    ) {
        if metric == Metric::DeviceName {
            self.tally.ran_on(cell);
        } else if launch.get(metric).is_none()
            && !cell.is_empty()
            && !cell.to_ascii_lowercase().ends_with("n/a")
        {
            let cell = without_instances(cell);
            self.numbers.learn(cell);
            let scale = |value, unit: &str| metric.scale(value, unit);
            let value = self.numbers.measure((cell, unit), line, log, scale);
            launch.values.extend(value.map(|value| (metric, value)));
        }
    }

    pub fn set_compute_capability(&mut self, text: &str) {
        if self.tally.compute_capability.is_none()
            && text.starts_with(|c: char| c.is_ascii_digit())
            && text.len() < 6
        {
            self.tally.compute_capability = Some(text.replace(',', "."));
        }
    }

    pub fn add(&mut self, launch: Launch, log: &mut ReadLog<'_>) -> Result<(), Problem> {
        let Some(time_ns) = launch.time_ns() else {
            self.untimed += 1;
            return Ok(());
        };
        if ["graph", "range"].contains(&launch.name.as_str()) {
            log.note("A row named `graph` or `range` is a whole CUDA graph or range, not one kernel. Profile without `--graph-profiling graph` or range replay to see its kernels.");
        }
        let used = Utilisation {
            memory: launch.get(Metric::Dram),
            compute: launch.get(Metric::Compute),
            pipeline: launch.busiest_pipeline(),
        };
        self.has_utilisation |= used.memory.is_some();
        let shared = [Metric::StaticShared, Metric::DynamicShared]
            .into_iter()
            .filter_map(|metric| launch.get(metric));
        let launches = Launches {
            time_ns: (time_ns * launch.count as f64).round(),
            count: Some(launch.count),
            shared_memory_bytes: shared.reduce(|a, b| a + b),
            used,
        };
        self.tally.add(&launch.name, launches, launch.line, log).map(drop)
    }

    pub fn finish(self, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
        let advice = "is from Nsight Compute, but has no kernel durations. Profile again with `ncu --csv --page raw --set basic PROGRAM`.";
        let profile = self.tally.finish(advice, log)?;
        if self.untimed > 0 {
            log.note(format!("Launches left out for lack of a duration: {}.", self.untimed));
        }
        if !self.has_utilisation {
            log.note("It has no DRAM throughput, so it cannot tell what limits your kernels. `ncu --set basic` measures that.");
        }
        log.note("Nsight Compute times only the launches that it was asked to profile. If those are not the whole run, add an Nsight Systems profile for the time shares.");
        Ok(Content::Profile(profile))
    }
}
