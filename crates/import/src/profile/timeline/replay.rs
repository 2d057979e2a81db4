//! Replays one device's launches with a host that no profiler slows.
//!
//! A launch that follows a gap began when the host issued it. Without the profiler the host gets there
//! earlier. That lead closes gaps, and is lost whenever the host waits for the GPU.

use super::host::{Detail, HostLog, Stretch};
use super::launch::{Launch, Work};
use super::overhead::Overhead;
use super::pauses::{LeadIn, LeftOut, LongGaps, add};
use std::array::from_fn;

/// The GPU takes up to this long between two launches that were both queued.
const QUEUED_GAP: f64 = 2.0;
/// The host can be only about this many launches ahead.
const QUEUE_DEPTH: f64 = 1024.0;

/// The time that some launches cover. Those that overlap count once.
#[derive(Debug, Default)]
struct Cover {
    time: f64,
    until: f64,
}

impl Cover {
    fn add(&mut self, launch: Launch) {
        self.time += (launch.end - launch.start.max(self.until)).max(0.0);
        self.until = self.until.max(launch.end);
    }
}

/// One device's time. An array has the low, the likely and the high case.
pub struct Totals {
    /// Time that no card speeds up.
    pub outside: [f64; 3],
    pub inside: [f64; 3],
    pub kernels: f64,
    pub span: f64,
    pub left_out: LeftOut,
}

#[derive(Debug, Default)]
pub struct Replay {
    pub first_start: f64,
    pub latest_start: f64,
    launches: f64,
    kernels: Cover,
    on_card: Cover,
    busy: Cover,
    queued_gaps: f64,
    short_gaps: [f64; 3],
    /// The part of `short_gaps` before the host first waited.
    ramp: [f64; 3],
    long_gaps: LongGaps,
    has_waited: bool,
    /// The last time at which the host's place is known, and the launches since.
    host_seen: f64,
    launches_since: f64,
    lead: [f64; 3],
}

impl Replay {
    pub fn starting_at(start: f64) -> Self {
        let cover = || Cover { time: 0.0, until: start };
        let (kernels, on_card, busy) = (cover(), cover(), cover());
        Self { first_start: start, host_seen: start, kernels, on_card, busy, ..Self::default() }
    }

    pub fn add(&mut self, launch: Launch, host: &HostLog) {
        let gap = launch.start - self.busy.until;
        if gap > QUEUED_GAP {
            self.add_gap(launch.start, host);
        } else {
            self.queued_gaps += gap.max(0.0);
        }
        self.latest_start = launch.start;
        self.launches += 1.0;
        self.launches_since += 1.0;
        self.busy.add(launch);
        if launch.work == Work::Kernel {
            self.kernels.add(launch);
        }
        if matches!(launch.work, Work::Kernel | Work::OnCard) {
            self.on_card.add(launch);
        }
        if launch.work == Work::Download && host.detail() == Detail::None {
            self.wait_until(launch.end);
        }
    }

    fn add_gap(&mut self, end: f64, host: &HostLog) {
        if let Some(wait) = host.waits_around(end).0.filter(|wait| wait.end > self.host_seen) {
            self.wait_until(wait.end);
        }
        let (start, cases) = (self.busy.until, Overhead::cases(host.detail()));
        let during = stretch(host, start.max(self.host_seen), end, 1.0);
        let before = self.lead_at(start, host);
        let lead: [f64; 3] = from_fn(|case| before[case] + cases[case].within(during));
        let held = lead.map(|lead| (end - start - lead).max(0.0));
        self.lead = lead.map(|lead| (lead - (end - start)).max(0.0));
        (self.host_seen, self.launches_since) = (end, 0.0);
        if !self.long_gaps.takes(self.kernels.time, held) {
            add(&mut self.short_gaps, held);
            if !self.has_waited {
                add(&mut self.ramp, held);
            }
        }
    }

    fn wait_until(&mut self, time: f64) {
        (self.host_seen, self.launches_since) = (time, 0.0);
        (self.lead, self.has_waited) = ([0.0; 3], true);
    }

    fn lead_at(&self, time: f64, host: &HostLog) -> [f64; 3] {
        let running = stretch(host, self.host_seen, time, (self.launches_since - 1.0).max(0.0));
        let (cases, queue) =
            (Overhead::cases(host.detail()), QUEUE_DEPTH * self.busy.time / self.launches);
        from_fn(|case| match cases[case] {
            Overhead { assumes_waits: true, .. } => 0.0,
            overhead => (self.lead[case] + overhead.within(running)).min(queue),
        })
    }

    /// How far the host is ahead of the GPU when it has issued its last launch.
    fn final_lead(&self, host: &HostLog) -> [f64; 3] {
        let (earlier, last) = host.waits_around(self.latest_start);
        if earlier.is_some_and(|wait| wait.end > self.host_seen) {
            return [0.0; 3];
        }
        let issued = last.map_or(self.busy.until, |wait| wait.start.min(self.busy.until));
        self.lead_at(issued, host).map(|lead| lead + self.busy.until - issued)
    }

    pub fn totals(self, host: &HostLog, lead_in: LeadIn, reads_result: bool) -> Totals {
        // A recording starts with an empty queue. In a longer run, the step before would have filled it.
        let final_lead = if reads_result { [0.0; 3] } else { self.final_lead(host) };
        let ramp: [f64; 3] = from_fn(|case| self.ramp[case].min(final_lead[case]));
        let (mut outside, left_out) = self.long_gaps.sorted_out(self.kernels.time, lead_in);
        add(&mut outside, self.short_gaps);
        // No kernel hides these copies, and the host's bus sets their pace.
        add(&mut outside, [(self.busy.time - self.on_card.time).max(0.0); 3]);
        // This is the GPU's work, but no row says whether another card does it faster.
        let unlisted = self.queued_gaps + self.on_card.time - self.kernels.time;
        add(&mut outside, [-ramp[0], -ramp[1], unlisted]);
        let kernels = self.kernels.time;
        Totals {
            outside: outside.map(|time| time.max(0.0)),
            inside: [kernels + unlisted, kernels + unlisted, kernels],
            kernels,
            span: self.busy.until - self.first_start,
            left_out,
        }
    }
}

/// Where the host's events are not recorded, each launch stands for one.
fn stretch(host: &HostLog, from: f64, to: f64, launches: f64) -> Stretch {
    let stretch = host.stretch(from, to);
    if host.detail() == Detail::None { Stretch { events: launches, ..stretch } } else { stretch }
}
