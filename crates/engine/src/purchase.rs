//! The scenario's names, resolved: the reference card, the workloads and each option's card.

use crate::context::{Context, Field, Unit};
use crate::inventory::Workload;
use portcost_model::problem::suggestion;
use portcost_model::scenario::option_name;
use portcost_model::{Card, Problem, Problems, order};

pub struct Purchase<'a> {
    pub reference: &'a Card,
    /// Sorted by name. Never empty: a scenario with none has a stand-in with nothing to port.
    pub workloads: Vec<Workload<'a>>,
    /// Each option's name, card and operating system, in the scenario's order.
    pub options: Vec<Named<'a>>,
}

#[derive(Clone)]
pub struct Named<'a> {
    pub position: usize,
    pub name: String,
    pub card: &'a Card,
    pub os: String,
}

impl<'a> Purchase<'a> {
    pub fn new(context: &Context<'a>) -> Result<Self, Problems> {
        let scenario = context.scenario;
        let mut problems = Problems::default();
        let options = name_options(context, &mut problems);
        let reference = match reference(context) {
            Ok(card) => card,
            Err(problem) => {
                if !problems.0.contains(&problem) {
                    problems.0.push(problem);
                }
                return Err(problems);
            }
        };
        let mut workloads = Vec::new();
        for (position, share) in workload_shares(context) {
            match Workload::new(context, position, share, reference) {
                Ok(workload) => workloads.push(workload),
                Err(problem) => problems.0.push(problem),
            }
        }
        let names: Vec<&str> = options.iter().map(|option| option.name.as_str()).collect();
        if let Some(name) = scenario
            .status_quo
            .as_deref()
            .filter(|name| problems.0.is_empty() && !names.contains(name))
        {
            problems.add(
                "status_quo",
                format!("no option is named `{name}`. {}", suggestion(name, &names)),
            );
        }
        problems.into_result()?;
        let field = Field::shared("reference", "Reference card", Unit::Plain(""));
        context.choose(&field, &reference.id, &reference.full_name(), scenario.reference.is_some());
        Ok(Self { reference, workloads, options })
    }
}

fn name_options<'a>(context: &Context<'a>, problems: &mut Problems) -> Vec<Named<'a>> {
    let mut named: Vec<Named<'a>> = Vec::new();
    for (position, offer) in context.scenario.options.iter().enumerate() {
        let mut fault = |key: &str, message: String| {
            problems.add(format!("options[{position}].{key}"), message)
        };
        let card = context.catalog.find_card(&offer.sku).map_err(|message| fault("sku", message));
        let os = context.catalog.find_os(offer.os.as_deref().unwrap_or("linux"));
        let (Ok(card), Ok(os)) = (card, os.map_err(|message| fault("os", message))) else {
            continue;
        };
        let name = option_name(offer.name.as_deref(), card);
        if named.iter().any(|earlier| earlier.name == name) {
            fault("name", format!("`{name}` names two options. Give each its own name."));
        }
        named.push(Named { position, name, card, os });
    }
    named
}

fn reference<'a>(context: &Context<'a>) -> Result<&'a Card, Problem> {
    let scenario = context.scenario;
    let profiled_on = scenario.workloads.first().and_then(|workload| workload.profiled_on.as_ref());
    let (field, name) = match (&scenario.reference, profiled_on, &scenario.options[..]) {
        (Some(name), _, _) => ("reference", name),
        (None, Some(name), _) => ("workloads[0].profiled_on", name),
        (None, None, [lone]) => ("options[0].sku", &lone.sku),
        _ => {
            return Err(Problem::new(
                "reference",
                "is missing. Name the card that the work runs on today, such as \"nvidia-h100-sxm\".",
            ));
        }
    };
    context.catalog.find_card(name).map_err(|message| Problem::new(field, message))
}

/// Each workload's position and share, sorted by name.
fn workload_shares(context: &Context<'_>) -> Vec<(Option<usize>, f64)> {
    let scenario = context.scenario;
    if scenario.workloads.is_empty() {
        return vec![(None, 1.0)];
    }
    let mut positions: Vec<usize> = (0..scenario.workloads.len()).collect();
    order::sort_by_key(&mut positions, |position| scenario.workload_name(*position));
    let stated: Vec<f64> =
        positions.iter().filter_map(|position| scenario.workloads[*position].share).collect();
    let (sum, without) = (stated.iter().sum::<f64>(), (positions.len() - stated.len()) as f64);
    // Those with no share divide what is left of 1, or else count as an average one.
    let unstated =
        if sum < 1.0 - 1e-9 { (1.0 - sum) / without.max(1.0) } else { sum / stated.len() as f64 };
    let total = sum + unstated * without;
    positions
        .into_iter()
        .map(|position| {
            (Some(position), scenario.workloads[position].share.unwrap_or(unstated) / total)
        })
        .collect()
}
