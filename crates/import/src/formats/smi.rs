//! `nvidia-smi`, `rocm-smi` and `amd-smi`, which name the cards in a machine.

use super::format::{Format, Reader};
use crate::content::Content;
use crate::profile::SLICE;
use crate::table::{Column, Header, Row, Separator, normalised};
use serde_json::Value;
use std::collections::HashSet;

pub const FORMAT: Format = Format {
    id: "smi",
    label: "List of GPUs",
    readers: &[
        Reader::Text(|text, _| Ok(found(cards(text)))),
        Reader::Json(|document, _| Ok(read_json(document))),
    ],
};

/// Keys under which the tools give a card's name.
const NAME_KEYS: [&str; 2] = ["cardseries", "marketname"];

/// Whether `nvidia-smi` shows that MIG is on, with anything but one slice of the whole card.
fn shows_slices(text: &str) -> bool {
    let lines = || text.lines().map(str::trim);
    let mut listed =
        lines().filter(|line| line.starts_with("MIG ") && line.contains("(UUID")).peekable();
    if listed.peek().is_some() {
        return listed.any(|line| !line.contains("7g."));
    }
    let is_on = |(heading, state): (&str, &str)| {
        heading == "MIG Mode" && state.starts_with("Current") && state.ends_with("Enabled")
    };
    text.contains("MIG devices:") && !text.contains("No MIG devices found")
        || text.contains("mig.mode.current") && text.contains("Enabled")
        || lines().zip(lines().skip(1)).any(is_on)
}

/// Takes a value if its key makes it a card's name.
fn add_keyed(names: &mut Vec<String>, key: &str, value: &str) {
    let (key, value) = (key.trim(), value.trim());
    let names_no_card = |name: &&mut String| {
        ["N/A", "AMD Radeon Graphics"].contains(&name.as_str()) || name.starts_with("0x")
    };
    if key.eq_ignore_ascii_case("product_name") {
        // amd-smi names the card again as its board, which stands in where the driver has no name.
        if let Some(name) = names.last_mut().filter(names_no_card) {
            value.clone_into(name);
        }
    } else if !value.is_empty() && NAME_KEYS.contains(&normalised(key).as_str()) {
        // The amd-smi of ROCm 6 calls the MI300X `MI300X-O`.
        names.push(if value == "MI300X-O" { "MI300X" } else { value }.to_owned());
    }
}

fn found(names: Vec<String>) -> Option<Content> {
    (!names.is_empty()).then_some(Content::Cards(names))
}

/// `nvidia-smi --query-gpu=… --format=csv`, which `--loop` repeats, and the AMD tools' `--csv`.
fn queried_names(text: &str) -> Option<Vec<String>> {
    const QUERIES: [&str; 7] = [
        "memorytotal",
        "driverversion",
        "uuid",
        "pcibusid",
        "powerlimit",
        "computecap",
        "utilizationgpu",
    ];
    let is_query = |header: &Header| {
        let is_nvidia = header.has("name")
            && (QUERIES.iter().any(|column| header.has(column))
                || header.columns.len() == 2 && header.has("index") && text.contains("NVIDIA "));
        let is_number =
            |column: &Column| ["gpu", "device"].contains(&column.written.to_lowercase().as_str());
        let is_amd = header.find(&NAME_KEYS).is_some() && header.columns.iter().any(is_number);
        let is_of_sheet =
            |column: &Column| ["price", "kernel"].iter().any(|word| column.name.contains(word));
        (is_nvidia || is_amd) && !header.columns.iter().any(is_of_sheet)
    };
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let header = lines
        .by_ref()
        .filter(|line| {
            ["name", "card series"].iter().any(|word| line.to_ascii_lowercase().contains(word))
        })
        .find_map(|line| {
            let marks = [',', ';', '\t'].map(Separator::Mark);
            marks
                .into_iter()
                .map(|mark| Header::new(&Row::split(0, line, mark), mark))
                .find(is_query)
        })?;
    let (name, identity) = (
        header.find(&NAME_KEYS).or(header.find(&["name"])),
        header.find(&["uuid", "pcibusid", "index"]),
    );
    let mut seen = HashSet::new();
    let rows = lines.map(|line| Row::split(0, line, header.separator)).filter(|row| {
        row.len() == header.columns.len()
            && !header.is_repeated_by(row)
            && row.at(name).contains(char::is_alphabetic)
            && (identity.is_none() || seen.insert(row.at(identity).to_owned()))
    });
    Some(rows.map(|row| row.at(name).to_owned()).collect())
}

/// `nvidia-smi`, alone or with `-L`, `-q` or `--query-gpu=name`; `rocm-smi --showproductname`;
/// `amd-smi`, alone or with `static`.
pub fn cards(text: &str) -> Vec<String> {
    let mut names = queried_names(text).unwrap_or_else(|| printed_names(text));
    if shows_slices(text) {
        names.iter_mut().for_each(|name| name.push_str(SLICE));
    }
    names
}

fn printed_names(text: &str) -> Vec<String> {
    let (has_nvidia_table, has_amd_table) = (text.contains("NVIDIA-SMI"), text.contains("AMD-SMI"));
    let is_bare_query = text.lines().map(str::trim).all(|line| {
        line.is_empty()
            || line == "name"
            || line.starts_with("NVIDIA ") && !line.contains([',', ';', '\t'])
    });
    let (mut names, mut is_licence) = (Vec::new(), false);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let bare = (is_bare_query && line.starts_with("NVIDIA ")).then(|| line.to_owned());
        let name = listed_name(line)
            .or_else(|| has_nvidia_table.then(|| nvidia_table_name(line)).flatten())
            .or_else(|| has_amd_table.then(|| amd_table_name(line)).flatten())
            .or(bare);
        match (name, line.rsplit_once(':')) {
            (Some(name), _) => names.push(name),
            (None, Some((key, name))) if normalised(key) == "productname" && !key.contains('_') => {
                names.extend(
                    (!is_licence && !name.trim().is_empty()).then(|| name.trim().to_owned()),
                );
            }
            (None, Some((before, value))) => {
                add_keyed(&mut names, before.rsplit(':').next().unwrap_or(before), value);
            }
            (None, _) => {}
        }
        // In a virtual machine, the next `Product Name` is the licence's.
        is_licence = line.ends_with("Licensed Product");
    }
    names
}

/// `GPU 0: NVIDIA H200 (UUID: …)`. The indented `MIG` lines are slices of that GPU.
fn listed_name(line: &str) -> Option<String> {
    Some(line.strip_prefix("GPU ")?.split_once(": ")?.1.split_once(" (UUID")?.0.to_owned())
}

/// `|   0  NVIDIA H100 80GB HBM3      On  | 00000000:18:00.0 Off | …`
fn nvidia_table_name(line: &str) -> Option<String> {
    let words: Vec<&str> = line.strip_prefix('|')?.split('|').next()?.split_whitespace().collect();
    match &words[..] {
        [index, name @ .., "On" | "Off" | "WDDM" | "TCC"] if index.parse::<u32>().is_ok() => {
            Some(name.join(" "))
        }
        _ => None,
    }
}

/// `| 0000:09:00.0    AMD Instinct MI325X | 0 % …`
fn amd_table_name(line: &str) -> Option<String> {
    let (address, name) = line.strip_prefix('|')?.split('|').next()?.trim().split_once(' ')?;
    (address.matches(':').count() == 2).then(|| name.trim().to_owned())
}

/// `rocm-smi --json` and `amd-smi static --json`.
fn read_json(document: &Value) -> Option<Content> {
    fn collect(value: &Value, names: &mut Vec<String>) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| collect(item, names)),
            Value::Object(fields) => fields.iter().for_each(|(key, field)| match field.as_str() {
                Some(value) => add_keyed(names, key, value),
                None => collect(field, names),
            }),
            _ => {}
        }
    }
    let mut names = Vec::new();
    collect(document, &mut names);
    found(names)
}
