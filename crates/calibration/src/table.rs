//! CSV files as people save them. The only module that uses polars.

use polars::prelude::*;
use portcost_model::{Problem, problem};
use std::io::Cursor;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// Lines in which the header is looked for.
const TITLE_LINES: usize = 50;
const COLUMNS: usize = 64;

/// The rows under a header, as text.
pub struct Table {
    pub separator: char,
    names: Vec<String>,
    /// Each with its number as a spreadsheet shows it.
    rows: Vec<(usize, Vec<String>)>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub number: usize,
    names: &'a [String],
    cells: &'a [String],
}

impl Table {
    /// Finds the header by the `required` columns, and refuses more than `most_rows` rows.
    pub fn read(text: &str, required: &[&str], most_rows: usize) -> Result<Self, Problem> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (title_lines, separator) = find_header(&text, required)?;
        let is_blank =
            |line: &str| line.chars().all(|letter| letter == separator || letter.is_whitespace());
        let lines = || text.lines().skip(title_lines);
        // A row may span lines, so this only keeps an absurd file from being parsed.
        if lines().count() > 4 * most_rows {
            return Err(too_many(most_rows));
        }
        // A full-width first line makes short and long rows alike to polars.
        let mut body = separator.to_string().repeat(COLUMNS - 1);
        for line in lines() {
            body.push('\n');
            if is_blank(line) { body.push(separator) } else { body.push_str(line) }
        }
        let cells = parse(body, separator).map_err(|_| broken_quotes(lines(), title_lines))?;
        let mut rows = (title_lines..).zip(cells).filter(|(_, cells)| !cells.is_empty());
        let header = rows.next().map(|(_, cells)| cells).unwrap_or_default();
        let names: Vec<String> = header.iter().map(|cell| column_name(cell)).collect();
        let is_comment = |cells: &[String]| cells[0].starts_with("# ");
        let rows = rows.filter(|(_, cells)| *cells != header && !is_comment(cells)).collect();
        let table = Self { separator, names, rows };
        table.check_shape(most_rows)?;
        Ok(table)
    }

    fn check_shape(&self, most_rows: usize) -> Result<(), Problem> {
        if self.rows.len() > most_rows {
            return Err(too_many(most_rows));
        }
        let mut names = self.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        if let Some((_, name)) = names.find(|(index, name)| self.names[..*index].contains(name)) {
            return Err(Problem::new(
                "header",
                format!("has the column `{name}` twice. Remove one."),
            ));
        }
        match self.rows.iter().find(|(_, cells)| cells.len() > self.names.len()) {
            Some((number, _)) => Err(Problem::new(
                format!("row {number}"),
                "has more cells than the header. Put quotes around a cell that holds the separator.",
            )),
            None => Ok(()),
        }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|(number, cells)| Row { number: *number, names: &self.names, cells })
    }
}

impl<'a> Row<'a> {
    /// Empty if the cell is, or if there is no such column.
    pub fn text(&self, column: &str) -> &'a str {
        let index = self.names.iter().position(|name| name == column);
        index.and_then(|index| self.cells.get(index)).map_or("", String::as_str)
    }

    pub fn problem(&self, column: &str, message: impl Into<String>) -> Problem {
        Problem::new(format!("row {}, column `{column}`", self.number), message)
    }
}

/// The positions of rows whose `keys` are all equal, in order of first appearance.
pub fn groups(keys: &[Vec<&str>]) -> Result<Vec<Vec<usize>>, Problem> {
    let group = || -> PolarsResult<_> {
        let names: Vec<String> = (0..keys.len()).map(|index| index.to_string()).collect();
        let columns = names.iter().zip(keys).map(|(name, key)| Column::new(name.into(), key));
        let frame = DataFrame::new_infer_height(columns.collect())?;
        let groups = frame.group_by_stable(&names)?.into_groups();
        let positions = groups.iter().map(|group| match group {
            GroupsIndicator::Idx((_, rows)) => rows.iter().map(|row| *row as usize).collect(),
            GroupsIndicator::Slice([first, count]) => {
                (first as usize..(first + count) as usize).collect()
            }
        });
        Ok(positions.collect())
    };
    group().map_err(|cause| Problem::new("", format!("cannot be grouped: {cause}.")))
}

/// Trimmed cells, without the empty ones at the end of each row.
fn parse(body: String, separator: char) -> PolarsResult<Vec<Vec<String>>> {
    let frame = CsvReadOptions::default()
        .with_has_header(false)
        .with_infer_schema_length(Some(0))
        .with_n_threads(Some(1))
        .map_parse_options(|options| {
            options.with_separator(separator as u8).with_truncate_ragged_lines(true)
        })
        .into_reader_with_file_handle(Cursor::new(body.into_bytes()))
        .finish()?;
    let mut rows = vec![Vec::new(); frame.height()];
    for (index, column) in frame.columns().iter().enumerate() {
        for (row, cell) in rows.iter_mut().zip(column.str()?.iter()) {
            if let Some(cell) = cell.map(str::trim).filter(|cell| !cell.is_empty()) {
                row.resize(index, String::new());
                row.push(cell.to_owned());
            }
        }
    }
    Ok(rows)
}

fn column_name(cell: &str) -> String {
    cell.trim().trim_matches('"').trim().to_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

/// The lines above the header, and its separator.
fn find_header(text: &str, required: &[&str]) -> Result<(usize, char), Problem> {
    let lines = text.lines().take(TITLE_LINES).enumerate();
    let candidates = lines.flat_map(|(index, line)| {
        SEPARATORS.map(|separator| {
            let names: Vec<String> = line.splitn(COLUMNS, separator).map(column_name).collect();
            let missing =
                required.iter().filter(|column| !names.iter().any(|name| name == *column));
            (missing.copied().collect::<Vec<_>>(), index, separator, names)
        })
    });
    match candidates.min_by_key(|(missing, ..)| missing.len()) {
        Some((missing, index, separator, _)) if missing.is_empty() => Ok((index, separator)),
        Some((missing, index, _, names)) if missing.len() < required.len() => {
            let others = names.iter().map(String::as_str).filter(|name| !required.contains(name));
            let fix = problem::nearest(missing[0], others)
                .map_or_else(String::new, |name| format!(" Is it `{name}`?"));
            Err(Problem::new(
                format!("row {}", index + 1),
                format!("the header lacks `{}`.{fix}", missing.join("`, `")),
            ))
        }
        _ => Err(Problem::new(
            "",
            format!("is not a CSV file with the columns `{}`.", required.join("`, `")),
        )),
    }
}

fn broken_quotes<'a>(mut lines: impl Iterator<Item = &'a str>, title_lines: usize) -> Problem {
    let odd = lines.position(|line| line.matches('"').count() % 2 == 1);
    let place = odd.map_or_else(String::new, |index| format!("line {}", title_lines + index + 1));
    Problem::new(
        place,
        "has a quote that is not closed. Close it, and double each quote inside a cell.",
    )
}

fn too_many(most_rows: usize) -> Problem {
    Problem::new(
        "",
        format!(
            "has more than the limit of {most_rows} rows. Keep each card's best run of a case."
        ),
    )
}
