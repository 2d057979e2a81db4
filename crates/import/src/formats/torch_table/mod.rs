//! The table that the PyTorch profiler prints: `prof.key_averages().table()`.

mod layout;
mod sorting;

use crate::base::{ReadLog, listed, quoted};
use crate::content::Content;
use crate::formats::format::{Format, Reader};
use crate::profile::{
    CUT, KernelName, Launches, PYTORCH, ROCM_RUNTIME_KERNEL, SEVERAL_TABLES, Tally, Tool,
    library_of_cut, name,
};
use crate::table::{Lines, has_any};
use layout::{Layout, Row};
use portcost_model::vocabulary::Vendor;
use portcost_model::{Catalog, Problem};
use sorting::Sorted;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub const FORMAT: Format = Format {
    id: "pytorch-table",
    label: "PyTorch profiler's table",
    readers: &[Reader::Line(recognises, read), Reader::Text(|text, _| refuse_edited(text))],
};

const EDITED_TABLE: &str = "is the PyTorch profiler's table with its columns changed or its header \
    missing, so its kernels cannot be told from the operators that repeat their time. Paste the \
    whole table as it was printed.";

const WHOLE_TABLE: &str = "Print it with `table(row_limit=-1, max_name_column_width=200)`.";
const RECORD_GPU: &str = "Record with `torch.profiler.profile(activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA])`.";

struct Table {
    layout: Layout,
    rows: Vec<Row>,
    host_total_ns: Option<f64>,
    device_total_ns: Option<f64>,
}

fn recognises(line: &str) -> bool {
    Layout::under(line).is_some()
}

fn refuse_edited(text: &str) -> Result<Option<Content>, Problem> {
    let is_edited = has_any(text, &["Self CPU time total", "Self CUDA time total"])
        || text.contains("aten::") && has_any(text, &["Self CUDA", "Self XPU", "CUDA total"]);
    if is_edited { Err(Problem::new("", EDITED_TABLE)) } else { Ok(None) }
}

fn read(lines: &mut Lines<'_>, log: &mut ReadLog<'_>) -> Result<Content, Problem> {
    let tables = tables(lines, log)?;
    let mut tally = Tally::for_tool(Tool::new(FORMAT.id, None));
    tally.framework = Some(PYTORCH);
    tally.vendor = vendor(&tables)?;
    let runs = runs(&tables, log);
    if runs.len() > 1 {
        log.note(SEVERAL_TABLES);
    }
    for run in &runs {
        add(run, &mut tally, log)?;
    }
    note_guesses(&runs, log);
    tally.finish(&refusal(&tables), log).map(Content::Profile)
}

fn tables(lines: &mut Lines<'_>, log: &mut ReadLog<'_>) -> Result<Vec<Table>, Problem> {
    let mut tables: Vec<Table> = Vec::new();
    while let Some(line) = lines.next()? {
        if let Some(layout) = Layout::under(&line.text) {
            tables.push(Table {
                layout,
                rows: Vec::new(),
                host_total_ns: None,
                device_total_ns: None,
            });
            continue;
        }
        let Some(table) = tables.last_mut().filter(|it| it.device_total_ns.is_none()) else {
            continue;
        };
        if line.text.contains(" time total:") {
            let mut pieces = line.text.split(" time total:").peekable();
            while let (Some(label), Some(value)) = (pieces.next(), pieces.peek()) {
                let is_host = label.ends_with("CPU");
                let total =
                    if is_host { &mut table.host_total_ns } else { &mut table.device_total_ns };
                *total = value.split_whitespace().next().and_then(layout::nanoseconds);
            }
        } else if table.host_total_ns.is_none() {
            match table.layout.row(line.number, &line.text) {
                Some(row) => table.rows.push(row),
                None if layout::is_like_row(&line.text) => {
                    log.fault(line.number, "the row does not fit the columns, and was left out.");
                }
                None => {}
            }
        }
    }
    Ok(tables)
}

/// PyTorch calls AMD's cards CUDA too, but lists their runtime's calls.
fn vendor(tables: &[Table]) -> Result<Option<Vendor>, Problem> {
    let mut names = tables.iter().flat_map(|table| &table.rows).map(|row| row.name.as_str());
    match tables.iter().find_map(|table| table.layout.device.as_deref()) {
        Some("XPU" | "HPU") => Ok(Some(Vendor::Intel)),
        Some(other @ ("NPU" | "MLU" | "MTIA" | "MUSA" | "MPS" | "XLA")) => Err(Problem::new(
            "",
            format!(
                "is the PyTorch profiler's table for the device {}, which is not a card from NVIDIA, AMD or Intel.",
                quoted(other)
            ),
        )),
        _ => Ok(names.find_map(|name| match name {
            "hipLaunchKernel"
            | "hipExtModuleLaunchKernel"
            | "hipModuleLaunchKernel"
            | "hipGraphLaunch" => Some(Vendor::Amd),
            _ => name.starts_with("aten::miopen_").then_some(Vendor::Amd),
        })),
    }
}

/// Tables with the same totals are one run in other orders. The one that names most of it counts.
fn runs<'t>(tables: &'t [Table], log: &mut ReadLog<'_>) -> Vec<Sorted<'t>> {
    let mut runs: BTreeMap<[u64; 2], Sorted<'t>> = BTreeMap::new();
    let named_ns = |run: &Sorted<'_>| run.kernels.iter().map(|row| row.time_ns).sum::<f64>();
    for table in tables.iter().filter(|table| table.layout.device.is_some()) {
        let run = sorting::sort(&table.rows, table.device_total_ns, log.catalog);
        let totals =
            [table.host_total_ns.unwrap_or(0.0), table.device_total_ns.unwrap_or(named_ns(&run))];
        let key = totals.map(f64::to_bits);
        if runs.contains_key(&key) {
            log.note("It prints the same run more than once. The fullest table was read.");
        }
        if runs.get(&key).is_none_or(|known| named_ns(known) < named_ns(&run)) {
            runs.insert(key, run);
        }
    }
    runs.into_values().collect()
}

fn add(run: &Sorted<'_>, tally: &mut Tally, log: &mut ReadLog<'_>) -> Result<(), Problem> {
    let mut seen: HashMap<&str, usize> = HashMap::new();
    for row in &run.kernels {
        let turn = *seen.entry(&row.name).and_modify(|turn| *turn += 1).or_insert(1);
        let launches = Launches { time_ns: row.time_ns, count: row.calls, ..Launches::default() };
        let naming = |catalog: &Catalog| named(&row.name, turn, catalog);
        tally.add_named(&format!("{} {turn}", row.name), &naming, launches, row.line, log)?;
    }
    tally.copies_ns += run.copies_ns;
    tally.unnamed_ns += run.missing_ns;
    if run.kernels.is_empty() {
        return Ok(());
    }
    if run.missing_ns > 0.0 {
        log.note(format!("The table leaves out some rows. {WHOLE_TABLE}"));
    } else if run.kernels.iter().any(|row| row.name.ends_with("...")) {
        log.note(format!("Some names are cut short, which can hide a kernel's library and what limits it. {WHOLE_TABLE}"));
    }
    if run.assumes_ranges_in_total {
        log.note("Its total seems to count ranges as well as kernels, as some versions of PyTorch do, so their time was taken off it.");
    }
    if run.is_unchecked {
        log.note("Its kernels could not be matched to its total, so rows may be missing or repeated. A trace would settle that.");
    }
    Ok(())
}

fn note_guesses(runs: &[Sorted<'_>], log: &mut ReadLog<'_>) {
    let ranges = BTreeSet::from_iter(runs.iter().flat_map(|run| &run.taken_as_ranges));
    if !ranges.is_empty() {
        let names = listed(&Vec::from_iter(ranges));
        log.note(format!("Taken as ranges around other kernels, and not counted: {names}."));
    }
    let doubted = BTreeSet::from_iter(runs.iter().flat_map(|run| &run.doubted));
    if !doubted.is_empty() {
        let names = listed(&Vec::from_iter(doubted));
        log.note(format!(
            "Counted as kernels of your own: {names}. Remove any that is a `record_function` range."
        ));
    }
}

/// `turn` counts the rows with this printed name. They are different kernels if the name was cut.
fn named(printed: &str, turn: usize, catalog: &Catalog) -> KernelName {
    let Some(visible) = printed.strip_suffix("...") else {
        let named = KernelName::of(printed, catalog);
        let runtime = printed.starts_with(ROCM_RUNTIME_KERNEL).then(|| PYTORCH.to_owned());
        return KernelName { library: named.library.or(runtime), ..named };
    };
    let full = name::full_name(visible);
    let mut base = name::base_name(&full);
    let library = library_of_cut(&base, &full, catalog).map(str::to_owned);
    let is_in_return_type = base == "std::enable_if";
    if is_in_return_type || full.trim_end().ends_with(name::last_segment(&base)) {
        base.push(CUT);
        if turn > 1 {
            base += &format!(" {turn}");
        }
    }
    KernelName { base, full: format!("{full}{CUT}"), library }
}

/// Why tables gave no kernel.
fn refusal(tables: &[Table]) -> String {
    let any = |test: fn(&Table) -> bool| tables.iter().any(test);
    let cause = if any(|table| table.layout.device.is_some() && !table.rows.is_empty()) {
        format!(
            "none of its rows is a GPU kernel, only operators, ranges or copies. {WHOLE_TABLE} If it still has none, it is from the old profiler. {RECORD_GPU}"
        )
    } else if any(|table| {
        table.layout.device.is_some()
            || !table.layout.names_device && table.device_total_ns.is_some()
    }) {
        "no row of it is whole. Its lines may have been wrapped or cut when it was copied."
            .to_owned()
    } else if any(|table| table.layout.names_device) {
        format!(
            "it is from an old version, which times operators and names no kernels. {RECORD_GPU}"
        )
    } else {
        format!("it has only CPU times. {RECORD_GPU}")
    };
    format!("is the PyTorch profiler's table, but {cause}")
}
