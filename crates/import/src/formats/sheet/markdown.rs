//! Tables in Markdown, with prose between them.

use super::grid::Grid;
use crate::table::{Header, Line, Row, Separator};

const DEEPEST_HEADING: usize = 6;
/// A heading is copied to each table under it.
const HEADING_CHARS: usize = 200;

/// Every table that has a rule under its header.
pub fn tables(lines: &[Line]) -> Vec<Grid> {
    let (mut grids, mut prose) = (Vec::<Grid>::new(), Vec::new());
    let (mut is_framed, mut has_new_heading) = (false, false);
    let mut headings = Vec::<(usize, Row)>::new();
    for (at, line) in lines.iter().enumerate() {
        let text = line.text.trim();
        // Some tables have a rule under every row.
        let follows_row = at > 0 && lines[at - 1].text.contains('|');
        let is_ruled = lines.get(at + 1).is_some_and(|next| is_rule(&next.text));
        let is_row =
            if is_framed { text.starts_with('|') } else { follows_row && text.contains('|') };
        if text.contains('|') && is_ruled && !follows_row {
            is_framed = text.starts_with('|');
            // A heading holds for every table of its section.
            let first = prose.first().map_or(line.number, |row: &Row| row.line);
            let earlier = headings.iter().map(|(_, row)| row).filter(|row| row.line < first);
            let titles = earlier.cloned().chain(prose.drain(..)).collect();
            grids.push(Grid::new(Header::new(&row(line), Separator::BAR), titles));
            has_new_heading = false;
        } else if let Some(grid) = grids.last_mut().filter(|_| is_row) {
            grid.remarks.append(&mut prose);
            let row = row(line);
            if !row.is_filler() {
                grid.push(row);
            }
        } else if text.contains(char::is_alphanumeric) {
            let words = plain(text.trim_start_matches(['#', '>', ' ']));
            let level = text.len() - text.trim_start_matches('#').len();
            if (1..=DEEPEST_HEADING).contains(&level) {
                // What stands between a table and the next heading is about that table.
                if let Some(grid) = grids.last_mut().filter(|_| !has_new_heading) {
                    grid.remarks.append(&mut prose);
                }
                has_new_heading = true;
                headings.retain(|(outer, _)| *outer < level);
                let kept = String::from_iter(words.chars().take(HEADING_CHARS));
                headings.push((level, Row::of(line.number, [kept])));
            }
            prose.push(Row::of(line.number, [words]));
        }
    }
    if let Some(last) = grids.last_mut() {
        last.remarks.append(&mut prose);
    }
    grids
}

fn is_rule(text: &str) -> bool {
    text.contains('|') && text.contains('-') && text.chars().all(|c| "|-:+ \t".contains(c))
}

/// A bar in code, or after a backslash, parts no cells.
fn row(line: &Line) -> Row {
    let text = line.text.trim();
    let text = text.strip_prefix('|').unwrap_or(text);
    let are_ticks_paired = text.matches('`').count().is_multiple_of(2);
    let (mut is_code, mut before) = (false, ' ');
    let cells = text.split(|c| {
        is_code ^= c == '`' && are_ticks_paired;
        let parts = c == '|' && !is_code && before != '\\';
        before = c;
        parts
    });
    Row::of(line.number, cells.map(plain))
}

/// A cell without its emphasis, back quotes, link and escapes.
pub fn plain(cell: &str) -> String {
    let mut text = cell.trim();
    for mark in ["**", "*", "\""] {
        text = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(text);
    }
    let link = text.strip_prefix('[').filter(|_| text.ends_with(')'));
    let text = link.and_then(|rest| rest.split_once("](")).map_or(text, |(shown, _)| shown);
    // In code, `float **` is a type.
    let unmarked = |(at, piece): (usize, &str)| match at % 2 {
        0 => piece.replace("**", "").replace("<br>", " ").replace('\\', ""),
        _ => piece.replace("\\|", "|"),
    };
    text.split('`').enumerate().map(unmarked).collect()
}
