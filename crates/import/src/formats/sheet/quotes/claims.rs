//! What free text, such as a footnote or a cell of notes, may say about the prices beside it.

use super::cues::{LEAST_BARE_AMOUNT, YEARS, has_digit};
use super::wording::{Charge, charge_of, hours_of};
use crate::table::{is_among, money, narrowed};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Rent,
    /// Paid for each month, year or the like.
    Period,
    Spot,
    HoldsTax(bool),
    /// With its sum or its rate.
    Amount(Charge),
    /// Said to come on top, with no sum.
    Extra(Charge),
    Recurring(Charge),
    LacksCards,
    SeveralMachines,
}

pub(super) const PRICES: &str = "price prices priced pricing amounts figures rates quoted currency preis preise beträge währung prix";
pub(super) const PERIODIC: &str =
    "hourly daily weekly monthly annual annually yearly pcm pa monatlich monatliche mtl jährlich";
const RENTS: &str = "rent rents rental rentals rented lease leased leasing subscription miete \
    mietpreis mietpreise monatsmiete monatspreis monatspreise";
/// Beside one of these, a word is not about the prices: `updated monthly`, `tokens per hour`.
const BESIDE_THE_POINT: &str = "no not non available possible option options vs versus updated reviewed \
    revised checked report meeting review budget sweet hours days tokens images jobs runs kwh gb tb";
const INCLUDING: &str = "incl inc including includes include inclusive after free inkl inklusive";
const EXCLUDING: &str =
    "excl ex exc excluding excludes exclude exclusive plus add before without zzgl exkl ohne";
const INCLUDED: &str = "included inclusive free applied inklusive enthalten";
const EXCLUDED: &str = "extra additional separate separately excluded top";
/// How many words may part a charge from what is said of it.
const REACH: usize = 4;

pub(super) fn words(text: &str) -> Vec<String> {
    let text = narrowed(text).to_lowercase().replace("p.a.", "pa").replace('/', " per ");
    // Further on, as in `NVLink + InfiniBand`, it joins the parts of a machine.
    let opening = text.trim_start().starts_with('+').then_some("plus");
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    opening.into_iter().chain(words).map(str::to_owned).collect()
}

pub(super) fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

pub(super) fn of(text: &str) -> Vec<Claim> {
    let (mut claims, mut clause) = (Vec::new(), String::new());
    for piece in text.split_whitespace().chain(["."]) {
        clause.extend([piece, " "]);
        let stem = piece.trim_matches(['.', '(']).to_lowercase();
        let is_shortened = is_among(&stem, "incl inc inkl excl ex exc exkl zzgl approx ca");
        if piece.ends_with([',', ';']) || piece.ends_with('.') && !is_shortened {
            for claim in of_clause(&std::mem::take(&mut clause)) {
                if !claims.contains(&claim) {
                    claims.push(claim);
                }
            }
        }
    }
    claims
}

fn of_clause(clause: &str) -> Vec<Claim> {
    let words = words(clause);
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let is_about_prices = has_any(&words, PRICES);
    let has_sum = has_digit(clause) && money::has_currency(clause);
    let has_rate = clause.contains('%') || has_any(&words, "percent prozent");
    let charge_at = |at: usize| match word(at) {
        "off" if !has_digit(word(at.wrapping_sub(1))) => None,
        "less" | "minus" | "abzüglich" if has_digit(word(at + 1)) => Some(Charge::Discount),
        "fee" | "fees" | "deposit" if has_sum || has_rate => Some(Charge::Other),
        other => charge_of(other),
    };
    // In `annual support` the period is the charge's; in `per month incl. support` it is not.
    let subject = (0..words.len()).find_map(|at| {
        let is_subject = leading_mark(&words, at).is_none()
            && (at < 2 || !has_any(&words[at.saturating_sub(REACH)..at], "per pro"));
        charge_at(at).filter(|charge| is_subject && *charge != Charge::Tax)
    });
    let claim_at = |at: usize| {
        let (before, this, next) = (word(at.wrapping_sub(1)), word(at), word(at + 1));
        if let Some(charge) = charge_at(at) {
            let is_held = is_held(&words, at);
            let is_bare_sum = at + 2 == words.len() && charge != Charge::Network && is_sum(next);
            // `The software runs 20% faster` gives no charge.
            let is_rated = has_rate
                && (matches!(charge, Charge::Tax | Charge::Discount | Charge::Other)
                    || is_about_prices
                    || words.len() <= REACH);
            return match (charge, is_held) {
                (Charge::Tax, Some(true)) => Some(Claim::HoldsTax(true)),
                (_, Some(true)) => None,
                _ if has_sum || is_rated || is_bare_sum => Some(Claim::Amount(charge)),
                (Charge::Tax, Some(false)) => Some(Claim::HoldsTax(false)),
                (_, Some(false)) => Some(Claim::Extra(charge)),
                (_, None) => None,
            };
        }
        let is_period = is_among(this, PERIODIC)
            || is_among(this, "per pro je")
                && [next, if is_among(next, "gpu card node server") { word(at + 2) } else { "" }]
                    .iter()
                    .any(|unit| hours_of(unit).is_some_and(|hours| hours >= 1.0));
        let lacks_it = is_among(before, "without excluding excl ohne")
            || next == "not" && word(at + 2) == "included"
            || is_among(next, "extra excluded");
        match this {
            "gpu" | "gpus" | "cards" | "karten" if lacks_it => Some(Claim::LacksCards),
            "gross" | "brutto" if is_about_prices || words.len() == 1 => {
                Some(Claim::HoldsTax(true))
            }
            "nodes" | "servers" | "machines" if is_about_prices && has_digit(before) => {
                Some(Claim::SeveralMachines)
            }
            _ if is_among(before, BESIDE_THE_POINT) || is_among(next, BESIDE_THE_POINT) => None,
            "spot" | "preemptible" | "interruptible" => Some(Claim::Spot),
            _ if is_period => Some(subject.map_or(Claim::Period, Claim::Recurring)),
            _ => is_among(this, RENTS).then_some(Claim::Rent),
        }
    };
    (0..words.len()).filter_map(claim_at).collect()
}

fn is_sum(word: &str) -> bool {
    word.parse()
        .is_ok_and(|number: u32| f64::from(number) >= LEAST_BARE_AMOUNT && !YEARS.contains(&number))
}

/// Whether the price holds the charge at `at`, if the words around it say.
fn is_held(words: &[String], at: usize) -> Option<bool> {
    let trailing = |reach| {
        (at + 1..words.len()).take(reach).find_map(|at| mark(words, at, INCLUDED, EXCLUDED))
    };
    trailing(1).or_else(|| leading_mark(words, at)).or_else(|| trailing(REACH))
}

fn leading_mark(words: &[String], at: usize) -> Option<bool> {
    (0..at).rev().take(REACH).find_map(|at| mark(words, at, INCLUDING, EXCLUDING))
}

/// `not included` and `no extra` say the opposite.
fn mark(words: &[String], at: usize, held: &str, not_held: &str) -> Option<bool> {
    let is_negated = has_any(&words[at.saturating_sub(1)..at], "no not nicht");
    let is_held = is_among(&words[at], held);
    (is_held || is_among(&words[at], not_held)).then_some(is_held != is_negated)
}
