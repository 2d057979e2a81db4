//! One number as a cell spells it: marks, exponent and unit.

use super::words::narrowed;
use crate::base::DecimalMark;

/// A number as written, under each convention that it fits.
#[derive(Debug, Clone, PartialEq)]
pub struct WrittenNumber {
    /// With a decimal point, and with a decimal comma. The same twice if only one fits.
    pub(super) readings: [f64; 2],
    /// The only mark that fits. None for `1.5e0`, which a program wrote and which says nothing about
    /// typed cells.
    pub(super) shows: Option<DecimalMark>,
    /// All that stands before and after it. A minus sign stays here, since no reader wants one.
    pub unit: String,
}

impl WrittenNumber {
    /// Most of a profile's cells, which need no taking apart.
    fn plain(cell: &str) -> Option<Self> {
        let (whole, fraction) = cell.split_once('.').unwrap_or((cell, ""));
        let may_be_thousands = fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
        if may_be_thousands
            || cell.len() > 30
            || cell.ends_with('.')
            || !cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        {
            return None;
        }
        Some(Self {
            readings: [cell.parse().ok()?; 2],
            shows: (!fraction.is_empty()).then_some(DecimalMark::Point),
            unit: String::new(),
        })
    }

    pub fn parse(cell: &str) -> Option<Self> {
        if let Some(plain) = Self::plain(cell) {
            return Some(plain);
        }
        let cell = narrowed(cell);
        let first_digit = cell.find(|c: char| c.is_ascii_digit())?;
        let before = &cell[..first_digit];
        let before = before
            .strip_suffix(['.', ','])
            .filter(|rest| !rest.ends_with(char::is_alphabetic))
            .unwrap_or(before);
        let rest = &cell[before.len()..];
        let body = rest
            .split(|c: char| !(c.is_ascii_digit() || c == '.' || c == ',' || is_gap(c)))
            .next()?;
        let body = body.trim_end_matches(|c: char| !c.is_ascii_digit());
        let (exponent, after) = split_exponent(&rest[body.len()..]);
        let (readings, shows) =
            match (value_of(body, '.', ',', exponent), value_of(body, ',', '.', exponent)) {
                // Scientific notation never groups thousands.
                (point, comma) if !exponent.is_empty() => {
                    ([if body.contains(',') { comma } else { point }?; 2], None)
                }
                (Some(point), Some(comma)) => ([point, comma], None),
                (Some(point), None) => ([point; 2], Some(DecimalMark::Point)),
                (None, comma) => ([comma?; 2], Some(DecimalMark::Comma)),
            };
        // Price lists write a whole amount as `7499,-`.
        let after = after.trim();
        let after = (after.strip_prefix([',', '.']))
            .and_then(|rest| rest.strip_prefix(['-', '–']))
            .unwrap_or(after)
            .trim_end_matches('.');
        let unit = format!("{} {}", before.trim().trim_start_matches(['\'', '+']), after)
            .trim()
            .to_owned();
        Some(Self { readings, shows, unit })
    }
}

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’')
}

fn split_exponent(text: &str) -> (&str, &str) {
    let digits =
        text.strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
    match digits.filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit())) {
        Some(digits) => text
            .split_at(text.len() - digits.trim_start_matches(|c: char| c.is_ascii_digit()).len()),
        None => ("", text),
    }
}

fn value_of(body: &str, decimal: char, group: char, exponent: &str) -> Option<f64> {
    let (whole, fraction) = body.split_once(decimal).unwrap_or((body, "0"));
    let groups: Vec<&str> = whole.split(|c| c == group || is_gap(c)).collect();
    let is_grouped_well = match groups[..] {
        // Two digits between marks is the Indian way.
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|digits| (2..=3).contains(&digits.len()))
                && last.len() == 3
        }
        _ => true,
    };
    let value: f64 = format!("0{}.{fraction}{exponent}", groups.concat()).parse().ok()?;
    (is_grouped_well && value.is_finite()).then_some(value)
}
