//! One row of an inventory, as a kernel.

use super::fields::{time_column, time_unit};
use super::{Field, Inventory};
use crate::base::{ReadLog, quoted};
use crate::formats::sheet::cells::{word_of, yes_or_no};
use crate::profile::{library_of, name};
use crate::table::{NumberKind, Row, normalised, units};
use portcost_model::{Bound, Catalog, Class, Feature, Kernel, Route};
use std::collections::BTreeSet;

/// A bad cell leaves its field unknown. Only a row without a name, or for no kernels, is left out.
pub(super) fn kernel(
    sheet: &Inventory<'_>,
    row: &Row,
    are_times_unitless: bool,
    log: &mut ReadLog<'_>,
) -> Option<Kernel> {
    let class =
        sheet.parsed(row, Field::Class, "mechanical, retune or rewrite", log, class).ok().flatten();
    let of_class = class
        .filter(|_| !sheet.columns.has(Field::Name))
        .map(|class| format!("{} kernels", class.label()));
    let Some(written) = sheet.text(row, Field::Name).map(str::to_owned).or(of_class) else {
        log.fault(row.line, "the row names no kernel, and was left out.");
        return None;
    };
    let count = sheet.whole::<u32>(row, Field::Count, 0, log).ok().flatten();
    let full = name::full_name(&written);
    let name = if is_signature(&written) {
        name::base_name(&full)
    } else {
        written.chars().take(portcost_model::limits::TEXT_CHARS).collect()
    };
    let is_from_profile = time_column(&sheet.columns).is_some()
        && !sheet.columns.has(Field::Library)
        && !sheet.columns.has(Field::File);
    let by_name =
        is_from_profile.then(|| library_of(&name, &full, log.catalog)).flatten().map(str::to_owned);
    let given = sheet.text(row, Field::Library).filter(|text| {
        !["none", "no", "own", "custom", "yourowncode"].contains(&normalised(text).as_str())
    });
    let launches = sheet.whole(row, Field::Launches, 0, log).ok().flatten();
    let route = |text: &str| word_of(text, Route::ALL, |route| [route.word(), route.label()]);
    (count != Some(0)).then(|| Kernel {
        name,
        count,
        class,
        library: given.map(|text| library_id(text, log.catalog)).or(by_name),
        file: sheet.text(row, Field::File).map(str::to_owned),
        line: sheet.whole(row, Field::Line, 1, log).ok().flatten(),
        lines: sheet.whole(row, Field::Lines, 1, log).ok().flatten(),
        launches,
        written_in: sheet
            .parsed(row, Field::WrittenIn, "a language such as cuda", log, route)
            .ok()
            .flatten(),
        plain_ptx: sheet.parsed(row, Field::PlainPtx, "yes or no", log, yes_or_no).ok().flatten(),
        copy_group: sheet.text(row, Field::CopyGroup).map(str::to_owned),
        features: sheet.text(row, Field::Features).and_then(|text| features(text, row.line, log)),
        bound: sheet
            .parsed(
                row,
                Field::Bound,
                "memory, fp32, fp64, matrix16, matrix8, int8, link or latency",
                log,
                bound,
            )
            .ok()
            .flatten(),
        time_ns: time_ns(sheet, row, launches, are_times_unitless, log),
        shared_memory_bytes: shared_bytes(sheet, row, log),
        ..Kernel::default()
    })
}

/// `solver (old)` is someone's label; `solver(float *)` is a signature.
fn is_signature(written: &str) -> bool {
    written.starts_with("_Z")
        || written.starts_with("void ")
        || written.find(['(', '<']).is_some_and(|start| {
            start > 0
                && !written[..start].contains(' ')
                && written.ends_with([')', '>'])
                && !written.contains("</")
        })
}

/// Times with a unit and times without do not compare, so a sheet has one kind or the other.
fn time_ns(
    sheet: &Inventory<'_>,
    row: &Row,
    launches: Option<u64>,
    is_unitless: bool,
    log: &mut ReadLog<'_>,
) -> Option<f64> {
    let (field, _) = time_column(&sheet.columns)?;
    let times = if field == Field::MeanTime { launches? as f64 } else { 1.0 };
    let wanted =
        if is_unitless { "a bare number like the first time" } else { "a time such as 12 ms" };
    let read =
        sheet.number(row, (field, NumberKind::Measure, wanted), log, |value, unit, column| match (
            unit.trim_start_matches(['~', '≈', ' ']),
            time_unit(column),
        ) {
            ("", "") => is_unitless.then_some(value),
            _ if is_unitless => None,
            ("", unit) | (unit, _) => {
                Some(value * units::nanoseconds(unit)?).filter(|time| time.is_finite())
            }
        });
    read.ok().flatten().map(|time| time * times).filter(|time| time.is_finite())
}

fn shared_bytes(sheet: &Inventory<'_>, row: &Row, log: &mut ReadLog<'_>) -> Option<u64> {
    let units = [("b byte bytes", 1.0), ("k kb kib", 1024.0)];
    let is_in_bytes = sheet
        .text(row, Field::SharedMemory)
        .is_some_and(|cell| cell.ends_with(|c: char| c.is_ascii_digit()))
        && sheet.columns.get(Field::SharedMemory).is_some_and(|column| means_bytes(&column.unit));
    if is_in_bytes {
        return sheet.whole(row, Field::SharedMemory, 0, log).ok().flatten();
    }
    sheet
        .measure(row, Field::SharedMemory, "a size such as 48 KB", &units, log)
        .ok()
        .flatten()
        .map(|bytes| bytes.round() as u64)
}

/// Whether a header's bracket says bytes, or names no unit at all.
fn means_bytes(unit: &str) -> bool {
    const NO_UNIT: [&str; 5] = ["per", "block", "max", "static", "dynamic"];
    let rest = NO_UNIT.iter().fold(normalised(unit), |rest, word| rest.replace(word, ""));
    rest.is_empty() || rest.starts_with('b')
}

/// The dataset's id for a library's id or name. One that it lacks stays as written.
pub fn library_id(text: &str, catalog: &Catalog) -> String {
    catalog.find_library(text.trim()).map_or(text.trim(), |library| &library.id).to_owned()
}

/// None if the cell names features but none is known: an empty list would call the kernel plain.
fn features(text: &str, line: u64, log: &mut ReadLog<'_>) -> Option<Vec<Feature>> {
    let known = |text: &str| {
        word_of(text, Feature::ALL, |feature| [feature.word(), feature.label()]).or_else(|| {
            match normalised(text).as_str() {
                "ptx" | "asm" | "inlineasm" => Some(Feature::InlinePtx),
                "shuffle" | "shuffles" | "warpshuffle" | "warpshuffles" | "warpintrinsics" => {
                    Some(Feature::WarpOps)
                }
                "sharedmemory" => Some(Feature::SharedTile),
                "double" => Some(Feature::Fp64),
                _ => None,
            }
        })
    };
    let parts = text.split([',', ';', '|', '+']).map(str::trim);
    let (mut found, mut has_unknown) = (BTreeSet::new(), false);
    for part in parts.filter(|part| !part.is_empty() && normalised(part) != "none") {
        let whole = known(part).map(|feature| vec![feature]);
        if let Some(features) = whole.or_else(|| part.split_whitespace().map(known).collect()) {
            found.extend(features);
        } else {
            has_unknown = true;
            let part = quoted(part);
            log.fault(
                line,
                &format!("{part} is not a feature that portcost knows, and was left out."),
            );
        }
    }
    (!(has_unknown && found.is_empty())).then(|| found.into_iter().collect())
}

pub(super) fn class(text: &str) -> Option<Class> {
    word_of(text, Class::ALL, |class| [class.word(), class.label()])
}

pub(super) fn bound(text: &str) -> Option<Bound> {
    match normalised(text).trim_end_matches("bound") {
        "bandwidth" | "dram" | "mem" => Some(Bound::Memory),
        "tensor" | "tensorcore" | "tensorcores" | "fp16" | "bf16" => Some(Bound::Matrix16),
        "fp8" => Some(Bound::Matrix8),
        "i8" | "imma" => Some(Bound::Int8),
        "interconnect" | "nvlink" | "xgmi" | "communication" | "comm" | "comms" | "collective"
        | "collectives" => Some(Bound::Link),
        other => word_of(other, Bound::ALL, |bound| [bound.word(), bound.label()]),
    }
}
