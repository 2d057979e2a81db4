//! What the user can assign in a sheet: its columns, and the cards that it leaves in doubt.

use serde::{Deserialize, Serialize};

/// In place of a field's word: the column is not read, and not missed.
pub const IGNORE_COLUMN: &str = "ignore";

/// Empty for a file that is no sheet.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    pub columns: Vec<SheetColumn>,
    /// For [`Answers::card_names`](crate::Answers): names that could be several cards.
    pub unknown_cards: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetColumn {
    /// For [`Answers::columns`](crate::Answers): the header, or the position from 1 if that is empty or repeated.
    pub key: String,
    pub header: String,
    /// Its first filled cell.
    pub sample: String,
    /// The word of the field that it is read as, or [`IGNORE_COLUMN`].
    pub field: Option<String>,
}
