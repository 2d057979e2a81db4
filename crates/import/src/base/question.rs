//! What a file leaves open, and the user's answers.

use portcost_model::words;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// Settles what a file's own content does not.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    pub shares: Option<ShareScale>,
    pub prices: Option<PriceBasis>,
    /// For the rents of a sheet in which `prices` is taken up by purchases.
    pub rents: Option<PriceBasis>,
    /// What an amount such as shipping is charged on.
    pub extras: Option<Scope>,
    /// Whether a column such as `GPUs` counts the cards of a node or of the order.
    pub cards: Option<Scope>,
    /// Whether a column such as `Qty` counts cards or nodes.
    pub quantity: Option<Scope>,
    /// The currency that a bare `$` stands for.
    pub dollars: Option<String>,
    /// No answer, but what the caller knows: a bare `$` is in doubt if this currency uses it too.
    pub scenario_currency: Option<String>,
    /// From a [`SheetColumn::key`](crate::SheetColumn) to a field's word, or `ignore`.
    pub columns: BTreeMap<String, String>,
    /// From a card as a sheet writes it, such as a bare `H100`, to the card that is meant.
    pub card_names: BTreeMap<String, String>,
}

words! {
    /// Each word is also the name of the flag that answers it.
    Topic {
        DecimalMark = "decimal-mark", "Decimal mark";
        DateOrder = "date-order", "Order of day and month";
        Shares = "shares", "Scale of shares";
        Prices = "prices", "What a price is for";
        Rents = "rents", "What a rent is for";
        Extras = "extras", "What an extra amount is for";
        Cards = "cards", "What a number of cards is for";
        Quantity = "quantity", "What a quantity counts";
        Dollars = "dollars", "Currency of $";
    }
}

words! {
    DecimalMark {
        Point = "point", "Decimal point";
        Comma = "comma", "Decimal comma";
    }
}

words! {
    DateOrder {
        DayFirst = "dmy", "Day first";
        MonthFirst = "mdy", "Month first";
    }
}

words! {
    ShareScale {
        Fraction = "fraction", "Fractions of 1";
        Percent = "percent", "Percentages";
    }
}

words! {
    PriceBasis {
        Node = "node", "One machine";
        Card = "card", "One card";
        Order = "order", "The whole order";
        Hour = "hour", "One card for an hour";
        NodeHour = "node-hour", "One machine for an hour";
        Month = "month", "One card for a month";
        NodeMonth = "node-month", "One machine for a month";
    }
}

words! {
    /// What an amount or a count is for.
    Scope {
        Card = "card", "One card";
        Node = "node", "One machine";
        Order = "order", "The whole order";
    }
}

macro_rules! parse_from_word {
    ($($name:ident),+) => {$(
        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                Self::from_word(word).ok_or_else(|| {
                    let words: Vec<_> = Self::ALL.iter().map(|known| known.word()).collect();
                    format!("use one of: {}", words.join(", "))
                })
            }
        }
    )+};
}

parse_from_word!(DecimalMark, DateOrder, ShareScale, PriceBasis, Scope);

impl Answers {
    /// The currency of a price that names none.
    pub(crate) fn home_currency(&self) -> &str {
        self.scenario_currency.as_deref().unwrap_or("USD")
    }

    /// Takes the [`Choice::word`] picked for a question on `topic`.
    pub fn set(&mut self, topic: Topic, word: &str) {
        match topic {
            Topic::DecimalMark => self.decimal_mark = DecimalMark::from_word(word),
            Topic::DateOrder => self.date_order = DateOrder::from_word(word),
            Topic::Shares => self.shares = ShareScale::from_word(word),
            Topic::Prices => self.prices = PriceBasis::from_word(word),
            Topic::Rents => self.rents = PriceBasis::from_word(word),
            Topic::Extras => self.extras = Scope::from_word(word),
            Topic::Cards => self.cards = Scope::from_word(word),
            Topic::Quantity => self.quantity = Scope::from_word(word),
            Topic::Dollars => self.dollars = Some(word.to_owned()).filter(|code| !code.is_empty()),
        }
    }
}

/// A value with two readings. It is left out until the file is read again with an answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    /// The first place where it arises.
    pub place: String,
    pub text: String,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub word: String,
    pub label: String,
}

impl Question {
    /// The question and the flags that answer it, without its place.
    pub fn with_flags(&self) -> String {
        let flag =
            |choice: &Choice| format!("`--{} {}` ({})", self.topic, choice.word, choice.label);
        let flags: Vec<String> = self.choices.iter().map(flag).collect();
        format!("{} Answer with {}.", self.text, flags.join(" or "))
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.with_flags())
    }
}
