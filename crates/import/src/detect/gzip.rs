//! A gzip file, unpacked as it is read.

use flate2::read::MultiGzDecoder;
use std::io::{self, Read};

pub const MAGIC_NUMBER: &[u8] = b"\x1f\x8b";

/// Fails, rather than ends, past its limit.
pub struct Unpacked<R> {
    decoder: MultiGzDecoder<R>,
    limit: u64,
    passed: u64,
    pub is_cut_short: bool,
}

impl<R: Read> Unpacked<R> {
    pub fn new(packed: R, limit: u64) -> Self {
        Self { decoder: MultiGzDecoder::new(packed), limit, passed: 0, is_cut_short: false }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer).inspect_err(|error| {
            self.is_cut_short = error.kind() == io::ErrorKind::UnexpectedEof;
        })?;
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
