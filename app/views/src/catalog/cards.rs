//! The cards, to sort and filter.

use super::tab::{Record, TabContext, introduction};
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::catalog::{Figure, Fp8Format};
use portcost_model::vocabulary::Line;
use portcost_model::{Card, Locale};
use std::cmp::Ordering;

const LINE: &str = "cards/line";
const SORT: &str = "cards/sort";
const OPEN: &str = "cards/open";
/// Marks a stored sort order as rising.
const RISING: char = '+';

/// A card that lacks a feature is not a card of which we do not know.
#[derive(PartialEq, PartialOrd)]
enum Value {
    Unknown,
    Lacking,
    Number(f64),
    Text(String),
}

/// A key of a card's record, its title, and how to read it.
type Field = (&'static str, &'static str, fn(&Card) -> Value);

const NAME: Field = ("name", "Card", |card| Value::Text(card.full_name()));

const COLUMNS: [Field; 8] = [
    ("released", "Released", |card| text(card.released.as_deref())),
    ("memory_gb_per_card", "Memory, GB", |card| number(card.memory_gb_per_card)),
    ("bandwidth_gbs", "Bandwidth, GB/s", |card| number(card.bandwidth_gbs)),
    ("fp64_tflops", "FP64", |card| figure(card.fp64_tflops)),
    ("fp32_tflops", "FP32", |card| figure(card.fp32_tflops)),
    ("bf16_matrix_tflops", "BF16 matrix", |card| figure(card.bf16_matrix_tflops)),
    ("fp8_matrix_tflops", "FP8 matrix", |card| figure(card.fp8_matrix_tflops)),
    ("board_power_w", "Power, W", |card| number(card.board_power_w)),
];

const DETAILS: [Field; 18] = [
    ("id", "Id", |card| text(Some(&card.id))),
    ("architecture", "Architecture", |card| text(card.architecture.as_deref())),
    ("isa_target", "Compiler target", |card| text(card.isa_target.as_deref())),
    ("form_factor", "Form factor", |card| text(card.form_factor.as_deref())),
    ("devices_per_card", "Devices per card", |card| number(card.devices_per_card.map(f64::from))),
    ("fp64_matrix_tflops", "FP64 matrix", |card| figure(card.fp64_matrix_tflops)),
    ("tf32_tflops", "TF32", |card| figure(card.tf32_tflops)),
    ("fp16_matrix_tflops", "FP16 matrix", |card| figure(card.fp16_matrix_tflops)),
    ("fp8_format", "FP8 encoding", |card| match card.fp8_format {
        Some(Fp8Format::None) => Value::Lacking,
        format => text(format.map(Fp8Format::label)),
    }),
    ("fp4_tflops", "FP4", |card| figure(card.fp4_tflops)),
    ("int8_tops", "INT8, TOP/s", |card| figure(card.int8_tops)),
    ("int4_tops", "INT4, TOP/s", |card| figure(card.int4_tops)),
    ("lanes", "Lanes", |card| list(card.lanes.as_deref())),
    ("shared_memory_bytes_per_block_max", "Shared memory per block, bytes", |card| {
        figure(card.shared_memory_bytes_per_block_max)
    }),
    ("l2_mb", "L2 cache, MB", |card| figure(card.l2_mb)),
    ("interconnect", "Interconnect", |card| text(card.interconnect.as_deref())),
    ("interconnect_gbs", "Interconnect, GB/s", |card| number(card.interconnect_gbs)),
    ("instructions", "NVIDIA instructions", |card| match card.line {
        Line::Nvidia => list(card.instructions.as_deref()),
        _ => Value::Lacking,
    }),
];

fn text(text: Option<&str>) -> Value {
    text.map_or(Value::Unknown, |text| Value::Text(text.to_owned()))
}

fn number(number: Option<f64>) -> Value {
    number.map_or(Value::Unknown, Value::Number)
}

fn figure(figure: Option<Figure>) -> Value {
    figure.map_or(Value::Unknown, |figure| figure.value().map_or(Value::Lacking, Value::Number))
}

fn list<T: ToString>(items: Option<&[T]>) -> Value {
    match items {
        None => Value::Unknown,
        Some([]) => Value::Lacking,
        Some(items) => Value::Text(items.iter().map(T::to_string).collect::<Vec<_>>().join(", ")),
    }
}

pub fn cards(context: &TabContext) -> AnyView {
    let lines: Vec<&str> =
        ["All"].into_iter().chain(Line::ALL.iter().map(|it| it.label())).collect();
    let (line, search) = (chosen(LINE, &lines), Search::new("cards/search"));
    let mut cards: Vec<&Card> = context.catalog.cards.iter().collect();
    cards.retain(|card| {
        (line == 0 || card.line.label() == lines[line]) && super::tab::finds_card(&search, card)
    });
    let order = state::get(SORT);
    sort(&mut cards, &order);

    let mut columns = vec![sortable(Column::text(NAME.1), NAME.0, &order)];
    columns.extend(COLUMNS.map(|(key, title, _)| sortable(Column::number(title), key, &order)));
    columns.push(Column::text("Source"));
    let guide = "Figures are per card, and arithmetic rates are dense peaks in TFLOP/s. Select a card for the rest. “None” means that the card lacks it; †\u{a0}marks a figure that is not verified, and ‡\u{a0}your own.";
    (
        introduction("Cards", None, guide),
        div("filters", (search.field("Find a card"), picker(LINE, "Product line", &lines))),
        grid("Cards", columns, cards.into_iter().map(|card| card_row(context, card)).collect()),
    )
        .view()
}

/// Unknown figures come last in either direction.
fn sort(cards: &mut [&Card], order: &str) {
    let key = order.trim_start_matches(RISING);
    let Some((_, _, read)) = COLUMNS.iter().chain([&NAME]).find(|field| field.0 == key) else {
        return;
    };
    portcost_model::order::sort_by(cards, |a, b| {
        let (a, b) = (read(a), read(b));
        let rising = a.partial_cmp(&b).unwrap_or(Ordering::Equal);
        let by_value = if order.starts_with(RISING) { rising } else { rising.reverse() };
        (a == Value::Unknown).cmp(&(b == Value::Unknown)).then(by_value)
    });
}

/// Names sort from A at the first press, and figures from the largest.
fn sortable(column: Column, key: &str, order: &str) -> Column {
    let rising = format!("{RISING}{key}");
    let (next, now) = match order {
        _ if order == key => (rising.as_str(), Some("descending")),
        _ if order == rising => (key, Some("ascending")),
        _ if key == NAME.0 => (rising.as_str(), None),
        _ => (key, None),
    };
    column.sortable(Setter::new("sorter", SORT, next), now)
}

fn card_row(context: &TabContext, card: &Card) -> Row {
    let record = Record {
        sources: &card.sources,
        date: card.date,
        checked: card.checked,
        is_own: !card.own.is_empty(),
    };
    let mut cells = vec![Setter::opener("opener", OPEN, &card.id).button(card.full_name().view())];
    cells.extend(COLUMNS.iter().map(|field| value(card, field, &context.locale)));
    cells.push(context.cite(&card.name, &record));
    let detail = (state::get(OPEN) == card.id).then(|| details(context, card));
    Row { detail, ..Row::of(cells) }
}

fn value(card: &Card, &(key, _, read): &Field, locale: &Locale) -> AnyView {
    let value = match read(card) {
        Value::Unknown => span("muted", "unknown"),
        Value::Lacking => span("muted", "none"),
        Value::Number(number) => locale.number(number).view(),
        Value::Text(text) => text.view(),
    };
    let mark = |sign: &str, meaning: &str, note: &str| {
        popover("footnote", format!("{sign} {meaning}"), sign.view(), note.view())
    };
    let mark = if card.own.iter().any(|own| own == key) {
        Some(mark("‡", "your own figure", "This figure is from your own record."))
    } else {
        card.unverified
            .get(key)
            .map(|why| mark("†", "not verified", &format!("Not verified: {why}")))
    };
    (mark, value).view()
}

fn details(context: &TabContext, card: &Card) -> AnyView {
    let facts = each(&DETAILS, |field| fact(field.1, value(card, field, &context.locale)));
    (dl("ledger flowing", facts), provenance(&card.sources.join(" ; "), card.date, context.today))
        .view()
}
