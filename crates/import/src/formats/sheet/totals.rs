//! Rows that add up other rows, and would count everything twice.

use crate::base::{ReadLog, quoted};
use crate::table::{NumberKind, Numbers, Row, WrittenNumber, is_total, units};

/// Words that a total's label may hold, as in `Total GPU time`. So may a kernel's.
const HINTS: [&str; 7] = ["total", "totals", "subtotal", "sum", "overall", "summe", "gesamt"];
/// Whole labels that may be a total's. `All others` and `all reduce` are not.
const HINTING_LABELS: [&str; 2] = ["all", "all kernels"];
/// How far rounding may put a total from its rows.
const ROUNDING: f64 = 0.02;

struct Figures<'r> {
    /// Whether the row's first word is a label that only a total has.
    is_total: bool,
    /// A cell in any column that a total may have.
    hint: Option<&'r str>,
    /// 0 for an empty cell.
    values: Vec<f64>,
}

/// What some rows add up to, in each column of numbers.
#[derive(Default)]
struct Sums {
    rows: usize,
    columns: Vec<f64>,
}

impl Sums {
    fn add(&mut self, values: &[f64]) {
        self.rows += 1;
        self.columns.resize(values.len(), 0.0);
        self.columns.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
    }

    /// Most filled cells must agree: one may by chance, and a total may hold a mean.
    fn are_in(&self, values: &[f64]) -> bool {
        let filled = || self.columns.iter().zip(values).filter(|(_, value)| **value > 0.0);
        let agreeing = filled().filter(|(sum, value)| (*sum - *value).abs() < *sum * ROUNDING);
        self.rows > 1 && 2 * agreeing.count() > filled().count()
    }
}

/// `rows` without the totals. Where a label only hints at one, the `numeric` columns decide.
pub fn rows_but_totals<'r>(
    rows: &[&'r Row],
    numeric: &[usize],
    numbers: Numbers,
    log: &mut ReadLog<'_>,
) -> Vec<&'r Row> {
    let value = |cell| {
        let written = WrittenNumber::parse(cell)?;
        let value =
            numbers.settled(&written, NumberKind::Measure, log.answers.decimal_mark).ok()?;
        Some(value * units::nanoseconds(&written.unit).unwrap_or(1.0))
    };
    let figures_of = |row: &'r Row| Figures {
        is_total: row
            .iter()
            .find(|cell| cell.starts_with(char::is_alphabetic))
            .is_some_and(is_total),
        hint: row.iter().find(|cell| is_total(cell) || has_hint(cell)),
        values: numeric.iter().map(|column| value(row.get(*column)).unwrap_or(0.0)).collect(),
    };
    let figures: Vec<Figures<'_>> = rows.iter().copied().map(figures_of).collect();
    let mut plain = Sums::default();
    for row in figures.iter().filter(|row| row.hint.is_none()) {
        plain.add(&row.values);
    }
    let (mut kept, mut above, mut since_total) = (Vec::new(), Sums::default(), Sums::default());
    for (row, Figures { is_total, hint, values }) in rows.iter().zip(&figures) {
        let adds_up = || [&plain, &above, &since_total].iter().any(|sums| sums.are_in(values));
        if *is_total {
            since_total = Sums::default();
        } else if let Some(label) = hint.filter(|_| adds_up()) {
            since_total = Sums::default();
            let fault =
                format!("{} adds up other rows, so was left out as a total.", quoted(label));
            log.fault(row.line, &fault);
        } else {
            above.add(values);
            since_total.add(values);
            kept.push(*row);
        }
    }
    kept
}

fn has_hint(label: &str) -> bool {
    let is_in = |known: &[&str], text: &str| {
        known.iter().any(|hint| text.trim_end_matches(':').eq_ignore_ascii_case(hint))
    };
    is_in(&HINTING_LABELS, label) || label.split_whitespace().any(|word| is_in(&HINTS, word))
}
