//! The working of the figures that set one option against others.

use crate::compare::Race;
use crate::explain::writer::{Writer, step};
use crate::uncertainty::DRAWS;
use crate::verdict::Candidate;
use portcost_model::plan::Step;

/// For the contender at `rank`.
pub fn chance(
    writer: &Writer<'_>,
    rank: usize,
    contenders: &[&Candidate<'_>],
    chances: &[f64],
) -> Vec<Step> {
    let locale = &writer.locale;
    let (runs, wins) = (locale.number(DRAWS as f64), |rank: usize| chances[rank] * DRAWS as f64);
    let how = "Each draws every uncertain input once, and costs all options on those draws";
    let mut steps = vec![step("Simulated purchases", how, runs.clone())];
    let rule = "Lowest cost per hour of work, among those within the limits; a tie is shared";
    for (rank, contender) in contenders.iter().enumerate().filter(|(at, _)| wins(*at) > 0.0) {
        let working = if steps.len() == 1 { rule } else { "" };
        steps.push(step(format!("Won by {}", contender.name), working, locale.weeks(wins(rank))));
    }
    let quotient = format!("{} ÷ {runs}", locale.weeks(wins(rank)));
    steps.push(step("Chance of being cheapest", quotient, locale.chance(chances[rank])));
    steps
}

pub fn saving(
    writer: &Writer<'_>,
    candidate: &Candidate<'_>,
    status_quo: &Candidate<'_>,
    race: &Race,
) -> Vec<Step> {
    let locale = &writer.locale;
    let (end, usual) = (race.after(race.months()), status_quo.draws.expected);
    let [own_hours, usual_hours] =
        [candidate.draws.expected.hours, usual.hours].map(|hours| locale.fixed(hours, 0));
    let [usually, own] = [end.usual, end.own].map(|amount| writer.money(amount));
    let scaled = format!(
        "{} expected × {own_hours} hours of work ÷ its own {usual_hours}",
        writer.money(usual.total)
    );
    vec![
        step(format!("The same work with {}", status_quo.name), scaled, usually.clone()),
        step(format!("With {}", candidate.name), "Expected lifetime cost", own.clone()),
        step("Expected saving", format!("{usually} − {own}"), writer.money(end.ahead_by())),
    ]
}

pub fn payback(writer: &Writer<'_>, status_quo: &Candidate<'_>, race: &Race) -> Vec<Step> {
    let payback = race.payback_month();
    let mut months = vec![1];
    months.extend(payback.into_iter().flat_map(|month| [month.max(2) - 1, month]));
    months.push(race.months());
    months.dedup();
    let ahead = |month: u32| {
        let standing = race.after(month);
        let [usually, own] = [standing.usual, standing.own].map(|sum| writer.money(sum));
        step(
            format!("Ahead after month {month}"),
            format!("{usually} for the work so far with {} − {own} paid", status_quo.name),
            writer.money(standing.ahead_by()),
        )
    };
    let result = payback.map_or("none".to_owned(), |month| format!("month {month}"));
    let last = step("Payback", "The first month from which it stays ahead", result);
    months.into_iter().map(ahead).chain([last]).collect()
}
