//! How much of the host's time is the profiler's own. `docs/accuracy.md` has the measurements.

use super::host::{Detail, Stretch};

#[derive(Debug, Clone, Copy)]
pub struct Overhead {
    /// Of a stretch that is dense with recorded events.
    share: f64,
    /// The most for one event. It spares stretches in which little is recorded, such as a data loader.
    per_event: f64,
    /// Whether a gap is taken to follow a wait for the GPU, which costs the host its lead.
    pub assumes_waits: bool,
}

impl Overhead {
    /// For the low, the likely and the high share of host time.
    pub fn cases(detail: Detail) -> [Self; 3] {
        let case = |share, per_event| Self { share, per_event, assumes_waits: false };
        let waiting = |share, per_event| Self { share, per_event, assumes_waits: true };
        match detail {
            Detail::Operators => [case(0.6, 20.0), case(0.45, 10.0), case(0.25, 2.0)],
            Detail::Calls => [case(0.45, 30.0), case(0.3, 10.0), case(0.1, 1.0)],
            Detail::None => [case(0.45, 30.0), waiting(0.3, 4.0), waiting(0.1, 1.0)],
        }
    }

    pub fn within(self, stretch: Stretch) -> f64 {
        let running = stretch.length - stretch.stalled;
        stretch.stalled + (self.share * running).min(self.per_event * stretch.events)
    }
}
