//! API calls and copies, which people list beside their kernels.

use crate::job::{Job, listed};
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

fn is_call_or_copy(name: &str) -> bool {
    let is_call = |rest: &str| CALLS.split(' ').any(|call| rest.starts_with(call));
    let lower = name.to_ascii_lowercase();
    let bare = lower.trim_start_matches('[').trim_start_matches("cuda ");
    let is_copy = ["memcpy", "memset"]
        .iter()
        .filter_map(|start| bare.strip_prefix(start))
        .any(|rest| rest.is_empty() || rest.starts_with([' ', ']']));
    is_copy || RUNTIMES.iter().filter_map(|runtime| name.strip_prefix(runtime)).any(is_call)
}

/// Shares of a whole that held the calls become shares of what is left of it.
pub(super) fn leave_out(kernels: &mut Vec<Kernel>, job: &mut Job<'_>) {
    let is_call =
        |row: &mut Kernel| row.class.is_none() && row.file.is_none() && is_call_or_copy(&row.name);
    let calls = Vec::from_iter(kernels.extract_if(.., is_call));
    if calls.is_empty() {
        return;
    }
    let names = Vec::from_iter(calls.iter().map(|call| &call.name));
    job.note(format!(
        "API calls and copies are not kernel time, and were left out: {}.",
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
