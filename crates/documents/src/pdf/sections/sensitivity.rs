//! Which inputs move the decision, and where it turns.

use super::numbering::Section;
use crate::pdf::document::{Blocks, Cell, Column, Row};
use crate::pdf::purchase::{Choice, Purchase, Writer};
use portcost_model::Locale;
use portcost_present::charts::Size;

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    let plan = purchase.plan;
    Section::Sensitivity.open(out, "Sensitivity and break-even");
    out.introduction(
        "This section is the buyer's negotiating position. Do not show it to a supplier.",
    );
    match portcost_present::charts::tornado(plan, Size::Wide) {
        Some(chart) => {
            out.introduction(&chart.description);
            let titles = chart.table.columns.iter().enumerate();
            let columns: Vec<Column> = titles
                .map(|(index, title)| {
                    if index == 0 { Column::words(title, 2.2) } else { Column::figures(title, 1.0) }
                })
                .collect();
            let rows: Vec<Row> = chart.table.rows.iter().map(Row::new).collect();
            out.chart(Some(chart));
            out.table(columns, rows);
        }
        None if plan.recommendation.is_some() => out.paragraph("No input was given a range."),
        None => out.paragraph("No option is recommended, so there is no decision to test."),
    }
    break_evens(out, purchase);
    let fleets: Vec<String> =
        purchase.ranked.iter().filter_map(|choice| fleet_size(purchase, choice)).collect();
    if !fleets.is_empty() {
        out.subsection("The size at which a port pays");
        out.introduction(fleets.join(" "));
        out.chart(portcost_present::charts::fleet_curve(plan, Size::Wide));
    }
    if let Some(step) = purchase.next_step() {
        out.subsection("What is most worth finding out");
        out.paragraph(step);
    }
}

fn break_evens(out: &mut Blocks, purchase: &Purchase) {
    let contested = || purchase.ranked.iter().filter(|one| one.option.break_even.against.is_some());
    if contested().next().is_none() {
        return out.paragraph("There is no break-even, since no two options can be compared.");
    }
    out.subsection("Break-even");
    out.introduction(
        "The value at which an option starts or stops being cheaper than the best other one, if it \
         were known for certain and all else were as planned. A dash means that no plausible value of \
         that input alone would do it.",
    );
    let columns = [
        Column::words("Option", 1.4),
        Column::words("Against", 1.4),
        Column::figures("Price", 1.7),
        Column::figures("Speed", 1.0),
        Column::figures("Porting weeks", 1.0),
    ];
    out.table(columns, contested().map(|choice| choice.row(turning_points(purchase, choice))));
}

fn turning_points(purchase: &Purchase, choice: &Choice) -> [Cell; 4] {
    let (option, offer, turns) = (choice.option, choice.offer, &choice.option.break_even);
    let locale = purchase.locale.in_currency(&turns.currency);
    let point = |turn: Option<f64>, planned: Option<f64>, write: Writer, unit: &str| {
        let cell = turn.map_or_else(Cell::blank, |at| Cell::new(write(&locale, at) + unit));
        cell.detail(planned.map(|planned| format!("planned {}", write(&locale, planned))))
    };
    let by_card = offer.card_price.map(|price| price.mid() * f64::from(option.cards_per_node));
    let price = match offer.card_hour_price {
        Some(rent) => {
            point(turns.card_hour_price, Some(rent.mid()), Locale::rate, " per card-hour")
        }
        None => {
            let planned = offer.node_price.map(|price| price.mid()).or(by_card);
            point(turns.node_price, planned, Locale::money, " per machine")
        }
    };
    [
        Cell::new(turns.against.clone().unwrap_or_default()),
        price,
        point(turns.speed, option.speed.map(|speed| speed.mid), Locale::speed, ""),
        point(turns.porting_weeks, option.porting_weeks.map(|weeks| weeks.mid), Locale::weeks, ""),
    ]
}

fn fleet_size(purchase: &Purchase, choice: &Choice) -> Option<String> {
    let turns = &choice.option.break_even;
    let (size, rival) = (turns.fleet_size?, turns.fleet_against.as_ref()?);
    let from = match size > 1.0 {
        true => format!(
            "from a need of {} {} cards",
            purchase.locale.number(size),
            purchase.plan.reference_name
        ),
        false => "at every size".to_owned(),
    };
    Some(format!("{} stays cheaper than {rival} {from}.", choice.option.name))
}
