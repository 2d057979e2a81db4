//! The rest of a quote: supplier, dates, power, lead time and the user's own figures.

use super::fields::{Field, Quotes};
use super::wording::HOURS_PER_YEAR;
use super::{Context, amount, currency};
use crate::base::{ReadLog, Scope};
use crate::formats::sheet::cells::{Cell, word_of};
use crate::table::{NumberKind, Row, as_typed, is_among, money, normalised};
use portcost_model::scenario::{CodePaths, PaidHours, Site, Tuning};
use portcost_model::terms::HOURS_PER_MONTH;
use portcost_model::{Amount, Offer, Range, Route};

const WEEKS: [(&str, f64); 3] = [
    ("weeks week wks wk w wochen", 1.0),
    ("days day d tage", 1.0 / 7.0),
    ("months month mo", 730.0 / 168.0),
];
/// No node draws this many kilowatts, so a bare number above it is in another unit.
const LARGEST_NODE_KW: f64 = 250.0;

/// A fault in any of these leaves only its own field unknown.
pub(super) fn with_terms(
    mut offer: Offer,
    sheet: &Quotes<'_>,
    row: &Row,
    context: Context,
    log: &mut ReadLog<'_>,
) -> Offer {
    let text = |field| sheet.text(row, field).map(as_typed);
    let amount = |cell: Cell<f64>| cell.ok().flatten().map(Amount::from);
    let route = |text: &str| word_of(text, Route::ALL, |route| [route.word(), route.label()]);
    let hours = |text: &str| word_of(text, PaidHours::ALL, |hours| [hours.word(), hours.label()]);
    let version = |text: &str| {
        as_typed(text).trim_start_matches(char::is_alphabetic).replace(',', ".").parse().ok()
    };
    let weeks = |field, log: &mut ReadLog<'_>| {
        amount(sheet.measure(row, field, "a number of weeks", &WEEKS[..1], log))
    };
    let tuning = |text: &str| word_of(text, Tuning::ALL, |tuning| [tuning.word(), tuning.label()]);
    let paths = |text: &str| word_of(text, CodePaths::ALL, |paths| [paths.word(), paths.label()]);
    let mut money = |field, basis, log: &mut ReadLog<'_>| {
        let read = further_amount(&mut offer, sheet, row, (field, basis), context, log);
        amount(read.inspect_err(|_| log.lose_quote(log.cause())))
    };
    let node_other_per_month =
        money(Field::OtherPerMonth, (Scope::Node, Some(HOURS_PER_MONTH)), log);
    let licence_per_year = money(Field::RouteLicence, (Scope::Order, Some(HOURS_PER_YEAR)), log);
    let host_price = money(Field::HostPrice, (Scope::Node, None), log);
    if offer.node_price.is_some() && host_price.is_some_and(|price| price.mid() > 0.0) {
        log.quote_fault(row.line, "the row has a host's price beside that of a whole machine, and the host's was left out.");
    }
    let is_rent = offer.card_hour_price.is_some();
    Offer {
        node_other_per_month,
        licence_per_year,
        host_price: host_price.filter(|_| offer.card_price.is_some()),
        site: sheet.parsed(row, Field::Site, "desk or data-centre", log, site).ok().flatten(),
        tuning: sheet.parsed(row, Field::Tuning, "best, all or none", log, tuning).ok().flatten(),
        code_paths: sheet.parsed(row, Field::CodePaths, "both or one", log, paths).ok().flatten(),
        price_change_per_year: amount(rent_change(sheet, row, log)).filter(|_| is_rent),
        name: text(Field::Name),
        supplier: text(Field::Supplier),
        quote_reference: text(Field::Reference),
        os: text(Field::Os).map(|os| os.to_lowercase().replace(' ', "-")),
        route: sheet.parsed(row, Field::Route, "a route such as hip", log, route).ok().flatten(),
        paid_hours: sheet
            .parsed(row, Field::PaidHours, "all or busy", log, hours)
            .ok()
            .flatten()
            .or(offer.paid_hours),
        stack_version: sheet
            .parsed(row, Field::StackVersion, "a version such as 6.4.1", log, version)
            .ok()
            .flatten(),
        quote_date: sheet.date(row, Field::Date, log).ok().flatten(),
        quote_valid_until: sheet.date(row, Field::ValidUntil, log).ok().flatten(),
        node_power_kw: amount(power_kw(&offer, sheet, row, log)),
        lead_time_weeks: lead_time(sheet, row, log),
        speed: amount(sheet.measure(row, Field::Speed, "a speed such as 1.2", &[("x", 1.0)], log)),
        porting_weeks: weeks(Field::PortingWeeks, log),
        upkeep_weeks_per_year: weeks(Field::UpkeepWeeks, log),
        ..offer
    }
}

pub(super) fn site(text: &str) -> Option<Site> {
    word_of(text, Site::ALL, |site| [site.word(), site.label()])
}

/// An option has one currency: its price's, or this amount's where it has no price.
fn further_amount(
    offer: &mut Offer,
    sheet: &Quotes<'_>,
    row: &Row,
    (field, (scope, hours)): (Field, (Scope, Option<f64>)),
    context: Context,
    log: &mut ReadLog<'_>,
) -> Cell<f64> {
    let Some(column) = sheet.columns.get(field) else { return Ok(None) };
    let Some(money) = amount::read(sheet, row, (field, column), false, log)? else {
        return Ok(None);
    };
    let said = money.said;
    if said.scope.is_some_and(|said| said != scope) || said.hours.is_some() && said.hours != hours {
        return Err(column.refuse(row, amount::WANTED, log));
    }
    if offer.owned.is_some() && offer.currency.is_none() {
        offer.currency = currency::of_amount(sheet, row, column, context.currency, log)?;
    } else {
        currency::check_same(offer.currency.as_deref(), row, column, log)?;
    }
    if column.spelling == "othercosts" && said.hours.is_none() {
        log.note(format!("{} was read as an amount for each machine and month.", column.title()));
    }
    Ok(Some(money.value))
}

/// `-20 %` or `-0.2`.
fn rent_change(sheet: &Quotes<'_>, row: &Row, log: &mut ReadLog<'_>) -> Cell<f64> {
    let wanted = (Field::RentChange, NumberKind::Measure, "a change such as -20 %");
    sheet.number(row, wanted, log, |value, unit, column| {
        let is_percent = unit.contains('%') || column.unit == "%" && value >= 1.0;
        let size = if is_percent { value / 100.0 } else { value };
        let is_plain = unit.chars().all(|c| "-−–% ".contains(c));
        (is_plain && size < 1.0).then_some(if money::has_minus(unit) { -size } else { size })
    })
}

/// A column called `Power` may hold one card's, which is less than the node's cards draw together.
fn power_kw(offer: &Offer, sheet: &Quotes<'_>, row: &Row, log: &mut ReadLog<'_>) -> Cell<f64> {
    const WANTED: &str = "a whole machine's power, such as 10.2 kW or 10200 W";
    let Some(watts) =
        sheet.measure(row, Field::Power, WANTED, &[("kw", 1e3), ("w watt watts", 1.0)], log)?
    else {
        return Ok(None);
    };
    let card_watts =
        log.catalog.card(&offer.sku).and_then(|card| card.board_power_w).unwrap_or(0.0);
    // Cards may be capped well below their rating.
    let least_watts = card_watts * f64::from(offer.cards_per_node.unwrap_or(1)) / 2.0;
    if watts <= least_watts || watts > LARGEST_NODE_KW * 1e3 {
        return Err(sheet.refuse(row, Field::Power, WANTED, log));
    }
    Ok(Some((watts * 1e6).round() / 1e9))
}

/// Suppliers often give a span, such as `8-12 weeks`.
fn lead_time(sheet: &Quotes<'_>, row: &Row, log: &mut ReadLog<'_>) -> Option<Amount> {
    let span = sheet.text(row, Field::LeadTime).and_then(|cell| {
        let (low, rest) = cell.split_once(['-', '–']).or_else(|| cell.split_once(" to "))?;
        let high = rest.trim_end_matches(|c: char| !c.is_ascii_digit());
        let unit = Some(normalised(&rest[high.len()..]))
            .filter(|unit| !unit.is_empty())
            .unwrap_or(normalised(&sheet.columns.get(Field::LeadTime)?.unit));
        let (_, size) =
            WEEKS.iter().find(|(names, _)| unit.is_empty() || is_among(&unit, names))?;
        let (low, high) = (
            f64::from(low.trim().parse::<u16>().ok()?),
            f64::from(high.trim().parse::<u16>().ok()?),
        );
        (low <= high).then(|| Range::new(low, f64::midpoint(low, high), high).scaled(*size))
    });
    span.map(Amount::from).or_else(|| {
        sheet
            .measure(row, Field::LeadTime, "a time such as 8 weeks", &WEEKS, log)
            .ok()
            .flatten()
            .map(Amount::from)
    })
}
