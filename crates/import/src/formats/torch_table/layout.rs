//! A table's columns and rows. They are found by words, since pasting may change the spaces.

use crate::table::{Prefix, units};

/// Rows are kept until their table ends, so a longer name is cut.
const NAME_CHARS: usize = 4_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Column {
    HostTime,
    DeviceTime,
    DevicePercent,
    OtherTime,
    OtherPercent,
    /// A number and a unit.
    Memory,
    Calls,
}

pub struct Layout {
    prefix: Prefix,
    columns: Vec<Column>,
    /// `CUDA` or `XPU`, if the table has a column of that device's own time.
    pub device: Option<String>,
    /// Whether it has any column for a device.
    pub names_device: bool,
}

#[derive(Debug, Default)]
pub struct Row {
    pub line: u64,
    pub name: String,
    /// Whether it has CPU time.
    pub is_host: bool,
    /// Its own time on the device, and that as a percentage of the total.
    pub time_ns: f64,
    pub percent: Option<f64>,
    pub calls: Option<u64>,
}

/// Bars come from a table that was turned into Markdown.
fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().filter(|word| *word != "|").collect()
}

/// `25.928ms`
pub fn nanoseconds(word: &str) -> Option<f64> {
    let (number, unit) = word.split_at(word.find(char::is_alphabetic)?);
    let time = number.parse::<f64>().ok()? * units::nanoseconds(unit)?;
    (0.0..1e18).contains(&time).then_some(time.round())
}

impl Layout {
    pub fn under(line: &str) -> Option<Self> {
        let oldest = || line.find("CPU time").filter(|_| line.contains("CUDA total"));
        let first_column = line.find("Self CPU").or_else(oldest)?;
        let before = line[..first_column].trim_end_matches(|c: char| c.is_whitespace() || c == '|');
        let before = before.strip_suffix("Overload Name").unwrap_or(before).trim_end();
        let prefix = Prefix::like(before.strip_suffix("Name")?);
        let mut layout = Self { prefix, columns: Vec::new(), device: None, names_device: false };
        let words = words(&line[first_column..]);
        let mut rest = &words[..];
        while !rest.is_empty() && layout.columns.len() < 32 {
            let (column, device, length) = match *rest {
                ["#" | "Number", "of", "Calls", ..] => (Column::Calls, "CPU", 3),
                ["Self", device, "total", "%", ..] => (Column::OtherPercent, device, 4),
                ["Self", device, "Mem", ..] => (Column::Memory, device, 3),
                ["Self", "CPU", "total", ..] => (Column::HostTime, "CPU", 3),
                ["Self", "CPU", "%", ..] => (Column::OtherPercent, "CPU", 3),
                ["Self", device, "%", ..] => (Column::DevicePercent, device, 3),
                ["Self", "CPU", ..] => (Column::HostTime, "CPU", 2),
                ["Self", device, ..] => (Column::DeviceTime, device, 2),
                [device, "total", "%", ..] => (Column::OtherPercent, device, 3),
                ["CPU", "total", ..] => (Column::HostTime, "CPU", 2),
                [device, "time", "avg", ..] => (Column::OtherTime, device, 3),
                [device, "total" | "time", ..] => (Column::OtherTime, device, 2),
                [device, "Mem", ..] => (Column::Memory, device, 2),
                _ => break,
            };
            layout.names_device |= device != "CPU" && column != Column::Memory;
            if column == Column::DeviceTime {
                layout.device = Some(device.to_owned());
            }
            layout.columns.push(column);
            rest = &rest[length..];
            if column == Column::Calls {
                break;
            }
        }
        (layout.columns.len() > 1).then_some(layout)
    }

    /// The name ends where the cells begin to fit the columns. Shapes and sources after them are not read.
    pub fn row(&self, line: u64, text: &str) -> Option<Row> {
        let words = words(self.prefix.strip(text));
        (1..words.len()).find_map(|start| {
            let cells = self.cells(&words[start..])?;
            let name = words[..start].join(" ").chars().take(NAME_CHARS).collect();
            Some(Row { line, name, ..cells })
        })
    }

    fn cells(&self, words: &[&str]) -> Option<Row> {
        let (mut row, mut words) = (Row::default(), words.iter());
        for column in &self.columns {
            let word = *words.next()?;
            let percent = || match word.strip_suffix('%') {
                Some(number) => number.parse::<f64>().ok().filter(|it| it.is_finite()),
                // An asynchronous operator has a bare 0.
                None => ["0", "NaN"].contains(&word).then_some(0.0),
            };
            match column {
                Column::HostTime => row.is_host |= nanoseconds(word)? > 0.0,
                Column::DeviceTime => row.time_ns = nanoseconds(word)?,
                Column::DevicePercent => row.percent = Some(percent()?),
                Column::OtherTime => _ = nanoseconds(word)?,
                Column::OtherPercent => _ = percent()?,
                Column::Memory => _ = words.next()?,
                Column::Calls => row.calls = Some(word.parse().ok()?),
            }
        }
        Some(row)
    }
}

/// Whether a line that fits no columns was meant to.
pub fn is_like_row(text: &str) -> bool {
    text.contains('%') && text.split_whitespace().any(|word| nanoseconds(word).is_some())
}
