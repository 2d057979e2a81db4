//! SYCLomatic's `--analysis-mode` report.

use super::format::{Format, Reader};
use super::shared::report::ReportFacts;
use crate::base::ReadLog;
use crate::content::Content;
use crate::table::Lines;
use portcost_model::{Audit, Problem};

pub const FORMAT: Format = Format {
    id: "syclomatic",
    label: "SYCLomatic analysis",
    readers: &[Reader::Line(recognises, read)],
};

/// Intel's libraries, by the CUDA library that makes SYCLomatic ask for each.
const COUNTERPARTS: [(&str, &str); 4] =
    [("oneDPL", "thrust"), ("oneDNN", "cudnn"), ("oneCCL", "nccl"), ("iSHMEM", "nvshmem")];

fn recognises(line: &str) -> bool {
    line.contains("lines of code") && line.contains("be automatically migrated")
}

fn read(lines: &mut Lines<'_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let mut facts = ReportFacts::default();
    while let Some(line) = lines.next()? {
        let text = line.text.trim().trim_start_matches(['-', ' ']);
        if let Some((name, _)) = text.split_once(" Occurrences ") {
            facts.add_unsupported(name.trim(), log.catalog);
        } else if text.starts_with("The Intel") {
            let counterpart = COUNTERPARTS.iter().find(|(intel, _)| text.contains(intel));
            facts.libraries.extend(counterpart.map(|(_, id)| (*id).to_owned()));
            if text.contains("oneDPL") {
                log.note("It says that the code needs oneDPL, which was taken to mean Thrust. It may mean CUB.");
            }
            if text.contains("oneMKL") {
                log.note("It says that the code needs oneMKL, but not for which of cuBLAS, cuFFT, cuRAND, cuSPARSE and cuSOLVER. Add those that you use.");
            }
        }
    }
    // Its line counts are of the lines that need migrating, not of the code.
    Ok(facts.finish(Audit::default(), log))
}
