//! What to do with a profiler's output that holds no kernel times. Its tables of calls and ranges
//! have names and durations too, so must be turned away before they pass for an inventory.

/// Text that only such output has, and the advice for it. The first that fits is given.
const ADVICE: [(&[&str], &str); 5] = [
    (
        &["ERR_NVGPUCTRPERM"],
        "holds no kernels: Nsight Compute lacked permission to read the GPU's counters. Ask an \
         administrator for it, or profile with `nsys profile --stats=true PROGRAM`.",
    ),
    (
        &["==PROF=="],
        "is Nsight Compute's log, with no kernels in it. Export the report with \
         `ncu --import FILE.ncu-rep --csv --page raw > profile.csv`.",
    ),
    (
        &["NVPROF is profiling", "== Profiling result"],
        "is nvprof's output without its summary of kernel times. Run \
         `nvprof --csv --log-file profile.csv PROGRAM`.",
    ),
    (
        &[
            "StdDev (ns)",
            "Start (ns)",
            "CUDA API Statistics",
            "Num Calls,Avg (",
            "Kern Inst",
            "KStdDev",
            "T-Pri",
            "RangeStack",
            "API Dur (",
        ],
        "is from Nsight Systems, but has no table of kernels. Export one with \
         `nsys stats --report cuda_gpu_kern_sum --format csv --output profile FILE.nsys-rep`.",
    ),
    (
        &["Start_Timestamp", "Counter_Name", "Gfx_Target_Version", "queue-index", "ROCPROFV3 "],
        "is from rocprof, but is not its table of kernel times. Record with \
         `rocprofv3 --kernel-trace -- PROGRAM`, run `rocpd convert -i FILE.db --output-format csv`, \
         and give the file that ends in `kernel_trace.csv`. A `kernel_stats.csv` will do too.",
    ),
];

const EDITED_TABLE: &str = "is the PyTorch profiler's table with its columns changed or its header \
    missing, so its kernels cannot be told from the operators that repeat their time. Paste the \
    whole table as it was printed.";

pub fn for_text(text: &str) -> Option<&'static str> {
    let fits = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let advice = ADVICE.iter().find(|(signs, _)| fits(signs)).map(|(_, advice)| *advice);
    let is_edited_table = fits(&["Self CPU time total", "Self CUDA time total"])
        || text.contains("aten::") && fits(&["Self CUDA", "Self XPU", "CUDA total"]);
    advice.or(is_edited_table.then_some(EDITED_TABLE))
}
