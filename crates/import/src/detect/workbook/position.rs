//! Where in its file a workbook was last read. calamine does not say which part holds a sheet.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

pub struct PositionTracker<'b> {
    pub file: Cursor<&'b [u8]>,
    pub read_to: &'b Cell<u64>,
}

impl Read for PositionTracker<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|_| self.read_to.set(self.file.position()))
    }
}

impl Seek for PositionTracker<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
