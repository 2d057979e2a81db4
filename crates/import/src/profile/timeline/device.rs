//! Puts one device's launches in order, from its first kernel to its last.

use super::host::HostLog;
use super::launch::{Launch, Work};
use super::overhead::Overhead;
use super::pauses::LeadIn;
use super::replay::{Replay, Totals};

/// Launches held, to put them in order, before the earlier half is replayed.
pub const HELD_LAUNCHES: usize = 200_000;

#[derive(Debug, Default)]
pub struct Device {
    held: Vec<Launch>,
    /// From the first kernel on.
    replay: Option<Replay>,
    uploads_before: f64,
}

impl Device {
    /// Says whether the launch came in time to be put in order.
    pub fn hold(&mut self, work: Work, start: f64, duration: f64, host: &mut HostLog) -> bool {
        if self.replay.as_ref().is_some_and(|replay| start < replay.latest_start) {
            return work != Work::Kernel;
        }
        self.held.push(Launch { work, start, end: start + duration });
        if self.held.len() == HELD_LAUNCHES {
            self.sort();
            self.replay_first(HELD_LAUNCHES / 2, host);
        }
        true
    }

    pub fn finish(mut self, host: &mut HostLog, may_be_only_step: bool) -> Option<Totals> {
        self.sort();
        let last_kernel = self.held.iter().rposition(|launch| launch.work == Work::Kernel);
        self.replay_first(last_kernel.map_or(0, |last| last + 1), host);
        let reads_result = self.held.iter().any(|launch| launch.work == Work::Download);
        let replay = self.replay?;
        let (start, is_marked) = host.start_before(replay.first_start);
        let before = host.stretch(start, replay.first_start);
        let lead_in = LeadIn {
            held: Overhead::cases(host.detail()).map(|case| before.length - case.within(before)),
            uploads: self.uploads_before,
            is_marked,
            may_be_only_step,
        };
        Some(replay.totals(host, lead_in, reads_result)).filter(|totals| totals.kernels > 0.0)
    }

    fn sort(&mut self) {
        self.held.sort_by(|a, b| a.start.total_cmp(&b.start));
    }

    fn replay_first(&mut self, count: usize, host: &mut HostLog) {
        host.sort();
        for launch in self.held.drain(..count) {
            if self.replay.is_none() && launch.work == Work::Kernel {
                self.replay = Some(Replay::starting_at(launch.start));
            }
            match &mut self.replay {
                Some(replay) => replay.add(launch, host),
                None if launch.work == Work::Upload => {
                    self.uploads_before += launch.end - launch.start
                }
                None => {}
            }
        }
    }
}
