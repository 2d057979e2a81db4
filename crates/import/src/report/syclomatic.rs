//! SYCLomatic's `--analysis-mode` report.

use super::Facts;
use crate::job::Job;
use crate::reading::{Format, Found};
use crate::table::Lines;
use portcost_model::{Audit, Problem};

/// Intel's libraries, by the CUDA library that makes SYCLomatic ask for each.
const COUNTERPARTS: [(&str, &str); 4] =
    [("oneDPL", "thrust"), ("oneDNN", "cudnn"), ("oneCCL", "nccl"), ("iSHMEM", "nvshmem")];

pub fn opens(line: &str) -> bool {
    line.contains("lines of code") && line.contains("be automatically migrated")
}

pub fn read(lines: &mut Lines<'_>, job: &mut Job<'_>) -> Result<Found, Problem> {
    let mut facts = Facts::default();
    while let Some(line) = lines.next()? {
        let text = line.text.trim().trim_start_matches(['-', ' ']);
        if let Some((name, _)) = text.split_once(" Occurrences ") {
            facts.add_unsupported(name.trim(), job.catalog);
        } else if text.starts_with("The Intel") {
            let counterpart = COUNTERPARTS.iter().find(|(intel, _)| text.contains(intel));
            facts.libraries.extend(counterpart.map(|(_, id)| (*id).to_owned()));
            if text.contains("oneDPL") {
                job.note("It says that the code needs oneDPL, which was taken to mean Thrust. It may mean CUB.");
            }
            if text.contains("oneMKL") {
                job.note("It says that the code needs oneMKL, but not for which of cuBLAS, cuFFT, cuRAND, cuSPARSE and cuSOLVER. Add those that you use.");
            }
        }
    }
    // Its line counts are of the lines that need migrating, not of the code.
    Ok(facts.finish(Format::Syclomatic, Audit::default(), job))
}
