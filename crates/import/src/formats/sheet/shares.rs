//! A column of shares, which may be fractions or percentages.

use super::cells::Sheet;
use super::columns::{LocatedColumn, SheetField};
use crate::base::{ReadLog, ShareScale, Topic, quoted};
use crate::table::{NumberKind, Row};

pub const SCALES: [(ShareScale, &str); 2] = [
    (ShareScale::Fraction, "Fractions: 0.5 is a half"),
    (ShareScale::Percent, "Percentages: 50 is a half"),
];

impl<F: SheetField> Sheet<'_, F> {
    /// Every row's share, 0 to 1. `add_up` says that the column's shares are of one whole.
    pub fn shares(&self, field: F, add_up: bool, log: &mut ReadLog<'_>) -> Vec<Option<f64>> {
        const WANTED: &str = "a share such as 0.12 or 12 %";
        let read = |row: &&Row| {
            let with_sign = |value, unit: &str, _: &LocatedColumn| {
                let unit = unit.trim_start_matches(['~', '≈', ' ']);
                ["", "%"].contains(&unit).then_some((value, unit == "%"))
            };
            self.number(row, (field, NumberKind::Measure, WANTED), log, with_sign).ok().flatten()
        };
        let cells: Vec<Option<(f64, bool)>> = self.rows.iter().map(read).collect();
        let scale = self.share_scale(field, &cells, add_up, log);
        let share = |(row, cell): (&&Row, Option<(f64, bool)>)| {
            let (value, has_sign) = cell?;
            let is_percent = has_sign || value == 0.0 || scale? == ShareScale::Percent;
            // Rounding drops the float's noise, so that 18.55 % and 0.1855 are the same share.
            let share = if is_percent { (value * 1e10).round() / 1e12 } else { value };
            (share <= 1.0).then_some(share).ok_or_else(|| self.refuse(row, field, WANTED, log)).ok()
        };
        self.rows.iter().zip(cells).map(share).collect()
    }

    /// The scale of a column's cells that have no percent sign. None may leave a question.
    fn share_scale(
        &self,
        field: F,
        cells: &[Option<(f64, bool)>],
        add_up: bool,
        log: &mut ReadLog<'_>,
    ) -> Option<ShareScale> {
        let bare = self.rows.iter().zip(cells).filter_map(|(row, cell)| {
            cell.filter(|(value, has_sign)| !has_sign && *value > 0.0)
                .map(|(value, _)| (row, value))
        });
        let (row, largest) = bare.clone().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let sum: f64 = bare.clone().map(|(_, value)| value).sum();
        let is_about = |whole: f64| add_up && (sum / whole - 1.0).abs() <= 0.02;
        let says_percent = self.columns.get(field)?.unit == "%"
            || cells.iter().flatten().any(|(_, has_sign)| *has_sign);
        let most_pass_one =
            bare.clone().filter(|(_, value)| *value > 1.0).count() * 2 > bare.count();
        let scale = match (says_percent, largest > 1.0) {
            (true, true) => Some(ShareScale::Percent),
            (false, false) => Some(ShareScale::Fraction),
            (false, true) if most_pass_one || is_about(100.0) => Some(ShareScale::Percent),
            // A workbook's percentages are fractions underneath.
            (true, false) if is_about(1.0) => Some(ShareScale::Fraction),
            _ => log.answers.shares,
        };
        if scale.is_none() {
            let column = self.columns.get(field)?;
            let text = format!(
                "Are the numbers under {}, such as {largest}, fractions or percentages?",
                quoted(&column.written)
            );
            log.ask(
                Topic::Shares,
                row.line,
                text,
                &SCALES.map(|(scale, label)| (scale.word(), label)),
            );
        }
        scale
    }
}
