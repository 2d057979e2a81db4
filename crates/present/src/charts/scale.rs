//! Axes: from values to positions, with round ticks.

use crate::charts::text;

/// Ticks that a linear axis aims for.
const TICKS: f64 = 5.0;

pub struct Tick {
    pub value: f64,
    pub label: String,
}

pub struct Axis {
    low: f64,
    high: f64,
    is_log: bool,
    pub ticks: Vec<Tick>,
}

/// The least and the greatest of the finite values.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))
}

impl Axis {
    /// Widened to round numbers at both ends.
    pub fn linear((low, high): (f64, f64), write: &dyn Fn(f64) -> String) -> Self {
        let is_one_value = high - low <= high.abs() * 1e-9;
        let (low, high) = match (is_one_value, low == 0.0) {
            (true, true) => (0.0, 1.0),
            (true, false) => (low.min(0.0), high.max(0.0)),
            (false, _) => (low, high),
        };
        let step = round_step(high / TICKS - low / TICKS);
        let first = libm::floor(low / step + 1e-9);
        let count = (libm::ceil(high / step - 1e-9) - first).clamp(1.0, 2.0 * TICKS);
        let values = (0..=count as u32).map(|index| (first + f64::from(index)) * step);
        let ticks = values.map(|value| Tick { value, label: write(value) }).collect();
        Self { low: first * step, high: (first + count) * step, is_log: false, ticks }
    }

    /// For values above 0.
    pub fn log((low, high): (f64, f64), write: &dyn Fn(f64) -> String) -> Self {
        let (low, high) = (low / 1.08, high * 1.08);
        let decades = libm::log10(high) - libm::log10(low);
        let multiples: &[f64] = match decades {
            ..0.5 => &[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
            ..1.2 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
            ..2.8 => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let powers =
            libm::floor(libm::log10(low)).max(-300.0) as i32..=libm::log10(high).min(300.0) as i32;
        let ticks = powers
            .step_by((decades / 8.0).clamp(1.0, 100.0) as usize)
            .flat_map(|power| multiples.iter().map(move |times| times * libm::exp10(power.into())))
            .filter(|value| (low..=high).contains(value))
            .map(|value| Tick { value, label: write(value) })
            .collect();
        Self { low, high, is_log: true, ticks }
    }

    /// One slot for each label, centred on 0, 1, 2 and so on.
    pub fn slots(labels: Vec<String>) -> Self {
        let high = labels.len() as f64 - 0.5;
        let ticks = (0..).zip(labels).map(|(slot, label)| Tick { value: slot.into(), label });
        Self { low: -0.5, high, is_log: false, ticks: ticks.collect() }
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn widest_label(&self) -> f64 {
        self.ticks.iter().map(|tick| text::width(&tick.label)).fold(0.0, f64::max)
    }

    /// Where a value lies between two positions. A value beyond the axis lies at its end.
    pub fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let measure = |value: f64| if self.is_log { libm::log(value) } else { value };
        let share = (measure(value) - measure(self.low)) / (measure(self.high) - measure(self.low));
        from + (to - from) * if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }
}

/// The smallest of 1, 2 or 5 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let power = libm::exp10(libm::floor(libm::log10(rough)));
    let steps = [1.0, 2.0, 5.0].map(|times| times * power);
    steps.into_iter().find(|step| *step >= rough).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> Vec<String> {
        axis.ticks.into_iter().map(|tick| tick.label).collect()
    }

    fn plain(value: f64) -> String {
        format!("{value:.1}")
    }

    #[test]
    fn a_linear_axis_ends_on_round_numbers_around_its_values() {
        assert_eq!(labels(Axis::linear((-0.3, 1.4), &plain)), ["-0.5", "0.0", "0.5", "1.0", "1.5"]);
        assert_eq!(Axis::linear((0.0, 10.0), &plain).place(2.5, 100.0, 200.0), 125.0);
    }

    #[test]
    fn a_single_value_still_gets_an_axis() {
        for value in [0.0, 7.0, -7.0] {
            let axis = Axis::linear((value, value), &plain);
            assert!(axis.holds(value) && axis.ticks.len() > 1, "{value}");
        }
    }

    #[test]
    fn a_log_axis_gives_each_decade_the_same_room() {
        let axis = Axis::log((1.0, 1000.0), &plain);
        let at = |value| axis.place(value, 0.0, 300.0);
        assert!((at(10.0) - at(1.0) - (at(1000.0) - at(100.0))).abs() < 1e-9);
        assert_eq!(labels(axis), ["1.0", "10.0", "100.0", "1000.0"]);
    }
}
