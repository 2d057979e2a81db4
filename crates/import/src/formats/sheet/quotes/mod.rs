//! A sheet with a row for each quote.

mod amount;
mod basis;
mod card;
mod charge_size;
mod charges;
mod claims;
mod counts;
mod cues;
mod currency;
mod doubts;
mod entry;
mod fields;
mod free_text;
mod layout;
mod names;
mod parts;
mod price;
mod rates;
mod stated_currency;
mod terms;
mod totals;
mod unread;
mod wording;

pub use cues::mentions_card;
pub use fields::Field;
pub use layout::{columns_of, has_card_and_price, likeness};
pub use unread::{names_cards, names_money, seems_to_hold_quotes};

use super::cells::Sheet;
use super::columns::Columns;
use super::grid::{BROKEN_ROW, Grid};
use crate::base::{ReadLog, Scope, quoted};
use crate::table::{Row, Separator, is_total};
use entry::{Entry, Surroundings};
use fields::Quotes;
use free_text::FreeText;
use names::Draft;
use portcost_model::{Amount, Offer, Problem, limits, text};
use std::collections::BTreeMap;
use wording::{Tenure, Wording};

/// Lines of text around one table.
const MOST_REMARKS: usize = 2_000;

/// What the rest of a sheet says of a row.
#[derive(Clone, Copy)]
struct Context {
    /// From the text around it.
    currency: Option<&'static str>,
    /// Whether the answer about prices is for purchases, so that rents need their own.
    is_mixed: bool,
}

/// `passed` are the sheet's other tables, whose titles and remarks may be about the prices too.
pub fn read(
    tables: Vec<(&Grid, Columns<Field>)>,
    passed: &[&Grid],
    log: &mut ReadLog<'_>,
) -> Result<Vec<Offer>, Problem> {
    let (mut sheets, mut room) = (Vec::new(), limits::LIST_ENTRIES);
    for (grid, columns) in tables {
        let sheet = sheet_of(grid, columns, room, log)?;
        room -= sheet.rows.len();
        sheets.push((grid, sheet));
    }
    let free_texts =
        Vec::from_iter(sheets.iter().map(|(grid, it)| free_text::of_table(grid, it, log)));
    let entries = sheets.iter().zip(&free_texts).map(|((_, sheet), it)| entries(it, sheet, log));
    let entries = Vec::from_iter(entries);
    let is_mixed = entries
        .iter()
        .flatten()
        .flat_map(|entry| &entry.prices)
        .any(amount::Money::needs_the_answer);
    let quoted = Vec::from_iter(entries.iter().flatten().map(|entry| entry.row.line));
    let statements = stated_currency::Statements::new(&free_texts, &quoted);
    let mut drafts = Vec::new();
    for (table, ((_, sheet), entries)) in sheets.iter().zip(&entries).enumerate() {
        let first = drafts.len();
        let resale = sheet.shares(Field::Resale, false, log);
        let resale = BTreeMap::from_iter(sheet.rows.iter().map(|row| row.line).zip(resale));
        for entry in entries {
            let resale = resale.get(&entry.row.line).copied().flatten();
            let currency = stated_currency::in_row(sheet, entry.row)
                .or_else(|| statements.for_row(table, entry.row.line));
            drafts.extend(drafts_of(sheet, entry, Context { currency, is_mixed }, resale, log));
        }
        doubts::check_lines(&free_texts[table], sheet, &mut drafts[first..], log);
        doubts::check_cells(sheet, &mut drafts[first..], log);
    }
    let elsewhere = Vec::from_iter(passed.iter().flat_map(|grid| free_text::around(grid, log)));
    for free_text in free_texts.iter().flatten().chain(&elsewhere) {
        doubts::check_reach(free_text, &drafts, log);
    }
    log.expect_some(
        !drafts.is_empty(),
        "has the header of quotes, but no card with a usable price under it.",
    )?;
    doubts::check_tax_alike(&drafts, log);
    let offers = names::distinct(drafts, log);
    let lacks_currency = |offer: &Offer| offer.currency.is_none() && offer.owned.is_none();
    if log.sheet.is_some() && offers.iter().any(lacks_currency) {
        log.note("Prices that name no currency are taken to be in the scenario's. Add a `Currency` column for any other.");
    }
    for (_, sheet) in &sheets {
        unread::lose_columns_of_money(sheet, log);
        sheet.columns.note_unread(log);
    }
    Ok(offers)
}

/// `room` is how many more quotes the file may have.
fn sheet_of<'s>(
    grid: &'s Grid,
    columns: Columns<Field>,
    room: usize,
    log: &mut ReadLog<'_>,
) -> Result<Quotes<'s>, Problem> {
    // A workbook's other sheets are still read.
    let refuse = |cause: &str, message: String, log: &mut ReadLog<'_>| {
        log.lose_quote(format!(
            "{}: {cause}, and was not read.",
            log.place(grid.header.line.max(1))
        ));
        Err(Problem::new("", message))
    };
    let has_cards = |row: &&Row| !parts::has_no_cards(row, &columns, log.catalog);
    let rows = Vec::from_iter(grid.rows.iter().filter(has_cards));
    if rows.len() > room || grid.titles.len() + grid.remarks.len() > MOST_REMARKS {
        let message = format!(
            "has more than the limit of {} quotes, or of {MOST_REMARKS} lines of remarks. Keep those to compare.",
            limits::LIST_ENTRIES
        );
        return refuse("the sheet has too many quotes", message, log);
    }
    if rows.len() < grid.rows.len() {
        log.note(format!(
            "Machines without a card are no quotes: {} passed over.",
            text::count(grid.rows.len() - rows.len(), "row")
        ));
    }
    let sheet = Sheet::new(&grid.header, rows, columns, Field::is_numeric, log);
    if parts::is_parts_list(&sheet, log.catalog) {
        let message = "is a parts list: its rows are the parts of a machine, not quotes. Enter the machine as one \
            option, with its card, its number of cards, and the list's total as the machine price.";
        return refuse("the sheet is a parts list", message.to_owned(), log);
    }
    note_odd_lines(grid, log);
    Ok(sheet)
}

fn note_odd_lines(grid: &Grid, log: &mut ReadLog<'_>) {
    for row in &grid.broken {
        match row.iter().find(|cell| !cell.is_empty()).is_some_and(is_total) {
            true => log.fault(row.line, BROKEN_ROW),
            false => log.quote_fault(row.line, BROKEN_ROW),
        }
    }
    let is_read = |row: &Row| {
        FreeText::of(row).heading().is_some() || stated_currency::statement(row.get(0)).is_some()
    };
    for row in grid.remarks.iter().filter(|row| !is_read(row)) {
        let text = format!("{} looks like a remark, and was left out.", quoted(row.get(0)));
        if cues::reads_like_quote(row.get(0), log.catalog) {
            log.quote_fault(row.line, &text);
        } else if grid.header.separator != Separator::BAR {
            log.fault(row.line, &text);
        }
    }
    for row in grid.titles.iter().filter(|row| row.len() > 1 && row.has_figure()) {
        if cues::reads_like_quote(&Vec::from_iter(row.iter()).join(" "), log.catalog) {
            log.quote_fault(row.line, "the row stands above the header, and was left out.");
        }
    }
}

fn entries<'s, 'a: 's>(
    free_texts: &[FreeText],
    sheet: &'s Quotes<'s>,
    log: &mut ReadLog<'a>,
) -> Vec<Entry<'s>> {
    let headings =
        free_texts.iter().filter_map(|free_text| Some((free_text.line, free_text.heading()?)));
    let headings = BTreeMap::from_iter(headings);
    // Under the table, only a line such as `Prices are per month` is about its rows.
    let footer = headings.iter().next().filter(|(line, said)| {
        said.names_money
            && said.tenure.is_none()
            && headings.len() == 1
            && sheet.rows.iter().all(|row| row.line <= **line)
    });
    let cards_scope = counts::scope_of_cards(sheet, log.catalog);
    let has_tenures = sheet
        .rows
        .iter()
        .filter_map(|row| sheet.text(row, Field::Terms))
        .any(|terms| Wording::of(terms).tenure.is_some());
    let mut entries = Vec::new();
    for row in sheet.rows.iter().filter(|row| !headings.contains_key(&row.line)) {
        let above = headings.range(..row.line).next_back().or(footer);
        let heading = above.map(|(_, said)| *said).unwrap_or_default();
        if let Some((line, _)) =
            above.filter(|_| heading.hours.is_some() || heading.tenure > Some(Tenure::Buy))
        {
            log.note(format!("{}: its words make the prices rents.", log.place(*line)));
        }
        match entry::read(sheet, row, Surroundings { heading, cards_scope, has_tenures }, log) {
            Ok(entry) => entries.push(entry),
            Err(_) if cues::is_quote(sheet, row, log.catalog) => log.lose_quote(log.cause()),
            Err(_) => {}
        }
    }
    entries
}

fn drafts_of(
    sheet: &Quotes<'_>,
    entry: &Entry<'_>,
    context: Context,
    resale: Option<f64>,
    log: &mut ReadLog<'_>,
) -> Vec<Draft> {
    let mut drafts = if entry.is_owned {
        kept(sheet, entry, log)
    } else {
        price::drafts(sheet, entry, context, log)
    };
    for draft in &mut drafts {
        let resale_share =
            resale.filter(|_| draft.offer.card_hour_price.is_none()).map(Amount::from);
        let offer = Offer { resale_share, ..std::mem::take(&mut draft.offer) };
        draft.offer = terms::with_terms(offer, sheet, entry.row, context, log);
    }
    drafts
}

fn kept(sheet: &Quotes<'_>, entry: &Entry<'_>, log: &mut ReadLog<'_>) -> Vec<Draft> {
    let Ok(counts) = entry.counts.for_price((Scope::Node, None), sheet, entry.row, log) else {
        log.lose_quote(log.cause());
        return Vec::new();
    };
    let offer = Offer {
        sku: entry.card.id.clone(),
        owned: Some(true),
        cards_per_node: counts.per_node,
        nodes: counts.nodes,
        ..Offer::default()
    };
    vec![Draft::new(offer, "kept", sheet, entry.row)]
}
