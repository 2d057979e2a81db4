use crate::*;

const TRACE: &str = r#"{"schemaVersion": 1, "deviceProperties": [{"id": 0, "name": "NVIDIA H200", "totalGlobalMem": 1}],
"traceEvents": [{"ph": "X", "cat": "cpu_op", "name": "aten::mm", "ts": 0, "dur": 5},
{"ph": "X", "cat": "kernel", "name": "solve", "ts": 5, "dur": 5}]}"#;

#[test]
fn a_trace_cut_anywhere_before_its_first_kernel_says_so() {
    let bare_list = &TRACE[TRACE.find("[{\"ph\"").unwrap()..TRACE.len() - 1];
    for (trace, first) in [(TRACE, "[{\"id\""), (bare_list, "\"X\"")] {
        for end in trace.find(first).unwrap()..=trace.find("5}]").unwrap() {
            assert_refused(&trace[..end], "cut short");
        }
    }
}

#[test]
fn a_whole_trace_without_kernels_is_not_called_cut_short() {
    assert_refused(TRACE.replace("kernel", "cpu_op"), "no GPU kernels");
    assert_refused(r#"[{"ph": "X", "cat": "cpu_op", "args": {"a": [1]}}]"#, "no GPU kernels");
    assert_refused(TRACE.replace("kernel", "gpu_op"), "timeline from Intel's unitrace");
}

#[test]
fn a_damaged_gzip_is_not_said_to_lack_kernels() {
    let packed = sample("jax-trace.json.gz");
    assert_refused(&packed[..packed.len() / 2], "is cut short");
}
