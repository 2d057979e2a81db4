//! Binary files that cannot be read, known by their magic numbers, and what to give in their place.

use crate::base::SAVE_AS_UTF_8;
use portcost_model::Problem;

const NSIGHT_COMPUTE: &str = "Export an Nsight Compute report with \
    `ncu --import FILE.ncu-rep --csv --page raw > profile.csv`.";
const NSIGHT_SYSTEMS: &str = "Export an Nsight Systems report with \
    `nsys stats --report cuda_gpu_kern_sum --format csv --output profile FILE.nsys-rep`.";
const DATABASE: &str = "Export a profiler's database with \
    `nsys stats --report cuda_gpu_kern_sum --format csv --output profile FILE.sqlite`, \
    `nvprof --import-profile FILE.nvvp --csv --log-file profile.csv` or \
    `rocpd convert -i FILE.db --output-format csv`.";

pub const IS_AN_ARCHIVE: &str = "is an archive. Unpack it, and give its folder or its files.";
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

pub fn refuse_known(head: &[u8]) -> Result<(), Problem> {
    let holds = |at: usize, mark| head.get(at..).is_some_and(|rest| rest.starts_with(mark));
    match BINARY_FORMATS.iter().find(|(at, mark, _)| holds(*at, mark)) {
        Some((.., cause)) => Err(Problem::new("", cause.join(" "))),
        None => Ok(()),
    }
}

/// `opening` is the start of a file, decoded.
pub fn refuse_unknown(opening: &str) -> Result<(), Problem> {
    if is_binary(opening) {
        let advice = "is not text in UTF-8, nor a binary file that portcost knows. If it is a \
            profiler's, give the table or the `trace.json` that it exports. If it is text:";
        return Err(Problem::new("", format!("{advice} {SAVE_AS_UTF_8}")));
    }
    Ok(())
}

/// Logs hold a few control characters; one in thirty is no text.
fn is_binary(opening: &str) -> bool {
    opening.bytes().filter(|byte| *byte < 8).count() * 30 > opening.len() + 30
        || opening.bytes().filter(|byte| (14..27).contains(byte)).count() * 50 > opening.len()
}
