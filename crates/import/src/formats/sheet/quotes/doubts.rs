//! Holds the text that no column reads against the options, and lists what they do not reflect.

use super::claims::{self, Claim, PRICES};
use super::fields::{Field, Quotes};
use super::free_text::{self, FreeText};
use super::names::Draft;
use super::stated_currency::{self, SOME_DOLLAR};
use super::unread::looks_like_money;
use super::wording::Charge;
use crate::base::{ReadLog, quoted};
use crate::formats::sheet::columns::LocatedColumn;
use crate::table::{WrittenNumber, money};
use portcost_model::scenario::ExtraKind;

const CURRENCY: &str = "names a currency that was not applied. Give the prices a `Currency` column";
const RENT: &str =
    "may mean a rent, but the price was read as a purchase. Say which in a `Terms` column";
const TAX: &str = "leaves open which prices hold tax. Say so in each price's cell";

fn is_rent(draft: &Draft) -> bool {
    draft.offer.card_hour_price.is_some()
}

fn is_bought(draft: &Draft) -> bool {
    !is_rent(draft) && draft.offer.owned.is_none()
}

fn is_taxed(draft: &Draft) -> bool {
    draft.offer.extras.iter().any(|extra| extra.kind == ExtraKind::Tax)
}

/// The words for a claim that `drafts` do not reflect.
fn doubt(claim: Claim, sheet: &Quotes<'_>, drafts: &[Draft]) -> Option<&'static str> {
    let any = |is_it: fn(&Draft) -> bool| drafts.iter().any(is_it);
    let has_column = |charge| {
        sheet.columns.all(|field| matches!(field, Field::Charge(it, _) if it == charge)).count() > 0
    };
    let uncounted = "names a charge or a discount that was not counted. Give it a column";
    match claim {
        Claim::Rent | Claim::Period => (any(is_bought) && !any(is_rent)).then_some(RENT),
        Claim::Spot => (any(is_rent) && !sheet.columns.has(Field::SpotRent))
            .then_some("may mean a spot price, for cards that can be taken back at any time"),
        Claim::HoldsTax(is_held) => (is_held && any(is_taxed)).then_some(TAX),
        Claim::Amount(Charge::Tax) if drafts.iter().all(is_taxed) => None,
        Claim::Amount(_) => Some(uncounted),
        Claim::Extra(charge) => (!has_column(charge)).then_some(uncounted),
        Claim::Recurring(charge) => sheet
            .columns
            .has(Field::Charge(charge, None))
            .then_some("gives a charge a period that was not applied. Write it beside the amount"),
        Claim::LacksCards => any(|draft| draft.offer.node_price.is_some())
            .then_some("may mean that the machine's price is without its cards"),
        Claim::SeveralMachines => any(|draft| draft.offer.nodes.is_none())
            .then_some("may mean that the price is for several machines"),
    }
}

/// `is_of_row` is for a row's own text, which its price cannot overrule as it can a title.
fn doubts_currency(text: &str, drafts: &[Draft], is_of_row: bool, log: &ReadLog<'_>) -> bool {
    let named = stated_currency::named(text);
    let home = log.answers.home_currency();
    let fits = |name: &str, code: &str| {
        name == code || name == SOME_DOLLAR && money::uses_dollar_sign(code)
    };
    let mut priced = drafts.iter().filter(|draft| !named.is_empty() && draft.offer.owned.is_none());
    priced.any(|draft| match draft.offer.currency.as_deref() {
        None => named.iter().any(|(name, _)| !fits(name, home)),
        Some(code) if named.iter().any(|(name, _)| fits(name, code)) => false,
        // Its `$` may be another country's.
        Some(code) => {
            is_of_row || code == "USD" && named.iter().any(|it| money::uses_dollar_sign(it.0))
        }
    })
}

/// For the lines around one table, whose options are `drafts`.
pub(super) fn check_lines(
    free_texts: &[FreeText],
    sheet: &Quotes<'_>,
    drafts: &mut [Draft],
    log: &mut ReadLog<'_>,
) {
    let claims = Vec::from_iter(free_texts.iter().map(|free_text| claims::of(&free_text.text)));
    let has_net_prices = claims.iter().flatten().any(|claim| *claim == Claim::HoldsTax(false));
    let last_row = sheet.rows.last().map_or(0, |row| row.line);
    for (free_text, claims) in free_texts.iter().zip(claims) {
        let is_applied = free_text.line < last_row && free_text.heading().is_some();
        let is_open = |claim: &&Claim| {
            !is_applied || !matches!(claim, Claim::Rent | Claim::Period | Claim::Spot)
        };
        let mut cause = claims.iter().filter(is_open).find_map(|it| doubt(*it, sheet, drafts));
        if claims.contains(&Claim::HoldsTax(true)) {
            let is_of_all = free_text.is_general()
                || claims::has_any(&claims::words(&free_text.text), "prices amounts preise")
                || !free_text::of_sentence(&free_text.text).is_foreign;
            let is_sure = is_of_all && !has_net_prices && !free_text.text.starts_with('*');
            drafts.iter_mut().for_each(|draft| draft.holds_tax |= is_sure);
            cause = cause.or((!is_sure).then_some(TAX));
        }
        list_as_unread(free_text, cause, log);
    }
}

/// For what a line may say of other tables than its own. `drafts` are those of the whole sheet.
pub(super) fn check_reach(free_text: &FreeText, drafts: &[Draft], log: &mut ReadLog<'_>) {
    let (claims, words) = (claims::of(&free_text.text), claims::words(&free_text.text));
    let is_of_all_prices = claims.contains(&Claim::Period)
        && free_text::of_sentence(&free_text.text).tenure.is_none()
        && claims::has_any(&words, PRICES)
        && claims::has_any(&words, "all alle are sind");
    let has_rent_too = |draft: &Draft| {
        is_rent(draft) || drafts.iter().any(|other| other.line == draft.line && is_rent(other))
    };
    let is_left_bought =
        is_of_all_prices && drafts.iter().any(|draft| is_bought(draft) && !has_rent_too(draft));
    let cause = match doubts_currency(&free_text.text, drafts, false, log) {
        true => Some(CURRENCY),
        false => is_left_bought.then_some(RENT),
    };
    list_as_unread(free_text, cause, log);
}

fn list_as_unread(free_text: &FreeText, cause: Option<&str>, log: &mut ReadLog<'_>) {
    if let Some(cause) = cause {
        log.quote_fault(free_text.line, &format!("{} {cause}.", quoted(&free_text.text)));
    }
}

/// For the cells of free text, and the words beside each price.
pub(super) fn check_cells(sheet: &Quotes<'_>, drafts: &mut [Draft], log: &mut ReadLog<'_>) {
    let is_unread =
        |column: &LocatedColumn| sheet.columns.unread.iter().any(|it| it.index == column.index);
    let columns =
        Vec::from_iter(free_text::columns(sheet).map(|column| (column, is_unread(column))));
    for drafts in drafts.chunk_by_mut(|one, other| one.line == other.line) {
        let Some(row) = sheet.rows.iter().find(|row| row.line == drafts[0].line) else { continue };
        // A cell that looks like money is listed with its whole column.
        let notes = (columns.iter())
            .filter(|(column, is_unread)| !is_unread || !looks_like_money(column, row))
            .filter_map(|(column, _)| Some((*column, free_text::in_cell(column, row)?, true)));
        let beside_prices = sheet.columns.all(Field::is_price).filter_map(|(_, column)| {
            let words = WrittenNumber::parse(column.text(row)?)?.unit.replace('+', " plus ");
            Some((column, words, false))
        });
        for (column, text, is_note) in notes.chain(beside_prices) {
            let mut claims = claims::of(&text);
            claims.retain(|claim| is_note || matches!(claim, Claim::Extra(_) | Claim::LacksCards));
            for claim in &claims {
                if let Claim::HoldsTax(is_held) = claim {
                    drafts.iter_mut().for_each(|draft| draft.holds_tax = *is_held);
                }
            }
            let cause = claims.iter().find_map(|claim| doubt(*claim, sheet, drafts));
            let is_other_currency = is_note && doubts_currency(&text, drafts, true, log);
            if let Some(cause) = cause.or(is_other_currency.then_some(CURRENCY)) {
                log.quote_fault(row.line, &format!("{} {cause}.", column.shown(row)));
            }
        }
    }
}

/// A price with tax in it loses to any without.
pub(super) fn check_tax_alike(drafts: &[Draft], log: &mut ReadLog<'_>) {
    let Some(taxed) = drafts.iter().find(|draft| draft.holds_tax) else { return };
    let lacks_tax =
        |draft: &&Draft| !draft.holds_tax && draft.offer.owned.is_none() && !is_taxed(draft);
    match drafts.iter().find(lacks_tax) {
        Some(other) => {
            let text = format!(
                "the price has no tax counted, but that of {} holds it. Give both alike.",
                log.place(taxed.line)
            );
            log.quote_fault(other.line, &text);
        }
        None => log.note("Tax is part of the prices that say so, and has no line of its own."),
    }
}
