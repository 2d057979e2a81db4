use crate::*;
use portcost_model::Route;
use serde_json::{Value, json};

fn device(id: u32, name: &str, units: u32) -> Value {
    json!({"id": id, "name": name, "totalGlobalMem": 206_141_652_992_u64, "numSms": units, "warpSize": 64})
}

fn trace(devices: &[Value], used: u32, kernels: &[&str]) -> Audit {
    let launch = |name| json!({"cat": "kernel", "name": name, "dur": 10, "args": {"device": used}});
    let launches = Vec::from_iter(kernels.iter().map(launch));
    audit(json!({"deviceProperties": devices, "traceEvents": launches}).to_string())
}

#[test]
fn the_card_is_the_one_that_every_listed_device_is() {
    let (mi300x, mi210) = ("AMD Instinct MI300X", "AMD Instinct MI210");
    for (devices, used, card, note) in [
        (vec![device(0, mi300x, 304), device(1, mi300x, 304)], 9, Some("amd-mi300x"), None),
        (vec![device(0, "", 304)], 2, Some("amd-mi300x"), Some("gives the card no name")),
        (vec![device(0, "", 80)], 2, None, Some("names no card")),
        (vec![device(0, mi300x, 38)], 2, None, Some("38 of its 304 compute units")),
        (vec![device(0, mi300x, 304), device(1, mi210, 104)], 1, None, Some("unlike cards")),
    ] {
        let audit = trace(&devices, used, &["solve"]);
        assert_eq!((audit.profiled_on.as_deref(), audit.written_in), (card, Some(Route::Hip)));
        note.into_iter().for_each(|note| assert_noted(&audit, note));
    }
}

#[test]
fn the_kernels_of_amds_libraries_are_not_the_users() {
    let kernels = [
        "attn_fwd",
        "bwd_kernel_dk_dv",
        "igemm_fwd_gtcx3_nhwc_bf16",
        "batched_transpose_32x16_half",
        "void aiter::rmsnorm<float>(float*)",
        "void ck_tile::kentry<1, ck_tile::FmhaFwdKernel>(int)",
        "_matmul_ogs_NNT_bf16",
        "my_attn_fwd",
    ];
    let audit = trace(&[device(0, "AMD Instinct MI300X", 304)], 2, &kernels);
    assert_eq!(own_kernels(&audit), ["my_attn_fwd"]);
}

#[test]
fn a_common_name_is_a_librarys_only_in_its_company() {
    let rotary = "void rotary_embedding_kernel<float>(float*)";
    assert_eq!(own_kernels(&trace(&[], 0, &[rotary])), ["rotary_embedding_kernel"]);
    assert_eq!(own_kernels(&trace(&[], 0, &[rotary, "sgl_hip::act(int)"])), [""; 0]);
    let on_nvidia = ["cudnn::bn_fw(int)", "batched_transpose_kernel"];
    assert_eq!(own_kernels(&trace(&[], 0, &on_nvidia)), ["batched_transpose_kernel"]);
}

#[test]
fn flashinfers_share_of_tensorrt_llm_is_flashinfers() {
    let shared = "void tensorrt_llm::kernels::quantize_with_block_size<float>(int)";
    assert_eq!(libraries(&trace(&[], 0, &[shared, "vllm::norm(int)"])), "vllm");
    assert_eq!(libraries(&trace(&[], 0, &[shared])), "flashinfer");
    assert_eq!(libraries(&trace(&[], 0, &["tensorrt_llm::kernels::mmha(int)"])), "tensorrt-llm");
}
