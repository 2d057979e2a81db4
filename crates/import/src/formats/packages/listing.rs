//! The lines that pip, uv and conda print for packages.

use super::Package;
use crate::table::Prefix;

/// Starts of the installers' messages, of prompts, and of what is left over from a page.
const NOISE: [&str; 14] = [
    "#",
    "```",
    "--",
    "──",
    "$ ",
    "> ",
    "% ",
    "!",
    "(",
    "[notice]",
    "WARNING",
    "DEPRECATION",
    "Using Python",
    "Note: ",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    Sure,
    /// Every line could be a package, but so could the rows of a small table.
    Possible,
    None,
}

pub struct Listing {
    pub packages: Vec<Package>,
    pub certainty: Certainty,
    pub has_header: bool,
    /// The numbers of the lines among the packages that are none.
    pub other_lines: Vec<u64>,
}

/// What the lines so far say of the next.
#[derive(Default)]
enum Section {
    #[default]
    Open,
    /// Under `Package Version` or `Name Version Build`.
    Table(Prefix),
    /// Under conda's `dependencies:`.
    Dependencies,
    /// Under its other keys. A channel may be called `pytorch`.
    Settings,
}

impl Listing {
    pub fn of(text: &str) -> Self {
        let (mut packages, mut other_lines, mut section) = (Vec::new(), Vec::new(), Section::Open);
        let (mut lines, mut pinned, mut loose, mut has_header) = (0_usize, 0, 0, false);
        for (line, number) in text.lines().zip(1..) {
            if let Some(next) = section_under(line) {
                has_header |= matches!(next, Section::Table(_));
                section = next;
                continue;
            }
            let line =
                if let Section::Table(prefix) = &section { prefix.strip(line) } else { line };
            let is_entry = matches!(section, Section::Dependencies)
                && line.trim_start().starts_with("- ")
                && !line.contains(": ");
            let line = without_bullet(line);
            let pins = pins(line);
            let is_noise = line.is_empty() || NOISE.iter().any(|start| line.starts_with(start));
            if pins.is_empty() && is_noise
                || matches!(section, Section::Settings) && pins.is_empty()
            {
                continue;
            }
            lines += 1;
            let is_expected = matches!(section, Section::Table(_));
            if !pins.is_empty() {
                pinned += 1;
                packages.extend(pins);
            } else if is_entry {
                pinned += 1;
                packages.push(Package::new(line, line));
            } else if let Some(package) = row(line, is_expected).or_else(|| requirement(line)) {
                let has_version = !package.build.is_empty();
                pinned += usize::from(is_expected && has_version);
                loose += usize::from(has_version);
                packages.push(package);
            } else if !packages.is_empty() {
                other_lines.push(number);
            }
        }
        let certainty = match pinned {
            1.. if has_header || pinned * 2 >= lines => Certainty::Sure,
            _ if pinned + loose > 0 && packages.len() >= lines => Certainty::Possible,
            _ => Certainty::None,
        };
        Self { packages, certainty, has_header: has_header && pinned > 0, other_lines }
    }
}

fn section_under(line: &str) -> Option<Section> {
    match line.trim_end() {
        "dependencies:" => return Some(Section::Dependencies),
        "channels:" | "variables:" => return Some(Section::Settings),
        key if key.starts_with("name: ") || key.starts_with("prefix: ") => {
            return Some(Section::Settings);
        }
        _ => {}
    }
    let (before, after) = line.split_once("Version")?;
    let before = before.trim_end_matches([' ', '\t', '|']);
    let next = after.split_whitespace().find(|word| *word != "|");
    let prefix = match next {
        None | Some("Editable" | "Location") => before.strip_suffix("Package"),
        Some("Build") => before.strip_suffix("Package").or(before.strip_suffix("Name")),
        Some(_) => None,
    };
    Some(Section::Table(Prefix::like(prefix?.trim_end_matches(['#', ' ']))))
}

/// Without the marks of a YAML list, of uv's changes and of a tree.
fn without_bullet(line: &str) -> &str {
    let line = line.trim().trim_start_matches(['├', '└', '│', '─', '|', ' ']);
    let line =
        ["- ", "+ ", "* "].iter().find_map(|it| line.strip_prefix(it)).unwrap_or(line).trim();
    if line == "pip:" || line == "@EXPLICIT" { "" } else { line }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && word.contains(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn is_version(word: &str) -> bool {
    word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-_.!*".contains(c))
}

/// The packages on a line in a form that nothing else has. Pasting may have joined several lines.
fn pins(line: &str) -> Vec<Package> {
    // The folder of an editable package says less than the comment above it.
    if let Some((_, pin)) = line.strip_prefix("# Editable").and_then(|it| it.rsplit_once('(')) {
        return Vec::from_iter(pinned(pin.trim_end_matches(')')));
    }
    let is_located = |(name, place): (&str, &str)| is_name(name) && place.contains('/');
    if line.starts_with("-e ")
        || line.starts_with("git+")
        || line.ends_with(".whl") && !line.contains(' ')
        || line.split_once(" @ ").is_some_and(is_located)
    {
        return vec![Package::new(line, line.rsplit('/').next().unwrap_or(line))];
    }
    let is_comment = line.starts_with('#') && !line[1..].starts_with(|c: char| c.is_ascii_digit());
    if is_comment || line.contains("[pip") || line.contains("[conda]") {
        return Vec::new();
    }
    let words = line.split(" #").next().unwrap_or(line).split_whitespace();
    words.filter_map(|word| pinned(word).or_else(|| conda_archive(word))).collect()
}

/// `torch==2.6.0`, or conda's `pytorch=2.1.0=py3.10_cuda12.1`.
fn pinned(word: &str) -> Option<Package> {
    let (name, rest) = word.trim_end_matches(';').split_once('=')?;
    let version = rest.trim_start_matches('=').split(['=', ';']).next()?;
    let bare_name = name.rsplit("::").next()?.split('[').next()?;
    let is_pin = rest.contains('=') && (version.contains('.') || !rest.starts_with('='));
    (is_pin && is_name(bare_name) && is_version(version)).then(|| Package::new(word, rest))
}

/// A line of `conda list --explicit`.
fn conda_archive(word: &str) -> Option<Package> {
    let file = word.split('#').next()?.rsplit_once('/')?.1;
    let stem = file.strip_suffix(".conda").or(file.strip_suffix(".tar.bz2"))?;
    let name = stem.rsplitn(3, '-').nth(2)?;
    Some(Package::new(name, &stem[name.len()..]))
}

/// `torch 2.6.0`, with conda's build and channel or pip's folder after it.
pub fn row(line: &str, is_expected: bool) -> Option<Package> {
    let words: Vec<&str> = line.split_whitespace().filter(|word| *word != "|").collect();
    let [name, version, rest @ ..] = &words[..] else { return None };
    let is_row = is_expected || version.contains('.') && rest.len() <= 2;
    let build = rest.first().filter(|build| !build.contains(['/', '\\'])).unwrap_or(&"");
    (is_row && is_name(name) && is_version(version))
        .then(|| Package::new(name, &format!("{version} {build}")))
}

/// `torch>=2.4` or `torch`, as people write them.
fn requirement(line: &str) -> Option<Package> {
    let line = line.split(['#', ';']).next()?.trim();
    let (name, rest) = line.split_at(line.find(['<', '>', '=', '~', '!']).unwrap_or(line.len()));
    let is_range = rest.chars().all(|c| c.is_ascii_alphanumeric() || "<>=~!.,*+_ ".contains(c));
    (is_name(name.rsplit("::").next()?.split('[').next()?.trim()) && is_range)
        .then(|| Package::new(line, rest))
}
