//! Cells pasted into a column of the kernel table fill it downwards, as in a spreadsheet.

use crate::Path;
use crate::number::{self, Reading, Scale};
use portcost_model::Locale;
use serde_json::{Value, json};

pub enum Column {
    Number(&'static str, Scale),
    /// With each choice's value and label.
    Choice(&'static str, Vec<(Value, String)>),
}

/// Values for rows of the table, each under its key.
pub struct Block(Vec<Vec<(&'static str, Option<Value>)>>);

impl Column {
    /// None if the text does not belong in this column.
    fn cell(&self, text: &str, locale: &Locale) -> Option<(&'static str, Option<Value>)> {
        let text = text.trim();
        Some(match self {
            Self::Number(key, _) | Self::Choice(key, _) if text.is_empty() => (key, None),
            Self::Number(key, scale) => match number::read(text, *scale, locale) {
                Reading::Number(number) => (key, Some(number::to_json(number))),
                Reading::Doubtful(_) => (key, Some(text.into())),
                Reading::Empty | Reading::Invalid(_) => return None,
            },
            Self::Choice(key, choices) => {
                let is_meant = |(value, label): &&(Value, String)| {
                    *value == text.to_lowercase() || label.eq_ignore_ascii_case(text)
                };
                (key, Some(choices.iter().find(is_meant)?.0.clone()))
            }
        })
    }
}

impl Block {
    /// `columns` are the one pasted into and those after it. None if the cells do not fit them, as
    /// those of a whole table do not.
    pub fn read(text: &str, columns: &[Column], locale: &Locale) -> Option<Self> {
        let row = |line: &str| {
            let cells = line.trim_end().split('\t').enumerate();
            cells
                .map(|(index, cell)| columns.get(index)?.cell(cell, locale))
                .collect::<Option<Vec<_>>>()
        };
        let mut lines = text.trim_end().lines().peekable();
        // One column may have been copied with its heading.
        lines.next_if(|first| !text.contains('\t') && row(first).is_none());
        let rows: Vec<_> = lines.map(row).collect::<Option<_>>()?;
        (!rows.is_empty()).then_some(Self(rows))
    }

    /// Rows are added where the list ends too soon.
    pub fn fill(self, tree: &mut Value, list: &Path, first_row: usize) {
        for (cells, index) in self.0.into_iter().zip(first_row..) {
            if index >= list.items(tree).len() {
                list.push(tree, json!({ "name": format!("kernel {}", index + 1) }));
            }
            for (key, value) in cells {
                list.index(index).key(key).set(tree, value);
            }
        }
    }
}
