//! Numbers that a workbook or JSON gives as numbers, carried in a cell of text.

/// A number from a workbook or from JSON, written so that no locale can misread it.
pub fn exact_cell(number: f64) -> String {
    if number.fract() == 0.0 { number.to_string() } else { format!("{number}e0") }
}

/// A cell without the exponent that [`exact_cell`] gave it.
pub fn as_typed(cell: &str) -> String {
    let is_exact = |word: &&str| {
        let number = word.trim_start_matches(|c: char| !c.is_ascii_digit());
        number.contains('.') && number.parse::<f64>().is_ok()
    };
    let typed = |word| str::strip_suffix(word, "e0").filter(is_exact).unwrap_or(word);
    Vec::from_iter(cell.split(' ').map(typed)).join(" ")
}
