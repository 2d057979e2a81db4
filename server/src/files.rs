//! Reading within a limit.

use crate::error::{Error, Result};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The names that stand for standard input or output.
const STANDARD_STREAMS: [&str; 3] = ["-", "/dev/stdin", "/dev/stdout"];

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Refuses more than `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read_past_limit = || -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read_past_limit().map_err(|cause| Error::reading(path, &cause))?;
    if bytes.len() > limit {
        return Err(Error::in_file(
            path,
            format!("is larger than the limit of {} MB.", limit >> 20),
        ));
    }
    Ok(bytes)
}

pub fn is_standard(path: &Path) -> bool {
    STANDARD_STREAMS.iter().any(|name| path == Path::new(name))
}
