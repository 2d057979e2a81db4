//! A pool's cost as one optional task after another is done.

use crate::pool::{Sampled, Selection};
use crate::price::{PricedPool, Simulation, Task};
use crate::uncertainty::Sample;
use crate::units::Money;
use portcost_model::plan::{CostGroup, TuningPoint};

pub struct TuningCurve {
    pub start: TuningPoint,
    /// The chosen tasks first, each group by time saved per week.
    pub steps: Vec<Step>,
    /// The optimality gap: the most by which the best selection could be cheaper, as a share.
    pub gap: f64,
}

pub struct Step {
    pub task: Task,
    pub is_chosen: bool,
    pub effort_cost: Money,
    pub hardware_saved: Money,
    pub after: TuningPoint,
}

impl TuningCurve {
    /// None if there is nothing to choose.
    pub(super) fn new(priced: &PricedPool<'_>) -> Option<Self> {
        let PricedPool { pool, knapsack, terms, .. } = priced;
        let is_open =
            !knapsack.tasks.is_empty() && pool.typed_speed.is_none() && pool.typed_weeks.is_none();
        let outcome = priced.priced().filter(|_| is_open)?;
        let paid_for = |group| outcome.bill.lines.paid_for(group);
        let staff = paid_for(CostGroup::Porting) + paid_for(CostGroup::Upkeep);
        let fleet_cost = outcome.total - staff - paid_for(CostGroup::Interim);
        let weeks = &priced.selection().weeks;
        let per_week = staff / terms.porting.0 * weeks.mean_of(|weeks| weeks) / weeks.mid().0;
        let per_week = if per_week.0.is_finite() { per_week } else { Money(0.0) };

        let is_chosen = |task: &Task| priced.selection().done[task.assignment][task.number];
        let (chosen, others): (Vec<Task>, Vec<Task>) =
            knapsack.tasks.iter().partition(|it| is_chosen(it));
        let mut walk = Walk::new(priced);
        let start = walk.point();
        let step = |task: Task| Step {
            task,
            is_chosen: is_chosen(&task),
            effort_cost: per_week * task.weeks.0,
            hardware_saved: fleet_cost * terms.speed * task.time_saved,
            after: walk.after(task),
        };
        let steps = chosen.into_iter().chain(others).map(step).collect();
        Some(Self { start, steps, gap: gap(priced, &mut walk.simulation) })
    }
}

struct Walk<'p> {
    priced: &'p PricedPool<'p>,
    simulation: Simulation<'p>,
    middle: Sampled,
    selection: Selection,
    /// Each simulated selection's number of tasks, which rules out most of them at a glance.
    sizes: Vec<usize>,
    size: usize,
}

impl<'p> Walk<'p> {
    fn new(priced: &'p PricedPool<'p>) -> Self {
        let size = |it: &Selection| it.done.iter().flatten().filter(|is_done| **is_done).count();
        let (pool, base) = (&priced.pool, &priced.knapsack.base);
        Self {
            priced,
            simulation: priced.simulation(),
            middle: pool.sample(&pool.overlay(base), Sample::Middle),
            selection: base.clone(),
            sizes: priced.knapsack.selections.iter().map(size).collect(),
            size: size(base),
        }
    }

    fn after(&mut self, task: Task) -> TuningPoint {
        let pool = &self.priced.pool;
        pool.add_task(&mut self.selection, task.assignment, task.number);
        pool.overlay(&self.selection).lay_over(&mut self.middle, Sample::Middle);
        self.size += 1;
        self.point()
    }

    fn point(&mut self) -> TuningPoint {
        let (pool, terms) = (&self.priced.pool, &self.middle.terms);
        let outcome = pool.evaluate(&pool.baseline.shared, terms);
        let mut selections = self.priced.knapsack.selections.iter().zip(&self.sizes);
        let simulated =
            selections.find(|(it, size)| **size == self.size && it.done == self.selection.done);
        TuningPoint {
            porting_weeks: terms.porting.0,
            speed: terms.speed,
            nodes: outcome.fleet.machines as u64,
            total_cost: outcome.total.0,
            cost_per_throughput: outcome.per_hour().0,
            expected: simulated.map(|(selection, _)| {
                self.simulation.select(selection);
                self.simulation.expected().per_hour().0
            }),
        }
    }
}

/// No selection with the weeks of one cut saves more time than the next cut does.
fn gap(priced: &PricedPool<'_>, simulation: &mut Simulation<'_>) -> f64 {
    if priced.knapsack.is_exact() {
        return 0.0;
    }
    let chosen = simulation.roughly(priced.selection()).0;
    let hopeful = |pair: &[Selection]| {
        simulation.roughly(&Selection { times: pair[1].times.clone(), ..pair[0].clone() }).0
    };
    let least = priced.knapsack.selections.windows(2).map(hopeful).fold(chosen, f64::min);
    if chosen > 0.0 { 1.0 - least / chosen } else { 0.0 }
}
