//! Checks on single values. All faults are collected, so that they are reported at once.

use crate::problem::{Cause, join};
use crate::rule::Rule;
use crate::{Amount, Problem, Problems, limits};

/// Collects problems under one path.
pub struct Checker<'a> {
    pub path: String,
    pub problems: &'a mut Problems,
}

impl Checker<'_> {
    pub fn at(&mut self, key: &str) -> Checker<'_> {
        Checker { path: join(&self.path, key), problems: self.problems }
    }

    pub fn refuse(&mut self, key: &str, cause: Cause) {
        self.problems.0.push(Problem::of(join(&self.path, key), cause));
    }

    /// For a fault that has only words.
    pub fn fault(&mut self, key: &str, message: impl Into<String>) {
        self.problems.add(join(&self.path, key), message);
    }

    pub fn number(&mut self, key: &str, value: Option<f64>, rule: Rule) {
        let cause = match value {
            Some(value) if !value.is_finite() => Cause::NotFinite,
            Some(value) if value.abs() > limits::LARGEST => Cause::TooLarge(value),
            Some(value) if value != 0.0 && value.abs() < limits::SMALLEST => Cause::TooSmall(value),
            Some(value) if !rule.holds(value) => Cause::BreaksRule(value, rule),
            _ => return,
        };
        self.refuse(key, cause);
    }

    pub fn amount(&mut self, key: &str, amount: Option<Amount>, rule: Rule) {
        match amount {
            None => {}
            Some(Amount::Exact(value)) => self.number(key, Some(value), rule),
            Some(Amount::Between(range)) => {
                let before = self.problems.0.len();
                for (end, value) in [("low", range.low), ("mid", range.mid), ("high", range.high)] {
                    self.at(key).number(end, Some(value), rule);
                }
                if self.problems.0.len() == before
                    && !(range.low <= range.mid && range.mid <= range.high)
                {
                    self.refuse(key, Cause::RangeOutOfOrder);
                }
            }
        }
    }

    pub fn text(&mut self, key: &str, text: Option<&str>) {
        if text.is_some_and(|text| {
            text.len() > limits::TEXT_CHARS && text.chars().count() > limits::TEXT_CHARS
        }) {
            self.refuse(key, Cause::TextTooLong);
        }
    }

    pub fn name(&mut self, key: &str, name: Option<&str>) {
        self.text(key, name);
        if name.is_some_and(|name| name.trim().is_empty()) {
            self.refuse(key, Cause::Empty);
        }
    }

    pub fn currency(&mut self, key: &str, code: Option<&str>) {
        if let Some(code) = code.filter(|code| {
            code.len() != 3 || !code.bytes().all(|letter| letter.is_ascii_uppercase())
        }) {
            self.refuse(key, Cause::NotACurrency(code.to_owned()));
        }
    }

    /// Whether a list is short enough to be worth checking.
    pub fn within(&mut self, key: &str, length: usize, limit: usize) -> bool {
        if length > limit {
            self.refuse(key, Cause::TooManyEntries { length, limit });
        }
        length <= limit
    }
}
