use crate::*;
use portcost_model::{Bound, Kernel, Route};

const HEADER: &str = "Name  Self CPU %  Self CPU  CPU total %  CPU total  CPU time avg  Self CUDA  Self CUDA %  CUDA total  CUDA time avg  # of Calls\n";
const GEMM: &str = "ampere_sgemm_128x64_tn";

/// Rows of a name, CPU time and device time, and the device's total, in µs.
fn table(rows: &[(&str, u32, u32)], total: u32) -> String {
    let row = |(name, host, device): &(&str, u32, u32)| {
        let percent = 100.0 * f64::from(*device) / f64::from(total);
        let (host, device) = (format!("{host}.000us"), format!("{device}.000us"));
        format!(
            "{name}  0.00%  {host}  0.00%  {host}  {host}  {device}  {percent:.2}%  {device}  {device}  2\n"
        )
    };
    let rows: String = rows.iter().map(row).collect();
    format!("{HEADER}{rows}Self CPU time total: 5.000ms\nSelf CUDA time total: {total}.000us\n")
}

#[test]
fn kernels_are_not_counted_again_under_their_operators() {
    let audit = audit(sample("two-kernels-table.txt"));
    let gemm = "ampere_fp16_s1688gemm_fp16_128x128_ldg8_f2f_tn";
    assert_eq!(times(&audit), [(gemm, 60e3), ("at::native::vectorized_elementwise_kernel", 20e3)]);
    assert_eq!((per_mille(&audit, gemm), libraries(&audit)), (Some(750.0), "pytorch".into()));
}

/// The figures are those of the same runs' traces, to the table's rounding.
#[test]
fn whole_tables_with_ranges_shapes_and_memory_agree_with_their_traces() {
    for (file, time, count) in [
        ("resnet-whole-table.txt.gz", 46_104.0, 1204),
        ("compiled-whole-table.txt.gz", 3006.0, 154),
    ] {
        let audit = audit(sample(file));
        assert_eq!((total_us(&audit), launches(&audit)), (time, count), "{file}");
        assert_eq!((own_kernels(&audit), per_mille(&audit, UNNAMED)), (vec![], None), "{file}");
    }
}

#[test]
fn the_time_of_rows_past_the_limit_stays_in() {
    let text = sample_text("profiler-table.txt");
    let with_ranks: String = text.lines().map(|line| format!("[rank0]:{line}\n")).collect();
    let without_totals = text.split("Self CPU time").next().unwrap().to_owned();
    for text in as_pasted(&text).into_iter().chain([with_ranks, without_totals]) {
        let audit = audit(&text);
        assert_eq!(per_mille(&audit, "at::native::batch_norm_backward_kernel"), Some(318.0));
        assert_eq!((per_mille(&audit, UNNAMED), own_kernels(&audit)), (Some(67.0), vec![]));
        assert_noted(&audit, "names no kernel for 6.7 %");
    }
    for (file, time, unnamed) in
        [("resnet-ten-rows.txt.gz", 46_528.0, 363.0), ("compiled-25-rows.txt.gz", 3015.0, 422.0)]
    {
        let audit = audit(sample(file));
        assert_eq!((total_us(&audit), per_mille(&audit, UNNAMED)), (time, Some(unnamed)));
        assert_eq!(own_kernels(&audit), [""; 0]);
    }
}

#[test]
fn ranges_and_copies_are_not_kernels() {
    for others in [
        &[("ProfilerStep*", 0, 900), ("Optimizer.step#SGD.step", 0, 50), ("nccl:all_reduce", 0, 9)]
            [..],
        &[("execute_context_0(0)_generation_8(8)", 0, 600), ("my region", 0, 300)],
        &[("attention_block", 40, 0), ("attention_block", 0, 90)],
        &[("attention_block", 0, 700)],
        &[("train_step", 0, 150)],
        &[("wrapper", 40, 200), ("wrapper", 0, 200)],
        &[("cudaLaunchKernel", 40, 30), ("aten::mm", 9, 300)],
    ] {
        let mut rows =
            vec![(GEMM, 0, 300), ("_attn_fwd", 0, 200), ("Memcpy HtoD (Pinned -> Device)", 0, 70)];
        rows.extend(others);
        rows.push(("Memset (Device)", 0, 30));
        let audit = audit(table(&rows, 600));
        assert_eq!(times(&audit), [(GEMM, 300.0), ("_attn_fwd", 200.0)], "{others:?}");
    }
}

#[test]
fn a_total_that_counts_ranges_is_corrected() {
    let whole = audit(table(&[("ProfilerStep*", 0, 500), (GEMM, 0, 300)], 800));
    assert_eq!(times(&whole), [(GEMM, 300.0)]);
    let rows =
        [("model_inference", 0, 900), ("aten::mm", 9, 70), ("cudaFree", 9, 50), (GEMM, 0, 70)];
    let cut = audit(table(&rows, 1000));
    assert_eq!(times(&cut), [(GEMM, 70.0), (UNNAMED, 30.0)]);
    assert_noted(&cut, "seems to count ranges");
}

#[test]
fn a_plain_word_is_a_kernel_if_its_time_fits() {
    let compiled = audit(table(&[("rope_0", 9, 100), ("rope_0", 0, 100), (GEMM, 0, 300)], 400));
    assert_eq!(own_kernels(&compiled), ["rope_0"]);
    let cut = audit(table(&[("rope", 0, 100), (GEMM, 0, 300)], 500));
    assert_eq!(own_kernels(&cut), ["rope"]);
    assert_noted(&cut, "Counted as kernels of your own: `rope`");
    let under_operators = audit(table(
        &[("head", 0, 400), ("aten::mm", 9, 350), ("aten::add", 9, 340), (GEMM, 0, 350)],
        800,
    ));
    assert_eq!(own_kernels(&under_operators), [""; 0]);
}

#[test]
fn cut_names_keep_their_library() {
    for (name, library, bound) in [
        ("void (anonymous namespace)::elementwise_kernel_with_...", "pytorch", None),
        (
            "fmha_cutlassF_f16_aligned_64x64_rf_sm80(PyTorchMemEf...",
            "pytorch",
            Some(Bound::Matrix16),
        ),
        ("std::enable_if<!(false), void>::type internal::gemvx...", "cublas", Some(Bound::Memory)),
        ("std::enable_if<(((8)>(0)))&&vllm::_typeConvert<c10::...", "vllm", None),
        ("void cutlass::Kernel2<cutlass_80_simt_sgemm_256x1...", "cublas", Some(Bound::Fp32)),
        ("_ZN5aiter24add_rmsnorm_quant_kernelIDF16bDF16bLi256E...", "flashinfer", None),
    ] {
        let audit = audit(table(&[(name, 0, 100)], 100));
        let kernel = &audit.kernel_rows()[0];
        assert_eq!((kernel.library.as_deref(), kernel.bound), (Some(library), bound), "{name}");
    }
}

#[test]
fn names_that_are_cut_alike_stay_apart_and_join_their_source() {
    let (cut, other) = ("void solver::detail::update_bound...", "void solver::long_stencil_na...");
    let text = table(&[(cut, 0, 300), (cut, 0, 200), (other, 0, 100)], 600);
    let start = "solver::detail::update_bound…";
    let kernel = Kernel { file: Some("a.cu".into()), ..Kernel::named("solver::long_stencil_name") };
    let source = Reading::from_source("src", Audit { kernels: Some(vec![kernel]), ..Audit::new() });
    assert_eq!(
        times(&joined(vec![source, reading(text)])),
        [("solver::long_stencil_name", 100.0), (start, 300.0), (&format!("{start} 2"), 200.0)]
    );
}

#[test]
fn one_run_printed_twice_counts_once_and_two_runs_add_up() {
    let (short, full) =
        (table(&[(GEMM, 0, 300)], 400), table(&[(GEMM, 0, 300), ("f(int)", 0, 100)], 400));
    assert_eq!(times(&audit(format!("{short}{full}{short}"))), [(GEMM, 300.0), ("f", 100.0)]);
    let two = audit(full + &table(&[(GEMM, 0, 310)], 310));
    assert_eq!(times(&two), [(GEMM, 610.0), ("f", 100.0)]);
    assert_noted(&two, "more than one table");
}

#[test]
fn the_rows_show_the_maker_of_the_card() {
    let intel = audit(table(&[("gemm_kernel", 0, 100)], 100).replace("CUDA", "XPU"));
    assert_eq!((intel.written_in, own_kernels(&intel)), (Some(Route::Sycl), vec![]));
    let amd = audit(table(&[("hipLaunchKernel", 9, 0), ("f(int)", 0, 100)], 100));
    assert_eq!(amd.written_in, Some(Route::Hip));
    let other = audit(table(&[("gemm_kernel", 0, 100)], 100).replace("CUDA", "device"));
    assert_eq!((other.written_in, own_kernels(&other)), (None, vec!["gemm_kernel"]));
    assert_eq!(libraries(&other), "pytorch");
}

#[test]
fn a_damaged_row_is_named_and_its_time_stays_in() {
    let text = table(&[(GEMM, 0, 300), ("f(int)", 0, 100)], 400).replace("25.00%  100.000us", "");
    let audit = audit(text);
    assert_eq!(times(&audit), [(GEMM, 300.0), (UNNAMED, 100.0)]);
    assert_noted(&audit, "line 3: the row does not fit");
}

#[test]
fn a_table_without_kernels_is_refused_with_its_cause() {
    let on_cpu = "Name  Self CPU %  Self CPU  CPU total %  CPU total  CPU time avg  # of Calls\n\
        aten::mm  90.00%  9.000ms  90.00%  9.000ms  9.000ms  1\nSelf CPU time total: 10.000ms";
    assert_refused(on_cpu, "only CPU times");
    let old = "Name  Self CPU total %  Self CPU total  CPU total %  CPU total  CPU time avg  CUDA total %  CUDA total  CUDA time avg  Number of Calls\n\
        mm  90.00%  9.000ms  90.00%  9.000ms  9.000ms  50.00%  9.000ms  9.000ms  1";
    assert_refused(old, "old version");
    assert_refused(sample("resnet-by-cpu-time.txt.gz"), "none of its rows is a GPU kernel");
    let text = table(&[(GEMM, 0, 300)], 300);
    assert_refused(text.replace(HEADER, ""), "its header missing");
    assert_refused("Name,Self CUDA,# of Calls\naten::mm,3ms,1\nsgemm,3ms,1", "its columns changed");
    assert_refused(text.replace("CUDA", "NPU"), "the device `NPU`");
    assert_refused(text.replace("avg  Self", "avg\nSelf"), "wrapped");
}

#[test]
fn a_sheet_with_a_column_of_cpu_times_is_still_a_sheet() {
    let sheet = reading("Name\tCPU time\tGPU time\tCalls\nsolve\t1 ms\t3 ms\t2");
    assert_eq!(sheet.format.id, "inventory");
}
