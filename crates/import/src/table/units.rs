//! Units, as tools and people write them.

use super::words::normalised;

/// Nanoseconds in one `unit`.
pub fn nanoseconds(unit: &str) -> Option<f64> {
    match unit.to_lowercase().trim_end_matches('.') {
        "ns" | "nsec" | "nsecond" | "nanosecond" | "nanoseconds" => Some(1.0),
        "us" | "µs" | "μs" | "usec" | "usecond" | "microsecond" | "microseconds" => Some(1e3),
        "ms" | "msec" | "msecond" | "millisecond" | "milliseconds" => Some(1e6),
        "s" | "sec" | "secs" | "second" | "seconds" => Some(1e9),
        "min" | "mins" | "minute" | "minutes" => Some(60e9),
        "h" | "hr" | "hrs" | "hour" | "hours" => Some(3600e9),
        _ => None,
    }
}

/// Cycles per second in one `unit`.
pub fn hertz(unit: &str) -> Option<f64> {
    match unit.to_lowercase().as_str() {
        "hz" => Some(1.0),
        "khz" => Some(1e3),
        "mhz" => Some(1e6),
        "ghz" => Some(1e9),
        other => Some(1e9 / nanoseconds(other.strip_prefix("cycle/")?)?),
    }
}

/// Bytes of shared memory. Nsight's `Kbyte` and `MB` are decimal and rounded, so that 65,536 bytes
/// print as 65.54: these go to the nearest size that a block would ask for.
pub fn shared_bytes(value: f64, unit: &str) -> Option<f64> {
    let (scale, step) = match normalised(unit).trim_end_matches("block") {
        "b" | "byte" | "bytes" => (1.0, 1.0),
        "kb" | "kib" => (1024.0, 1.0),
        "kbyte" => (1e3, 16.0),
        "mb" | "mbyte" => (1e6, 1024.0),
        _ => return None,
    };
    Some((value * scale / step).round() * step)
}

pub fn is_unit(text: &str) -> bool {
    nanoseconds(text).is_some()
        || shared_bytes(1.0, text).is_some()
        || ["%", "$", "€", "£", "usd", "eur", "gbp", "kw", "w", "weeks", "days"]
            .contains(&text.to_lowercase().as_str())
}
