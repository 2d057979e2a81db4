//! The events of a trace in Chrome's JSON format.
//!
//! They are cut from the stream one by one. PyTorch is known to write a few that are not valid JSON,
//! and a killed job leaves its file unfinished; neither should lose the rest.

use crate::base::limits::LINE_BYTES;
use crate::base::{ReadLog, unreadable};
use portcost_model::Problem;
use portcost_model::limits::DOCUMENT_BYTES;
use std::io::BufRead;

/// In microseconds.
pub const DURATIONS: std::ops::Range<f64> = 0.0..1e15;

const CUT_SHORT: &str = "is a trace that is cut short before its first GPU kernel. Copy or export the whole file again.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Whole,
    CutShort,
}

impl Ending {
    /// The refusal of a trace with no kernels, which is `advice` only if they cannot have been lost.
    pub fn refusal(self, advice: &str) -> &str {
        if self == Self::CutShort { CUT_SHORT } else { advice }
    }
}

/// Whether `head`, the start of a JSON file, is that of a trace.
pub fn recognises(head: &str) -> bool {
    has_key(head, "\"traceEvents\"")
        || head.trim_start().starts_with('[') && has_key(head, "\"ph\"")
}

/// PyTorch lists the devices first, so a trace that is cut short may have nothing else.
pub fn is_from_pytorch(head: &str) -> bool {
    has_key(head, "\"schemaVersion\"") && has_key(head, "\"deviceProperties\"")
}

fn has_key(json: &str, key: &str) -> bool {
    json.match_indices(key)
        .any(|(start, _)| json[start + key.len()..].trim_start().starts_with(':'))
}

/// Takes an entry of an outermost list, and the line on which it ends.
type Taker<'t> = &'t mut dyn FnMut(&str, u64, &mut ReadLog<'_>) -> Result<(), Problem>;

pub fn read(
    input: &mut dyn BufRead,
    log: &mut ReadLog<'_>,
    take: Taker<'_>,
) -> Result<Ending, Problem> {
    let mut splitter = EntrySplitter::default();
    let (mut bytes_since_entry, mut line) = (0, 1);
    loop {
        let buffer = input.fill_buf().map_err(unreadable)?;
        if buffer.is_empty() {
            break;
        }
        for byte in buffer {
            bytes_since_entry += 1;
            if splitter.completes_entry(*byte) {
                (bytes_since_entry, line) = (0, splitter.newlines + 1);
                // The limit on an entry's length may fall inside a character.
                take(&String::from_utf8_lossy(&splitter.entry), line, log)?;
            }
        }
        if bytes_since_entry > DOCUMENT_BYTES {
            let megabytes = DOCUMENT_BYTES >> 20;
            let message = format!(
                "is followed by more than the limit of {megabytes} MB without the end of an event."
            );
            return Err(Problem::new(format!("line {line}"), message));
        }
        let length = buffer.len();
        input.consume(length);
    }
    if splitter.depth == 0 && (splitter.entry_depth == Some(1) || splitter.is_list_closed) {
        return Ok(Ending::Whole);
    }
    log.note("The trace is cut short. The launches before the cut were read.");
    Ok(Ending::CutShort)
}

/// Finds the objects in the outermost lists of a JSON stream.
#[derive(Default)]
struct EntrySplitter {
    entry: Vec<u8>,
    newlines: u64,
    /// Open braces. Lists need no count, since only objects are cut.
    depth: u64,
    /// The depth outside an entry: 1 in an object of lists, 0 in a bare list.
    entry_depth: Option<u64>,
    /// Whether a bare list has its end. An object's end is known by `depth`.
    is_list_closed: bool,
    in_string: bool,
    after_backslash: bool,
}

impl EntrySplitter {
    fn completes_entry(&mut self, byte: u8) -> bool {
        let is_syntax = !self.in_string;
        let is_escaped = std::mem::take(&mut self.after_backslash);
        match byte {
            // No string spans lines, so a stray quote harms only its own.
            b'\n' => (self.newlines, self.in_string) = (self.newlines + 1, false),
            b'\\' if self.in_string => self.after_backslash = !is_escaped,
            b'"' if !is_escaped => self.in_string = !self.in_string,
            b'[' if is_syntax => drop(self.entry_depth.get_or_insert(0)),
            b'{' if is_syntax => {
                if *self.entry_depth.get_or_insert(1) == self.depth {
                    self.entry.clear();
                }
                self.depth += 1;
            }
            b']' if is_syntax && self.depth == 0 => self.is_list_closed = true,
            b'}' if is_syntax => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if self.entry.len() < LINE_BYTES {
            self.entry.push(byte);
        }
        byte == b'}' && is_syntax && Some(self.depth) == self.entry_depth
    }
}
