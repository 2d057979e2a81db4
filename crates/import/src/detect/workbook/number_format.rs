//! The words that a cell's format puts around its number, such as `€` or `kW`.

use crate::table::{exact_cell, money};
use calamine::Style;

/// Excel takes no longer format.
const LONGEST_CODE: usize = 255;
/// How calamine spells the built-in accounting formats, which show whoever opens them their own currency.
const READERS_OWN_CURRENCY: &str = "_($* #,##0";
/// The sign for any currency.
const SOME_CURRENCY: &str = "¤";
/// Signs that several currencies share, with the Windows locales, by number or tag, that settle them.
const SHARED_SIGNS: [(&str, &str, &str); 14] = [
    // Bare, as if typed: it is what spreadsheets offer first, in any country.
    ("$", "409 en-US", "$"),
    ("$", "1009 C0C en-CA fr-CA", "CAD"),
    ("$", "C09 en-AU", "AUD"),
    ("$", "1409 en-NZ", "NZD"),
    ("$", "1004 4809 zh-SG en-SG", "SGD"),
    ("$", "C04 3C09 zh-HK en-HK", "HKD"),
    ("¥", "411 ja-JP", "JPY"),
    ("￥", "411 ja-JP", "JPY"),
    ("¥", "804 zh-CN", "CNY"),
    ("￥", "804 zh-CN", "CNY"),
    ("kr", "41D sv-SE", "SEK"),
    ("kr", "414 nb-NO", "NOK"),
    ("kr", "406 da-DK", "DKK"),
    ("R", "1C09 en-ZA", "ZAR"),
];

#[derive(Default)]
pub struct Words {
    before: String,
    after: String,
    /// Whether the format shows thousands or millions of what the cell holds.
    pub is_scaled: bool,
}

impl Words {
    pub fn of(style: &Style) -> Self {
        let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
        if code.chars().nth(LONGEST_CODE).is_some() || code.starts_with(READERS_OWN_CURRENCY) {
            return Self::default();
        }
        let Self { before, after, is_scaled } = Self::in_code(code);
        if is_scaled {
            // Its `k` or `M` describes what is shown, and the cell holds the whole number.
            let currency = money::mark_in(&format!("{before} {after}")).unwrap_or_default();
            return Self { before: String::new(), after: currency, is_scaled };
        }
        // `7499.–` is a whole amount, and no negative one.
        let after = after.trim_start_matches([' ', ',', '.', '-', '–']);
        let says_something = |text: &&str| {
            text.contains(|c: char| c.is_alphabetic() || c == '%') || money::has_sign(text)
        };
        let kept = |text| Some(text).filter(says_something).unwrap_or_default().trim().to_owned();
        Self { before: kept(&before), after: kept(after), is_scaled }
    }

    /// The number with every digit that the cell holds, however few it shows.
    pub fn around(&self, number: f64) -> String {
        let gap = if self.after.is_empty() { "" } else { " " };
        format!("{}{}{gap}{}", self.before, exact_cell(number), self.after)
    }

    /// The literal text of the part for positive numbers.
    fn in_code(code: &str) -> Self {
        let (mut before, mut literal, mut is_scaled) = (None, String::new(), false);
        let code = code.replace("General", "0");
        let mut rest = code.chars();
        while let Some(c) = rest.next() {
            match c {
                ';' => break,
                '"' => literal.extend(rest.by_ref().take_while(|c| *c != '"')),
                '\\' => literal.extend(rest.next()),
                // Padding, as wide as the next character or made of it.
                '_' | '*' => literal.extend(rest.next().map(|_| ' ')),
                '[' => {
                    let inside: String = rest.by_ref().take_while(|c| *c != ']').collect();
                    literal.push_str(inside.strip_prefix('$').map_or("", currency_of));
                }
                // Text between digits only groups them.
                '0' | '#' | '?' | '@' => {
                    before.get_or_insert(std::mem::take(&mut literal));
                }
                ',' if before.is_some() && literal.is_empty() => {
                    is_scaled |= !rest.as_str().starts_with(['0', '#', '?']);
                }
                // A percentage is a fraction underneath, and is read as that.
                '%' => {}
                '.' if literal.is_empty() => {}
                other => literal.push(other),
            }
        }
        Self { before: before.unwrap_or_default(), after: literal, is_scaled }
    }
}

/// `€-407` or `$-en-CA`: a sign, and the locale whose sign it is.
fn currency_of(tag: &str) -> &str {
    let (sign, locale) = tag.split_once('-').unwrap_or((tag, ""));
    let (sign, locale) = (sign.trim_end_matches('.'), locale.trim_start_matches('0'));
    let is_listed = |locales: &str| locales.split(' ').any(|one| one.eq_ignore_ascii_case(locale));
    match SHARED_SIGNS.iter().find(|(shared, locales, _)| *shared == sign && is_listed(locales)) {
        Some((_, _, currency)) => currency,
        None if sign == "$" && !locale.is_empty() => SOME_CURRENCY,
        None => sign,
    }
}
