//! The host's events in a PyTorch trace. They only refine the host share, so a damaged one is passed over.

use crate::profile::timeline::{Detail, HostLog, Mark, Span};
use serde::Deserialize;

/// How the names of annotations begin. The first fetch from worker processes waits for them to start.
const MARKS: [(&str, Mark); 4] = [
    ("ProfilerStep#0", Mark::WarmUp),
    ("ProfilerStep#", Mark::Step),
    ("enumerate(DataLoader)#_SingleProcess", Mark::Fetch),
    ("enumerate(DataLoader)", Mark::WarmUp),
];

#[derive(Deserialize)]
struct Event {
    name: String,
    ts: f64,
    dur: f64,
}

impl Event {
    fn of(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(|event: &Self| event.dur >= 0.0)
    }

    fn span(&self) -> Span {
        Span { start: self.ts, end: self.ts + self.dur }
    }

    fn waits_for_gpu(&self) -> bool {
        let has = |word| self.name.contains(word);
        has("Synchronize") || (has("Memcpy") || has("Free")) && !has("Async")
    }
}

/// Logs the event if it is the host's, and says whether it is.
pub fn add(text: &str, host: &mut HostLog) -> bool {
    let event = || Event::of(text);
    match category(text) {
        Some("cpu_op" | "Operator") => host.add_event(Detail::Operators, || Some(event()?.ts)),
        Some("cuda_runtime" | "cuda_driver" | "Runtime") => {
            host.add_event(Detail::Calls, || Some(event()?.ts));
            let may_wait = ["Synchronize", "Memcpy", "Free"].iter().any(|word| text.contains(word));
            if let Some(wait) = may_wait.then(event).flatten().filter(Event::waits_for_gpu) {
                host.add_wait(wait.span());
            }
        }
        // A full command buffer is the GPU holding the host up.
        Some("overhead") => {
            if let Some(stall) = event().filter(|event| event.name != "Command Buffer Full") {
                host.add_stall(stall.span());
            }
        }
        Some("user_annotation") => {
            if let Some(event) = event()
                && let Some((_, mark)) =
                    MARKS.iter().find(|(start, _)| event.name.starts_with(start))
            {
                host.add_mark(*mark, event.ts);
            }
        }
        Some("Trace") => host.recording_start = event().map(|recording| recording.ts),
        _ => return false,
    }
    true
}

/// An event's `cat`, found without parsing it.
pub fn category(text: &str) -> Option<&str> {
    text.match_indices("\"cat\"").find_map(|(start, key)| {
        let value = text[start + key.len()..].trim_start().strip_prefix(':')?;
        value.trim_start().strip_prefix('"')?.split('"').next()
    })
}
