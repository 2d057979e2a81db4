//! Names for options, no two of them alike.

use super::fields::{Field, Quotes};
use crate::base::ReadLog;
use crate::table::{Row, as_typed};
use portcost_model::Offer;
use portcost_model::text::count;
use std::collections::HashMap;

/// Of a cell that goes into a name.
const PART_CHARS: usize = 60;

/// An option, with what can tell it from another of its name.
pub(super) struct Draft {
    pub offer: Offer,
    /// Whether tax is part of its price.
    pub holds_tax: bool,
    terms: String,
    region: Option<String>,
    pub line: u64,
}

impl Draft {
    pub fn new(offer: Offer, terms: &str, sheet: &Quotes<'_>, row: &Row) -> Self {
        Self {
            offer,
            holds_tax: false,
            terms: terms.to_owned(),
            region: sheet.text(row, Field::Region).map(as_typed),
            line: row.line,
        }
    }
}

type Trait = fn(&Draft, &ReadLog<'_>) -> Option<String>;

/// The first that differs is added to the name, then the next, until the names differ.
const TRAITS: [Trait; 8] = [
    |draft, log| log.catalog.card(&draft.offer.sku).map(|card| card.short().to_owned()),
    |draft, _| draft.offer.supplier.clone(),
    |draft, _| Some(draft.terms.clone()),
    |draft, _| draft.offer.cards_per_node.map(|cards| count(cards, "card")),
    |draft, _| draft.region.clone(),
    |draft, _| draft.offer.nodes.map(|nodes| count(nodes, "machine")),
    |draft, _| draft.offer.quote_reference.clone(),
    |draft, log| {
        Some(format!("{} {}", if log.sheet.is_some() { "row" } else { "line" }, draft.line))
    },
];

/// An option whose own name, or whose card's, is the only one of its kind keeps it.
pub(super) fn distinct(drafts: Vec<Draft>, log: &mut ReadLog<'_>) -> Vec<Offer> {
    let drafts = without_repeats(drafts, log);
    let given = |draft: &Draft| {
        let of_card = || log.catalog.card(&draft.offer.sku).map(|card| card.name.clone());
        draft.offer.name.clone().or_else(of_card).unwrap_or_default()
    };
    let given = Vec::from_iter(drafts.iter().map(given));
    let mut names = given.clone();
    for describe in TRAITS {
        let parts = Vec::from_iter(drafts.iter().map(|draft| describe(draft, log)));
        // For each name, the first of its parts and whether any other differs.
        let mut seen: HashMap<String, (&Option<String>, bool)> = HashMap::new();
        for (name, part) in names.iter().zip(&parts) {
            let (first, differs) = seen.entry(name.clone()).or_insert((part, false));
            *differs |= *first != part;
        }
        for (name, part) in names.iter_mut().zip(&parts) {
            if let (Some(part), true) = (part, seen[name.as_str()].1) {
                name.extend(", ".chars().chain(part.chars().take(PART_CHARS)));
            }
        }
    }
    let named = drafts.into_iter().zip(names).zip(given).map(|((draft, name), given)| {
        let in_sheet =
            log.sheet.as_ref().map(|sheet| format!("{name}, {}", sheet.replace('`', "")));
        let numbered = (2..).map(|number| format!("{name}, no. {number}"));
        let mut candidates = [name.clone()].into_iter().chain(in_sheet).chain(numbered);
        let name = candidates.find(|name| log.option_names.insert(name.clone()));
        Offer { name: name.filter(|name| *name != given).or(draft.offer.name), ..draft.offer }
    });
    named.collect()
}

/// A cloud lists one machine at one price for every zone.
fn without_repeats(drafts: Vec<Draft>, log: &mut ReadLog<'_>) -> Vec<Draft> {
    let (mut kept, listed) = (Vec::<Draft>::new(), drafts.len());
    for draft in drafts {
        let is_same = |other: &Draft| other.offer == draft.offer && other.terms == draft.terms;
        if draft.region.is_none() || !kept.iter().any(is_same) {
            kept.push(draft);
        }
    }
    if kept.len() < listed {
        log.note(format!(
            "Rows that differ only in their region are one option: {} left out.",
            count(listed - kept.len(), "repeat")
        ));
    }
    kept
}
