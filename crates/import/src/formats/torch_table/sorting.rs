//! Which of a table's rows are kernels.
//!
//! Operators have CPU time, and repeat their kernels' time. The other rows are kernels, copies, and
//! the spans of `record_function` ranges, which the table does not tell apart.

use super::layout::Row;
use super::named;
use crate::table::is_among;
use portcost_model::Catalog;
use std::collections::HashMap;

/// Of the total. Each time has four digits or more.
const ROUNDING: f64 = 0.002;
/// Ranges that take this much of the total, and still fit in it beside the kernels, are part of it.
const LARGE_RANGES: f64 = 1.0 / 3.0;

const COPIES: [&str; 5] = ["Memcpy", "Memset", "CopyHostTo", "CopyDeviceTo", "FillBuffer"];
/// A name made of only these words is a step of the program.
const STEP_WORDS: &str = "backward batch bwd data decode decoder encoder epoch eval forward fwd \
    generate infer inference iter iteration loader loop loss model optim optimizer pass predict \
    prefill run step test train training update warmup";

#[derive(Default)]
pub struct Sorted<'r> {
    pub kernels: Vec<&'r Row>,
    pub copies_ns: f64,
    /// The time of rows that the table leaves out.
    pub missing_ns: f64,
    /// Rows that only their name or the total showed to be ranges.
    pub taken_as_ranges: Vec<&'r str>,
    /// Kernels that may be ranges.
    pub doubted: Vec<&'r str>,
    /// Whether the kernels take more than the total, or there is none to check them against.
    pub is_unchecked: bool,
    /// Whether the total was taken to include the ranges, without proof.
    pub assumes_ranges_in_total: bool,
}

enum Kind {
    Kernel,
    Copy,
    Range,
    /// A plain word, which may name a Triton kernel or a range.
    Doubtful,
}

/// What the other rows say of one.
#[derive(Default)]
struct Evidence<'r> {
    host_ns_by_name: HashMap<&'r str, f64>,
    device_ns_by_name: HashMap<&'r str, f64>,
    /// How many host rows and device rows have this time and these calls.
    alike: HashMap<(bool, u64, Option<u64>), usize>,
}

impl<'r> Evidence<'r> {
    fn new(rows: &'r [Row]) -> Self {
        let mut evidence = Self::default();
        for row in rows {
            let by_name = match row.is_host {
                true => &mut evidence.host_ns_by_name,
                false => &mut evidence.device_ns_by_name,
            };
            *by_name.entry(&row.name).or_default() += row.time_ns;
            *evidence.alike.entry((row.is_host, row.time_ns.to_bits(), row.calls)).or_default() +=
                1;
        }
        evidence
    }

    fn kind(&self, row: &Row, catalog: &Catalog) -> Kind {
        let name = row.name.as_str();
        let alike = |is_host| {
            self.alike.get(&(is_host, row.time_ns.to_bits(), row.calls)).map_or(0, |it| *it)
        };
        if COPIES.iter().any(|start| name.starts_with(start)) {
            return Kind::Copy;
        }
        let Some(is_signature) = symbol_form(name) else { return Kind::Range };
        let is_known = || named(name, 1, catalog).library.is_some();
        match self.host_ns_by_name.get(name) {
            // A range has a row on the host too. So has a compiled kernel, but with its very time.
            Some(0.0) => Kind::Range,
            Some(_) if is_known() => Kind::Kernel,
            Some(host_ns) => {
                let is_same = (host_ns - self.device_ns_by_name[name]).abs() <= host_ns * ROUNDING;
                let wraps_one_kernel = alike(false) > 1;
                if is_same && !wraps_one_kernel { Kind::Kernel } else { Kind::Range }
            }
            None if is_signature || is_known() => Kind::Kernel,
            None if alike(true) > 0 && alike(false) == 1 => Kind::Kernel,
            None => Kind::Doubtful,
        }
    }
}

/// None if no compiler would write `name`; else whether it is C++ rather than a plain word.
fn symbol_form(name: &str) -> Option<bool> {
    let name =
        name.trim_end_matches("...").trim_end_matches(" [clone .kd]").trim_end_matches(".kd");
    if ["void ", "std::", "_Z", "(anonymous namespace)::"].iter().any(|it| name.starts_with(it)) {
        return Some(true);
    }
    let (path, arguments) = name.split_at(name.find(['(', '<']).unwrap_or(name.len()));
    let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c));
    let takes_types =
        !arguments.strip_prefix('(').is_some_and(|it| it.starts_with(char::is_numeric));
    let is_symbol =
        path.trim_end_matches(':').split("::").all(is_word) && !path.starts_with("aten::");
    (is_symbol && takes_types).then_some(!arguments.is_empty())
}

fn is_named_like_step(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    !name.starts_with('_') && words.all(|word| is_among(word, STEP_WORDS))
}

fn is_named_like_kernel(name: &str) -> bool {
    name.starts_with('_') || name.to_lowercase().contains("kernel")
}

fn sum<'r>(rows: impl IntoIterator<Item = &'r &'r Row>) -> f64 {
    rows.into_iter().map(|row| row.time_ns).sum()
}

/// The total that the percentages were taken of, and the share of it by which that may be out.
fn implied_total(rows: &[Row]) -> Option<(f64, f64)> {
    let longest = rows.iter().max_by(|a, b| a.time_ns.total_cmp(&b.time_ns))?;
    let percent = longest.percent.filter(|percent| *percent >= 0.5)?;
    Some((longest.time_ns * 100.0 / percent, ROUNDING + 0.005 / percent))
}

pub fn sort<'r>(rows: &'r [Row], total_ns: Option<f64>, catalog: &Catalog) -> Sorted<'r> {
    let (evidence, mut sorted) = (Evidence::new(rows), Sorted::default());
    let (mut ranges_ns, mut doubtful) = (0.0, Vec::new());
    for row in rows.iter().filter(|row| !row.is_host && row.time_ns > 0.0) {
        match evidence.kind(row, catalog) {
            Kind::Kernel => sorted.kernels.push(row),
            Kind::Copy => sorted.copies_ns += row.time_ns,
            Kind::Range => ranges_ns += row.time_ns,
            Kind::Doubtful => doubtful.push(row),
        }
    }
    let total = total_ns.map(|total| (total, ROUNDING)).or_else(|| implied_total(rows));
    let (total_ns, slack_ns) = total.map_or((f64::INFINITY, 0.0), |(all, out)| (all, all * out));
    let operators: Vec<&Row> = rows.iter().filter(|row| row.is_host).collect();
    // PyTorch's own operators run no kernel of the user's, so leave that much less room for one.
    let built_in_ns = sum(operators.iter().filter(|row| row.name.starts_with("aten::")));
    let longest_operator_ns = operators.iter().map(|row| row.time_ns).fold(0.0, f64::max);
    let mut room_ns = total_ns - sorted.copies_ns - sum(&sorted.kernels);
    let adds_up = (room_ns - sum(&doubtful)).abs() <= slack_ns;
    let order = |row: &Row| (!is_named_like_kernel(&row.name), row.time_ns as u64);
    doubtful.sort_by_key(|row| order(row));
    for row in doubtful {
        let fits = row.time_ns <= room_ns + slack_ns
            && (row.time_ns <= longest_operator_ns
                || row.time_ns <= total_ns - built_in_ns + slack_ns);
        if adds_up || fits && !is_named_like_step(&row.name) {
            room_ns -= row.time_ns;
            sorted.kernels.push(row);
            sorted
                .doubted
                .extend((!adds_up && !is_named_like_kernel(&row.name)).then_some(&*row.name));
        } else {
            ranges_ns += row.time_ns;
            sorted.taken_as_ranges.push(&row.name);
        }
    }
    // Some versions count the ranges in their total too.
    let is_exact = (room_ns - ranges_ns).abs() <= slack_ns;
    let may_count_ranges = ranges_ns <= room_ns && built_in_ns + ranges_ns <= total_ns + slack_ns;
    if is_exact || may_count_ranges && ranges_ns >= total_ns * LARGE_RANGES {
        room_ns -= ranges_ns;
        sorted.assumes_ranges_in_total = !is_exact;
    }
    sorted.is_unchecked = total.is_none() || room_ns < -slack_ns;
    sorted.missing_ns = if total.is_some() && room_ns > slack_ns { room_ns } else { 0.0 };
    sorted
}
