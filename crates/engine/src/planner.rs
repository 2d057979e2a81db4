//! The order of work: judge and simulate each option, compare them, and advise.

use crate::advice::Evidence;
use crate::candidate::Candidate;
use crate::context::{Context, DEFAULT_LOCALE};
use crate::costing::Costing;
use crate::leg::Profiles;
use crate::purchase::Purchase;
use crate::setting::Setting;
use crate::uncertain::DRAWS;
use crate::working::comparison;
use crate::{
    advice, alternatives, break_even, cash, cautions, fleet, missing, option_plan,
    outcome_findings, saved, sensitivity, simulation,
};
use portcost_model::plan::{self, BreakEven, Decision, Depth, WorkloadSummary};
use portcost_model::{
    Catalog, Date, Kernel, OptionPlan, PROGRAM_VERSION, Plan, Problems, Scenario, order,
};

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
    let context = Context::new(scenario, &catalog, today);
    let purchase = Purchase::new(&context)?;
    let setting = Setting::new(&context, &purchase)?;
    let offers = purchase.options.iter().zip(&scenario.options);
    let mut candidates: Vec<Candidate<'_>> = offers
        .map(|(named, offer)| {
            Candidate::new(Costing::new(&setting, named, offer, Profiles::Use), DRAWS)
        })
        .collect();
    outcome_findings::block_work_without_room(&mut candidates);
    let ranked = ranked(&candidates);
    let sure_enough = context.constant("advice.sure_enough");
    let mut plan = outline(&setting, &candidates, ranked.first().copied(), depth);

    let chances = simulation::chances(&Vec::from_iter(ranked.iter().map(|it| &it.draws)));
    let status_quo = candidates
        .iter()
        .find(|candidate| Some(candidate.name()) == scenario.status_quo.as_deref());
    for candidate in &candidates {
        let rank = ranked.iter().position(|ranked| ranked.name() == candidate.name());
        let mut option = option_plan::of(candidate, depth);
        if let Some(rank) = rank {
            option.chance_cheapest = chances[rank];
            option.working.chance_cheapest = comparison::chance(rank, &ranked, &chances);
        }
        let usual = status_quo.filter(|usual| usual.name() != candidate.name());
        if let Some((usual, race)) = usual.and_then(|it| Some((it, cash::race(candidate, it)?))) {
            option.saving = Some(race.saving());
            option.working.saving = comparison::saving(candidate, usual, &race);
            option.working.payback = comparison::payback(candidate, usual, &race);
        }
        plan.options.push(option);
    }
    plan.tornado = sensitivity::tornado(&setting, &ranked);
    if depth == Depth::Full {
        add_what_ifs(&mut plan.options, &candidates, &ranked);
        plan.insurance = alternatives::insurance(&ranked);
    }
    let evidence = Evidence {
        ranked: &ranked,
        missing: missing::inputs(&setting, &candidates, &plan),
        next_step: sensitivity::next_step(&setting, &ranked),
        sure_enough,
    };
    plan.decision = advice::decide(&setting, &plan, evidence);
    plan.changes =
        scenario.saved.as_ref().map_or_else(Vec::new, |then| saved::changes(then, &plan));
    Ok(plan)
}

/// The options that can be recommended, by expected cost per throughput and ties by name.
fn ranked<'c>(candidates: &'c [Candidate<'c>]) -> Vec<&'c Candidate<'c>> {
    let mut ranked: Vec<_> =
        candidates.iter().filter(|candidate| candidate.verdict().can_be_recommended()).collect();
    order::sort_by(&mut ranked, |a, b| {
        let [cost_a, cost_b] = [a, b].map(|candidate| candidate.draws.expected.per_hour());
        cost_a.total_cmp(&cost_b).then_with(|| a.name().cmp(b.name()))
    });
    ranked
}

/// The plan without its options. Made before any other route is tried, so that it lists only the inputs used.
fn outline(
    setting: &Setting<'_>,
    candidates: &[Candidate<'_>],
    leader: Option<&Candidate<'_>>,
    depth: Depth,
) -> Plan {
    let context = setting.context;
    let (scenario, catalog, reference) =
        (context.scenario, context.catalog, setting.purchase.reference);
    let warnings = cautions::warnings(setting, candidates);
    Plan {
        format: plan::FORMAT.to_owned(),
        recommendation: leader.map(|leader| leader.name().to_owned()),
        title: scenario.title.clone().unwrap_or_else(|| "GPU purchase".to_owned()),
        currency: scenario.currency().to_owned(),
        locale: scenario.locale.clone().unwrap_or_else(|| DEFAULT_LOCALE.to_owned()),
        date: context.date,
        depth,
        reference: reference.id.clone(),
        reference_name: reference.short().to_owned(),
        unit: scenario.unit.as_ref().map(|unit| unit.name.clone()),
        status_quo: scenario.status_quo.clone(),
        decision: Decision::default(),
        options: Vec::new(),
        workloads: workload_summaries(setting),
        warnings,
        changes: Vec::new(),
        inputs: context.inputs(),
        terms: setting.shared.terms,
        budget: setting.limits.budget,
        power_left_kw: setting.limits.power_kw,
        retiring: setting.retiring.clone(),
        existing: setting.existing.clone(),
        tornado: Vec::new(),
        insurance: Vec::new(),
        dataset: catalog.dataset.clone(),
        credits: catalog.credits.clone(),
        program_version: PROGRAM_VERSION.to_owned(),
        inputs_hash: scenario.inputs_hash(context.date),
    }
}

fn workload_summaries(setting: &Setting<'_>) -> Vec<WorkloadSummary> {
    let catalog = setting.context.catalog;
    let mut workloads: Vec<_> =
        setting.purchase.workloads.iter().filter(|workload| workload.position.is_some()).collect();
    order::sort_by_key(&mut workloads, |workload| workload.position);
    let listed = |kernels: &[Kernel]| {
        let own = kernels.iter().filter(|kernel| kernel.library.is_none());
        own.map(|kernel| u64::from(kernel.count.unwrap_or(1))).sum()
    };
    let summary = |workload: &crate::inventory::Workload<'_>| WorkloadSummary {
        name: workload.name.clone(),
        share: workload.share,
        own_kernels: workload.audit.kernels.as_deref().map(listed),
        libraries: workload
            .libraries
            .iter()
            .map(|id| catalog.library(id).map_or(id, |library| &library.name).clone())
            .collect(),
        memory_gb: workload.audit.memory_gb,
        max_devices: workload.max_devices,
        has_time_shares: workload.has_time_shares(),
    };
    workloads.into_iter().map(summary).collect()
}

fn add_what_ifs(
    options: &mut [OptionPlan],
    candidates: &[Candidate<'_>],
    ranked: &[&Candidate<'_>],
) {
    let break_even = |candidate: &Candidate<'_>| {
        let rival = ranked.iter().find(|rival| rival.name() != candidate.name());
        let mut found =
            rival.map_or_else(BreakEven::default, |rival| break_even::against(candidate, rival));
        fleet::add_break_even(&mut found, candidate, ranked);
        found.currency = candidate.currency().to_owned();
        found
    };
    let break_evens: Vec<BreakEven> = candidates.iter().map(break_even).collect();
    let span = fleet::span(candidates, &break_evens);
    for ((option, candidate), break_even) in options.iter_mut().zip(candidates).zip(break_evens) {
        option.break_even = break_even;
        option.fleet_curve = fleet::curve(candidate, span);
        option.routes = alternatives::routes(candidate);
        option.code_paths = alternatives::code_paths(candidate);
    }
}
