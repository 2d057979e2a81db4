//! API calls, copies, idle time and rows that repeat others, which people list beside their kernels.

use crate::base::{ReadLog, listed};
use crate::profile::library_of;
use crate::table::is_among;
use portcost_model::Kernel;

const RUNTIMES: [&str; 6] = ["cuda", "cu", "hip", "ze", "cl", "__hip"];
/// Whole stems, since `cudaStreamCollide` and `cuInitGrid` are someone's kernels.
const CALLS: &str = "Launch Memcpy Memset Malloc Free MemAlloc MemFree MemGet MemHost MemPrefetch \
    HostAlloc HostMalloc HostFree HostRegister HostUnregister DeviceSync DeviceGet DeviceSet DeviceReset \
    DevicePrimary ThreadSync StreamSync StreamCreate StreamDestroy StreamWait StreamQuery StreamIs StreamGet \
    EventSync EventCreate EventDestroy EventRecord EventQuery EventElapsed EventHost GraphLaunch \
    GraphInstantiate ModuleLoad ModuleUnload ModuleGet ModuleLaunch ExtModuleLaunch ExtLaunch LibraryLoad \
    CtxSync CtxCreate CtxDestroy CtxSet CtxGet GetDevice SetDevice GetLastError GetProcAddress PeekAt FuncGet \
    FuncSet Occupancy Profiler PointerGet CommandList CommandQueue Enqueue Finish WaitForEvents";

/// Labels, without the words of [`PADDING`] and normalised.
const PAUSES: &str = "h2d d2h d2d htod dtoh dtod hosttodevice devicetohost devicetodevice hosttogpu \
    gputohost cputogpu gputocpu h2dd2h idle gpuidle deviceidle transfer transfers";
const SPANS: &str = "endtoend e2e wall wallclock walltime elapsed";
const PADDING: &str =
    "time total copy copies memcpy transfer transfers data memory pcie and latency";

/// Whether `name` is one of `labels`. With an underscore, as in `h2d_copy`, it is from the code.
fn is_labelled(name: &str, labels: &str) -> bool {
    let lower = name.to_lowercase().replace('→', " to ").replace("->", " to ");
    let words = Vec::from_iter(lower.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let core = String::from_iter(words.iter().copied().filter(|word| !is_among(word, PADDING)));
    let is_transfer = words.len() > 1 && words.iter().any(|word| is_among(word, labels));
    // A bare `wall` may be a solver's kernel.
    lower != "wall" && is_among(&core, labels) || core.is_empty() && is_transfer
}

/// The whole run, and PyTorch's operators beside the library kernels that hold their time.
fn leave_out_repeats(kernels: &mut Vec<Kernel>, log: &mut ReadLog<'_>) {
    const ROUNDING: f64 = 1.02;
    let size = |row: &Kernel| row.time_ns.or(row.time_share).unwrap_or(0.0);
    let is_operator = |row: &Kernel| row.name.starts_with("aten::");
    let is_launched = |row: &&Kernel| {
        let library = row.library.as_deref().or(library_of(&row.name, &row.name, log.catalog));
        !is_operator(row) && library.is_some_and(|library| library != "nccl")
    };
    let launched: f64 = match kernels.iter().any(is_operator) {
        true => kernels.iter().filter(is_launched).map(size).sum(),
        false => 0.0,
    };
    let is_repeat = |row: &mut Kernel| {
        row.class.is_none()
            && row.file.is_none()
            && (is_labelled(&row.name, SPANS)
                || is_operator(row) && launched > 0.0 && size(row) <= launched * ROUNDING)
    };
    let names = Vec::from_iter(kernels.extract_if(.., is_repeat).map(|row| row.name));
    if !names.is_empty() {
        log.note(format!(
            "These hold the time of other rows, and were left out: {}.",
            listed(&names)
        ));
    }
}

fn is_call_or_copy(name: &str) -> bool {
    let is_call = |rest: &str| CALLS.split(' ').any(|call| rest.starts_with(call));
    let lower = name.to_ascii_lowercase();
    let bare = lower.trim_start_matches('[').trim_start_matches("cuda ");
    let is_copy = ["memcpy", "memset"]
        .iter()
        .filter_map(|start| bare.strip_prefix(start))
        .any(|rest| rest.is_empty() || rest.starts_with([' ', ']']));
    is_copy
        || is_labelled(name, PAUSES)
        || RUNTIMES.iter().filter_map(|runtime| name.strip_prefix(runtime)).any(is_call)
}

/// Shares of a whole that held the calls become shares of what is left of it.
pub(super) fn leave_out(kernels: &mut Vec<Kernel>, log: &mut ReadLog<'_>) {
    leave_out_repeats(kernels, log);
    let is_call =
        |row: &mut Kernel| row.class.is_none() && row.file.is_none() && is_call_or_copy(&row.name);
    let calls = Vec::from_iter(kernels.extract_if(.., is_call));
    if calls.is_empty() {
        return;
    }
    let names = Vec::from_iter(calls.iter().map(|call| &call.name));
    log.note(format!(
        "Idle time, API calls and copies are not kernel time, and were left out: {}.",
        listed(&names)
    ));
    let share = |rows: &[Kernel]| rows.iter().filter_map(|row| row.time_share).sum::<f64>();
    let (of_kernels, of_calls) = (share(kernels), share(&calls));
    if of_calls > 0.0 && of_kernels > 0.0 && of_kernels + of_calls <= super::joining::WHOLE {
        let rest = (1.0 - of_calls).max(of_kernels);
        for kernel in kernels {
            kernel.time_share = kernel.time_share.map(|share| (share / rest * 1e12).round() / 1e12);
        }
    }
}
