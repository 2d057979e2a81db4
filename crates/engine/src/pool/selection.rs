//! A choice of optional tasks. Its speed and its weeks always describe that same choice.

use super::assembly::Pool;
use crate::estimate::{NO_WEEKS, Times};
use crate::uncertainty::Uncertain;
use crate::units::Weeks;
use portcost_model::Range;

#[derive(Clone)]
pub struct Selection {
    /// By assignment and task.
    pub done: Vec<Vec<bool>>,
    /// By assignment.
    pub times: Vec<Times>,
    /// By assignment, as estimated.
    pub parts: Vec<Range>,
    /// Their sum, with its full spread.
    pub weeks: Uncertain<Weeks>,
}

impl Pool<'_> {
    pub fn select(&self, done: Vec<Vec<bool>>) -> Selection {
        let mut parts = Vec::new();
        for (part, done) in self.effort.parts.iter().zip(&done) {
            let chosen = part.optional.iter().zip(done).filter(|(_, is_done)| **is_done);
            parts.push(chosen.fold(part.required, |sum, (weeks, _)| sum + *weeks));
        }
        let times = self.assignments.iter().zip(&done).map(|(it, done)| it.estimate.times(done));
        Selection { times: times.collect(), weeks: self.total_weeks(&parts), done, parts }
    }

    /// The weeks have no range until [`Pool::with_spread`] gives them theirs, which takes longer.
    pub fn add_task(&self, selection: &mut Selection, assignment: usize, task: usize) {
        self.assignments[assignment].estimate.add_task(&mut selection.times[assignment], task);
        selection.done[assignment][task] = true;
        let weeks = self.effort.parts[assignment].optional[task];
        selection.parts[assignment] = selection.parts[assignment] + weeks;
        selection.weeks = Uncertain::exact(selection.weeks.mid() + Weeks(weeks.mid));
    }

    pub fn with_spread(&self, selection: Selection) -> Selection {
        Selection { weeks: self.total_weeks(&selection.parts), ..selection }
    }

    fn total_weeks(&self, parts: &[Range]) -> Uncertain<Weeks> {
        let parts = self.effort.parts.iter().zip(parts);
        let sum = parts.fold(NO_WEEKS, |sum, (part, weeks)| sum + part.widen(*weeks));
        let least = self.effort.least.min(sum.mid);
        let range = Range { low: sum.low.max(least), ..sum };
        Uncertain::new(range, &self.effort_risk).within(least, f64::MAX)
    }

    /// One assignment's weeks at the middle values, without workarounds.
    pub fn weeks_of(&self, assignment: usize, selection: &Selection) -> Weeks {
        let multiplier = self.baseline.purchase.shared.ai_multiplier.mid();
        let estimated = Weeks(selection.parts[assignment].mid) * multiplier;
        self.assignments[assignment].typed_weeks.as_ref().map_or(estimated, Uncertain::mid)
    }
}
