//! From bytes to a reader: unpacks, decodes, and turns away the binary formats.

use crate::job::Job;
use crate::reading::{Content, Format};
use crate::table::Lines;
use crate::{json, sheet, text};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use portcost_model::Problem;
use std::io::{self, BufReader, Cursor, Read};

/// How much of a file is looked at to tell its kind.
const HEAD_BYTES: u64 = 64 << 10;

const NSIGHT_COMPUTE: &str = "Export an Nsight Compute report with \
    `ncu --import FILE.ncu-rep --csv --page raw > profile.csv`.";
const NSIGHT_SYSTEMS: &str = "Export an Nsight Systems report with \
    `nsys stats --report cuda_gpu_kern_sum --format csv --output profile FILE.nsys-rep`.";
const DATABASE: &str = "Export a profiler's database with \
    `nsys stats --report cuda_gpu_kern_sum --format csv --output profile FILE.sqlite`, \
    `nvprof --import-profile FILE.nvvp --csv --log-file profile.csv` or \
    `rocpd convert -i FILE.db --output-format csv`.";

const SAVE_AS_UTF_8: &str = "Open it in an editor and save it with the encoding UTF-8; in Excel, \
    save it as “CSV UTF-8” or as xlsx.";
pub(crate) const IS_AN_ARCHIVE: &str =
    "is an archive. Unpack it, and give its folder or its files.";
const IS_A_PICTURE: &str = "is a picture, and portcost reads no text in pictures. Give the file or the text that it shows.";

/// A place near a file's start, the bytes there, and what such a file is told.
const BINARY_FORMATS: [(usize, &[u8], &[&str]); 18] = [
    (0, b"NVR\0", &["is a binary report.", NSIGHT_COMPUTE]),
    (0, b"NVIDIA Tegra Profiler Report", &["is a binary report.", NSIGHT_SYSTEMS]),
    (0, b"SQLite format 3\0", &["is a database.", DATABASE]),
    (0, b"\xd0\xcf\x11\xe0", &["is an old or locked Office file. Save it as plain xlsx or CSV."]),
    (
        0,
        b"%PDF",
        &[
            "is a PDF. Copy its table into a spreadsheet, or open it as a scenario if portcost wrote it.",
        ],
    ),
    (0, b"\x7fELF", &["is a compiled program. Give its source or a profile of it."]),
    (257, b"ustar", &[IS_AN_ARCHIVE]),
    (0, b"7z\xbc\xaf", &[IS_AN_ARCHIVE]),
    (0, b"Rar!\x1a", &[IS_AN_ARCHIVE]),
    (0, b"\xfd7zXZ", &[IS_AN_ARCHIVE]),
    (0, b"\x28\xb5\x2f\xfd", &[IS_AN_ARCHIVE]),
    (4, b"1AY&SY", &[IS_AN_ARCHIVE]),
    (0, b"\x89PNG", &[IS_A_PICTURE]),
    (0, b"\xff\xd8\xff", &[IS_A_PICTURE]),
    (0, b"GIF8", &[IS_A_PICTURE]),
    (8, b"WEBPVP8", &[IS_A_PICTURE]),
    (4, b"ftyphei", &[IS_A_PICTURE]),
    (0, b"II*\0", &[IS_A_PICTURE]),
];

/// A document's text, from UTF-8, or from UTF-16 by its mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, has_stray_bytes) = UTF_8.decode(bytes);
    let is_stray = |letter| letter == '\0' || has_stray_bytes && letter == '\u{fffd}';
    match text.split_once(is_stray) {
        Some((before, _)) => Err(Problem::new(
            format!("line {}", before.matches('\n').count() + 1),
            format!("is not UTF-8. {SAVE_AS_UTF_8}"),
        )),
        None => Ok(text.into_owned()),
    }
}

pub fn read(
    input: &mut dyn Read,
    unpacked_bytes: u64,
    job: &mut Job<'_>,
) -> Result<(Format, Vec<Content>), Problem> {
    let head = head_of(input)?;
    if head.starts_with(b"\x1f\x8b") {
        let inner = MultiGzDecoder::new(Cursor::new(head).chain(input));
        let mut unpacked = Capped { inner, limit: unpacked_bytes, passed: 0 };
        return read_unpacked(head_of(&mut unpacked)?, &mut unpacked, job);
    }
    read_unpacked(head, input, job)
}

fn read_unpacked(
    head: Vec<u8>,
    rest: &mut dyn Read,
    job: &mut Job<'_>,
) -> Result<(Format, Vec<Content>), Problem> {
    if head.starts_with(b"PK\x03\x04") {
        return sheet::read_workbook(&mut Cursor::new(head).chain(rest), job);
    }
    let holds = |at: usize, mark| head.get(at..).is_some_and(|rest| rest.starts_with(mark));
    if let Some((.., cause)) = BINARY_FORMATS.iter().find(|(at, mark, _)| holds(*at, mark)) {
        return Err(Problem::new("", cause.join(" ")));
    }
    let mut decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(Cursor::new(head).chain(rest));
    let head = head_of(&mut decoded)?;
    // The cut may fall inside a character.
    let opening = head.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if is_binary(opening) {
        let advice = "is not text in UTF-8, nor a binary file that portcost knows. If it is a \
            profiler's, give the table or the `trace.json` that it exports. If it is text:";
        return Err(Problem::new("", format!("{advice} {SAVE_AS_UTF_8}")));
    }
    let mut decoded = BufReader::with_capacity(HEAD_BYTES as usize, head.chain(decoded));
    let (format, content) = if json::opens(opening) {
        json::read(&mut decoded, job)?
    } else {
        text::read(&mut Lines::new(&mut decoded), job)?
    };
    Ok((format, vec![content]))
}

fn head_of(input: &mut dyn Read) -> Result<Vec<u8>, Problem> {
    read_up_to(HEAD_BYTES, input)
}

/// Not `read_to_end`, which clears all its spare room before each read, and so takes quadratic time
/// on a pipe that gives a line at a time.
pub fn read_up_to(limit: u64, input: &mut dyn Read) -> Result<Vec<u8>, Problem> {
    let (mut input, mut bytes) = (input.take(limit), Vec::new());
    let mut piece = vec![0; HEAD_BYTES as usize];
    loop {
        match input.read(&mut piece) {
            Ok(0) => return Ok(bytes),
            Ok(length) => bytes.extend_from_slice(&piece[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(unreadable(error)),
        }
    }
}

pub fn unreadable(error: io::Error) -> Problem {
    Problem::new(
        "",
        match error.kind() {
            io::ErrorKind::UnexpectedEof => "is cut short. Copy or record it again.".to_owned(),
            _ => format!("could not be read to its end: {error}."),
        },
    )
}

/// Logs hold a few control characters; one in thirty is no text.
fn is_binary(opening: &str) -> bool {
    opening.bytes().filter(|byte| *byte < 8).count() * 30 > opening.len() + 30
        || opening.bytes().filter(|byte| (14..27).contains(byte)).count() * 50 > opening.len()
}

/// Fails, rather than ends, past its limit.
struct Capped<R> {
    inner: R,
    limit: u64,
    passed: u64,
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.passed += length as u64;
        if self.passed > self.limit {
            let megabytes = self.limit >> 20;
            return Err(io::Error::other(format!(
                "it unpacks to more than the limit of {megabytes} MB"
            )));
        }
        Ok(length)
    }
}
