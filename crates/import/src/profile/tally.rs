//! The running total of each kernel's launches, to which every reader of profiles adds.

use super::bound::{self, NameSigns, Utilisation};
use super::name::{self, UNNAMED_TIME, is_copy};
use super::row::ProfiledKernel;
use super::timeline::{HostTime, Timeline};
use super::{library, vendor};
use crate::base::{ReadLog, listed};
use crate::table::is_total;
use portcost_model::vocabulary::Vendor;
use portcost_model::{Bound, Catalog, Problem, limits, text};
use std::collections::{BTreeSet, HashMap};

/// Bytes of printed names remembered, so that each is demangled and looked up once.
const REMEMBERED_NAME_BYTES: usize = 16 << 20;
/// Device names kept. Any second one already makes the card unknown.
const DEVICE_NAMES: usize = 8;

pub const SEVERAL_TABLES: &str = "It holds more than one table of kernels. They were added up.";

/// What holds for every profile from one tool.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tool {
    /// That of its format.
    pub id: &'static str,
    /// The one maker whose cards it profiles.
    pub vendor: Option<Vendor>,
    /// Whether it may put an NVTX range and a slash before a kernel's name.
    pub prefixes_ranges: bool,
    /// Whether it runs a launch several times over to read counters, and not as the program would.
    pub replays_launches: bool,
    /// A note on what it leaves out.
    pub caveat: Option<&'static str>,
}

impl Tool {
    pub const fn new(id: &'static str, vendor: Option<Vendor>) -> Self {
        Self { id, vendor, prefixes_ranges: false, replays_launches: false, caveat: None }
    }
}

#[derive(Debug, Clone)]
pub struct Profile {
    pub tool: Tool,
    /// In the order first seen.
    pub rows: Vec<ProfiledKernel>,
    /// The card's name, as the tool gives it.
    pub device: Option<String>,
    /// Its maker, where the tool or the kernels show it.
    pub vendor: Option<Vendor>,
    /// Such as `9.0`.
    pub compute_capability: Option<String>,
    pub host_time: Option<HostTime>,
}

impl Profile {
    pub fn time_ns(&self) -> f64 {
        self.rows.iter().map(|row| row.time_ns).sum()
    }
}

/// One launch, or a tool's total over several.
#[derive(Debug, Clone, Copy, Default)]
pub struct Launches {
    pub time_ns: f64,
    pub count: Option<u64>,
    pub shared_memory_bytes: Option<f64>,
    pub used: Utilisation,
}

/// What a printed name stands for.
pub struct KernelName {
    /// The row's name.
    pub base: String,
    /// With its arguments.
    pub full: String,
    pub library: Option<String>,
}

impl KernelName {
    pub fn of(printed: &str, catalog: &Catalog) -> Self {
        let full = name::full_name(printed);
        Self::with_base(name::base_name(&full), full, catalog)
    }

    pub fn with_base(base: String, full: String, catalog: &Catalog) -> Self {
        let base = if base.trim().is_empty() { "unnamed".to_owned() } else { base };
        let library = library::library_of(&base, &full, catalog).map(str::to_owned);
        Self { base, full, library }
    }
}

#[derive(Default)]
pub struct Tally {
    tool: Tool,
    rows: Vec<ProfiledKernel>,
    row_of: HashMap<(String, Option<String>), usize>,
    remembered: HashMap<String, (usize, NameSigns)>,
    remembered_bytes: usize,
    pub copies_ns: f64,
    rounded_to_zero: usize,
    devices: BTreeSet<String>,
    pub vendor: Option<Vendor>,
    /// The framework whose profiler this is.
    pub framework: Option<&'static str>,
    /// Kernel time that the profile states, but gives to no kernel.
    pub unnamed_ns: f64,
    pub compute_capability: Option<String>,
    pub timeline: Timeline,
}

impl Tally {
    pub fn for_tool(tool: Tool) -> Self {
        Self { tool, ..Self::default() }
    }

    /// Adds launches under the name that the tool printed. Says whether they were a kernel's.
    pub fn add(
        &mut self,
        printed: &str,
        launches: Launches,
        line: u64,
        log: &mut ReadLog<'_>,
    ) -> Result<bool, Problem> {
        let has_ranges = self.tool.prefixes_ranges;
        let naming = |catalog: &Catalog| {
            KernelName::of(if has_ranges { name::without_range(printed) } else { printed }, catalog)
        };
        self.add_named(printed, &naming, launches, line, log)
    }

    /// The same for a tool whose names need a `naming` of their own. It is asked once for each.
    pub fn add_named(
        &mut self,
        printed: &str,
        naming: &dyn Fn(&Catalog) -> KernelName,
        launches: Launches,
        line: u64,
        log: &mut ReadLog<'_>,
    ) -> Result<bool, Problem> {
        if is_copy(printed) {
            self.copies_ns += launches.time_ns;
            return Ok(false);
        }
        if is_total(printed) && launches.count != Some(1) && printed.starts_with(char::is_uppercase)
        {
            return Ok(false);
        }
        if !printed.contains(char::is_alphabetic) {
            log.fault(line, "the row names no kernel, and was left out.");
            return Ok(false);
        }
        let (index, signs) = match self.remembered.get(printed) {
            Some(known) => *known,
            None => self.remember(printed, naming(log.catalog))?,
        };
        self.rounded_to_zero += usize::from(launches.time_ns == 0.0);
        let row = &mut self.rows[index];
        let launch_ns = launches.time_ns / launches.count.unwrap_or(1).max(1) as f64;
        let limit = bound::limit_of(launches.used, signs, launch_ns);
        // A collective's counters show it polling while it waits for the other cards.
        let used =
            if limit.bound == Some(Bound::Link) { Utilisation::default() } else { launches.used };
        row.add_time(launches.time_ns, limit, used);
        row.launches =
            row.launches.zip(launches.count).map(|(sum, count)| sum.saturating_add(count));
        row.shared_memory_bytes =
            row.shared_memory_bytes.max(launches.shared_memory_bytes.map(|bytes| bytes as u64));
        Ok(true)
    }

    fn remember(
        &mut self,
        printed: &str,
        named: KernelName,
    ) -> Result<(usize, NameSigns), Problem> {
        let KernelName { base, full, library } = named;
        self.vendor = self.vendor.or_else(|| vendor::of_kernel(printed));
        let signs = NameSigns::of(&base, &full, library.is_some());
        let index = *self.row_of.entry((base.clone(), library.clone())).or_insert(self.rows.len());
        if index == limits::KERNELS {
            return Err(Problem::new(
                "",
                format!(
                    "names more than the limit of {index} kernels. Profile a shorter part of the run."
                ),
            ));
        }
        if index == self.rows.len() {
            self.rows.push(ProfiledKernel {
                name: base,
                library,
                launches: Some(0),
                ..ProfiledKernel::default()
            });
        }
        self.remembered_bytes += printed.len() + size_of::<(String, usize, NameSigns)>();
        if self.remembered_bytes > REMEMBERED_NAME_BYTES {
            (self.remembered, self.remembered_bytes) = Default::default();
        }
        self.remembered.insert(printed.to_owned(), (index, signs));
        Ok((index, signs))
    }

    /// Takes `NVIDIA H200` or `NVIDIA H200 (0)`. A bare device number names nothing.
    pub fn ran_on(&mut self, device: &str) {
        let is_index =
            |(_, index): &(&str, &str)| index.trim_end_matches(')').parse::<u32>().is_ok();
        let name = device.rsplit_once(" (").filter(is_index).map_or(device, |(name, _)| name);
        if name.contains(char::is_alphabetic)
            && self.devices.len() < DEVICE_NAMES
            && !self.devices.contains(name)
        {
            self.devices.insert(name.to_owned());
        }
    }

    /// A row named `sum` is a kernel, unless it has the time of all the others together.
    fn drop_sum(&mut self, log: &mut ReadLog<'_>) {
        const ROUNDING: f64 = 0.001;
        let half = self.rows.iter().map(|row| row.time_ns).sum::<f64>() / 2.0;
        let is_sum = |row: &ProfiledKernel| {
            row.name == "sum" && (row.time_ns - half).abs() < half * ROUNDING
        };
        if let Some(index) = self.rows.iter().position(is_sum).filter(|_| self.rows.len() > 2) {
            self.rows.remove(index);
            log.note("`sum` adds up the other rows, so was left out as a total.");
        }
    }

    /// It gets a row, so that the shares of the others stay true.
    fn add_unnamed_time(&mut self, log: &mut ReadLog<'_>) {
        if self.unnamed_ns <= 0.0 {
            return;
        }
        let named_ns: f64 = self.rows.iter().map(|row| row.time_ns).sum();
        let percent = 100.0 * self.unnamed_ns / (self.unnamed_ns + named_ns);
        log.note(format!(
            "It names no kernel for {percent:.1} % of the time. That time stays in, as one row of unknown kind; copies, and kernels of your own that need porting, may be part of it."
        ));
        self.rows.push(ProfiledKernel {
            name: UNNAMED_TIME.to_owned(),
            library: self.framework.map(str::to_owned),
            time_ns: self.unnamed_ns.round(),
            ..ProfiledKernel::default()
        });
    }

    /// `advice` is the error for a profile without kernel times.
    pub fn finish(mut self, advice: &str, log: &mut ReadLog<'_>) -> Result<Box<Profile>, Problem> {
        self.drop_sum(log);
        log.expect_some(self.rows.iter().any(|row| row.time_ns > 0.0), advice)?;
        let vendor = self.tool.vendor.or(self.vendor);
        self.add_unnamed_time(log);
        self.rows.iter_mut().for_each(|row| row.framework = self.framework);
        library::settle_by_company(&mut self.rows, vendor, log.catalog);
        let mut devices: Vec<String> = self.devices.into_iter().collect();
        if devices.len() > 1 {
            log.note(format!(
                "It ran on unlike cards ({}), and their times were added up.",
                listed(&devices)
            ));
            devices.clear();
        }
        // Over several steps, every kernel would have run several times.
        let may_be_only_step = self.rows.iter().any(|row| row.launches == Some(1));
        let profile = Profile {
            tool: self.tool,
            rows: self.rows,
            device: devices.pop(),
            vendor,
            compute_capability: self.compute_capability,
            host_time: self.timeline.host_time(may_be_only_step),
        };
        if self.rounded_to_zero > 0 {
            log.note(format!(
                "It gives a time of 0 in {}, so short kernels count for too little. Export it in a finer unit.",
                text::count(self.rounded_to_zero, "row")
            ));
        }
        if let Some(caveat) = self.tool.caveat {
            log.note(caveat);
        }
        let copies_percent = 100.0 * self.copies_ns / (self.copies_ns + profile.time_ns());
        if copies_percent >= 1.0 {
            log.note(format!("Copies and fills take {copies_percent:.0} % of the GPU's time. They are not kernels, and have no row."));
        }
        Ok(Box::new(profile))
    }
}
