//! Runs the stages in turn. Each returns a finished value, with what that rests on.

use crate::baseline::Baseline;
use crate::compare::Comparison;
use crate::decide::Decision;
use crate::estimate::Inventories;
use crate::pool::{Approach, Pool};
use crate::price::PricedPool;
use crate::resolve::{Context, Purchase};
use crate::uncertainty::DRAWS;
use crate::{explain, verdict};
use portcost_model::plan::Depth;
use portcost_model::{Catalog, Date, Plan, Problems, Scenario};

/// The whole plan. `today` is the day of the order unless the scenario names one.
pub fn plan(scenario: &Scenario, catalog: &Catalog, today: Date) -> Result<Plan, Problems> {
    plan_to(Depth::Full, scenario, catalog, today)
}

/// The plan to a given depth. What a shallower plan holds is the same in a deeper one.
pub fn plan_to(
    depth: Depth,
    scenario: &Scenario,
    catalog: &Catalog,
    today: Date,
) -> Result<Plan, Problems> {
    scenario.validate()?;
    let catalog = catalog.with(&scenario.records).map_err(|problems| {
        Problems(problems.0.into_iter().map(|problem| problem.under("records")).collect())
    })?;
    let context = Context { scenario, catalog: &catalog, today };
    let writer = explain::Writer::new(context);

    let purchase = Purchase::resolve(context).map_err(|errors| writer.problems(errors))?;
    let inventories = Inventories::new(&purchase);
    let baseline =
        Baseline::new(&purchase, &inventories).map_err(|it| writer.problems(vec![it]))?;
    let candidates = verdict::judge(purchase.options.iter().map(|option| {
        let pools = option
            .pools
            .iter()
            .map(|input| Pool::new(&baseline, input, Approach::as_entered(input.offer)));
        (option.name.as_str(), pools.map(|pool| PricedPool::new(pool, DRAWS)).collect())
    }));
    let comparison = Comparison::new(&baseline, &candidates, depth);
    let decision = Decision::new(&baseline, &comparison);
    Ok(writer.plan(&baseline, &comparison, &decision, depth))
}
