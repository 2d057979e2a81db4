//! Why a name means no one card, and the words for it.

use super::Card;
use std::fmt;

#[derive(Debug, Clone, PartialEq)]
pub struct UnknownCard<'a> {
    /// As typed, cut to a length that can be shown.
    pub name: String,
    pub candidates: Candidates<'a>,
}

/// The cards that the name may have meant.
#[derive(Debug, Clone, PartialEq)]
pub enum Candidates<'a> {
    /// It fits them all.
    Ambiguous(Vec<&'a Card>),
    OtherVariants(Vec<&'a Card>),
    Misspelt(&'a Card),
    /// It has a model's number that no card has.
    None,
    /// It has no model's number, so any card of the dataset may be meant.
    Any(&'a [Card]),
}

impl UnknownCard<'_> {
    /// Without the list of every card, for a message that may be given once for each row of a sheet.
    pub fn brief(&self) -> String {
        match self.candidates {
            Candidates::Any(_) => format!("unknown card `{}`.", self.name),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for UnknownCard<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.candidates {
            Candidates::Ambiguous(cards) => {
                write!(f, "`{name}` is ambiguous. Use {}.", listed(cards))
            }
            Candidates::OtherVariants(cards) => write!(
                f,
                "unknown card `{name}`: the nearest is {}, but variants differ. Use that id if it is your card, or add a record of your own.",
                listed(cards)
            ),
            Candidates::Misspelt(card) => {
                write!(f, "unknown card `{name}`. Did you mean `{}`?", card.id)
            }
            Candidates::None => write!(
                f,
                "unknown card `{name}`. The dataset lacks it. Check the name, or add a record of your own."
            ),
            Candidates::Any(cards) => {
                let ids: Vec<&str> = cards.iter().map(|card| card.id.as_str()).collect();
                write!(f, "unknown card `{name}`. Use one of: {}.", ids.join(", "))
            }
        }
    }
}

fn listed(cards: &[&Card]) -> String {
    let each: Vec<_> = cards.iter().map(|card| format!("`{}` ({})", card.id, card.name)).collect();
    each.join(" or ")
}
