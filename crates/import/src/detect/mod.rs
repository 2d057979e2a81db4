//! From bytes to a format's reader: unpacks, decodes, and asks the registry what the content is.

mod binary;
mod gzip;
mod json;
mod scenario;
mod text;
mod workbook;

use crate::base::{ReadLog, read_up_to};
use crate::content::Content;
use crate::formats::Format;
use crate::reading::{Refusal, RefusalKind};
use crate::table::Lines;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{BufReader, Cursor, Read};

/// How much of a file is looked at to tell its kind.
const HEAD_BYTES: u64 = 64 << 10;

/// One content, but for a workbook, which has one for each sheet.
type Contents = Result<(&'static Format, Vec<Content>), Refusal>;

pub fn read(input: &mut dyn Read, unpacked_bytes: u64, log: &mut ReadLog<'_>) -> Contents {
    let head = read_up_to(HEAD_BYTES, input)?;
    if !head.starts_with(gzip::MAGIC_NUMBER) {
        return read_unpacked(head, input, log);
    }
    let mut unpacked = gzip::Unpacked::new(Cursor::new(head).chain(input), unpacked_bytes);
    let head = read_up_to(HEAD_BYTES, &mut unpacked).map_err(Refusal::from);
    head.and_then(|head| read_unpacked(head, &mut unpacked, log)).map_err(|mut refusal| {
        if unpacked.is_cut_short && refusal.kind == RefusalKind::Other {
            refusal.kind = RefusalKind::CutShort;
        }
        refusal
    })
}

fn read_unpacked(head: Vec<u8>, rest: &mut dyn Read, log: &mut ReadLog<'_>) -> Contents {
    if head.starts_with(workbook::MAGIC_NUMBER) {
        return Ok(workbook::read(&mut Cursor::new(head).chain(rest), log)?);
    }
    binary::refuse_known(&head)?;
    let mut decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(Cursor::new(head).chain(rest));
    let head = read_up_to(HEAD_BYTES, &mut decoded)?;
    // The cut may fall inside a character.
    let opening = head.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    binary::refuse_unknown(opening)?;
    let mut decoded = BufReader::with_capacity(HEAD_BYTES as usize, head.chain(decoded));
    let (format, content) = if json::recognises(opening) {
        json::read(&mut decoded, log)?
    } else {
        text::read(&mut Lines::new(&mut decoded), log)?
    };
    Ok((format, vec![content]))
}
