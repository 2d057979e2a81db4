//! A time in a sentence.

use portcost_model::Locale;

pub fn duration(nanoseconds: f64) -> String {
    let (size, unit) = [(1e9, "s"), (1e6, "ms")]
        .into_iter()
        .find(|(size, _)| nanoseconds >= *size)
        .unwrap_or((1e3, "µs"));
    format!("{} {unit}", Locale::new("en-US", "USD").fixed(nanoseconds / size, 2))
}
