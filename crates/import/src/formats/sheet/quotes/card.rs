//! A quote's card: from its name, and from what the row says of its memory and its socket.

use super::amount::figure;
use super::cues::{mentions_card, opening, roughly};
use super::fields::{Field, Quotes};
use super::parts::has_part;
use crate::base::{ReadLog, quoted};
use crate::formats::sheet::cells::Unread;
use crate::table::{Row, is_among, normalised};
use portcost_model::vocabulary::Vendor;
use portcost_model::{Card, Catalog};

/// Sellers round: a B200 of 180 GB is listed with 192.
const MEMORY_ROUNDING: f64 = 0.1;
const SOCKETS: [&str; 3] = ["nvl", "sxm", "pcie"];
/// Words for the machine around a card, and the firms that build a card under its maker's name.
const MACHINE_WORDS: &str = "server system node machine instance workstation baseboard board gpus nvlink \
    pny asus msi gigabyte zotac leadtek sapphire asrock xfx dell hpe lenovo supermicro";
/// The key of a card's memory in a cloud catalogue's `GpuInfo`.
const CATALOGUE_SIZE: &str = "SizeInMiB";

/// The card's name in a cell, and how many it says that there are.
pub(super) fn named<'c>(cell: &'c str, catalog: &Catalog) -> (Option<u32>, &'c str) {
    let cell = without_lanes(opening(cell));
    if catalog.find_card(cell).is_ok() {
        return (None, cell);
    }
    let count = |digits: &str| digits.parse().ok().filter(|count| (1..1000).contains(count));
    let is_digit = |c: char| c.is_ascii_digit();
    let mut readings = Vec::new();
    for (at, mark) in cell.match_indices(['x', 'X', '×']) {
        let (left, right) = (cell[..at].trim_end(), cell[at + mark.len()..].trim_start());
        let (lead, rest) = (left.trim_end_matches(is_digit), right.trim_start_matches(is_digit));
        // `Server with 8x MI300X, 2 TB`
        if !lead.ends_with(char::is_alphanumeric) {
            let name = right.split([',', ';', '+']).next().unwrap_or_default();
            let name = if name.contains('(') { name } else { name.trim_end_matches(')') };
            readings.extend(count(&left[lead.len()..]).map(|count| (count, name.trim())));
        }
        // `H100 SXM x8`
        if cell[..at].ends_with([' ', '(']) && ["", ")"].contains(&rest) {
            let name = left.trim_end_matches([' ', '(']);
            readings.extend(count(&right[..right.len() - rest.len()]).map(|count| (count, name)));
        }
    }
    // `HGX H200 8-GPU`
    for (at, _) in cell.match_indices("-GPU") {
        let lead = cell[..at].trim_end_matches(is_digit);
        readings.extend(
            count(&cell[lead.len()..at])
                .map(|count| (count, lead.trim_end_matches([' ', '(', ',']))),
        );
    }
    let found = readings.iter().find(|(_, name)| mentions_card(name, catalog));
    found.or(readings.first()).map_or((None, cell), |(count, name)| (Some(*count), name))
}

/// The 16 of `PCIe 5.0 x16` is the width of the bus.
fn without_lanes(cell: &str) -> &str {
    let Some(end) = cell.to_ascii_lowercase().rfind("pcie").map(|at| at + "pcie".len()) else {
        return cell;
    };
    let rest = normalised(&cell[end..].replace('×', "x"));
    let lanes = rest.trim_start_matches("gen").trim_start_matches(|c: char| c.is_ascii_digit());
    if lanes == "x16" { &cell[..end] } else { cell }
}

/// `cards` is how many a total of memory may be shared among.
pub(super) fn found<'a>(
    sheet: &Quotes<'_>,
    row: &Row,
    name: &str,
    cards: Option<u32>,
    log: &mut ReadLog<'a>,
) -> Result<&'a Card, Unread> {
    let catalog = log.catalog;
    let name = with_socket(sheet, row, name, catalog);
    let mut chosen = log.answers.card_names.iter();
    let chosen = chosen.find(|(written, _)| written.eq_ignore_ascii_case(&name));
    let name = chosen.map_or(name, |(_, card)| card.clone());
    let stated =
        sheet.columns.get(Field::Memory).and_then(|column| Some((column, column.text(row)?)));
    let Some((column, cell)) = stated
        .filter(|(column, cell)| column.spelling != "gpuinfo" || cell.contains(CATALOGUE_SIZE))
    else {
        return by_name(&name, catalog).map_err(|cause| unknown(&cause, &name, row, log));
    };
    let Some(size) = gigabytes(cell, &column.unit) else {
        log.fault(
            row.line,
            &format!("{} is no size, so the card's name alone was read.", column.shown(row)),
        );
        return by_name(&name, catalog).map_err(|cause| unknown(&cause, &name, row, log));
    };
    let cards = f64::from(cards.unwrap_or(1));
    let sizes = match column.spelling {
        said if said.contains("total") => [size / cards; 2],
        said if said.contains("per") || is_among(said, "vramgpu gpuinfo") => [size; 2],
        _ => [size, size / cards],
    };
    let is_host_memory = |card: &Card| {
        is_among(column.spelling, "memory speicher")
            && size >= 64.0
            && card.memory_gb_per_card.is_some_and(|own| size > 1.6 * own * cards)
    };
    match by_name(&name, catalog) {
        Ok(card) if card.memory_gb_per_card.is_none() || has_memory(card, &sizes) => Ok(card),
        Ok(card) if is_host_memory(card) => {
            log.note(format!(
                "{} is more than the cards have, so was taken for the machine's own.",
                column.title()
            ));
            Ok(card)
        }
        Ok(card) => {
            let own = card.memory_gb_per_card.unwrap_or_default();
            let shown = format!("{} GB under {}", figure(size), column.title());
            let cause = format!(
                "{shown} makes it another variant than the dataset's {}, which has {own} GB.",
                card.name
            );
            Err(unknown(&cause, &name, row, log))
        }
        Err(cause) => by_memory(&plain(&name), &sizes, catalog)
            .ok_or_else(|| unknown(&cause, &name, row, log)),
    }
}

/// A bare `H100` is settled by a column of sockets, or by an instance called `gpu_8x_h100_sxm5`.
fn with_socket(sheet: &Quotes<'_>, row: &Row, name: &str, catalog: &Catalog) -> String {
    let socket_in =
        |text: &str| SOCKETS.into_iter().find(|socket| text.to_lowercase().contains(socket));
    let instance = sheet.text(row, Field::Name).filter(|text| mentions_card(text, catalog));
    let stated = sheet.text(row, Field::FormFactor).and_then(socket_in);
    // Only NVIDIA sells one model for several sockets. Beside another's, `PCIe` is about the machine.
    let has_variants = !catalog.find_card(name).is_ok_and(|card| card.vendor() != Vendor::Nvidia);
    match stated
        .or(instance.and_then(socket_in))
        .filter(|_| has_variants && socket_in(name).is_none())
    {
        Some("pcie") => format!("{name} PCIe"),
        Some(socket) => format!("{name} {}", socket.to_uppercase()),
        None => name.to_owned(),
    }
}

/// Also by a name with words for the machine, or with a rounded memory.
fn by_name<'a>(name: &str, catalog: &'a Catalog) -> Result<&'a Card, String> {
    catalog.find_card(name).or_else(|cause| {
        let plain = plain(name);
        let size_of = |word: &str| word.to_lowercase().strip_suffix("gb")?.parse::<f64>().ok();
        let is_kind_of_memory =
            |word: &str| ["hbm", "gddr"].iter().any(|kind| word.to_lowercase().starts_with(kind));
        let by_size = || {
            let size = plain.split(' ').find_map(size_of)?;
            let rest =
                plain.split(' ').filter(|word| size_of(word).is_none() && !is_kind_of_memory(word));
            let rest = Vec::from_iter(rest).join(" ");
            let card = catalog.find_card(&rest).ok().or_else(|| by_memory(&rest, &[size], catalog));
            card.filter(|card| has_memory(card, &[size]))
        };
        catalog.find_card(&plain).ok().or_else(by_size).ok_or_else(|| cause.brief())
    })
}

fn plain(name: &str) -> String {
    let words = name.split([' ', '(', ')', ',']).filter(|word| !word.is_empty());
    let words = words.filter(|word| !is_among(&word.to_lowercase(), MACHINE_WORDS));
    Vec::from_iter(words).join(" ").replace(" GB", "GB").replace("DGX", "HGX")
}

fn has_memory(card: &Card, sizes: &[f64]) -> bool {
    let fits = |own: f64| sizes.iter().any(|size| (size / own - 1.0).abs() <= MEMORY_ROUNDING);
    card.memory_gb_per_card.is_some_and(fits)
}

/// The one card that has this name and one of these sizes.
fn by_memory<'a>(name: &str, sizes: &[f64], catalog: &'a Catalog) -> Option<&'a Card> {
    let near = catalog.cards.iter().filter(|card| has_memory(card, sizes));
    let mut known = Vec::from_iter(near.filter_map(|card| card.memory_gb_per_card));
    known.sort_by(f64::total_cmp);
    known.dedup();
    let mut found =
        known.iter().filter_map(|size| catalog.find_card(&format!("{name} {size}GB")).ok());
    found.next().filter(|_| found.next().is_none())
}

/// From `80`, `8x 80 GB HBM3`, `1.5 TB`, or the `'SizeInMiB': 81920` of a cloud's catalogue.
fn gigabytes(cell: &str, header_unit: &str) -> Option<f64> {
    if let Some((_, rest)) = cell.split_once(CATALOGUE_SIZE) {
        let digits = rest.trim_start_matches(['\'', '"', ':', ' ']).split([',', '}']).next()?;
        // Some clouds put gigabytes there.
        return digits
            .trim()
            .parse()
            .ok()
            .map(|size: f64| if size < 1024.0 { size } else { size / 1024.0 });
    }
    let cell = cell.split(['(', '/']).next().unwrap_or(cell);
    let each = cell.split_once(['x', '×']).filter(|(count, _)| count.trim().parse::<u8>().is_ok());
    let (size, unit) = roughly(each.map_or(cell, |(_, each)| each))?;
    let unit = normalised(if unit.is_empty() { header_unit } else { &unit });
    match unit.chars().next() {
        Some('t') if !unit.starts_with("total") => Some(size * 1024.0),
        Some('m') => Some(size / 1024.0),
        // The 3 of `HBM3` is no size.
        _ if unit.starts_with("hbm") || unit.starts_with("gddr") => None,
        _ => Some(size),
    }
}

fn unknown(cause: &str, name: &str, row: &Row, log: &mut ReadLog<'_>) -> Unread {
    let is_new = !log.outline.unknown_cards.iter().any(|known| known.eq_ignore_ascii_case(name));
    if is_new && mentions_card(name, log.catalog) && log.catalog.find_card(name).is_err() {
        log.outline.unknown_cards.push(name.to_owned());
    }
    let is_other_part = has_part(name) && !mentions_card(name, log.catalog);
    let cause = if is_other_part { &format!("{} is no card.", quoted(name)) } else { cause };
    log.fault(row.line, &format!("{cause} The row was left out."));
    Unread
}
