//! Traces from AMD-AGI/TraceLens, read where they lie: they are not part of the repository.

use crate::*;
use portcost_model::Scenario;
use serde_json::json;

fn public(name: &str) -> Option<Reading> {
    let bytes = std::fs::read(repository().join(format!("../shared/traces/{name}.json.gz")));
    if bytes.is_err() {
        eprintln!("../shared/traces is absent: {name} was not tried");
    }
    bytes.ok().map(reading)
}

#[test]
fn each_names_its_card_and_has_only_library_kernels() {
    for (name, card, expected) in [
        ("vit-mi300x", "amd-mi300x", "pytorch"),
        ("qwen-mi300x", "amd-mi300x", "pytorch"),
        ("sglang-decode", "amd-mi300x", "pytorch sglang"),
        ("vllm-b200", "nvidia-b200", "pytorch vllm"),
    ] {
        let Some(reading) = public(name) else { return };
        let audit = joined(vec![reading]);
        assert_eq!(audit.profiled_on.as_deref(), Some(card), "{name}");
        assert_eq!((libraries(&audit).as_str(), own_kernels(&audit)), (expected, vec![]), "{name}");
    }
}

/// Qwen's two runs launch their kernels unequally often, so are not compared.
#[test]
fn an_mi300x_trace_never_times_the_h100_beside_it() {
    for (model, h100_us, percent) in [("vit", 1221.0, Some(71.0)), ("qwen", 45_433.0, None)] {
        let pair = ["mi300x", "h100"].map(|card| public(&format!("{model}-{card}")));
        let Some(pair) = pair.into_iter().collect() else { return };
        let audit = joined(pair);
        assert_eq!(
            (audit.profiled_on.as_deref(), total_us(&audit)),
            (Some("nvidia-h100-sxm"), h100_us)
        );
        let measured = audit.measured.iter().find(|measured| measured.sku == "amd-mi300x");
        assert_eq!(measured.map(|it| (100.0 * it.baseline_time_ns / it.time_ns).round()), percent);
    }
}

#[test]
fn vllm_moves_from_a_b200_to_an_mi300x_in_about_four_weeks() {
    let Some(reading) = public("vllm-b200") else { return };
    let scenario = json!({
        "format": "portcost-scenario/1",
        "workloads": [joined(vec![reading])],
        "options": [{"sku": "amd-mi300x", "cards_per_node": 8, "node_price": 200_000}],
    });
    let (scenario, catalog) =
        (serde_json::from_value::<Scenario>(scenario).unwrap(), Catalog::built_in());
    let plan = portcost_engine::plan(&scenario, catalog, catalog.dataset.date).unwrap();
    let weeks = plan.options[0].porting_weeks.unwrap().mid;
    assert!((3.5..4.5).contains(&weeks), "{weeks}");
}
