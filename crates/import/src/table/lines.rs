//! Numbered lines from a stream, with a look ahead.

use crate::base::limits::LINE_BYTES;
use crate::base::unreadable;
use portcost_model::Problem;
use std::collections::VecDeque;
use std::io::BufRead;

#[derive(Debug, Clone)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

pub struct Lines<'a> {
    input: &'a mut dyn BufRead,
    ahead: VecDeque<Line>,
    count: u64,
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { input, ahead: VecDeque::new(), count: 0, after_return: false }
    }

    pub fn next(&mut self) -> Result<Option<Line>, Problem> {
        match self.ahead.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.fetch(),
        }
    }

    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// The next `count` lines, left unread; fewer if they are very long.
    pub fn peek(&mut self, count: usize) -> Result<impl Iterator<Item = &Line>, Problem> {
        let mut held: usize = self.ahead.iter().take(count).map(|line| line.text.len()).sum();
        while self.ahead.len() < count && held < LINE_BYTES {
            let Some(line) = self.fetch()? else { break };
            held += line.text.len();
            self.ahead.push_back(line);
        }
        Ok(self.ahead.iter().take(count))
    }

    /// A line ends at LF, CRLF or a lone CR, which progress bars and old Macs write.
    fn fetch(&mut self) -> Result<Option<Line>, Problem> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf().map_err(unreadable)?;
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if bytes.len() > LINE_BYTES {
                let message = format!("is longer than the limit of {} MB.", LINE_BYTES >> 20);
                return Err(Problem::new(format!("line {}", self.count + 1), message));
            }
            if end.is_some() || length == 0 {
                self.count += 1;
                let text = String::from_utf8(bytes).expect("the decoder gives UTF-8");
                let text = with_plain_spaces(without_colours(text));
                return Ok(Some(Line { number: self.count, text }));
            }
        }
    }
}

/// Drops the escape codes that a captured terminal leaves.
fn without_colours(text: String) -> String {
    if !text.contains('\u{1b}') {
        return text;
    }
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| {
        piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, kept)| kept)
    });
    std::iter::once(first).chain(rest).collect()
}

/// Web pages and mail keep a table's alignment with no-break spaces.
fn with_plain_spaces(text: String) -> String {
    if text.is_ascii() { text } else { text.replace('\u{a0}', " ") }
}
