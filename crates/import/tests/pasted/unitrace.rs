use crate::*;
use portcost_model::Route;

const COLUMNS: &str = "Calls,  Time (ns),  Time (%),  Average (ns),  Min (ns),  Max (ns)";

fn table(first_column: &str, rows: &[(&str, u64)]) -> String {
    let total: u64 = rows.iter().map(|(_, time)| time).sum();
    let row = |(name, time): &(&str, u64)| {
        format!("{name},  2,  {time}000,  {:.6},  1,  1,  1\n", 100.0 * *time as f64 / total as f64)
    };
    format!("  {first_column},  {COLUMNS}\n{}", String::from_iter(rows.iter().map(row)))
}

fn api_timing() -> String {
    let calls = table("Function", &[("zeModuleCreate", 9000), ("zeEventHostSynchronize", 500)]);
    format!(
        "=== API Timing Summary ===\n\nTotal Execution Time (ns): 9900000\n\n== L0 Backend ==\n\n{calls}\n"
    )
}

fn device_timing() -> String {
    let rows = [
        ("\"heat::Step<float, 3>[SIMD32 {8; 1; 1} {256; 1; 1}]\"", 400),
        ("\"heat::Step<float, 3>[SIMD32 {4; 1; 1} {256; 1; 1}]\"", 200),
        ("\"zeCommandListAppendMemoryCopy(M2D)[4096]\"", 300),
        ("\"norm\"", 100),
    ];
    format!("=== Device Timing Summary ===\n\n== L0 Backend ==\n\n{}", table("Kernel", &rows))
}

#[test]
fn only_the_device_timing_of_kernels_counts() {
    let after = "\n=== Kernel Properties ===\n\nKernel, Compiled, SIMD, Number of Arguments, SLM Per Work Group, Private Memory Per Thread, Spill Memory Per Thread\n\"norm\", JIT, 32, 3, 0, 0, 0\n\
        \n=== Kernel Submission Summary ===\n\nKernel, Calls, Append (ns), Append (%), Submit (ns), Submit (%), Execute (ns), Execute (%)\n\"norm\", 2, 5, 9.0, 5, 9.0, 100000, 9.0\n";
    let log = api_timing() + &device_timing() + after;
    for text in as_pasted(&log).into_iter().chain([log.replace(",  ", ";")]) {
        let audit = audit(&text);
        assert_eq!(times(&audit), [("heat::Step", 600.0), ("norm", 100.0)], "{text}");
        assert_eq!((launches(&audit), audit.written_in), (6, Some(Route::Sycl)));
        assert_noted(&audit, "Copies and fills take 30 %");
        assert!(!audit.notes.iter().any(|note| note.contains("line ")), "{:?}", audit.notes);
    }
}

#[test]
fn the_older_tracers_are_read_without_their_cpu_kernels() {
    let on_gpu =
        [("GEMM[SIMD32, {64, 64, 1}, {0, 0, 0}]", 70), ("clEnqueueReadBuffer[64 bytes]", 30)];
    let text = format!(
        "=== Device Timing Results: ===\n== CL CPU Backend: ==\n{}== CL GPU Backend: ==\n{}",
        table("Kernel", &[("GEMM", 900)]),
        table("Kernel", &on_gpu)
    );
    assert_eq!(times(&audit(text)), [("GEMM", 70.0)]);
    let with_width = "Kernel, Calls, SIMD, Time (ns), Time (%), Average (ns), Min (ns), Max (ns)\nGEMM, 4, 32, 8000, 100.00, 1, 1, 1";
    assert_eq!(times(&audit(with_width)), [("GEMM", 8.0)]);
}

#[test]
fn sycl_kernels_get_the_name_that_the_source_gives_them() {
    let submit = "::{lambda(sycl::_V1::handler&)#2}::operator()(sycl::_V1::handler&) const::";
    for (printed, name) in [
        (format!("run(int, float*){submit}Blur"), "Blur"),
        (format!("a::run<int, 2>(int){submit}{{lambda(sycl::_V1::id<1>)#1}}"), "a::run #2.1"),
        (format!("main{submit}{{lambda(sycl::_V1::id<1>)#1}}").replace("#2", "#1"), "main"),
        (
            "sycl::_V1::detail::RoundedRangeKernel<sycl::_V1::item<1, true>, 1, a::Fill<int> >"
                .into(),
            "a::Fill",
        ),
        ("_ZTSN4heat4StepIfEE".into(), "heat::Step"),
        ("_ZTSZZ4mainENKUlRN4sycl3_V17handlerEE_clES2_E4Blur".into(), "Blur"),
        ("Tile #1: \"norm\"".into(), "norm"),
        ("norm(0T)".into(), "norm"),
    ] {
        assert_eq!(times(&audit(table("Kernel", &[(&printed, 5)]))), [(name, 5.0)], "{printed}");
    }
}

#[test]
fn pytorchs_kernels_are_not_the_users() {
    let rows =
        [("gemm_kernel", 70), ("at::native::xpu::VectorizedElementwiseKernel<4, float>", 30)];
    let audit = audit(table("Kernel", &rows));
    assert_eq!((libraries(&audit), own_kernels(&audit)), ("pytorch".into(), vec![]));
    assert_eq!(own_kernels(&crate::audit(table("Kernel", &rows[..1]))), ["gemm_kernel"]);
}

#[test]
fn rows_that_were_not_pasted_keep_their_time() {
    let text = device_timing();
    let audit = audit(&text[..text.len() - 20]);
    assert_eq!(times(&audit), [("heat::Step", 600.0), (UNNAMED, 100.0)]);
    assert_noted(&audit, "line 9: the row is cut short");
}

#[test]
fn it_is_not_taken_for_a_run_on_todays_nvidia_card() {
    let nvidia = "Time (%),Total Time (ns),Instances,Name\n100.0,50000,2,norm\n";
    let audit = joined(vec![reading(device_timing()), reading(nvidia)]);
    assert_eq!((times(&audit), audit.written_in), (vec![("norm", 50.0)], None));
    assert_noted(&audit, "is from another card");
}

#[test]
fn api_timing_alone_is_refused() {
    assert_refused(api_timing(), "no device timing");
    assert_refused(table("Function", &[("zeModuleCreate", 9000)]), "no device timing");
}
