//! Reading bytes from the caller's stream, and decoding them.

use encoding_rs::UTF_8;
use portcost_model::Problem;
use std::io::{self, Read};

pub const SAVE_AS_UTF_8: &str = "Open it in an editor and save it with the encoding UTF-8; in Excel, \
    save it as “CSV UTF-8” or as xlsx.";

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

/// Not `read_to_end`, which clears all its spare room before each read, and so takes quadratic time
/// on a pipe that gives a line at a time.
pub fn read_up_to(limit: u64, input: &mut dyn Read) -> Result<Vec<u8>, Problem> {
    let (mut input, mut bytes) = (input.take(limit), Vec::new());
    let mut piece = vec![0; 64 << 10];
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
