//! What the words of a header, or those around a number, say about an amount of money.

use crate::base::Scope;
use crate::table::{is_among, money, narrowed};
use portcost_model::terms::{HOURS_PER_MONTH, HOURS_PER_WEEK};

pub const HOURS_PER_YEAR: f64 = 12.0 * HOURS_PER_MONTH;

/// Later ones say more: a `reserved rental` is reserved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tenure {
    Own,
    Buy,
    Rent,
    Reserved,
    Spot,
}

/// An amount beside the price.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Charge {
    Support,
    Shipping,
    Installation,
    Network,
    Licence,
    Other,
    Tax,
    Discount,
}

const SCOPES: [(&str, Scope); 3] = [
    ("gpu gpus card cards accelerator karte", Scope::Card),
    ("node nodes server servers system machine machines instance vm knoten", Scope::Node),
    ("order auftrag", Scope::Order),
];
const PERIODS: [(&str, f64); 7] = [
    ("second sec", 1.0 / 3600.0),
    ("minute min", 1.0 / 60.0),
    ("hour hours hr hrs h hourly stunde std", 1.0),
    ("day days daily tag", 24.0),
    ("week weeks wk weekly woche", HOURS_PER_WEEK),
    ("month months mo mos mth mon monthly pcm monat monate monatlich mtl", HOURS_PER_MONTH),
    ("year years yr yrs y annum annual annually yearly pa jahr jahre jährlich", HOURS_PER_YEAR),
];
const TENURES: [(&str, Tenure); 5] = [
    ("own owned keep", Tenure::Own),
    (
        "buy purchase purchased capex outright once onetime oneoff kauf kaufpreis einmalig",
        Tenure::Buy,
    ),
    (
        "rent rents rental rentals rented lease leasing hire cloud demand ondemand payg miete",
        Tenure::Rent,
    ),
    ("reserved reservation commit committed commitment", Tenure::Reserved),
    ("spot preemptible interruptible", Tenure::Spot),
];
const CHARGES: [(&str, Charge); 8] = [
    ("support maintenance warranty wartung garantie", Charge::Support),
    (
        "shipping freight delivery transport carriage handling versand versandkosten fracht",
        Charge::Shipping,
    ),
    (
        "installation install setup integration deployment commissioning einrichtung",
        Charge::Installation,
    ),
    ("network networking fabric switches infiniband netzwerk", Charge::Network),
    ("licence licences license licenses licensing software lizenz lizenzen", Charge::Licence),
    ("duty duties customs tariff surcharge insurance", Charge::Other),
    ("tax taxes vat gst hst mwst ust tva iva btw", Charge::Tax),
    ("discount disc rebate off rabatt nachlass remise", Charge::Discount),
];
const MONEY: &str = "price prices pricing cost costs rate rates fee fees amount charge charges \
    hourly monthly preis preise kosten prix";
const FILLER: &str = "per pro je a an the in of for and each ea unit quoted on s sales extended effective ht \
    education educational academic volume partner import state onsite premium standard config component";
const SPELT_COUNTS: &str = "first one two three four five ein zwei drei vier fünf";
const INCLUDING: &str = "incl inc including included inclusive with after inkl";
const EXCLUDING: &str = "excl ex exc excluding exclusive plus before without zzgl ohne";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Wording {
    pub scope: Option<Scope>,
    /// The period that it pays for.
    pub hours: Option<f64>,
    pub tenure: Option<Tenure>,
    pub charge: Option<Charge>,
    /// As the `k` of `235k` gives.
    pub scale: Option<f64>,
    pub names_money: bool,
    /// As in `3 years`, which is no period of payment.
    pub has_term: bool,
    pub is_list: bool,
    /// Without tax, or after a discount.
    pub is_net: bool,
    pub is_total: bool,
    /// As in `Server price without GPUs`.
    pub lacks_cards: bool,
    /// A bit for each charge that the amount is said to hold.
    included: u8,
    /// Whether it has a word that may change its meaning in a way not known here.
    pub is_foreign: bool,
}

fn meaning<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(words, _)| is_among(word, words)).map(|(_, meaning)| *meaning)
}

pub fn charge_of(word: &str) -> Option<Charge> {
    meaning(word, &CHARGES)
}

pub fn hours_of(word: &str) -> Option<f64> {
    meaning(word, &PERIODS)
}

impl Wording {
    pub fn of(text: &str) -> Self {
        let words = words(text);
        let mut said = Self::default();
        let (mut before, mut includes, mut has_per_scope) = ("", None, false);
        let is_count = |word: &str| word.starts_with(|c: char| matches!(c, '1'..='9'));
        for (at, word) in words.iter().map(String::as_str).enumerate() {
            let next = words.get(at + 1).map_or("", String::as_str);
            if let Some(scope) = meaning(word, &SCOPES) {
                let is_content = scope == Scope::Card
                    && (is_among(before, INCLUDING) || is_among(before, EXCLUDING));
                said.lacks_cards |= is_content && is_among(before, EXCLUDING);
                // In `GPU price per server` it is the server.
                if !has_per_scope && !is_content {
                    said.scope = Some(scope);
                }
                has_per_scope |= before == "per";
            } else if let Some(hours) = meaning(word, &PERIODS) {
                if is_count(before) {
                    said.has_term = true;
                } else if is_among(before, "of this next last same") || next == "end" {
                    // A date, as in `payable end of month`.
                    said.is_foreign = true;
                } else if !is_period_of_a_part(&words, at) {
                    said.is_foreign |= said.hours.is_some_and(|other| other != hours);
                    said.hours = Some(hours);
                }
            } else if let Some(tenure) = meaning(word, &TENURES) {
                said.tenure = said.tenure.max(Some(tenure));
            } else if let Some(charge) = meaning(word, &CHARGES) {
                // `VAT included` comes after its price.
                match includes.or((next == "included").then_some(true)) {
                    Some(true) => said.included |= 1 << charge as u8,
                    Some(false) => {}
                    None => said.charge = said.charge.or(Some(charge)),
                }
            } else if is_among(word, INCLUDING) || is_among(word, EXCLUDING) {
                includes = Some(is_among(word, INCLUDING));
            // In `$900/m` it is a month, or a minute.
            } else if let Some(scale) = money::scale_of(word).filter(|_| before != "per") {
                said.is_foreign |= said.scale.replace(scale).is_some();
            } else {
                match word {
                    "list" | "msrp" | "rrp" | "listenpreis" => said.is_list = true,
                    "net" | "netto" => said.is_net = true,
                    "gross" | "brutto" | "ttc" => said.included |= 1 << Charge::Tax as u8,
                    "discounted" | "final" | "your" | "our" => {
                        said.included |= 1 << Charge::Discount as u8
                    }
                    "total" | "subtotal" | "gesamt" => said.is_total = true,
                    _ if is_among(word, SPELT_COUNTS) => {
                        said.is_foreign |=
                            hours_of(next).is_none() || !is_period_of_a_part(&words, at + 1);
                    }
                    _ if is_count(word) => said.is_foreign |= meaning(next, &PERIODS).is_none(),
                    _ => said.is_foreign |= !is_among(word, FILLER) && !is_among(word, MONEY),
                }
            }
            said.names_money |= is_among(word, MONEY);
            before = word;
        }
        said
    }

    pub fn includes(self, charge: Charge) -> bool {
        self.included & 1 << charge as u8 != 0
    }

    /// With what `other` says where this says nothing.
    pub fn or(self, other: Self) -> Self {
        Self {
            scope: self.scope.or(other.scope),
            hours: self.hours.or(other.hours),
            tenure: self.tenure.max(other.tenure),
            charge: self.charge.or(other.charge),
            scale: self.scale.or(other.scale),
            names_money: self.names_money || other.names_money,
            has_term: self.has_term || other.has_term,
            is_list: self.is_list || other.is_list,
            is_net: self.is_net || other.is_net,
            is_total: self.is_total || other.is_total,
            lacks_cards: self.lacks_cards || other.lacks_cards,
            included: self.included | other.included,
            is_foreign: self.is_foreign || other.is_foreign,
        }
    }
}

/// As in `incl. annual support` and `three-year warranty`, but not `per month support included`.
fn is_period_of_a_part(words: &[String], at: usize) -> bool {
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let is_part = |word: &str| charge_of(word).is_some_and(|charge| charge != Charge::Tax);
    let before = word(at.wrapping_sub(1));
    let is_marked = words[..at].iter().any(|it| is_among(it, INCLUDING) || is_among(it, EXCLUDING));
    let next = (at + 1..words.len()).find(|at| !is_among(word(*at), FILLER));
    let precedes_part = next.is_some_and(|next| {
        is_part(word(next))
            && (is_marked
                || is_among(word(next + 1), "included extra excluded not")
                || is_among(before, SPELT_COUNTS))
    });
    precedes_part && !is_among(before, "per pro je")
        || is_marked && is_among(before, SPELT_COUNTS) && words.iter().any(|it| is_part(it))
}

/// In lower case and without currencies. `SpotPrice/3yr` gives `spot`, `price`, `per`, `3` and `yr`.
fn words(text: &str) -> Vec<String> {
    const MOST_CHARS: usize = 200;
    let text: String = text.chars().take(MOST_CHARS).collect();
    let text = money::without_signs(&narrowed(&text)).replace('/', " per ").replace('+', " plus ");
    let letters = Vec::from_iter(text.replace("MwSt", "mwst").replace("USt", "ust").chars());
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let before = if at == 0 { ' ' } else { letters[at - 1] };
        let opens_word = letters[at + 1..].iter().take(2).filter(|c| c.is_lowercase()).count() == 2;
        if letter.is_uppercase() && (before.is_lowercase() || opens_word)
            || letter.is_ascii_digit() != before.is_ascii_digit()
        {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let pieces = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !money::has_sign(word));
    let pieces = pieces.map(|word| money::without_code(word).to_lowercase());
    let joined = Vec::from_iter(pieces.filter(|word| !word.is_empty())).join(" ");
    const PHRASES: [(&str, &str); 8] = [
        (" one time ", " once "),
        (" one off ", " once "),
        (" pay as you go ", " payg "),
        (" p a ", " pa "),
        (" set up ", " setup "),
        (" cap ex ", " capex "),
        (" infini band ", " infiniband "),
        (" what we ", " "),
    ];
    let joined =
        PHRASES.iter().fold(format!(" {joined} "), |text, (long, short)| text.replace(long, short));
    joined.split_whitespace().map(str::to_owned).collect()
}
