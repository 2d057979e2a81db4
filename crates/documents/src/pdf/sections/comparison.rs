//! Every option's headline figures, with their ranges.

use super::numbering::Section;
use crate::pdf::document::{Blocks, Cell, Column};
use crate::pdf::purchase::{Choice, Purchase, across};
use crate::text::count;
use portcost_model::Locale;
use portcost_present::charts::Size;

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    let plan = purchase.plan;
    Section::Comparison.open(out, "The options compared");
    let need = need(purchase).unwrap_or_default();
    out.introduction(format!(
        "{need}Speed is the work that one card does, where one {} does 1. Porting is the work of \
         adapting the software to a card, in weeks of one engineer. Costs are expected values. Under \
         an uncertain figure stands its likely range: it has one chance in ten of being lower, and one of being higher.",
        plan.reference_name
    ));
    purchase.side_by_side(out, Column::words("Figure", 1.15), |part| {
        let row = |label: &str, cell: &dyn Fn(&Choice) -> Cell| across(label, part, cell);
        let mut rows = vec![
            row("Card", &|choice| Cell::new(&choice.option.card_name)),
            row("Status", &|choice| choice.status()),
            row("Speed", &|choice| purchase.range(choice.option.speed, Locale::speed)),
            row("Machines", &|choice| machines(purchase, choice)),
            row("Porting, weeks", &|choice| {
                purchase.range(choice.option.porting_weeks, Locale::weeks)
            }),
            row("Months until in service", &|choice| {
                purchase.figure(choice.option.start_months, Locale::weeks)
            }),
            row("Lifetime cost", &|choice| purchase.money_range(choice.option.total_cost)),
            row("Chance of being cheapest", &|choice| {
                plan.chance_of(choice.option).map_or_else(Cell::blank, Cell::new)
            }),
        ];
        rows.extend(plan.unit.iter().map(|unit| {
            row(&format!("Cost per {unit}"), &|choice| {
                purchase.rate_range(choice.option.cost_per_unit)
            })
        }));
        let ranking = row("Per hour of work", &|choice| {
            purchase.rate_range(choice.option.cost_per_throughput)
        });
        rows.push(ranking.total());
        rows
    });
    out.bullets(purchase.ranked.iter().filter_map(Choice::why_unknown).collect());
    out.chart(portcost_present::charts::cost_per_throughput(plan, Size::Wide));
    out.titled_bullets("What changed since these inputs were last saved", plan.changes.clone());
}

fn need(purchase: &Purchase) -> Option<String> {
    let (plan, locale) = (purchase.plan, &purchase.locale);
    let cards = count(locale.number(plan.terms.demand?), &format!("{} card", plan.reference_name));
    let owned = match plan.existing.iter().map(|cards| cards.capacity).sum() {
        0.0 => String::new(),
        served => format!(", and cards already owned do that of {}", locale.number(served)),
    };
    Some(format!("The need is the work of {cards}{owned}. "))
}

fn machines(purchase: &Purchase, choice: &Choice) -> Cell {
    let option = choice.option;
    let cards = count(option.cards_per_node, "card");
    purchase
        .figure(option.nodes.map(|nodes| nodes as f64), Locale::number)
        .detail(option.nodes.map(|_| format!("of {cards} each")))
}
