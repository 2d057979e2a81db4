//! Sizes past which a file is refused. Profiles stream, so their own size has no limit.

/// Bytes that a gzip file may unpack to.
pub const UNPACKED_BYTES: u64 = 16 << 30;
/// Bytes in an xlsx file, packed or unpacked.
pub const WORKBOOK_BYTES: u64 = 64 << 20;
/// Sheets in one.
pub const SHEETS: u64 = 500;
/// Bytes in a link from one of its parts, to a sheet or to a web page.
pub const LINK_BYTES: u64 = 64 << 10;
/// Entries among its cell styles: formats, fonts, fills, borders and their parts.
pub const STYLE_ELEMENTS: u64 = 400_000;
/// Its styles times the bytes in the longest such entry.
pub const STYLE_BYTES: u64 = 128 << 20;
/// Bytes of text in an inventory or a sheet of quotes, and of program output before a profile.
pub const SHEET_BYTES: usize = 16 << 20;
/// Lines in the same.
pub const SHEET_LINES: u64 = 200_000;
/// Bytes in one line of text, or in one event of a trace.
pub const LINE_BYTES: usize = 4 << 20;
