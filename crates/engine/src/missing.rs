//! What has to be supplied before an option can be priced, or before a decision can be signed.

use crate::candidate::Candidate;
use crate::costing::distinct_routes;
use crate::hardware::loses_fp64;
use crate::leg::{Leg, Yardstick};
use crate::quote::lacks_cards_per_node;
use crate::setting::Setting;
use crate::slips;
use crate::speed::NoPeak;
use crate::target::Relation;
use portcost_model::plan::{CostKind, Finding, FindingCode, Missing, Severity};
use portcost_model::{Plan, order, text};

/// A smaller card that wins less often than this, even if every job fits, cannot change the winner.
const LEAST_CHANCE: f64 = 0.01;

/// The next are named once these have been dealt with.
const MOST_UNREAD: usize = 20;

/// An input without which an option has no total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Lack {
    /// A key of the option, or a path with a dot in the scenario.
    pub key: &'static str,
    pub reason: String,
    pub action: String,
}

pub fn for_price(candidate: &Candidate<'_>) -> Vec<Lack> {
    let is_unsized = lacks_cards_per_node(candidate.costing.lister());
    let mut lacks = Vec::from_iter(machine_size(candidate).filter(|_| is_unsized));
    lacks.extend(speeds(candidate));
    lacks.extend(candidate.missing_prices().into_iter().map(|open| price(candidate, open)));
    if lacks.is_empty() && candidate.priced().is_none() {
        lacks.push(Lack {
            key: "speed",
            reason: "The inputs are so extreme that the cost cannot be worked out.".to_owned(),
            action: "Check their units, first that of the speed".to_owned(),
        });
    }
    order::distinct(lacks)
}

fn machine_size(candidate: &Candidate<'_>) -> Option<Lack> {
    let card = candidate.costing.named.card;
    let usual = card.usual_cards_per_node.filter(|usual| *usual > 1)?;
    Some(Lack {
        key: "cards_per_node",
        reason: format!("The {} comes several to a machine, most often {usual}.", card.short()),
        action: "Enter how many cards a machine has".to_owned(),
    })
}

fn speeds(candidate: &Candidate<'_>) -> Vec<Lack> {
    let costing = &candidate.costing;
    let projected = costing
        .moving()
        .filter(|(_, leg, _)| costing.typed_speed.is_none() && leg.typed_speed.is_none());
    let sides = projected.flat_map(|(_, leg, yardstick)| [leg, &yardstick.leg]);
    let lack = |side: &Leg<'_>| {
        let (port, NoPeak(bound)) = (&side.port, side.port.pace.as_ref().err()?);
        let reason = format!(
            "The speed of {} cannot be projected from the {} to the {}: one of them has no known rate for this: {}.",
            port.workload.name,
            port.target.home.short(),
            port.target.card.short(),
            bound.label()
        );
        Some(Lack { key: "speed", reason, action: "Enter a measured speed".to_owned() })
    };
    sides.filter(|side| side.measured.is_none()).filter_map(lack).collect()
}

fn price(candidate: &Candidate<'_>, (kind, key): (CostKind, &'static str)) -> Lack {
    let context = candidate.costing.setting.context;
    let (reason, action) = match (kind, key) {
        (_, "node_power_kw") => {
            ("The card's power is not known.".to_owned(), "Enter the power of a machine".to_owned())
        }
        (CostKind::Licence, _) => {
            let routes = distinct_routes(&candidate.costing.legs);
            let route = routes.into_iter().find(|route| context.needs_licence_fee(*route));
            let name = route.map_or("The route", |route| route.label());
            (
                format!(
                    "{name} needs a paid licence for commercial use, and its fee is not public."
                ),
                "Enter the yearly fee, or 0 if your use is free".to_owned(),
            )
        }
        _ => {
            let what = match kind {
                CostKind::Energy => "electricity",
                CostKind::Hosting => "hosting",
                CostKind::Host => "a host machine",
                CostKind::Other => "maintenance",
                CostKind::Bridge | CostKind::Gap => "interim capacity",
                _ => "an engineer-week",
            };
            let currency = context.scenario.currency();
            let reason = match context.conversion("USD") {
                Some(_) => format!("The dataset lacks the figures for a default price of {what}."),
                None => format!(
                    "The default price of {what} is in USD, and no rate to {currency} is known. A rate of your own (`exchange_rates.USD`) converts every default."
                ),
            };
            (reason, format!("Enter the price of {what}"))
        }
    };
    Lack { key, reason, action }
}

/// Everything that could change the winner, the most pressing first.
pub fn inputs(setting: &Setting<'_>, candidates: &[Candidate<'_>], plan: &Plan) -> Vec<Missing> {
    // Nothing that is missing would lift a blocker of another kind.
    let is_ruled_out = |candidate: &Candidate<'_>, but_for: &[FindingCode]| {
        let mut blockers = candidate.findings.iter().filter(|it| it.severity == Severity::Blocker);
        blockers.any(|finding| !but_for.contains(&finding.code))
    };
    let but_for = |codes: &[FindingCode]| {
        let mut open: Vec<_> = candidates.iter().filter(|it| !is_ruled_out(it, codes)).collect();
        order::sort_by_key(&mut open, |candidate| candidate.name().to_owned());
        open
    };
    let (doubted, over_budget) = (FindingCode::Implausible, FindingCode::OverBudget);
    let open = but_for(&[]);
    let mut missing = Vec::from_iter(past_day(setting, &open));
    missing.extend(open.iter().find_map(|it| workload(it, plan)));
    missing.extend(open.iter().flat_map(|candidate| unpriced(candidate)));
    missing.extend(
        but_for(&[doubted, over_budget, FindingCode::PowerCap]).into_iter().flat_map(slips),
    );
    missing.extend(unread_quotes(setting));
    missing.extend(open.iter().flat_map(|candidate| memory(candidate, plan)));
    missing.extend(but_for(&[FindingCode::MemoryFit]).into_iter().flat_map(devices));
    missing.extend(open.iter().filter_map(|candidate| bare_module(candidate, plan)));
    missing.extend(but_for(&[over_budget]).into_iter().filter_map(expired));
    let mut fields = std::collections::BTreeSet::new();
    missing.retain(|input| fields.insert(input.field.clone()));
    missing
}

/// `action` names the option, unless the field is one that all share.
fn of_option(candidate: &Candidate<'_>, key: &str, action: String, reason: String) -> Missing {
    let (name, position) = (candidate.name(), candidate.costing.named.position);
    let own = format!("options[{position}].");
    match key.strip_prefix(&own).or((!key.contains('.')).then_some(key)) {
        Some(key) => Missing {
            action: format!("{action} for {name}"),
            reason,
            field: format!("{own}{key}"),
            option: Some(name.to_owned()),
        },
        None => Missing { action, reason, field: key.to_owned(), option: None },
    }
}

/// A scenario that names no day for the order is planned for the day on which it was saved.
fn past_day(setting: &Setting<'_>, open: &[&Candidate<'_>]) -> Option<Missing> {
    let context = setting.context;
    let (date, today) = (context.date, context.today);
    if !context.scenario.is_dated_by_saving() || date >= today {
        return None;
    }
    let last_days = open.iter().filter_map(|candidate| candidate.costing.offer.quote_valid_until);
    let cause = if last_days.into_iter().any(|day| (date..today).contains(&day)) {
        "a quote has expired since"
    } else if today.days_since(date) as f64 > context.threshold("advice.stale_order_days") {
        "prices may have moved since"
    } else {
        return None;
    };
    Some(Missing {
        action: "Enter the day of the order".to_owned(),
        reason: format!(
            "It is planned for {date}, the day on which it was saved. That day is past, and {cause}."
        ),
        field: "date".to_owned(),
        option: None,
    })
}

fn workload(candidate: &Candidate<'_>, plan: &Plan) -> Option<Missing> {
    let costing = &candidate.costing;
    let describe = |(_, leg, _): (usize, &Leg<'_>, _)| {
        let (workload, target) = (leg.port.workload, &leg.port.target);
        let is_ported = target.relation != Relation::Same;
        let is_weak = || loses_fp64(costing.setting.context, target.home, target.card);
        let reason = if !workload.is_blank() {
            return None;
        } else if is_ported && costing.typed_weeks.or(leg.typed_weeks).is_none() {
            "Without it, what moving to another maker's cards takes is only a guess.".to_owned()
        } else if costing.typed_speed.is_none() && could_win(candidate, plan) && is_weak() {
            format!("The {} is far slower if it uses FP64 (double precision).", target.card.short())
        } else {
            return None;
        };
        let (action, field) = match workload.position {
            None => ("Add the software that the cards are to run".to_owned(), "workloads".into()),
            Some(at) => {
                (format!("Enter the size of {}", workload.name), format!("workloads[{at}].lines"))
            }
        };
        Some(Missing { action, reason, field, option: None })
    };
    costing.moving().find_map(describe)
}

fn slips(candidate: &Candidate<'_>) -> Vec<Missing> {
    let costing = &candidate.costing;
    let is_open = |finding: &Finding| {
        finding.code == FindingCode::Implausible && finding.severity == Severity::Blocker
    };
    if !candidate.findings.iter().any(is_open) {
        return Vec::new();
    }
    let check = |slip: slips::Slip| {
        of_option(candidate, &slip.field, format!("Check the {}", slip.subject), slip.message)
    };
    slips::of(costing.lister(), costing.setting.purchase.reference).into_iter().map(check).collect()
}

fn unpriced(candidate: &Candidate<'_>) -> Vec<Missing> {
    let enter = |lack: Lack| of_option(candidate, lack.key, lack.action, lack.reason);
    for_price(candidate).into_iter().map(enter).collect()
}

fn unread_quotes(setting: &Setting<'_>) -> Vec<Missing> {
    let enter = |(index, quote): (usize, &String)| Missing {
        action: "Enter the quote that could not be read, or strike it from the list".to_owned(),
        reason: text::with_quotation_marks(quote),
        field: format!("unread_quotes[{index}]"),
        option: None,
    };
    setting.context.scenario.unread_quotes.iter().enumerate().take(MOST_UNREAD).map(enter).collect()
}

fn could_win(candidate: &Candidate<'_>, plan: &Plan) -> bool {
    plan.recommendation.as_deref() == Some(candidate.name())
        || plan.option(candidate.name()).is_some_and(|it| it.chance_cheapest >= LEAST_CHANCE)
}

/// A module that is priced by the card is planned one to a machine, which nobody sells.
fn bare_module(candidate: &Candidate<'_>, plan: &Plan) -> Option<Missing> {
    let offer = candidate.costing.offer;
    let is_open = offer.card_price.is_some() && offer.cards_per_node.is_none();
    let lack = machine_size(candidate).filter(|_| is_open && could_win(candidate, plan))?;
    Some(of_option(candidate, lack.key, lack.action, lack.reason))
}

/// A job that does not fit the card that runs it today must be split already.
fn devices(candidate: &Candidate<'_>) -> Vec<Missing> {
    let enter = |(_, leg, yardstick): (usize, &Leg<'_>, &Yardstick<'_>)| {
        let (workload, today) = (leg.port.workload, &yardstick.leg.port);
        let is_open = workload.audit.max_devices.is_none() && today.target.is_today;
        let is_blocked = |found: &Finding| {
            (found.code, found.severity) == (FindingCode::MemoryFit, Severity::Blocker)
                && found.workload.as_ref() == Some(&workload.name)
        };
        let asks = is_open
            && today.devices > workload.max_devices
            && candidate.findings.iter().any(is_blocked);
        let at = workload.position.filter(|_| asks)?;
        Some(Missing {
            action: format!("Enter how many devices one job of {} may use", workload.name),
            reason: format!(
                "It takes {} on the {}, where it runs today, yet no such split is stated.",
                today.devices,
                today.target.card.short()
            ),
            field: format!("workloads[{at}].max_devices"),
            option: None,
        })
    };
    candidate.costing.moving().filter_map(enter).collect()
}

fn memory(candidate: &Candidate<'_>, plan: &Plan) -> Vec<Missing> {
    let could_win = could_win(candidate, plan);
    let enter = |(_, leg, _): (usize, &Leg<'_>, _)| {
        let (workload, findings) = (leg.port.workload, &leg.port.findings);
        let finding = findings.iter().find(|it| it.code == FindingCode::MemoryUnknown)?;
        // What has been profiled on the card fits in it. A typed speed may be a guess.
        (could_win && leg.measured.is_none()).then(|| Missing {
            action: format!("Enter the memory that one job of {} needs", workload.name),
            reason: finding.message.clone(),
            field: (workload.position)
                .map_or("workloads".to_owned(), |at| format!("workloads[{at}].memory_gb")),
            option: None,
        })
    };
    candidate.costing.moving().filter_map(enter).collect()
}

fn expired(candidate: &Candidate<'_>) -> Option<Missing> {
    let finding = candidate.findings.iter().find(|it| it.code == FindingCode::StaleQuote)?;
    let action = "Get a current quote".to_owned();
    Some(of_option(candidate, "quote_valid_until", action, finding.message.clone()))
}
