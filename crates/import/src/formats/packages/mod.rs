//! What is installed in a Python environment. The auditor's rules for `requirements.txt` give the libraries.

mod collect_env;
mod listing;

use crate::base::{ReadLog, listed};
use crate::content::Content;
use crate::formats::format::{Format, Reader};
use crate::formats::smi;
use listing::{Certainty, Listing};
use portcost_model::{Audit, Route};
use portcost_scan::Environment;
use serde_json::Value;

pub const FORMAT: Format = Format {
    id: "packages",
    label: "List of packages",
    readers: &[
        Reader::Text(|text, log| Ok(read_text(text, log))),
        Reader::Json(|document, log| Ok(read_json(document, log))),
    ],
};

/// Packages with no record that enter the audit.
const MOST_UNRECORDED: usize = 100;

/// Starts of packages that have CUDA builds only to serve a framework.
const HELPERS: &str = "- torchvision torchaudio torchtext torchcodec torchtriton pytorch- tensorflow- jaxlib \
    magma mpi openmpi mvapich ucx ucc hwloc fabric arrow pyarrow parquet ffmpeg";

/// One line of a list.
#[derive(Debug, Default)]
struct Package {
    /// As `requirements.txt` would have it.
    requirement: String,
    /// Its version and build.
    build: String,
}

impl Package {
    fn new(requirement: &str, build: &str) -> Self {
        Self { requirement: requirement.to_owned(), build: build.to_lowercase() }
    }

    fn name(&self) -> String {
        let is_part = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let name = self.requirement.split(|c| !is_part(c)).next().unwrap_or_default();
        name.to_lowercase().replace('_', "-")
    }

    /// The requirement, with the extra that pip would have for a CUDA build of conda's.
    fn as_built(&self) -> String {
        let bare = Self::new(self.requirement.rsplit("::").next().unwrap_or_default(), "").name();
        // An entry of `environment.yml` has its name in its build.
        let build = self.build.replace('_', "-").replacen(&bare, "", 1);
        let is_for_cuda = build.contains("cuda")
            && !["nocuda", "no-cuda", "cudanone"].iter().any(|mark| build.contains(mark));
        let name = bare.strip_prefix("lib").or(bare.strip_prefix("pylib")).unwrap_or(&bare);
        let is_helper = bare == "libtorch" || HELPERS.split(' ').any(|it| name.starts_with(it));
        match is_for_cuda && !is_helper && !self.requirement.contains(['/', '[']) {
            true => format!("{name}[cuda]"),
            false => self.requirement.clone(),
        }
    }

    /// What a framework's package was built for, if it says.
    fn platform(&self) -> Option<Platform> {
        let name = self.name();
        if ["torch", "pytorch", "jaxlib", "vllm"].contains(&name.as_str()) {
            let marks = [("rocm", Platform::Rocm), ("xpu", Platform::Xpu), ("cpu", Platform::Cpu)];
            return marks.into_iter().find(|(mark, _)| self.build.contains(mark)).map(|it| it.1);
        }
        let starts = ["pytorch-triton-", "triton-", "jax-", "tensorflow-", "cupy-", "onnxruntime-"];
        match starts.iter().find_map(|start| name.strip_prefix(start))? {
            "xpu" => Some(Platform::Xpu),
            rest => rest.starts_with("rocm").then_some(Platform::Rocm),
        }
    }
}

/// What a framework runs on, where that is not CUDA.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Platform {
    Rocm,
    Xpu,
    Cpu,
}

/// None if `text` is not a list of packages.
fn read_text(text: &str, log: &mut ReadLog<'_>) -> Option<Content> {
    let listing = Listing::of(text);
    let (mut packages, mut platform) = (listing.packages, None);
    if let Some(report) = collect_env::read(text) {
        // Without a list beside the report, its other lines only look like packages.
        packages.retain(|package| listing.has_header || package.requirement.contains("=="));
        if packages.is_empty() {
            log.note("`collect_env` shows only some of the packages, and misses FlashAttention, DeepSpeed and most others. Add the output of `pip freeze`.");
        }
        packages.extend(report.packages);
        platform = report.platform;
    } else if listing.certainty == Certainty::Sure {
        for line in listing.other_lines {
            log.fault(line, "it names no package, and was left out.");
        }
    } else if listing.certainty == Certainty::None || !has_library(&environment(&packages, log)) {
        return None;
    }
    Some(finish(&packages, platform, cards(text), log))
}

/// `pip list --format=json` and `conda list --json`.
fn read_json(document: &Value, log: &mut ReadLog<'_>) -> Option<Content> {
    let package = |entry: &Value| {
        let is_of_kernel =
            |key: &String| ["time", "dur", "calls", "kernel"].iter().any(|word| key.contains(word));
        entry.as_object().filter(|fields| !fields.keys().any(is_of_kernel))?;
        let build = entry["build_string"].as_str().unwrap_or_default();
        let version = entry["version"].as_str()?;
        Some(Package::new(entry["name"].as_str()?, &format!("{version} {build}")))
    };
    let packages: Vec<Package> = document.as_array()?.iter().map(package).collect::<Option<_>>()?;
    (!packages.is_empty()).then(|| finish(&packages, None, Vec::new(), log))
}

/// Whether a log holds a list of packages among its other lines.
pub fn has_list(log: &str) -> bool {
    log.contains("[pip3] ") || log.contains("\ntorch==") || Listing::of(log).has_header
}

/// The names of the GPUs that `collect_env`, `nvidia-smi` or their like printed in `text`.
pub fn cards(text: &str) -> Vec<String> {
    let reported = collect_env::read(text).map(|report| report.cards).filter(|it| !it.is_empty());
    reported.unwrap_or_else(|| smi::cards(text))
}

fn environment(packages: &[Package], log: &ReadLog<'_>) -> Environment {
    let requirements = Vec::from_iter(packages.iter().map(Package::as_built));
    Environment::of(requirements.iter().map(String::as_str), log.catalog)
}

fn has_library(environment: &Environment) -> bool {
    !environment.recorded.is_empty() || !environment.unrecorded.is_empty()
}

fn finish(
    packages: &[Package],
    platform: Option<Platform>,
    mut cards: Vec<String>,
    log: &mut ReadLog<'_>,
) -> Content {
    let environment = environment(packages, log);
    note_libraries(&environment, log);
    let platform = platform.or_else(|| packages.iter().filter_map(Package::platform).min());
    note_platform(platform, log);
    cards.sort();
    cards.dedup();
    if cards.len() > 1 {
        log.note(format!("It names unlike cards ({}), so none was taken.", listed(&cards)));
        cards.clear();
    }
    let mut libraries = environment.recorded;
    libraries.extend(environment.unrecorded.into_iter().take(MOST_UNRECORDED));
    libraries.sort();
    libraries.dedup();
    let written_in = platform.and_then(|platform| match platform {
        Platform::Rocm => Some(Route::Hip),
        Platform::Xpu => Some(Route::Sycl),
        Platform::Cpu => None,
    });
    let report = Audit {
        libraries: Some(libraries),
        profiled_on: cards.pop(),
        written_in,
        ..Audit::default()
    };
    Content::Report(Box::new(report))
}

fn note_libraries(environment: &Environment, log: &mut ReadLog<'_>) {
    log.note(match (has_library(environment), environment.has_toolkit) {
        (true, _) => "It shows what is installed, so remove any library that your code does not use. Kernels of your own are not in it; only the source folder or a profile shows those.",
        (false, true) => "It has parts of the CUDA toolkit, but no GPU package that uses them. Add the source folder or a profile.",
        (false, false) => "It has no GPU package that portcost knows. Check that it is from the environment that runs the work, or add the source folder.",
    });
    if !environment.brought_along.is_empty() {
        log.note(format!(
            "Left out, since they come with a framework: {}. Add any library that your own code calls.",
            listed(&environment.brought_along)
        ));
    }
    if !environment.unrecorded.is_empty() {
        log.note(format!(
            "These look like GPU libraries, but the dataset has no record of them; remove any that is not: {}.",
            listed(&environment.unrecorded)
        ));
    }
}

fn note_platform(platform: Option<Platform>, log: &mut ReadLog<'_>) {
    log.note(match platform {
        Some(Platform::Rocm) => "Its framework is built for ROCm, so the work runs on AMD cards today.",
        Some(Platform::Xpu) => "Its framework is built for Intel's GPUs, so the work runs on those today.",
        Some(Platform::Cpu) => "Its framework is built for the CPU alone. Check that it is from the environment that runs on GPUs.",
        None => return,
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Answers;
    use portcost_model::Catalog;

    fn report(text: &str) -> Audit {
        let answers = Answers::default();
        match read_text(text, &mut ReadLog::new(Catalog::built_in(), &answers)) {
            Some(Content::Report(report)) => *report,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn collect_env_gives_the_card_as_it_is_named() {
        let a100 = "GPU 0: NVIDIA A100-SXM4-80GB";
        for (listed, card) in [
            ("GPU 0: NVIDIA H200", Some("NVIDIA H200")),
            ("\nGPU 0: Tesla T4\nGPU 1: Tesla T4\n", Some("Tesla T4")),
            ("\nGPU 0: Tesla T4\nGPU 1: NVIDIA L4\n", None),
            (
                &format!("{a100}\n  MIG 3g.40gb  Device  0:"),
                Some("NVIDIA A100-SXM4-80GB MIG 3g.40gb"),
            ),
            ("AMD Instinct MI210 (gfx90a:sramecc+:xnack-)", Some("AMD Instinct MI210")),
            ("AMD Radeon Graphics (gfx906)", None),
            (" (gfx1201)", None),
            ("Could not collect", None),
            (
                "No CUDA\n* [0] _XpuDeviceProperties(name='Intel(R) Arc(TM) B580', type='gpu')",
                Some("Intel(R) Arc(TM) B580"),
            ),
        ] {
            let text = format!(
                "GPU models and configuration : {listed}\nNvidia driver version: 5\n[pip3] torch==2.6.0"
            );
            for text in [text.replace('\n', " "), text] {
                assert_eq!(report(&text).profiled_on.as_deref(), card, "{text}");
            }
        }
    }

    #[test]
    fn a_build_for_another_maker_gives_its_route() {
        for (text, route) in [
            ("torch==2.6.0+cu124", None),
            ("torch==2.6.0+cpu", None),
            ("torch==2.6.0+rocm6.2", Some(Route::Hip)),
            ("jax==0.5.0\njax-rocm60-plugin==0.5.0", Some(Route::Hip)),
            ("torch==2.6.0+xpu", Some(Route::Sycl)),
            ("PyTorch version: 2.9.1+git5\nROCM used to build PyTorch: 7.2", Some(Route::Hip)),
            ("PyTorch version: 2.9.1\nROCM used to build PyTorch: N/A", None),
        ] {
            assert_eq!(report(text).written_in, route, "{text}");
        }
    }
}
