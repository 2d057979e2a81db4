//! The page's state and what acts on it: planning, saving and opening. Nothing here draws.

mod answer;
pub mod autosave;
pub mod documents;
mod page;
pub mod planning;
mod save_state;
pub mod scenarios;
mod store;

pub use answer::AnswerState;
pub use page::Page;
pub use save_state::SaveStatus;
pub use store::{Store, Tone};
