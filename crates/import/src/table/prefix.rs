//! What a logger or a launcher puts before every line: `[rank0]:`, `2026-01-31 12:00:01 INFO `.

/// The start of one line, as a pattern for the others. Its numbers and spacing may differ.
#[derive(Debug, Clone, Default)]
pub struct Prefix(String);

impl Prefix {
    pub fn like(start: &str) -> Self {
        Self(start.trim().to_owned())
    }

    /// `line` without the prefix, or whole if it has none.
    pub fn strip<'l>(&self, line: &'l str) -> &'l str {
        let (mut pattern, mut rest) = (self.0.as_str(), line.trim_start());
        while let Some(next) = pattern.chars().next() {
            let is_alike = |c: char| match next {
                '0'..='9' => c.is_ascii_digit(),
                _ if next.is_whitespace() => c.is_whitespace(),
                _ => c == next,
            };
            if !rest.starts_with(is_alike) {
                return line;
            }
            (pattern, rest) = if next.is_ascii_digit() || next.is_whitespace() {
                (pattern.trim_start_matches(is_alike), rest.trim_start_matches(is_alike))
            } else {
                (&pattern[next.len_utf8()..], &rest[next.len_utf8()..])
            };
        }
        rest
    }
}
