//! A sheet's cells as lines of text, with a cell that is merged downwards repeated in its rows.

use super::size::too_large;
use crate::base::limits::SHEET_LINES;
use calamine::Dimensions;
use portcost_model::Problem;
use std::collections::{BTreeMap, HashMap};

pub struct Rows {
    text: String,
    /// Bytes that the text may still take.
    room: usize,
    row: u32,
    cells: BTreeMap<u32, String>,
    /// The last row of each merged range, by its first cell.
    merged: HashMap<(u32, u32), u32>,
    /// For each column, the last row and the value of its latest merged range.
    repeated: BTreeMap<u32, (u32, String)>,
}

impl Rows {
    pub fn new(merged: &[Dimensions], room: usize) -> Self {
        let merged = merged.iter().map(|range| (range.start, range.end.0)).collect();
        let (cells, repeated) = Default::default();
        Self { text: String::new(), room, row: 0, cells, merged, repeated }
    }

    pub fn push(&mut self, (row, column): (u32, u32), value: &str) -> Result<(), Problem> {
        if u64::from(row) > SHEET_LINES {
            return Err(too_large());
        }
        if row != self.row {
            self.write_row()?;
            self.text.extend((0..row.saturating_sub(self.row).max(1)).map(|_| '\n'));
            self.row = row;
        }
        let value = value.replace(['\n', '\r'], " ").replace('"', "\"\"");
        self.spend(value.len())?;
        if let Some(&last) = self.merged.get(&(row, column)) {
            self.repeated.insert(column, (last, value.clone()));
        }
        self.cells.insert(column, value);
        Ok(())
    }

    pub fn finish(mut self) -> Result<String, Problem> {
        self.write_row()?;
        Ok(self.text)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        self.room = self.room.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    fn write_row(&mut self) -> Result<(), Problem> {
        let mut cells = std::mem::take(&mut self.cells);
        let mut repeated_bytes = 0;
        // A row with no figure is a header's second line, or a remark.
        if cells.values().any(|cell| cell.contains(|c: char| c.is_ascii_digit())) {
            self.repeated.retain(|_, (last, _)| *last >= self.row);
            for (column, (_, value)) in &self.repeated {
                cells.entry(*column).or_insert_with(|| {
                    repeated_bytes += value.len();
                    value.clone()
                });
            }
        }
        let tabs = cells.last_key_value().map_or(0, |(column, _)| *column as usize);
        self.spend(repeated_bytes + tabs + 2 * cells.len() + 1)?;
        let mut at = 0;
        for (column, value) in cells {
            self.text.extend((at..column).map(|_| '\t'));
            self.text.extend(["\"", &value, "\""]);
            at = column;
        }
        Ok(())
    }
}
