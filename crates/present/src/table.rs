//! A table of finished text. It says what each cell is, and leaves the look to the output.

use crate::glossary::Word;
use crate::phrases::{NOT_APPLICABLE, UNKNOWN, Writer};
use crate::tone::{Tone, Toned};
use portcost_model::{Locale, OptionPlan, Plan, Range};
use serde::Serialize;

/// The first column names the row.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    pub title: String,
    /// The term that explains the whole table.
    pub word: Option<Word>,
    /// How to read it. May be empty.
    pub guide: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn new(columns: Vec<Column>, rows: Vec<Row>) -> Self {
        Self { columns, rows, ..Self::default() }
    }

    pub fn titled(self, title: &str, word: Option<Word>) -> Self {
        Self { title: title.to_owned(), word, ..self }
    }

    pub fn with_guide(self, guide: &str) -> Self {
        Self { guide: guide.to_owned(), ..self }
    }

    /// A row for each of `options`, which starts with its name. The recommended one's is chosen.
    pub fn of_options(
        plan: &Plan,
        options: &[&OptionPlan],
        mut columns: Vec<Column>,
        cells: &dyn Fn(&OptionPlan) -> Vec<Cell>,
    ) -> Self {
        columns.insert(0, Column::words("Option"));
        let row = |option: &&OptionPlan| {
            let mut cells = cells(option);
            cells.insert(0, Cell::new(&option.name));
            Row::new(cells).chosen_if(plan.recommendation.as_ref() == Some(&option.name))
        };
        Self::new(columns, options.iter().map(row).collect())
    }

    /// For where there is room for only one line in each cell.
    pub fn without_notes(mut self) -> Self {
        self.rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| cell.notes.clear());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    pub title: String,
    pub word: Option<Word>,
    pub is_numeric: bool,
    /// Whether it holds the table's result, such as a total.
    pub is_result: bool,
}

impl Column {
    pub fn words(title: &str) -> Self {
        Self { title: title.to_owned(), word: None, is_numeric: false, is_result: false }
    }

    pub fn numbers(title: &str) -> Self {
        Self { is_numeric: true, ..Self::words(title) }
    }

    pub fn explained(self, word: Word) -> Self {
        Self { word: Some(word), ..self }
    }

    pub fn result(self) -> Self {
        Self { is_result: true, ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Row {
    pub role: Role,
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Plain,
    /// The one of several that the plan takes.
    Chosen,
    Result,
    /// One cell, which heads the rows that follow.
    Heading,
}

impl Row {
    pub fn new(cells: Vec<Cell>) -> Self {
        Self { role: Role::Plain, cells }
    }

    pub fn of_texts(texts: &[&str]) -> Self {
        Self::new(texts.iter().map(|text| Cell::new(text)).collect())
    }

    pub fn heading(text: &str) -> Self {
        Self { role: Role::Heading, ..Self::of_texts(&[text]) }
    }

    pub fn chosen_if(self, is_chosen: bool) -> Self {
        if is_chosen { Self { role: Role::Chosen, ..self } } else { self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Cell {
    pub text: String,
    /// Smaller lines under the text, such as a range.
    pub notes: Vec<String>,
    /// Sources, as the dataset writes them.
    pub source: Option<String>,
    pub tone: Option<Tone>,
    pub form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Text,
    /// One of a few words that judge something, such as a verdict.
    Badge,
    /// A name from source code.
    Identifier,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, notes: Vec::new(), source: None, tone: None, form: Form::Text }
    }
}

impl Cell {
    pub fn new(text: &str) -> Self {
        text.to_owned().into()
    }

    pub fn identifier(name: &str) -> Self {
        Self { form: Form::Identifier, ..Self::new(name) }
    }

    pub fn badge(text: &str, tone: Tone) -> Self {
        Self { form: Form::Badge, ..Self::new(text).toned(tone) }
    }

    pub fn of_word(word: impl Toned) -> Self {
        Self::badge(word.text(), word.tone())
    }

    pub fn not_applicable() -> Self {
        Self::new(NOT_APPLICABLE).toned(Tone::Plain)
    }

    pub fn applies(&self) -> bool {
        self.text != NOT_APPLICABLE
    }

    /// None is unknown.
    pub fn number(locale: &Locale, value: Option<f64>, write: Writer) -> Self {
        match value {
            Some(value) => write(locale, value).into(),
            None => Self::new(UNKNOWN).toned(Tone::Warn),
        }
    }

    /// The middle value, over its range.
    pub fn range(locale: &Locale, range: Option<Range>, write: Writer) -> Self {
        let span = range.and_then(|range| locale.span(range, write));
        Self::number(locale, range.map(|range| range.mid), write).noting(span.as_deref())
    }

    pub fn noting(mut self, note: Option<&str>) -> Self {
        self.notes.extend(note.filter(|note| !note.is_empty()).map(str::to_owned));
        self
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone: Some(tone), ..self }
    }
}
