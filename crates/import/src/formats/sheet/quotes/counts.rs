//! How many cards a machine has, and how many machines a quote is for.

use super::card;
use super::fields::{Field, Quotes};
use super::wording::Wording;
use crate::base::{ReadLog, Scope, Topic};
use crate::formats::sheet::cells::{Cell, Unread};
use crate::table::Row;
use portcost_model::{Catalog, text};

/// Only a rack that is sold as one machine has more.
const MOST_IN_A_MACHINE: u32 = 16;
const IN_A_RACK: [u32; 2] = [36, 72];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Counts {
    pub per_node: Option<u32>,
    pub nodes: Option<u32>,
    /// In the whole order, where the row gives that.
    pub cards: Option<u32>,
    /// Of cards or of nodes, which the price settles.
    quantity: Option<u32>,
}

fn fits_a_machine(cards: u32) -> bool {
    cards <= MOST_IN_A_MACHINE || IN_A_RACK.contains(&cards)
}

/// What a column such as `GPUs` counts, if the rows that show it agree.
pub(super) fn scope_of_cards(sheet: &Quotes<'_>, catalog: &Catalog) -> Option<Scope> {
    let shown = |row: &&Row| {
        let number = |field| sheet.text(row, field)?.parse::<u32>().ok().filter(|count| *count > 0);
        let (cards, nodes) =
            (number(Field::Cards)?, number(Field::Nodes).filter(|nodes| *nodes > 1)?);
        let (counted, name) = card::named(sheet.text(row, Field::Card)?, catalog);
        let usual = counted.or_else(|| catalog.find_card(name).ok()?.usual_cards_per_node);
        if cards % nodes != 0 || usual == Some(cards) {
            Some(Scope::Node)
        } else {
            (!fits_a_machine(cards) || usual == Some(cards / nodes)).then_some(Scope::Order)
        }
    };
    let mut shown = sheet.rows.iter().filter_map(shown);
    shown.next().filter(|first| shown.all(|other| other == *first))
}

impl Counts {
    /// `counted` is the 8 of `8x MI300X`, and `scope` that of [`scope_of_cards`].
    pub fn read(
        sheet: &Quotes<'_>,
        row: &Row,
        counted: Option<u32>,
        scope: Option<Scope>,
        log: &mut ReadLog<'_>,
    ) -> Result<Self, Unread> {
        let mut whole = |field| -> Cell<u32> { sheet.whole(row, field, 1, log) };
        let mut counts = Self {
            per_node: whole(Field::CardsPerNode)?
                .or(counted.filter(|count| fits_a_machine(*count))),
            nodes: whole(Field::Nodes)?.or(whole(Field::NodesOwned)?),
            cards: whole(Field::CardsInAll)?.or(counted.filter(|count| !fits_a_machine(*count))),
            quantity: whole(Field::Quantity)?,
        };
        let vague = whole(Field::Cards)?;
        if let Some((counted, per_node)) =
            counted.filter(|it| fits_a_machine(*it)).zip(counts.per_node)
            && counted != per_node
            && counts.nodes.or(counts.quantity).and_then(|it| it.checked_mul(per_node))
                != Some(counted)
        {
            let text = format!(
                "the row gives both {counted} and {per_node} as the cards in a machine, and was left out."
            );
            log.fault(row.line, &text);
            return Err(Unread);
        }
        if let Some((count, column)) = vague.zip(sheet.columns.get(Field::Cards)) {
            let nodes = counts.nodes.or(counts.quantity).unwrap_or(1);
            let scope = match counts.per_node {
                Some(per_node) if per_node == count => Some(Scope::Node),
                Some(_) => Some(Scope::Order),
                None if log.answers.cards.is_some() => log.answers.cards,
                None if !fits_a_machine(count) => Some(Scope::Order),
                // `Qty` multiplies the row.
                None if nodes == 1 || counts.nodes.is_none() => Some(Scope::Node),
                None => scope.or((count % nodes != 0).then_some(Scope::Node)),
            };
            let Some(scope) = scope else {
                let text = format!(
                    "Is {} the cards in one machine, or in all {nodes}?",
                    column.shown(row)
                );
                log.ask(
                    Topic::Cards,
                    row.line,
                    text,
                    &[Scope::Node, Scope::Order].map(|it| (it.word(), it.label())),
                );
                return Err(Unread);
            };
            let is_of_order = scope == Scope::Order;
            *(if is_of_order { &mut counts.cards } else { &mut counts.per_node }) = Some(count);
            let place = if is_of_order { "the whole order" } else { "one machine" };
            log.note(format!("{} was read as the number of cards in {place}.", column.title()));
            if is_of_order && counts.nodes.is_none() && counts.quantity != Some(count) {
                counts.nodes = counts.quantity.take();
            }
        }
        counts.completed(row, log)
    }

    /// Any two of the three numbers give the third.
    fn completed(mut self, row: &Row, log: &mut ReadLog<'_>) -> Result<Self, Unread> {
        let Some(cards) = self.cards else { return Ok(self) };
        self.per_node = self.per_node.or(self.nodes.map(|nodes| cards / nodes));
        self.nodes = self.nodes.or(self.per_node.and_then(|per_node| cards.checked_div(per_node)));
        match self.per_node.zip(self.nodes) {
            Some((per_node, nodes)) if per_node.checked_mul(nodes) != Some(cards) => {
                log.fault(
                    row.line,
                    &format!(
                        "{cards} cards do not fill the row's machines evenly, so it was left out."
                    ),
                );
                Err(Unread)
            }
            _ => Ok(self),
        }
    }

    /// With the quantity settled. It counts what the price is for, unless the row leaves a doubt.
    pub fn for_price(
        mut self,
        (scope, units_in_total): (Scope, Option<u32>),
        sheet: &Quotes<'_>,
        row: &Row,
        log: &mut ReadLog<'_>,
    ) -> Result<Self, Unread> {
        let quantity = self.quantity.filter(|_| self.nodes.is_none());
        let Some((quantity, column)) = quantity.zip(sheet.columns.get(Field::Quantity)) else {
            return Ok(self);
        };
        let counted = match (scope, self.per_node) {
            _ if let Some(said) = Wording::of(row.get(column.index)).scope => Some(said),
            (_, Some(1)) => Some(Scope::Node),
            _ if log.answers.quantity.is_some() => log.answers.quantity,
            (Scope::Node, _) | (Scope::Order, Some(_)) => Some(Scope::Node),
            (Scope::Order, None) => None,
            (Scope::Card, None) => Some(Scope::Card),
            (Scope::Card, Some(per_node)) if quantity % per_node != 0 => Some(Scope::Node),
            (Scope::Card, Some(_)) if units_in_total == Some(quantity) => Some(Scope::Card),
            (Scope::Card, Some(per_node)) => {
                (units_in_total == quantity.checked_mul(per_node)).then_some(Scope::Node)
            }
        };
        let Some(counted) = counted else {
            let text = format!("Does {} count cards or machines?", column.shown(row));
            log.ask(
                Topic::Quantity,
                row.line,
                text,
                &[(Scope::Card.word(), "Cards"), (Scope::Node.word(), "Machines")],
            );
            return Err(Unread);
        };
        let is_of_cards = counted == Scope::Card;
        *(if is_of_cards { &mut self.cards } else { &mut self.nodes }) = Some(quantity);
        let noun = if is_of_cards { "cards" } else { "machines" };
        log.note(format!("{} was read as the number of {noun}.", column.title()));
        self.completed(row, log)
    }

    /// An option counts machines, so a number of cards alone cannot size it.
    pub fn note_if_open(self, priced: Scope, row: &Row, log: &mut ReadLog<'_>) {
        let (Some(cards), None) = (self.cards, self.nodes) else { return };
        let open = format!(
            "the row is for {}, but does not say how many go in a machine",
            text::count(cards, "card")
        );
        match priced {
            Scope::Node => {
                log.quote_fault(row.line, &format!("{open}, which is what its price is for."))
            }
            _ => log.note(format!(
                "{}: {open}, so the number to order is worked out from the need.",
                log.place(row.line)
            )),
        }
    }

    /// How many of `part` one `whole` holds, if the row says.
    pub fn ratio(self, part: Scope, whole: Scope) -> Option<f64> {
        let (per_node, nodes) = (self.per_node.map(f64::from), self.nodes.map(f64::from));
        match (part, whole) {
            _ if part == whole => Some(1.0),
            (Scope::Card, Scope::Node) => per_node,
            (Scope::Node, Scope::Order) => nodes,
            (Scope::Card, Scope::Order) => {
                self.cards.map(f64::from).or(per_node.zip(nodes).map(|(a, b)| a * b))
            }
            _ => self.ratio(whole, part).map(f64::recip),
        }
    }
}
