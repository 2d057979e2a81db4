//! Refuses a workbook that would take too much memory, before it is opened.

use super::damaged;
use crate::base::limits::{
    LINK_BYTES, SHEET_BYTES, SHEET_LINES, SHEETS, STYLE_BYTES, STYLE_ELEMENTS, WORKBOOK_BYTES,
};
use crate::detect::binary::IS_AN_ARCHIVE;
use portcost_model::Problem;
use quick_xml::events::Event;
use std::io::{self, BufReader, Cursor, Read};

fn past_limit(limit: &str) -> Problem {
    let advice = "Save the sheet that you need as CSV.";
    Problem::new("", format!("is past a workbook's limit of {limit}. {advice}"))
}

pub fn too_large() -> Problem {
    let (workbook, text) = (WORKBOOK_BYTES >> 20, SHEET_BYTES >> 20);
    past_limit(&format!("{workbook} MB unpacked, {text} MB of cells or {SHEET_LINES} rows"))
}

/// Unpacks every part into nothing, since the sizes that a zip file states may be false.
pub fn check(bytes: &[u8]) -> Result<(), Problem> {
    // A zip file names its parts in plain text, so this holds even for one that is cut short.
    let names = |part: &str| memchr::memmem::find(bytes, part.as_bytes()).is_some();
    if !["xl/work", "xl/shared", "xl/styles", "xl\\work"].into_iter().any(names) {
        let is_document = names("[Content_Types].xml") || names("opendocument.");
        let document =
            "is an office document, but no whole xlsx workbook. Save its table as xlsx or CSV.";
        return Err(Problem::new("", if is_document { document } else { IS_AN_ARCHIVE }));
    }
    if bytes.len() as u64 > WORKBOOK_BYTES {
        return Err(too_large());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = WORKBOOK_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = part.name_raw().to_ascii_lowercase();
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
        check_entries(&name, &Entries::of(archive.by_index(index).map_err(damaged)?))?;
    }
    Ok(())
}

/// calamine gives each style its own copy of its format and font, and each sheet one of its link,
/// so a small part can fill memory.
fn check_entries(name: &[u8], entries: &Entries) -> Result<(), Problem> {
    if entries.sheets > SHEETS {
        return Err(past_limit(&format!("{SHEETS} sheets")));
    }
    if name.ends_with(b".rels") && entries.longest > LINK_BYTES {
        return Err(past_limit(&format!("{} KB in a link", LINK_BYTES >> 10)));
    }
    if name.ends_with(b"styles.xml")
        && (entries.all > STYLE_ELEMENTS || entries.styles * entries.longest > STYLE_BYTES)
    {
        let megabytes = STYLE_BYTES >> 20;
        let limit = format!("{STYLE_ELEMENTS} entries or {megabytes} MB of cell styles");
        return Err(past_limit(&limit));
    }
    Ok(())
}

/// The XML elements in one part of a workbook.
#[derive(Default)]
struct Entries {
    all: u64,
    styles: u64,
    sheets: u64,
    /// In bytes, with its attributes.
    longest: u64,
}

impl Entries {
    /// Counts as far as the part is XML, which is as far as calamine would read it.
    fn of(part: impl Read) -> Self {
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
        xml.config_mut().check_end_names = false;
        let (mut buffer, mut entries) = (Vec::new(), Self::default());
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(element) | Event::Empty(element)) => {
                    let name = element.local_name();
                    entries.all += 1;
                    entries.styles += u64::from(name.as_ref() == "xf");
                    entries.sheets += u64::from(name.as_ref() == "sheet");
                    entries.longest = entries.longest.max(element.len() as u64);
                }
                Ok(Event::Eof) | Err(_) => return entries,
                Ok(_) => {}
            }
        }
    }
}
