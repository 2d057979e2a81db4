//! Numbers in any locale. `1,234` is settled by the file's other numbers, or else asked about.

use super::written::WrittenNumber;
use crate::base::{DecimalMark, ReadLog, Topic, quoted};

/// What a column holds, which can settle a number that the file does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberKind {
    Whole,
    Measure,
    /// A purchase price, which has no third decimal.
    Price,
}

/// The conventions seen among a file's numbers.
#[derive(Debug, Clone, Copy, Default)]
pub struct Numbers {
    saw_point: bool,
    saw_comma: bool,
    expects_point: bool,
}

impl Numbers {
    /// `expects_point` makes `1.234` a decimal unless the file shows otherwise, as where commas
    /// separate the cells.
    pub fn new(expects_point: bool) -> Self {
        Self { expects_point, ..Self::default() }
    }

    /// Notes the decimal mark that `cell` shows, if it shows one.
    pub fn learn(&mut self, cell: &str) {
        let is_one_number =
            |written: &WrittenNumber| !written.unit.contains(|c: char| c.is_ascii_digit());
        let shown =
            WrittenNumber::parse(cell).filter(is_one_number).and_then(|written| written.shows);
        self.saw_point |= shown == Some(DecimalMark::Point);
        self.saw_comma |= shown == Some(DecimalMark::Comma);
    }

    /// Learns from `cells` only if no mark has been seen yet.
    pub fn learn_if_open<'c>(&mut self, cells: impl Iterator<Item = &'c str>) {
        if !self.saw_point && !self.saw_comma {
            cells.for_each(|cell| self.learn(cell));
        }
    }

    fn mark(self) -> Option<DecimalMark> {
        match (self.saw_point, self.saw_comma) {
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// The one reading of `written` that fits, or else both: with a decimal point, and with a comma.
    pub(crate) fn settled(
        self,
        written: &WrittenNumber,
        kind: NumberKind,
        answer: Option<DecimalMark>,
    ) -> Result<f64, [f64; 2]> {
        let [point, comma] = written.readings;
        let under = |mark| if mark == DecimalMark::Point { point } else { comma };
        let (as_thousands, shown) = (point.max(comma), self.mark().map(under));
        let is_usual = self.expects_point && !self.saw_comma;
        let value = match (answer, kind) {
            _ if point == comma => Some(point),
            (Some(mark), _) => Some(under(mark)),
            (None, NumberKind::Whole) => {
                shown.filter(|value| value.fract() == 0.0).or(Some(as_thousands))
            }
            (None, NumberKind::Measure) => {
                let is_point = point < comma && (is_usual || written.unit.contains(['$', '£']));
                shown.or(is_point.then_some(point))
            }
            (None, NumberKind::Price) => {
                let is_money = written.unit.contains(['$', '£', '€', '¥']) && shown.is_none();
                let is_thousands =
                    is_money || shown == Some(as_thousands) || is_usual && point > comma;
                is_thousands.then_some(as_thousands)
            }
        };
        value.ok_or(written.readings)
    }

    /// A cell that holds a number and nothing else. The error says what is wrong with it.
    pub fn bare(self, cell: &str) -> Result<f64, String> {
        let shown = quoted(cell);
        let written = WrittenNumber::parse(cell)
            .filter(|written| ["", "-"].contains(&written.unit.as_str()))
            .ok_or_else(|| format!("{shown} is not a number. Write it without a unit."))?;
        let value = self.settled(&written, NumberKind::Measure, None).map_err(|[point, comma]| {
            format!("{shown} could be {point} or {comma}. Write it without a thousands mark, or with one more decimal.")
        })?;
        Ok(if written.unit.is_empty() { value } else { -value })
    }

    /// The value of `written`, which stands in `cell`. None leaves a question in the log.
    pub(crate) fn value(
        self,
        written: &WrittenNumber,
        kind: NumberKind,
        cell: &str,
        line: u64,
        log: &mut ReadLog<'_>,
    ) -> Option<f64> {
        let [point, comma] = match self.settled(written, kind, log.answers.decimal_mark) {
            Ok(value) => return Some(value),
            Err(readings) => readings,
        };
        log.ask(
            Topic::DecimalMark,
            line,
            format!("Is {} {point} or {comma}?", quoted(cell)),
            &[
                (DecimalMark::Point.word(), &format!("{point}, with a decimal point")),
                (DecimalMark::Comma.word(), &format!("{comma}, with a decimal comma")),
            ],
        );
        None
    }

    /// A number in a tool's output. `scale` converts it from the unit in the cell, else from `unit`.
    /// None leaves a fault or a question in the log.
    pub(crate) fn measure(
        self,
        (cell, unit): (&str, &str),
        line: u64,
        log: &mut ReadLog<'_>,
        scale: impl Fn(f64, &str) -> Option<f64>,
    ) -> Option<f64> {
        let Some(written) = WrittenNumber::parse(cell) else {
            log.fault(line, &format!("{} is not a number, and was left out.", quoted(cell)));
            return None;
        };
        let unit = if written.unit.is_empty() { unit } else { &written.unit };
        let is_whole = matches!(unit, "" | "ns" | "nsecond" | "cycle" | "byte" | "byte/block");
        let value = self.value(
            &written,
            if is_whole { NumberKind::Whole } else { NumberKind::Measure },
            cell,
            line,
            log,
        )?;
        let scaled = scale(value, unit).filter(|value| *value < LARGEST_MEASURE);
        if scaled.is_none() {
            log.fault(
                line,
                &format!(
                    "{} has no value in the unit {}, and was left out.",
                    quoted(cell),
                    quoted(unit)
                ),
            );
        }
        scaled
    }

    pub(crate) fn nanoseconds(
        self,
        cell_and_unit: (&str, &str),
        line: u64,
        log: &mut ReadLog<'_>,
    ) -> Option<f64> {
        self.measure(cell_and_unit, line, log, |value, unit| {
            Some(value * super::units::nanoseconds(unit)?)
        })
    }

    pub(crate) fn count(self, cell: &str, line: u64, log: &mut ReadLog<'_>) -> Option<u64> {
        let is_count =
            |value: f64, unit: &str| (unit.is_empty() && value.fract() == 0.0).then_some(value);
        self.measure((cell, ""), line, log, is_count).map(|count| count as u64)
    }
}

/// Above any timestamp in nanoseconds, and low enough that sums stay finite.
const LARGEST_MEASURE: f64 = 1e20;
