use crate::*;
use portcost_model::Route;
use serde_json::{Value, json};

fn names(device: &str) -> Vec<Value> {
    let name = |kind, pid, tid, name| json!({"ph": "M", "pid": pid, "tid": tid, "name": kind, "args": {"name": name}});
    vec![
        name("process_name", 1, 0, device),
        name("thread_name", 1, 14, "Stream #14(Compute)"),
        name("thread_name", 1, 20, "XLA Ops"),
        name("thread_name", 1, 21, "XLA Modules"),
        name("process_name", 701, 0, "/host:CPU"),
        name("thread_name", 701, 14, "Stream of work"),
    ]
}

fn event((pid, tid): (u32, u32), name: &str, duration: u32) -> Value {
    let args =
        json!({"hlo_module": "jit_step", "kernel_details": "static_shared:16 dynamic_shared:1024"});
    json!({"ph": "X", "pid": pid, "tid": tid, "ts": 0, "dur": duration, "name": name, "args": args})
}

fn trace(parts: &[&[Value]]) -> String {
    json!({"traceEvents": parts.concat()}).to_string()
}

#[test]
fn a_real_trace_gives_its_launches_to_jax_and_its_libraries() {
    let audit = audit(sample("jax-trace.json.gz"));
    assert_eq!((launches(&audit), total_us(&audit)), (81, 13_918.0));
    assert_eq!((libraries(&audit), own_kernels(&audit)), ("jax".into(), vec![]));
}

#[test]
fn a_pallas_kernel_is_the_users() {
    let audit = audit(sample("jax-pallas-trace.json.gz"));
    assert_eq!(
        (launches(&audit), total_us(&audit), own_kernels(&audit)),
        (63, 1226.0, vec!["my_add"])
    );
    let named_like_xla = trace(&[&names("/device:GPU:0"), &[event((1, 14), "add", 5)]]);
    assert_eq!(own_kernels(&crate::audit(&named_like_xla)), [""; 0]);
    let called =
        named_like_xla.replace("\"hlo_module\"", "\"hlo_op\":\"pallas_call.1\",\"hlo_module\"");
    assert_eq!(own_kernels(&crate::audit(called)), ["add"]);
}

#[test]
fn only_streams_count_wherever_their_names_stand() {
    let events = [
        event((1, 14), "ampere_sgemm_128x64_tn", 30),
        event((1, 14), "solve(float*)", 10),
        event((1, 14), "MemcpyH2D", 10),
        event((1, 20), "dot.1", 30),
        event((1, 21), "jit_step(7)", 50),
        event((701, 14), "PjitFunction(step)", 90),
    ];
    let names = names("/device:GPU:0");
    for text in [trace(&[&names, &events]), trace(&[&events, &names])] {
        let audit = audit(text);
        assert_eq!(times(&audit), [("ampere_sgemm_128x64_tn", 30.0), ("solve", 10.0)]);
        assert_eq!((libraries(&audit), own_kernels(&audit)), ("jax".into(), vec!["solve"]));
        assert_eq!(audit.kernel_rows()[0].shared_memory_bytes, Some(1040));
    }
}

#[test]
fn the_launches_show_the_maker_and_the_framework() {
    let text = trace(&[&names("/device:GPU:0"), &[event((1, 14), "loop_add_fusion", 5)]]);
    assert_eq!(audit(&text).written_in, None);
    assert_eq!(audit(text.replace("static_shared", "group_mem")).written_in, Some(Route::Hip));
    assert_eq!(libraries(&audit(text.replace("jit_step", "cluster_3"))), "tensorflow");
}

#[test]
fn a_graph_that_was_recorded_whole_is_unnamed_time() {
    let events = [event((1, 14), "fusion_2", 10), event((1, 14), "CudaGraphExec:4", 30)];
    let audit = audit(trace(&[&names("/device:GPU:0"), &events]));
    assert_eq!(
        (times(&audit), own_kernels(&audit)),
        (vec![(UNNAMED, 30.0), ("fusion_2", 10.0)], vec![])
    );
}

#[test]
fn a_trace_from_no_gpu_is_refused_with_its_cause() {
    assert_refused(
        trace(&[&names("/device:TPU:0"), &[event((1, 20), "fusion.1", 5)]]),
        "from a TPU",
    );
    let on_cpu = trace(&[&names("/device:GPU:0"), &[event((701, 14), "dot.1", 5)]]);
    assert_refused(&on_cpu, "ran on the CPU");
    assert_refused(&on_cpu[..on_cpu.len() - 20], "cut short");
}
