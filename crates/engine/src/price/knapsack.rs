//! Which optional tasks are worth doing at this fleet size: a knapsack problem, judged by expected cost.
//!
//! A task costs weeks and saves time. The selections that are tried depend on no price, so a higher
//! price does not lead the search to a cheaper one.

use super::simulation::Simulation;
use crate::pool::{Pool, Selection};
use crate::uncertainty::Sample;
use crate::units::Weeks;
use portcost_model::order;
use portcost_model::scenario::Tuning;

/// Up to this many tasks, every combination is tried.
const TRIED_IN_FULL: usize = 5;
/// More are taken greedily, by time saved per week, and that list is cut in about this many places.
const CUTS: usize = 10;
/// The selections that come this near to the best in a fifth of the samples are tried in all of them.
const ROUGH_ERROR: f64 = 0.02;
const MOST_FINALISTS: usize = 4;

pub struct Knapsack {
    /// With only what costs no weeks or cannot be left out.
    pub base: Selection,
    /// Those that are open to choice, best first.
    pub tasks: Vec<Task>,
    /// Never empty.
    pub selections: Vec<Selection>,
}

#[derive(Clone, Copy)]
pub struct Task {
    pub assignment: usize,
    pub number: usize,
    pub weeks: Weeks,
    /// The expected fall in the time that one reference card's work takes on this card.
    pub time_saved: f64,
}

impl Knapsack {
    pub fn new(pool: &Pool<'_>) -> Self {
        let (base, tasks) = open_tasks(pool);
        let with = |picked: &dyn Fn(usize) -> bool| {
            let mut selection = base.clone();
            for (_, task) in tasks.iter().enumerate().filter(|(index, _)| picked(*index)) {
                pool.add_task(&mut selection, task.assignment, task.number);
            }
            pool.with_spread(selection)
        };
        let can_be_priced = pool.baseline.shared.terms.cost_per_week.is_some();
        let selections = match pool.tuning {
            Tuning::None => vec![base.clone()],
            Tuning::Best if can_be_priced && tasks.len() <= TRIED_IN_FULL => {
                (0..1 << tasks.len()).map(|set| with(&|bit| set >> bit & 1 == 1)).collect()
            }
            Tuning::Best if can_be_priced => cuts(pool, &base, &tasks),
            Tuning::Best | Tuning::All => vec![with(&|_| true)],
        };
        Self { base, tasks, selections }
    }

    /// Whether no better selection can have been passed over.
    pub fn is_exact(&self) -> bool {
        self.tasks.len() <= TRIED_IN_FULL || self.selections.len() == 1
    }

    /// The position of the cheapest selection, within the limits if any is. Leaves `simulation` with it.
    pub fn best(
        &self,
        simulation: &mut Simulation<'_>,
        is_feasible: &dyn Fn(&Selection) -> bool,
    ) -> usize {
        let all = &self.selections;
        if all.len() == 1 {
            return 0;
        }
        let mut open: Vec<usize> = (0..all.len()).filter(|at| is_feasible(&all[*at])).collect();
        if open.is_empty() {
            open.extend(0..all.len());
        }
        let mut rough: Vec<(usize, f64)> =
            open.into_iter().map(|at| (at, simulation.roughly(&all[at]).0)).collect();
        order::sort_by(&mut rough, |a, b| a.1.total_cmp(&b.1));
        let near = rough[0].1 * (1.0 + ROUGH_ERROR);
        let finalists = rough.iter().take_while(|(_, cost)| *cost <= near).take(MOST_FINALISTS);
        let mut best = rough[0].0;
        if finalists.clone().count() > 1 {
            let in_full = |(at, _): &(usize, f64)| {
                simulation.select(&all[*at]);
                (simulation.expected().per_hour().0, *at)
            };
            best =
                finalists.map(in_full).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(best, |it| it.1);
        }
        simulation.select(&all[best]);
        best
    }
}

fn open_tasks(pool: &Pool<'_>) -> (Selection, Vec<Task>) {
    let ai_multiplier = pool.baseline.purchase.shared.ai_multiplier.mid();
    let is_tuned = pool.tuning != Tuning::None;
    let mut done: Vec<_> =
        pool.assignments.iter().map(|it| vec![is_tuned; it.estimate.tasks()]).collect();
    let mut tasks = Vec::new();
    // The user's own figures describe finished work, so there is nothing left to choose.
    for (assignment, own) in pool.moving().filter(|(_, it)| it.typed_speed.is_none()) {
        let Some(time_saved) = own.estimate.time_saved() else { continue };
        let scale = pool.share_of(own) * own.yardstick.speed(Sample::Middle).unwrap_or(1.0);
        let optional = pool.effort.parts[assignment].optional.iter().enumerate();
        for (number, weeks) in optional.filter(|(_, weeks)| weeks.mid > 0.0) {
            done[assignment][number] = false;
            let (weeks, time_saved) =
                (Weeks(weeks.mid) * ai_multiplier, scale * time_saved(number));
            tasks.push(Task { assignment, number, weeks, time_saved });
        }
    }
    let per_week = |task: &Task| task.time_saved / task.weeks.0;
    order::sort_by(&mut tasks, |a, b| per_week(b).total_cmp(&per_week(a)));
    (pool.select(done), tasks)
}

/// Nothing, everything, and the first few tasks up to each cut. The cuts lie closest where tasks
/// are large in both weeks and time, since a cut out of place costs most there.
fn cuts(pool: &Pool<'_>, base: &Selection, tasks: &[Task]) -> Vec<Selection> {
    let size = |task: &Task| (task.weeks.0 * task.time_saved).sqrt();
    let step = tasks.iter().map(size).sum::<f64>() / CUTS as f64;
    let (mut selections, mut selection, mut since_cut) = (vec![base.clone()], base.clone(), 0.0);
    for (index, task) in tasks.iter().enumerate() {
        pool.add_task(&mut selection, task.assignment, task.number);
        since_cut += size(task);
        let is_last_useful =
            tasks.get(index + 1).is_none_or(|next| next.time_saved == 0.0 && task.time_saved > 0.0);
        if tasks.len() <= CUTS || is_last_useful || (since_cut >= step && step > 0.0) {
            selections.push(pool.with_spread(selection.clone()));
            since_cut = 0.0;
        }
    }
    selections
}
