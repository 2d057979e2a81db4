//! HIPIFY's statistics: hipify-perl's two layouts, and hipify-clang's text and CSV.

use super::format::{Format, Reader};
use super::shared::report::ReportFacts;
use crate::base::ReadLog;
use crate::content::Content;
use crate::table::Lines;
use portcost_model::{Audit, Problem};

pub const FORMAT: Format =
    Format { id: "hipify", label: "HIPIFY statistics", readers: &[Reader::Line(recognises, read)] };

const FILE_OPENING: &str = "[HIPIFY] info: file '";
/// The blocks that repeat the files' own.
const TOTALS: [&str; 2] = ["GLOBAL", "TOTAL"];

fn recognises(line: &str) -> bool {
    line.contains(FILE_OPENING)
        || line.contains("CUDA->HIP refs")
        || line.trim_start_matches([' ', '"']).starts_with("CONVERTED refs count")
        || unsupported_in(line).is_some()
}

/// What the report says of one file, or of all.
#[derive(Default)]
struct Block {
    is_total: bool,
    lines: Option<u64>,
    /// Whether it has any CUDA name, without which a file is not GPU code.
    has_cuda: bool,
    /// hipify-clang's CSV lists the converted names, if any, and then the others under the same header.
    awaits_converted: bool,
    lists_unconverted: bool,
}

impl Block {
    fn opened_by(text: &str) -> Option<Self> {
        let recognises = text.contains(FILE_OPENING)
            || text.starts_with("file '")
            || text.contains("CUDA->HIP refs");
        let is_total = |word: &&str| {
            text.contains(&format!("'{word}'")) || text.contains(&format!("{word}-converted"))
        };
        recognises.then(|| Self {
            is_total: TOTALS.iter().any(is_total),
            has_cuda: number_after("info: converted", text) > Some(0),
            ..Self::default()
        })
    }

    /// Takes a figure, or the heading of a list.
    fn follow(&mut self, text: &str) {
        let is_some = |label| number_after(label, text) > Some(0);
        self.has_cuda |= ["CONVERTED refs count", "WARNINGS:", "warning:"].into_iter().any(is_some);
        self.awaits_converted |= text.starts_with("CONVERTED") && is_some("refs count");
        let lines =
            number_after("TOTAL lines of code", text).or_else(|| number_after(" LOC:", text));
        self.lines = lines.or(self.lines);
        if text.starts_with("CUDA ref name") {
            self.lists_unconverted = !std::mem::take(&mut self.awaits_converted);
        } else if text.contains(" refs by ") || text.starts_with("CUDA ref type") {
            self.lists_unconverted = text.contains("UNCONVERTED") && text.contains("name");
        }
    }
}

/// Lines of GPU code. The total counts every file, so serves only where the files' blocks are lacking.
#[derive(Default)]
struct LineCount {
    of_files: Option<u64>,
    total: Option<u64>,
}

impl LineCount {
    fn add(&mut self, block: &Block) {
        match block.lines {
            Some(lines) if block.is_total => self.total = Some(lines),
            Some(lines) if block.has_cuda => {
                self.of_files = Some(self.of_files.unwrap_or(0).saturating_add(lines));
            }
            _ => {}
        }
    }
}

fn read(lines: &mut Lines<'_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let (mut facts, mut block, mut count) =
        (ReportFacts::default(), Block::default(), LineCount::default());
    while let Some(line) = lines.next()? {
        // A spreadsheet saves the CSV again with its own separator and quotes, and pads short rows.
        let text = line.text.replace([',', '\t'], ";");
        let text = if text.starts_with('"') { text.replace('"', "") } else { text };
        let text = text.trim_matches([' ', ';']);
        if let Some(name) = unsupported_in(text) {
            facts.add_unsupported(name, log.catalog);
        } else if let Some(next) = Block::opened_by(text) {
            count.add(&std::mem::replace(&mut block, next));
        } else if text.contains("Statistics is invalid") {
            log.note(
                "hipify-clang could not parse some files, so libraries and lines may be missing.",
            );
        } else {
            block.follow(text);
            match counted_name(text) {
                Some(name) if block.lists_unconverted => facts.add_unsupported(name, log.catalog),
                Some(name) => facts.add_name(&cuda_name(name), log.catalog),
                None => {}
            }
        }
    }
    count.add(&block);
    let audit = Audit { lines: count.of_files.or(count.total), ..Audit::default() };
    Ok(facts.finish(audit, log))
}

fn number_after(label: &str, text: &str) -> Option<u64> {
    let rest = text.split_once(label)?.1.trim_start_matches([':', ';', ' ']);
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The name in a warning such as `a.cu:11: warning: unsupported device function "__shfl_sync": …`.
fn unsupported_in(line: &str) -> Option<&str> {
    let (_, warning) = line.split_once("warning: ")?;
    let is_unsupported = warning.contains("unsupported device function")
        || (warning.contains("' is unsupported ") && warning.contains(" in '"))
        || warning.split_once("unsupported ").is_some_and(|(_, kind)| kind.contains("identifier"));
    if !is_unsupported {
        return None;
    }
    warning.split(['"', '\'']).nth(1).or_else(|| warning.split_whitespace().last())
}

/// The name in `old => new: 2`, `name: 2`, `name;2` or `name 2`.
fn counted_name(line: &str) -> Option<&str> {
    let (names, count) = line.rsplit_once([' ', ';'])?;
    count.parse::<u64>().ok()?;
    let name = names.split(" => ").next()?.trim_end_matches(':');
    (!name.contains(' ')).then_some(name)
}

/// Old hipify-perl lists the names after translation: `hipblasSgemm`, `HIPFFT_C2C`, `hipMalloc`.
fn cuda_name(name: &str) -> String {
    match (name.strip_prefix("hip"), name.strip_prefix("HIP")) {
        (Some(rest), _) if rest.starts_with(char::is_lowercase) => format!("cu{rest}"),
        (Some(rest), _) => format!("cuda{rest}"),
        (_, Some(rest)) if !rest.starts_with('_') => format!("CU{rest}"),
        _ => name.to_owned(),
    }
}
