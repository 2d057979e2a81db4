//! Gives the audit a timeline's host share, and says how it came about.

use super::duration::duration;
use crate::profile::HostTime;
use portcost_model::Audit;
use portcost_model::text::count;

/// Shares under this round to 0 %.
const WORTH_A_NOTE: f64 = 0.005;

pub fn apply(audit: &mut Audit, host: HostTime, notes: &mut Vec<String>) {
    let HostTime { share, recorded_share, left_out } = host;
    audit.host_share = Some(share.mid);
    audit.host_share_range = (!share.is_exact()).then_some(share);
    if recorded_share.max(share.high) >= WORTH_A_NOTE {
        let [recorded, low, mid, high] =
            [recorded_share, share.low, share.mid, share.high].map(|share| share * 100.0);
        notes.push(format!(
            "No kernel runs for {recorded:.0} % of the timeline. Without the profiler's overhead and pauses, about {mid:.0} % ({low:.0} to {high:.0} %) is time that no card speeds up. To settle it, time the same work without the profiler."
        ));
    }
    if left_out.start_up > 0.0 {
        notes.push(format!(
            "Left out as a pause at the start or end of the timeline: {}.",
            duration(left_out.start_up * 1e3)
        ));
    }
    if left_out.lead_in > 0.0 {
        notes.push(format!(
            "Left out as start-up, before the first kernel: {}. It counts only towards the high end of the host share. If every step begins so, record several steps.",
            duration(left_out.lead_in * 1e3)
        ));
    }
    if left_out.pause_count > 0 {
        notes.push(format!(
            "Left out as {} that the timeline does not repeat: {}. It counts only towards the high end of the host share. If the program always pauses so, record more steps or raise the share.",
            count(left_out.pause_count, "pause"),
            duration(left_out.pauses * 1e3)
        ));
    }
}
