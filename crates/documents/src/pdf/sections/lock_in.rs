//! What each route ties the buyer to.

use super::numbering::Section;
use crate::pdf::document::{Blocks, Cell, Column, Row};
use crate::pdf::purchase::Purchase;
use crate::text::distinct;
use portcost_model::catalog::{Reach, RouteFacts};
use portcost_model::vocabulary::Line;
use portcost_model::{Catalog, OptionPlan, Route};

pub fn write(out: &mut Blocks, purchase: &Purchase, catalog: &Catalog) {
    Section::LockIn.open(out, "Lock-in and licences");
    out.introduction(
        "Software is written for a card through a route, and the route decides which cards the next \
         purchase can choose from. These are facts from the sources named, not legal advice.",
    );
    let options = || purchase.ranked.iter().map(|choice| choice.option);
    let rows = distinct(options().flat_map(routes)).into_iter().filter_map(|route| {
        let users = options().filter(|option| routes(option).any(|used| used == route));
        let names: Vec<&str> = users.map(|option| option.name.as_str()).collect();
        Some(row(catalog.route(route)?, &names))
    });
    let columns = [
        Column::words("Route", 1.1),
        Column::words("Runs on", 1.3),
        Column::words("Licence and maintainer", 4.0),
    ];
    out.table(columns, rows);
    insurance(out, purchase);
}

fn routes(option: &OptionPlan) -> impl Iterator<Item = Route> {
    [option.route].into_iter().chain(option.workloads.iter().map(|workload| workload.route))
}

fn row(facts: &RouteFacts, options: &[&str]) -> Row {
    let lines = |reach: Reach| {
        let reached = Line::ALL.iter().filter(|&&line| facts.reach(line) == reach);
        reached.map(|line| line.label()).collect::<Vec<_>>().join(", ")
    };
    let partly = Some(lines(Reach::Partial)).filter(|lines| !lines.is_empty());
    let terms = [&facts.licence_and_cost, &facts.maintainer_risk];
    let terms = terms.map(|text| format!("{}.", text.trim_end_matches('.'))).join(" ");
    Row::new([
        Cell::new(facts.id.label()).detail(format!("for {}", options.join(", "))),
        Cell::new(lines(Reach::Yes)).detail(partly.map(|lines| format!("In part: {lines}"))),
        Cell::new(terms).detail(format!("Sources ({}): {}", facts.date, facts.sources.join(" ; "))),
    ])
}

fn insurance(out: &mut Blocks, purchase: &Purchase) {
    let (plan, locale) = (purchase.plan, &purchase.locale);
    if plan.insurance.is_empty() {
        return;
    }
    out.subsection("The price of keeping the choice open");
    out.introduction(
        "Making the software portable now, while staying on NVIDIA, would let other vendors bid \
         next time. It is not included in any figure above.",
    );
    let rows = plan.insurance.iter().map(|cover| {
        Row::new([
            Cell::new(&cover.option),
            Cell::new(cover.route.label()),
            Cell::new(locale.weeks(cover.porting_weeks)),
            Cell::new(locale.percent(cover.speed_change)),
            Cell::new(locale.money(cover.extra_cost)),
            Cell::new(locale.percent(cover.extra_share)),
        ])
    });
    let columns = [
        Column::words("Added to", 1.4),
        Column::words("Route", 1.2),
        Column::figures("Porting weeks", 1.0),
        Column::figures("Speed change", 1.0),
        Column::figures("Extra cost", 1.1),
        Column::figures("Of lifetime cost", 1.1),
    ];
    out.table(columns, rows);
}
