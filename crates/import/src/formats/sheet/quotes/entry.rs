//! One row as it is written: its card, its counts and its prices, before any is made an option.

use super::amount::{self, Money, headed};
use super::basis::Basis;
use super::claims::{self, Claim};
use super::counts::Counts;
use super::cues::{REMARKS, has_amount, has_digit, has_price};
use super::fields::{Field, Quotes};
use super::free_text::terms_in_remark;
use super::wording::{Charge, Tenure, Wording};
use super::{card, free_text};
use crate::base::{ReadLog, Scope, quoted};
use crate::formats::sheet::cells::{Unread, yes_or_no};
use crate::table::{Row, is_among};
use portcost_model::Card;

pub(super) struct Entry<'s> {
    pub row: &'s Row,
    pub card: &'s Card,
    pub counts: Counts,
    pub is_owned: bool,
    pub prices: Vec<Money<'s>>,
}

/// What the rest of a table says about one of its rows.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// From the nearest heading above it.
    pub heading: Wording,
    /// Of a column such as `GPUs`.
    pub cards_scope: Option<Scope>,
    /// Whether its terms tell purchases from rents, so that `12 months` is a rent's.
    pub has_tenures: bool,
}

pub(super) fn read<'s, 'a: 's>(
    sheet: &'s Quotes<'s>,
    row: &'s Row,
    around: Surroundings,
    log: &mut ReadLog<'a>,
) -> Result<Entry<'s>, Unread> {
    if let Some(label) = super::parts::charge_in(row, log.catalog) {
        let text = format!(
            "{} is a charge on a row of its own, and was left out. Give it a column, or add it to its option as an extra line.",
            quoted(label)
        );
        log.fault(row.line, &text);
        return Err(Unread);
    }
    let Some(cell) = sheet.text(row, Field::Card) else {
        log.fault(row.line, "the row names no card, and was left out.");
        return Err(Unread);
    };
    let (counted, name) = card::named(cell, log.catalog);
    let counts = Counts::read(sheet, row, counted, around.cards_scope, log)?;
    let mut terms = match terms(sheet, row, around.has_tenures, log)? {
        Some(own) if own.tenure.is_some() || own.hours.is_some() => own,
        own => own.unwrap_or_default().or(around.heading),
    };
    if free_text::is_marked_spot(sheet, row) {
        terms.tenure = Some(Tenure::Spot);
    }
    let is_owned = sheet.parsed(row, Field::Owned, "yes or no", log, yes_or_no)? == Some(true)
        || terms.tenure == Some(Tenure::Own)
        || sheet.text(row, Field::NodesOwned).is_some();
    // A row that has no price is told so, whatever its card.
    if !is_owned && !has_price(sheet, row) {
        prices(sheet, row, terms, log)?;
    }
    let card = card::found(sheet, row, name, counts.per_node.or(counts.cards), log)?;
    let prices = if is_owned { Vec::new() } else { prices(sheet, row, terms, log)? };
    Ok(Entry { row, card, counts, is_owned, prices })
}

fn terms(
    sheet: &Quotes<'_>,
    row: &Row,
    has_tenures: bool,
    log: &mut ReadLog<'_>,
) -> Result<Option<Wording>, Unread> {
    let (Some(cell), Some(column)) =
        (sheet.text(row, Field::Terms), sheet.columns.get(Field::Terms))
    else {
        return Ok(None);
    };
    if is_among(column.spelling, REMARKS) {
        // A charge's amount is listed with the other doubts.
        let names_charge = claims::of(cell).iter().any(|claim| matches!(claim, Claim::Amount(_)));
        if has_amount(cell) && !names_charge {
            log.quote_fault(
                row.line,
                &format!("{} looks like money, and was left out.", column.shown(row)),
            );
        }
        return Ok(terms_in_remark(cell));
    }
    let mut said = Wording::of(cell);
    let says_how = said.tenure.is_some() || said.hours.is_some() || said.has_term || said.is_net;
    if column.spelling == "type" {
        // `Server` and `GPU` are kinds of product there.
        said.scope = said.scope.filter(|_| said.hours.is_some());
    } else if said.is_foreign && !says_how && said.scope.is_none() {
        return Err(column.refuse(row, "terms such as buy, rent or per month", log));
    }
    said.tenure = said.tenure.or((said.has_term && has_tenures).then_some(Tenure::Rent));
    Ok(Some(said))
}

/// The row's prices that can be read. One that cannot, beside one that can, is a quote lost.
fn prices<'s>(
    sheet: &'s Quotes<'s>,
    row: &Row,
    terms: Wording,
    log: &mut ReadLog<'_>,
) -> Result<Vec<Money<'s>>, Unread> {
    let answers = [log.answers.prices, log.answers.rents];
    let is_answered_hourly =
        answers.iter().flatten().any(|answer| Basis::of(*answer).hours == Some(1.0));
    let is_catalogue = sheet
        .columns
        .get(Field::CardsPerNode)
        .is_some_and(|cards| cards.spelling == "acceleratorcount");
    let filled =
        || sheet.columns.all(Field::is_price).filter(|(_, column)| column.text(row).is_some());
    let (mut prices, mut causes) = (Vec::new(), Vec::new());
    for (field, column) in filled() {
        let said = headed(field, column);
        let is_side_price = said.is_list || said.is_total || said.tenure > Some(Tenure::Rent);
        if is_side_price && !has_digit(row.get(column.index)) && filled().count() > 1 {
            continue;
        }
        let is_hourly =
            is_catalogue || terms.hours == Some(1.0) || said.scope.is_none() && is_answered_hourly;
        match amount::read(sheet, row, (field, column), is_hourly, log) {
            Ok(price) => prices.extend(price.filter(|price| price.value > 0.0)),
            Err(Unread) => causes.push(log.cause()),
        }
    }
    if prices.is_empty() {
        if causes.is_empty() {
            let card = quoted(sheet.text(row, Field::Card).unwrap_or_default());
            log.fault(row.line, &format!("the row has no price for {card}, and was left out."));
        }
        return Err(Unread);
    }
    causes.into_iter().for_each(|cause| log.lose_quote(cause));
    let has_own_rent = prices.iter().any(|price| price.said.hours.is_some());
    for price in &mut prices {
        under_terms(price, terms, has_own_rent);
        // A catalogue's rows are machines.
        price.said.scope = price.said.scope.or(is_catalogue.then_some(Scope::Node));
    }
    scope_discounted(&mut prices);
    Ok(prices)
}

/// A `Discounted price` is for the same thing as the one price that it is a little under.
fn scope_discounted(prices: &mut [Money<'_>]) {
    let all = prices.to_vec();
    let is_open = |said: Wording| said.scope.is_none() && said.includes(Charge::Discount);
    for price in prices.iter_mut().filter(|price| is_open(price.said)) {
        let is_full = |full: &&Money<'_>| {
            full.said.hours == price.said.hours && (0.5..=1.0).contains(&(price.value / full.value))
        };
        if let [scope] =
            Vec::from_iter(all.iter().filter(is_full).filter_map(|it| it.said.scope))[..]
        {
            price.said.scope = Some(scope);
        }
    }
}

/// Terms say what the price's own words leave open. Beside a rent, they are the rent's.
fn under_terms(price: &mut Money<'_>, terms: Wording, has_own_rent: bool) {
    let said = &mut price.said;
    let is_rented = terms.hours.is_some() || terms.tenure > Some(Tenure::Buy);
    if is_rented && has_own_rent && said.hours.is_none()
        || said.tenure == Some(Tenure::Buy) && is_rented
    {
        return;
    }
    if is_rented || said.hours.is_none() && said.tenure.is_none() {
        said.tenure = said.tenure.max(terms.tenure);
        said.scope = said.scope.or(terms.scope);
        said.hours = said.hours.or(terms.hours);
    }
}
