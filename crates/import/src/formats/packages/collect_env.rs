//! The report of `python -m torch.utils.collect_env`, and vLLM's copy of it.

use super::{Package, Platform, listing};
use std::collections::BTreeSet;

/// The most that one card can be split into.
const SLICES: usize = 7;

#[derive(Default)]
pub struct Report {
    pub packages: Vec<Package>,
    pub cards: Vec<String>,
    pub platform: Option<Platform>,
}

/// The value after `key:`, whatever a log put before it.
fn value<'l>(line: &'l str, key: &str) -> Option<&'l str> {
    Some(line.split_once(key)?.1.trim_start().strip_prefix(':')?.trim())
}

fn is_given(value: &&str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit())
}

/// None if `text` is not such a report.
pub fn read(text: &str) -> Option<Report> {
    let signs = ["used to build PyTorch", "Versions of relevant libraries", "[pip3] ", "[conda] "];
    signs.iter().find(|sign| text.contains(*sign))?;
    // Pasting may have joined the lines.
    let text = &text.replace("[pip", "\n[pip").replace("[conda]", "\n[conda]");
    let first = |key| text.lines().find_map(|line| value(line, key))?.split_whitespace().next();
    let given = |key| first(key).filter(is_given);
    let mut report = Report { cards: cards(text), ..Report::default() };
    // vLLM is not among the packages that its own report lists.
    for (key, name) in [("PyTorch version", "torch"), ("vLLM Version", "vllm")] {
        report.packages.extend(given(key).map(|version| Package::new(name, version)));
    }
    report.packages.extend(text.lines().filter_map(package));
    report.platform = if given("ROCM used to build PyTorch").is_some() {
        Some(Platform::Rocm)
    } else if given("XPU used to build PyTorch").is_some() {
        Some(Platform::Xpu)
    } else {
        (first("CUDA used to build PyTorch") == Some("None")).then_some(Platform::Cpu)
    };
    Some(report)
}

/// `[pip3] torch==2.6.0` or `[conda] pytorch 2.1.0 py3.10_cuda12.1 pytorch`.
fn package(line: &str) -> Option<Package> {
    let tags = ["[pip3]", "[pip]", "[conda]", "[uv]"];
    let (_, entry) = tags.iter().find_map(|tag| line.split_once(tag))?;
    listing::row(&entry.replacen("==", " ", 1).replace(['(', ')'], " "), true)
}

fn cards(text: &str) -> Vec<String> {
    let intel = text.split("_XpuDeviceProperties(name='").skip(1);
    let mut cards: Vec<String> =
        intel.filter_map(|it| Some(it.split_once('\'')?.0.to_owned())).collect();
    let Some(listed) = value(text, "GPU models and configuration") else { return cards };
    let listed = listed.split("Nvidia driver version").next().unwrap_or_default();
    let numbered: Vec<usize> = (listed.match_indices("GPU ").map(|(start, _)| start))
        .filter(|start| after_number(&listed[*start..]).is_some())
        .chain([listed.len()])
        .collect();
    if numbered.len() == 1 {
        cards.extend(listed.lines().next().and_then(amd_name).map(str::to_owned));
    }
    for card in numbered.windows(2).filter_map(|ends| after_number(&listed[ends[0]..ends[1]])) {
        let line = card.lines().next().unwrap_or_default();
        let name =
            line.split(" MIG ").next().unwrap_or(line).split("(UUID").next().unwrap_or(line).trim();
        let slices: BTreeSet<&str> = card
            .split(" MIG ")
            .skip(1)
            .filter_map(|slice| slice.split_whitespace().next())
            .collect();
        // A slice gets the name that CUDA gives it, in place of its card.
        cards.extend(slices.iter().take(SLICES).map(|slice| format!("{name} MIG {slice}")));
        cards.extend((slices.is_empty() && !name.is_empty()).then(|| name.to_owned()));
    }
    cards
}

/// What follows `GPU 0:`.
fn after_number(text: &str) -> Option<&str> {
    let index = text.strip_prefix("GPU ")?;
    let rest = index.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(':').filter(|_| rest.len() < index.len())
}

/// `AMD Instinct MI210 (gfx90a:sramecc+:xnack-)`. Some drivers give no name, or one for any card.
fn amd_name(text: &str) -> Option<&str> {
    let name = text.split("(gfx").next()?.trim_end_matches("NoGCNArchNameOnOldPyTorch").trim();
    let is_card = ["AMD", "Radeon", "Instinct", "NVIDIA"].iter().any(|word| name.contains(word));
    (is_card && name != "AMD Radeon Graphics").then_some(name)
}
