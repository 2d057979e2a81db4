//! Comparing words, whatever their case, spaces, punctuation and width.

/// Only the letters and digits, in lower case.
pub fn normalised(text: &str) -> String {
    if text.is_ascii() {
        let mut kept = text.to_ascii_lowercase();
        kept.retain(|c| c.is_ascii_alphanumeric());
        return kept;
    }
    text.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `word` is in a list separated by spaces.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn has_any(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

/// The plain form of a full-width character, which East Asian keyboards type.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

pub fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}
