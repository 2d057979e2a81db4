//! The rows and columns that a sheet hides or filters out, which calamine does not report.

use portcost_model::text::list;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Cursor};
use zip::ZipArchive;

const NAMED_ROWS: usize = 12;
/// A hidden range that ends here only blanks the space beside the table.
const LAST_COLUMN: &str = "16384";

/// Such as `row 3, row 7 and 2 further rows`, for the sheet whose part of the zip file holds `offset`.
pub fn in_sheet_at(workbook: &[u8], offset: u64) -> Option<String> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).ok()?;
    let mut parts = 0..archive.len();
    let index = parts.find(|index| {
        let Ok(part) = archive.by_index(*index) else { return false };
        let into_part = part.data_start().and_then(|start| offset.checked_sub(start));
        into_part.is_some_and(|into_part| into_part <= part.compressed_size())
    })?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_index(index).ok()?));
    let (mut buffer, mut places, mut rows, mut has_columns) = (Vec::new(), Vec::new(), 0, false);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(row)) if is_hidden(&row, "row") => {
                rows += 1;
                let number = attribute(&row, "r").and_then(|number| number.parse::<u32>().ok());
                places.extend(number.filter(|_| rows <= NAMED_ROWS).map(|it| format!("row {it}")));
            }
            Ok(Event::Start(columns) | Event::Empty(columns)) if is_hidden(&columns, "col") => {
                has_columns |= attribute(&columns, "max").as_deref() != Some(LAST_COLUMN);
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    if rows > places.len() {
        places.push(portcost_model::text::count(rows - places.len(), "further row"));
    }
    places.extend(has_columns.then(|| "one or more columns".to_owned()));
    (!places.is_empty()).then(|| list(&places))
}

fn is_hidden(element: &BytesStart<'_>, name: &str) -> bool {
    element.local_name().as_ref() == name
        && matches!(attribute(element, "hidden").as_deref(), Some("1" | "true"))
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}
