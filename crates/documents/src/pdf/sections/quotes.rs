//! Each quote as it was given: in its own currency, with its dates and further lines.

use super::numbering::Section;
use crate::pdf::document::{Blocks, Cell, Column, Tone};
use crate::pdf::purchase::{Choice, Purchase};
use crate::text::distinct;
use portcost_model::scenario::{Extra, Per};
use portcost_model::{Amount, Locale};

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    Section::Quotes.open(out, "Quotes");
    let columns = [
        Column::words("Option", 1.4),
        Column::words("Supplier and reference", 1.7),
        Column::words("Dated", 0.95),
        Column::words("Valid until", 0.95),
        Column::figures("Delivery, weeks", 0.8),
        Column::figures("Price", 1.5),
    ];
    out.table(columns, purchase.ranked.iter().map(|choice| choice.row(quote(purchase, choice))));
    let extras = purchase.ranked.iter().flat_map(|choice| {
        choice.offer.extras.iter().map(move |extra| choice.row(extra_line(purchase, choice, extra)))
    });
    let columns = [
        Column::words("Option", 1.4),
        Column::words("Further line of the quote", 3.6),
        Column::figures("Amount", 2.3),
    ];
    out.table(columns, extras);
    let home = &purchase.plan.currency;
    let quoted = distinct(purchase.ranked.iter().filter_map(|one| one.offer.currency.as_ref()));
    for currency in quoted.into_iter().filter(|currency| *currency != home) {
        if let Some(&rate) = purchase.scenario.exchange_rates.get(currency) {
            out.note(format!(
                "Prices in {currency} are converted at the requester's rate: 1 {currency} = {} {home}.",
                purchase.locale.number(rate)
            ));
        }
    }
}

fn quote(purchase: &Purchase, choice: &Choice) -> [Cell; 5] {
    let offer = choice.offer;
    let given = |text: Option<String>| {
        text.map_or_else(|| Cell::new("not given").toned(Tone::Quiet), Cell::new)
    };
    let expiry = match offer.quote_valid_until {
        Some(day) if day < purchase.plan.date => {
            Cell::new(day.to_string()).toned(Tone::Bad).detail("expired".to_owned())
        }
        day => given(day.map(String::from)),
    };
    let prices = [
        (offer.node_price, "per machine"),
        (offer.card_price, "per card"),
        (offer.card_hour_price, "per card and hour"),
    ];
    let price = (prices.into_iter())
        .find_map(|(price, basis)| Some(priced(purchase, choice, price?, basis)))
        .unwrap_or_else(|| Cell::new("already owned").toned(Tone::Quiet));
    [
        given(offer.supplier.clone()).detail(offer.quote_reference.clone()),
        given(offer.quote_date.map(String::from)),
        expiry,
        given(offer.lead_time_weeks.map(|weeks| purchase.locale.weeks(weeks.mid()))),
        price,
    ]
}

fn extra_line(purchase: &Purchase, choice: &Choice, extra: &Extra) -> [Cell; 2] {
    let amount = match extra.per {
        Per::Share => {
            let percent = purchase.locale.number(extra.amount.mid() * 100.0);
            Cell::new(format!("{percent}\u{a0}%")).detail("of the price".to_owned())
        }
        per => priced(purchase, choice, extra.amount, &per.label().replace("node", "machine")),
    };
    [Cell::new(extra.kind.label()).detail(extra.name.clone()), amount]
}

fn priced(purchase: &Purchase, choice: &Choice, price: Amount, basis: &str) -> Cell {
    let currency = choice.offer.currency.as_ref().unwrap_or(&purchase.plan.currency);
    let locale = purchase.locale.in_currency(currency);
    let span = locale.span(price.range(), Locale::price);
    let span = span.map_or(String::new(), |span| format!("; not firm: {span}"));
    Cell::new(locale.price(price.mid())).detail(format!("{basis}{span}"))
}
