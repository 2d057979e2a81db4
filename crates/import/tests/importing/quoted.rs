//! Options in a few words, so that a test can state all that a sheet gives.

use crate::*;
use portcost_model::Offer;

pub fn answers(given: &[(Topic, &str)]) -> Answers {
    let mut answers = Answers::default();
    given.iter().for_each(|(topic, word)| answers.set(*topic, word));
    answers
}

/// Such as `h200-sxm 4x8 node 330000 USD +support 40000 node-year`, for 4 machines of 8 cards.
fn brief(offer: &Offer) -> String {
    let count = |count: Option<u32>| count.map_or("?".to_owned(), |count| count.to_string());
    let card = offer.sku.split_once('-').unwrap().1;
    let mut words = vec![format!("{card} {}x{}", count(offer.nodes), count(offer.cards_per_node))];
    for (kind, price) in
        [("node", offer.node_price), ("card", offer.card_price), ("hour", offer.card_hour_price)]
    {
        words.extend(price.map(|price| format!("{kind} {}", price.mid())));
    }
    words.extend(offer.currency.clone());
    let extras = offer.extras.iter();
    words.extend(
        extras.map(|it| format!("+{} {} {}", it.kind.word(), it.amount.mid(), it.per.word())),
    );
    words.join(" ")
}

pub struct Quoted {
    pub options: Vec<String>,
    pub names: Vec<Option<String>>,
    pub lost: Vec<String>,
    pub notes: String,
}

#[track_caller]
pub fn quoted_under(text: impl AsRef<[u8]>, answers: &Answers) -> Quoted {
    let reading = answered(text, answers);
    assert_eq!(reading.questions, []);
    let notes = reading.notes.join("\n");
    let Merged { offers, unread_quotes: lost, .. } = merged(vec![reading]);
    let names = offers.iter().map(|offer| offer.name.clone()).collect();
    Quoted { options: offers.iter().map(brief).collect(), names, lost, notes }
}

#[track_caller]
pub fn quoted(text: &str, given: &[(Topic, &str)]) -> Quoted {
    quoted_under(text, &answers(given))
}

/// The options of a sheet from which nothing is lost.
#[track_caller]
pub fn options(text: &str, given: &[(Topic, &str)]) -> Vec<String> {
    let read = quoted(text, given);
    assert_eq!(read.lost, [""; 0], "{text}");
    read.options
}

/// The options, of a sheet that loses one thing, for this `cause`.
#[track_caller]
pub fn options_but(text: &str, cause: &str) -> Vec<String> {
    let read = quoted(text, &[]);
    assert!(matches!(&read.lost[..], [lost] if lost.contains(cause)), "{text}: {:?}", read.lost);
    read.options
}

/// Each question's topic and the words of its choices.
pub fn asked(text: &str, given: &[(Topic, &str)]) -> Vec<String> {
    let questions = answered(text, &answers(given)).questions;
    let words = |question: &portcost_import::Question| {
        let choices = Vec::from_iter(question.choices.iter().map(|choice| choice.word.as_str()));
        format!("{}: {}", question.topic, choices.join(" "))
    };
    questions.iter().map(words).collect()
}
