//! Currencies and the words around a price.

use super::words::{is_among, narrowed, normalised};

/// Longer signs first, since `$` is part of them.
const SIGNS: [(&str, &str); 18] = [
    ("US$", "USD"),
    ("CA$", "CAD"),
    ("AU$", "AUD"),
    ("NZ$", "NZD"),
    ("HK$", "HKD"),
    ("NT$", "TWD"),
    ("C$", "CAD"),
    ("A$", "AUD"),
    ("S$", "SGD"),
    ("R$", "BRL"),
    ("$", "USD"),
    ("€", "EUR"),
    ("£", "GBP"),
    ("₹", "INR"),
    ("₩", "KRW"),
    ("₪", "ILS"),
    ("zł", "PLN"),
    ("Kč", "CZK"),
];
/// Signs in letters that, like `¥`, need a code beside them.
const LETTER_SIGNS: [&str; 8] = ["kr", "Kr", "Fr", "Ft", "lei", "R", "RM", "Rp"];
const CODES: [&str; 22] = [
    "USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "JPY", "CNY", "INR", "SEK", "NOK", "DKK",
    "PLN", "CZK", "SGD", "HKD", "KRW", "BRL", "ILS", "TWD", "ZAR",
];
const NAMES: [(&str, &str); 6] = [
    ("euro", "EUR"),
    ("euros", "EUR"),
    ("sterling", "GBP"),
    ("franken", "CHF"),
    ("yen", "JPY"),
    ("rmb", "CNY"),
];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// A currency may touch its number, as in `EUR9000` and `9000kr`.
fn letter_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}

/// The code or name in `word`, and whether it counts thousands, as `kEUR` and `TEUR` do.
fn spelt(word: &str) -> Option<(&'static str, bool)> {
    let scaled = word.strip_prefix(['k', 'T']).filter(|rest| rest.len() == 3);
    let word = scaled.unwrap_or(word);
    let mut known = CODES.into_iter().map(|code| (code, code)).chain(NAMES);
    known.find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|it| (it.1, scaled.is_some()))
}

fn code_of(word: &str) -> Option<&'static str> {
    spelt(word).map(|(code, _)| code)
}

/// The currency that `text` names by its code or its sign.
pub fn currency_in(text: &str) -> Option<&'static str> {
    let text = narrowed(text);
    letter_runs(&text)
        .find_map(code_of)
        .or_else(|| SIGNS.iter().find(|(sign, _)| text.contains(sign)).map(|(_, code)| *code))
}

/// Whether `text` has any currency's sign, also one such as `¥` that names no single currency.
pub fn has_sign(text: &str) -> bool {
    text.contains(is_sign) || letter_runs(text).any(|word| LETTER_SIGNS.contains(&word))
}

/// Whether `text` has a currency's sign or code.
pub fn has_currency(text: &str) -> bool {
    has_sign(text) || currency_in(text).is_some()
}

fn is_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '฿' | '\u{20a0}'..='\u{20cf}' | '￥')
}

/// The code or sign of a currency in `text`, without the words around it.
pub fn mark_in(text: &str) -> Option<String> {
    let known = || SIGNS.iter().map(|(sign, _)| *sign).find(|sign| text.contains(sign));
    let other = || text.matches(is_sign).chain(words(text).filter(|word| has_sign(word))).next();
    words(text).find_map(code_of).or_else(known).or_else(other).map(str::to_owned)
}

pub fn is_code(text: &str) -> bool {
    text.len() == 3 && text.chars().all(|c| c.is_ascii_alphabetic())
}

pub fn uses_dollar_sign(code: &str) -> bool {
    const DOLLARS_AND_PESOS: &str = "USD CAD AUD NZD SGD HKD TWD BND BBD BMD BSD BZD FJD GYD JMD \
        KYD LRD NAD SBD SRD TTD XCD ARS BRL CLP COP CUP DOP MXN UYU";
    is_among(code, DOLLARS_AND_PESOS)
}

/// Whether a `$` is all that `text` says of its currency.
pub fn has_bare_dollar(text: &str) -> bool {
    let text = narrowed(text);
    let names_it = |word: &str| word.eq_ignore_ascii_case("us") || code_of(word).is_some();
    currency_in(&text) == Some("USD") && !letter_runs(&text).any(names_it)
}

/// Whether nothing in `text` says that its currency is other than `code`.
pub fn fits(text: &str, code: &str) -> bool {
    match currency_in(text) {
        Some(_) if has_bare_dollar(text) => uses_dollar_sign(code),
        Some(named) => named == code,
        None => !has_sign(text) || SIGNS.iter().all(|(_, known)| *known != code),
    }
}

pub fn without_signs(text: &str) -> String {
    SIGNS.iter().fold(text.to_owned(), |text, (sign, _)| text.replace(sign, " "))
}

/// The `k` of `kEUR` stays.
pub fn without_code(word: &str) -> &str {
    spelt(word).map_or(word, |(_, is_scaled)| if is_scaled { "k" } else { "" })
}

/// `text` normalised, without its currency.
pub fn without_currency(text: &str) -> String {
    normalised(&words(&without_signs(text)).map(without_code).collect::<String>())
}

/// What a word in lower case, such as `k`, multiplies its number by.
pub fn scale_of(word: &str) -> Option<f64> {
    match word {
        "k" | "tsd" | "000" | "000s" | "thousand" | "thousands" => Some(1e3),
        "m" | "mio" | "million" | "millions" => Some(1e6),
        _ => None,
    }
}

/// By a minus, or by the brackets that accountants write.
pub fn is_negative(unit: &str) -> bool {
    unit.starts_with('(') || has_minus(unit)
}

/// Any dash but one between words, as in `GPU-hour` and `USD – excl. VAT`.
pub fn has_minus(unit: &str) -> bool {
    unit.contains('−')
        || unit.match_indices(['-', '–']).any(|(at, dash)| {
            !(unit[..at].trim_end().ends_with(char::is_alphabetic)
                && unit[at + dash.len()..].trim_start().starts_with(char::is_alphabetic))
        })
}
