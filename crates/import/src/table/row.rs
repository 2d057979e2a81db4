//! One line split into cells.
//!
//! A CSV library would read across lines, so one stray quote in a program's output would swallow
//! the rows after it. It would also miss the quotes after `, `, which `nvidia-smi` and people write.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Mark(char),
    /// Two or more spaces, as in a table printed for a terminal.
    Gap,
}

impl Separator {
    pub const COMMA: Self = Self::Mark(',');
    pub const BAR: Self = Self::Mark('|');
    pub const ALL: [Self; 5] =
        [Self::Mark('\t'), Self::Mark(';'), Self::COMMA, Self::BAR, Self::Gap];
}

/// Trimmed cells, without the empty ones at the end.
#[derive(Debug, Clone, Default)]
pub struct Row {
    pub line: u64,
    /// Whether the line ended inside quotes.
    pub is_open: bool,
    /// Its cells as written, the empty ones at the end included.
    pub width: usize,
    text: String,
    cells: Vec<Range<usize>>,
}

impl Row {
    pub fn of<T: AsRef<str>>(line: u64, cells: impl IntoIterator<Item = T>) -> Self {
        let mut row = Self { line, ..Self::default() };
        for cell in cells {
            let start = row.text.len();
            row.text.push_str(cell.as_ref());
            row.cells.push(start..row.text.len());
        }
        row.without_empty_end()
    }

    pub fn split(line: u64, text: &str, separator: Separator) -> Self {
        let Separator::Mark(mark) = separator else {
            return Self::of(line, text.split("  ").filter(|cell| !cell.trim().is_empty()));
        };
        let mut row = Self { line, text: String::with_capacity(text.len()), ..Self::default() };
        let mut rest = Some(text);
        while let Some(mut cell) = rest {
            let start = row.text.len();
            if let Some(inside) = cell.trim_start_matches(' ').strip_prefix('"') {
                cell = row.push_quoted(inside);
            }
            let (plain, after) =
                cell.split_once(mark).map_or((cell, None), |(plain, after)| (plain, Some(after)));
            row.text.push_str(plain);
            row.cells.push(start..row.text.len());
            rest = after;
        }
        row.without_empty_end()
    }

    /// Takes the text up to the closing quote, and returns what follows it.
    fn push_quoted<'t>(&mut self, mut inside: &'t str) -> &'t str {
        while let Some((piece, after)) = inside.split_once('"') {
            self.text.push_str(piece);
            let Some(more) = after.strip_prefix('"') else { return after };
            self.text.push('"');
            inside = more;
        }
        self.text.push_str(inside);
        self.is_open = true;
        ""
    }

    fn without_empty_end(mut self) -> Self {
        self.width = self.cells.len();
        while !self.cells.is_empty() && self.get(self.cells.len() - 1).is_empty() {
            self.cells.pop();
        }
        self
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Empty past the row's end.
    pub fn get(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |span| self.text[span.clone()].trim())
    }

    /// Empty for a column that the table lacks.
    pub fn at(&self, column: Option<usize>) -> &str {
        column.map_or("", |index| self.get(index))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Whether it is empty, a comment, or a line drawn across the table.
    pub fn is_filler(&self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || "-=+:_*|`".contains(c))
            || self.len() == 1 && (self.get(0).starts_with("# ") || self.get(0).starts_with("```"))
    }

    /// Joins the cells that a row has beyond `width` into the one at `index`, for tools that do
    /// not quote a name with commas.
    pub fn rejoined(self, index: usize, width: usize) -> Self {
        if self.len() <= width {
            return self;
        }
        let cells: Vec<&str> = self.iter().collect();
        let end = index + 1 + self.len() - width;
        let joined = cells[index..end].join(", ");
        Self::of(self.line, cells[..index].iter().chain([&joined.as_str()]).chain(&cells[end..]))
    }
}
