//! What every layer shares: limits, the user's answers, and the log of one file's reading.

mod bytes;
pub mod limits;
mod log;
mod message;
mod outline;
mod question;

pub use bytes::{SAVE_AS_UTF_8, decode_text, read_up_to, unreadable};
pub use log::{ReadLog, Remarks, TAB_LINE};
pub use message::{listed, quoted};
pub use outline::{IGNORE_COLUMN, Outline, SheetColumn};
pub use question::{
    Answers, Choice, DateOrder, DecimalMark, PriceBasis, Question, Scope, ShareScale, Topic,
};
