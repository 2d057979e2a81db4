//! Scenarios that stand alone, and what changed since one was saved.

use super::writer::{Unit, write_in};
use portcost_model::plan::{DecisionStatus, Origin};
use portcost_model::scenario::{Saved, SavedResult};
use portcost_model::{Amount, Locale, Plan, Scenario};

/// Results that differ by less than this share are the same.
const SAME: f64 = 1e-9;

/// The scenario as it is saved, shared or attached: with its date, defaults and headline results.
pub fn stand_alone(scenario: &Scenario, plan: &Plan) -> Scenario {
    Scenario { date: Some(plan.date), saved: Some(snapshot(plan)), ..scenario.clone() }
}

fn snapshot(plan: &Plan) -> Saved {
    let defaults = plan
        .inputs
        .iter()
        .filter(|input| matches!(input.origin, Origin::Default | Origin::Assumed));
    let result = |option: &portcost_model::OptionPlan| SavedResult {
        name: option.name.clone(),
        verdict: option.verdict,
        speed: option.speed.map(|range| range.mid),
        porting_weeks: option.porting_weeks.map(|range| range.mid),
        total_cost: option.total_cost.map(|range| range.mid),
        cost_per_throughput: option.cost_per_throughput.map(|range| range.mid),
        expected_cost_per_throughput: option.cost_per_throughput.map(|range| range.expected),
    };
    Saved {
        program_version: plan.program_version.clone(),
        dataset_version: plan.dataset.version.clone(),
        inputs_hash: plan.inputs_hash.clone(),
        defaults: defaults.map(|input| (input.field.clone(), input.value.clone())).collect(),
        recommendation: plan.recommendation.clone(),
        status: Some(plan.decision.status),
        results: plan.options.iter().map(result).collect(),
    }
}

pub fn changes(then: &Saved, plan: &Plan) -> Vec<String> {
    let (now, locale) = (snapshot(plan), plan.locale());
    let mut changes = Vec::new();
    if then.recommendation != now.recommendation {
        let name = |name: &Option<String>| name.clone().unwrap_or_else(|| "none".to_owned());
        changes.push(format!(
            "The recommendation was {} and is now {}.",
            name(&then.recommendation),
            name(&now.recommendation)
        ));
    }
    if then.status != now.status && now.status == Some(DecisionStatus::Incomplete) {
        let first = plan.decision.missing.first();
        changes.extend(
            first.map(|first| format!("The decision is now incomplete. {}.", first.action)),
        );
    }
    for after in &now.results {
        if let Some(before) = then.results.iter().find(|before| before.name == after.name) {
            changes.extend(result_changes(&locale, before, after));
        }
    }
    // After an edit, the same path may belong to another option.
    let is_edited = then.inputs_hash != now.inputs_hash;
    for input in plan.inputs.iter().filter(|input| {
        now.defaults.contains_key(&input.field) && !(is_edited && input.option.is_some())
    }) {
        if let Some(before) =
            then.defaults.get(&input.field).filter(|before| !is_same_value(before, &input.value))
        {
            let owner = input.option.as_ref().map_or(String::new(), |option| format!("{option}: "));
            changes.push(format!(
                "{owner}{} (a default) was {} and is now {}.",
                input.label,
                written(&locale, before),
                written(&locale, &input.value)
            ));
        }
    }
    let is_newer =
        then.dataset_version != now.dataset_version || then.program_version != now.program_version;
    let mut cause = Vec::new();
    if is_newer {
        cause.push(format!(
            "It was saved by portcost {} with dataset {}; this is portcost {} with dataset {}.",
            then.program_version, then.dataset_version, now.program_version, now.dataset_version
        ));
    }
    let ranked_at_middle = |result: &SavedResult| {
        result.cost_per_throughput.is_some() && result.expected_cost_per_throughput.is_none()
    };
    if then.results.iter().any(ranked_at_middle) && !changes.is_empty() {
        cause.push("Options are now ranked by their expected cost, which allows for risk, and no longer by their middle values.".to_owned());
    }
    match (changes.is_empty(), is_edited) {
        (true, _) if is_newer => cause.push("No result has changed.".to_owned()),
        (true, _) => return changes,
        (false, true) => cause
            .push("The scenario or its own records have changed since it was saved.".to_owned()),
        (false, false) if is_newer => {}
        (false, false) => {
            cause.push("The results differ from those saved in the scenario.".to_owned())
        }
    }
    changes.insert(0, cause.join(" "));
    changes
}

fn result_changes(locale: &Locale, before: &SavedResult, after: &SavedResult) -> Vec<String> {
    let name = &after.name;
    let figure = |label: &str,
                  before: Option<f64>,
                  after: Option<f64>,
                  write: fn(&Locale, f64) -> String| {
        let is_same = before.zip(after).map_or(before == after, |(before, after)| {
            (before - after).abs() <= SAME * after.abs()
        });
        let text =
            |value: Option<f64>| value.map_or("unknown".to_owned(), |value| write(locale, value));
        (!is_same && text(before) != text(after))
            .then(|| format!("{name}: {label} was {} and is now {}.", text(before), text(after)))
    };
    [
        (before.verdict != after.verdict).then(|| {
            format!("{name}: the verdict was {} and is now {}.", before.verdict, after.verdict)
        }),
        figure("the speed", before.speed, after.speed, Locale::speed),
        figure(
            "the number of porting weeks",
            before.porting_weeks,
            after.porting_weeks,
            Locale::weeks,
        ),
        figure("the sum of the cost lines", before.total_cost, after.total_cost, Locale::money),
        figure(
            "the cost per hour of work that ranks it",
            before.expected_cost_per_throughput.or(before.cost_per_throughput),
            after.expected_cost_per_throughput,
            Locale::rate,
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn amount(value: &serde_json::Value) -> Option<Amount> {
    serde_json::from_value(value.clone()).ok()
}

/// JSON tells `4` from `4.0`; a default does not.
fn is_same_value(before: &serde_json::Value, after: &serde_json::Value) -> bool {
    amount(before).zip(amount(after)).map_or(before == after, |(before, after)| before == after)
}

fn written(locale: &Locale, value: &serde_json::Value) -> String {
    match amount(value) {
        Some(amount) => write_in(locale, amount.range(), Unit::Plain("")),
        None => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    }
}
