//! Fitting users' text into a picture. No font is at hand, so widths are generous estimates.

use portcost_model::text::visible;

pub const FONT_SIZE: f64 = 13.0;
pub const LINE_HEIGHT: f64 = 16.0;

const ELLIPSIS: char = '…';

pub fn width(text: &str) -> f64 {
    visible(text).chars().map(advance).sum()
}

fn advance(letter: char) -> f64 {
    let ems = match letter {
        ' ' | '\u{a0}' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '|' | '!' => 0.32,
        'f' | 'r' | 't' | 'I' | '(' | ')' | '-' | '/' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | ELLIPSIS | '\u{1100}'.. => 1.0,
        _ if letter.is_uppercase() => 0.74,
        _ => 0.62,
    };
    ems * FONT_SIZE
}

/// Cuts the middle out of a text that is too long, since names often differ only at the end.
pub fn shorten(text: &str, room: f64) -> String {
    let text = visible(text);
    if width(&text) <= room {
        return text;
    }
    let room = room - advance(ELLIPSIS);
    let head: String = within(text.chars(), room * 0.6).collect();
    let tail: Vec<char> = within(text.chars().rev(), room - width(&head)).collect();
    head.trim_end().chars().chain([ELLIPSIS]).chain(tail.into_iter().rev()).collect()
}

fn within(letters: impl Iterator<Item = char>, mut room: f64) -> impl Iterator<Item = char> {
    letters.take_while(move |&letter| {
        room -= advance(letter);
        room >= 0.0
    })
}

/// One line if it fits, else two, of which the second may be shortened.
pub fn two_lines(text: &str, room: f64) -> Vec<String> {
    let text = visible(text);
    let fitting: String = within(text.chars(), room).collect();
    if fitting.len() == text.len() {
        return vec![fitting];
    }
    let end = fitting.rfind(' ').filter(|&space| space > 0).unwrap_or(fitting.len());
    let (first, rest) = text.split_at(end);
    vec![first.to_owned(), shorten(rest.trim_start(), room)]
}

/// Text as XML content or an attribute's value.
pub fn escape(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_that_differ_at_the_end_stay_apart() {
        let name = |end: &str| shorten(&format!("{} {end}", "Supplier ".repeat(20)), 150.0);
        assert_ne!(name("offer A"), name("offer B"));
        assert!(width(&name("offer A")) <= 150.0);
    }

    #[test]
    fn lines_break_at_a_space_or_else_anywhere() {
        assert_eq!(two_lines("H200", 100.0), ["H200"]);
        assert_eq!(two_lines("Speed of the MI300X", 110.0), ["Speed of the", "MI300X"]);
        let lines = two_lines(&"Ж".repeat(90), 100.0);
        assert!(lines.len() == 2 && lines.iter().all(|line| width(line) <= 100.0));
    }
}
