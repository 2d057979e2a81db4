//! Days as spreadsheets write them.

use crate::base::DateOrder;
use calamine::{ExcelDateTime, ExcelDateTimeType};
use portcost_model::Date;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// A spreadsheet's numbers for the days from 2000 to 2099.
const DAY_NUMBERS: std::ops::Range<f64> = 36_526.0..73_051.0;

/// A day under each order that it fits.
#[derive(Debug, Clone, Copy)]
pub struct WrittenDate {
    pub day_first: Option<Date>,
    pub month_first: Option<Date>,
}

pub fn from_spreadsheet(moment: &ExcelDateTime) -> Option<Date> {
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?)
}

fn day(year: &str, month: &str, day: &str) -> Option<Date> {
    let year: i16 = year.parse().ok().filter(|_| matches!(year.len(), 2 | 4))?;
    let month = month.parse().ok().or_else(|| {
        MONTHS.iter().zip(1..).find(|(name, _)| month.starts_with(**name)).map(|(_, number)| number)
    })?;
    let day = day.trim_end_matches(char::is_alphabetic).parse().ok()?;
    Date::new(if year < 100 { year + 2000 } else { year }, month, day)
}

impl WrittenDate {
    pub fn parse(cell: &str) -> Option<Self> {
        let certain = |date: Option<Date>| Some(Self { day_first: Some(date?), month_first: date });
        if let Some(number) = cell.parse().ok().filter(|number| DAY_NUMBERS.contains(number)) {
            return certain(from_spreadsheet(&ExcelDateTime::new(
                number,
                ExcelDateTimeType::DateTime,
                false,
            )));
        }
        let lower = cell.to_lowercase();
        let parts: Vec<&str> =
            lower.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty()).collect();
        let is_name = |part: &str| part.starts_with(char::is_alphabetic);
        match parts[..] {
            [year, month, rest, ..] if year.len() == 4 && year.parse::<u16>().is_ok() => {
                certain(day(year, month, rest.split('t').next()?))
            }
            [first, second, year, ..] if is_name(first) => certain(day(year, first, second)),
            // Nobody puts the month first between points.
            [first, second, year, ..]
                if is_name(second) || lower.starts_with(&format!("{first}.")) =>
            {
                certain(day(year, second, first))
            }
            [first, second, year, ..] => {
                let (day_first, month_first) = (day(year, second, first), day(year, first, second));
                day_first.or(month_first).map(|_| Self { day_first, month_first })
            }
            _ => None,
        }
    }

    /// The order that this day proves its column to have.
    pub fn order(self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}
