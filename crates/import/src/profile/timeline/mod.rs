//! The share of a run that the host holds the GPU up for, from a timeline, in bounded memory.
//!
//! A profiler slows the host, so its timeline has gaps that the program alone would not. The timeline
//! is replayed without that overhead, for a low, a likely and a high estimate of it. Times are in µs.

mod device;
mod host;
mod launch;
mod overhead;
mod pauses;
mod replay;

pub use host::{Detail, HostLog, Mark, Span};
pub use launch::Work;
pub use pauses::LeftOut;

use device::Device;
use portcost_model::Range;
use std::collections::BTreeMap;

const DEVICES: usize = 32;

#[derive(Debug, Default)]
pub struct Timeline {
    pub host: HostLog,
    devices: BTreeMap<String, Device>,
    /// A launch could not be placed, so the share cannot be known.
    is_broken: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HostTime {
    pub share: Range,
    /// The share of the timeline, as recorded, in which no kernel runs.
    pub recorded_share: f64,
    pub left_out: LeftOut,
}

impl Timeline {
    pub fn add(&mut self, device: &str, work: Work, start: f64, duration: f64) {
        if self.devices.len() == DEVICES && !self.devices.contains_key(device) {
            self.is_broken = true;
            return;
        }
        let device = self.devices.entry(device.to_owned()).or_default();
        self.is_broken |= !device.hold(work, start, duration, &mut self.host);
    }

    /// For launches whose gaps say nothing of the program.
    pub fn abandon(&mut self) {
        self.is_broken = true;
    }

    pub fn host_time(mut self, may_be_only_step: bool) -> Option<HostTime> {
        let devices: Vec<_> = self
            .devices
            .into_values()
            .filter_map(|device| device.finish(&mut self.host, may_be_only_step))
            .collect();
        let sum = |part: &dyn Fn(&replay::Totals) -> f64| devices.iter().map(part).sum::<f64>();
        let share = |case: usize| {
            let outside = sum(&|device| device.outside[case]);
            outside / (outside + sum(&|device| device.inside[case]))
        };
        let [low, mid, high] = [0, 1, 2].map(|case| (share(case) * 1e4).round() / 1e4);
        // Every device stands still in the same pause.
        let left_out = devices.iter().map(|device| device.left_out).reduce(LeftOut::longer)?;
        (!self.is_broken && (low + mid + high).is_finite()).then(|| HostTime {
            share: Range::new(low.min(mid), mid, high.max(mid)),
            recorded_share: 1.0 - sum(&|device| device.kernels) / sum(&|device| device.span),
            left_out,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::device::HELD_LAUNCHES;
    use super::*;

    #[test]
    fn a_timeline_longer_than_what_is_held_gives_the_same_share() {
        let share = |launches: usize| {
            let mut timeline = Timeline::default();
            for launch in 0..launches {
                timeline.add("0", Work::Kernel, (launch ^ 1) as f64 * 4e3, 3e3);
            }
            timeline.host_time(false).unwrap().share
        };
        assert_eq!(share(3 * HELD_LAUNCHES), share(HELD_LAUNCHES / 2));
        assert_eq!(share(HELD_LAUNCHES / 2).mid, 0.2492);
    }

    #[test]
    fn a_launch_before_those_replayed_leaves_the_share_unknown() {
        let mut timeline = Timeline::default();
        for launch in (0..2 * HELD_LAUNCHES).rev() {
            timeline.add("0", Work::Kernel, launch as f64 * 4.0, 3.0);
        }
        assert_eq!(timeline.host_time(false), None);
    }
}
