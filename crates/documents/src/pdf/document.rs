//! What a PDF says, as blocks of plain text. `templates/` decides how they look.

use portcost_model::scenario::Paper;
use portcost_present::charts::Chart;
use serde::Serialize;

#[derive(Serialize)]
pub struct Document {
    pub title: String,
    #[serde(serialize_with = "paper_name")]
    pub paper: Paper,
    pub footer: String,
    /// The name of the attached file.
    pub attachment: Option<&'static str>,
    /// Blocks that must share one page.
    pub first_page: Vec<Block>,
    pub body: Vec<Block>,
}

fn paper_name<S: serde::Serializer>(paper: &Paper, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match paper {
        Paper::A4 => "a4",
        Paper::Letter => "us-letter",
    })
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Block {
    Masthead {
        purpose: &'static str,
        date: String,
        title: String,
    },
    Contents,
    Section {
        number: Option<usize>,
        title: String,
    },
    Subsection {
        title: String,
    },
    /// A paragraph that stays on the page of what follows it.
    Introduction {
        text: String,
    },
    Paragraph {
        text: String,
    },
    Note {
        text: String,
    },
    Bullets {
        items: Vec<String>,
    },
    Callout {
        tone: Tone,
        lead: String,
        lines: Vec<String>,
    },
    KeyFigures {
        figures: Vec<KeyFigure>,
    },
    /// A `short` table is not split over pages.
    Table {
        columns: Vec<Column>,
        rows: Vec<Row>,
        short: bool,
    },
    Chart {
        title: String,
        description: String,
        svg: String,
    },
    Signatures {
        roles: &'static [&'static str],
    },
}

#[derive(Serialize)]
pub struct KeyFigure {
    pub label: &'static str,
    pub value: String,
    pub details: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Good,
    Caution,
    Bad,
    Quiet,
}

#[derive(Clone, Serialize)]
pub struct Column {
    title: String,
    /// Relative to the other columns.
    width: f64,
    figures: bool,
}

impl Column {
    pub fn words(title: impl Into<String>, width: f64) -> Self {
        Self { title: title.into(), width, figures: false }
    }

    pub fn figures(title: impl Into<String>, width: f64) -> Self {
        Self { figures: true, ..Self::words(title, width) }
    }
}

#[derive(Serialize)]
pub struct Row {
    style: RowStyle,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum RowStyle {
    Plain,
    Chosen,
    Total,
    Group,
}

impl Row {
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { style: RowStyle::Plain, cells: cells.into_iter().map(Into::into).collect() }
    }

    /// A heading across the table, over the rows that follow.
    pub fn group(name: &str) -> Self {
        Self { style: RowStyle::Group, ..Self::new([name]) }
    }

    pub fn total(self) -> Self {
        Self { style: RowStyle::Total, ..self }
    }

    pub fn chosen_if(self, chosen: bool) -> Self {
        if chosen { Self { style: RowStyle::Chosen, ..self } } else { self }
    }
}

#[derive(Serialize)]
pub struct Cell {
    text: String,
    /// A smaller second line.
    detail: Option<String>,
    tone: Option<Tone>,
}

impl Cell {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), detail: None, tone: None }
    }

    /// A dash, where a figure does not apply.
    pub fn blank() -> Self {
        Self::new("–").toned(Tone::Quiet)
    }

    pub fn detail(self, detail: impl Into<Option<String>>) -> Self {
        Self { detail: detail.into().filter(|detail| !detail.is_empty()), ..self }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone: Some(tone), ..self }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

/// Blocks in the order of reading. An empty list or table adds nothing.
#[derive(Default)]
pub struct Blocks(pub Vec<Block>);

impl Blocks {
    pub fn push(&mut self, block: Block) {
        self.0.push(block);
    }

    pub fn section(&mut self, number: Option<usize>, title: &str) {
        self.push(Block::Section { number, title: title.to_owned() });
    }

    pub fn subsection(&mut self, title: impl Into<String>) {
        self.push(Block::Subsection { title: title.into() });
    }

    pub fn introduction(&mut self, text: impl Into<String>) {
        self.push(Block::Introduction { text: text.into() });
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.push(Block::Paragraph { text: text.into() });
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.push(Block::Note { text: text.into() });
    }

    pub fn bullets(&mut self, items: Vec<String>) {
        if !items.is_empty() {
            self.push(Block::Bullets { items });
        }
    }

    /// A subsection that is only a list.
    pub fn titled_bullets(&mut self, title: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.subsection(title);
            self.bullets(items);
        }
    }

    pub fn table(&mut self, columns: impl Into<Vec<Column>>, rows: impl IntoIterator<Item = Row>) {
        const SHORT_ROWS: usize = 16;
        const SHORT_BYTES: usize = 900;
        let rows: Vec<Row> = rows.into_iter().collect();
        let cells = rows.iter().flat_map(|row| &row.cells);
        let bytes: usize =
            cells.map(|cell| cell.text.len() + cell.detail.as_ref().map_or(0, String::len)).sum();
        if !rows.is_empty() {
            let is_grouped = rows.iter().any(|row| matches!(row.style, RowStyle::Group));
            let short = rows.len() <= SHORT_ROWS && bytes <= SHORT_BYTES && !is_grouped;
            self.push(Block::Table { columns: columns.into(), rows, short });
        }
    }

    pub fn chart(&mut self, chart: Option<Chart>) {
        if let Some(Chart { title, description, svg, .. }) = chart {
            self.push(Block::Chart { title, description, svg });
        }
    }
}
