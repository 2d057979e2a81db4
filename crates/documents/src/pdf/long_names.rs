//! A name too long for a table is shortened wherever it stands, and printed once in full.

use super::document::{Blocks, text_table};
use crate::text::{clipped, distinct};
use portcost_model::Plan;
use portcost_present::table::Row;

const LONGEST: usize = 100;
const SHORTENED: usize = 48;

#[derive(Default)]
pub struct LongNames<'a>(Vec<&'a str>);

impl<'a> LongNames<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let options = plan.options.iter().flat_map(|option| [&option.name, &option.card_name]);
        let workloads = plan.workloads.iter().map(|workload| &workload.name);
        let all = options.chain(workloads).chain(&plan.unit).chain([&plan.reference_name]);
        let mut names =
            distinct(all.map(String::as_str).filter(|name| name.chars().count() > LONGEST));
        // Longest first, since one name may begin with another.
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        Self(names)
    }

    /// The number keeps apart two names that begin alike.
    pub fn shorten(&self, text: &str) -> String {
        self.0.iter().zip(1..).fold(text.to_owned(), |text, (name, number)| {
            text.replace(name, &format!("{} [{number}]", clipped(name, SHORTENED)))
        })
    }

    pub fn in_full(&self) -> Blocks {
        let mut out = Blocks::default();
        if !self.0.is_empty() {
            out.subsection("Shortened names in full");
            let rows = self.0.iter().zip(1..);
            let rows = rows.map(|(name, number)| Row::of_texts(&[&format!("[{number}]"), name]));
            out.table(text_table(&["Mark", "Name"], rows), &[1.0, 12.0]);
        }
        out
    }
}
