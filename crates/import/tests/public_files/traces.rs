//! Traces from AMD-AGI/TraceLens.

use crate::*;
use portcost_model::Scenario;
use serde_json::json;

fn audit(folder: &Path, names: &[&str]) -> Audit {
    let readings = names.iter().map(|name| reading(&folder.join(format!("{name}.json.gz"))));
    merged(readings.collect()).into_audit().unwrap()
}

pub fn each_names_its_card_and_has_only_library_kernels(folder: &Path) {
    for (name, card, expected) in [
        ("vit-mi300x", "amd-mi300x", "pytorch"),
        ("qwen-mi300x", "amd-mi300x", "pytorch"),
        ("sglang-decode", "amd-mi300x", "pytorch sglang"),
        ("vllm-b200", "nvidia-b200", "pytorch vllm"),
    ] {
        let audit = audit(folder, &[name]);
        assert_eq!(audit.profiled_on.as_deref(), Some(card), "{name}");
        assert_eq!(audit.library_ids().join(" "), expected, "{name}");
        assert_eq!(audit.kernel_rows().iter().find(|row| row.library.is_none()), None, "{name}");
    }
}

/// Qwen's two runs launch their kernels unequally often, so are not compared.
pub fn an_mi300x_trace_never_times_the_h100_beside_it(folder: &Path) {
    for (model, h100_us, percent) in [("vit", 1221.0, Some(71.0)), ("qwen", 45_433.0, None)] {
        let audit = audit(folder, &[&format!("{model}-mi300x"), &format!("{model}-h100")]);
        assert_eq!(
            (audit.profiled_on.as_deref(), (total_ns(&audit) / 1e3).round()),
            (Some("nvidia-h100-sxm"), h100_us)
        );
        let measured = audit.measured.iter().find(|measured| measured.sku == "amd-mi300x");
        assert_eq!(measured.map(|it| (100.0 * it.baseline_time_ns / it.time_ns).round()), percent);
    }
}

pub fn vllm_moves_from_a_b200_to_an_mi300x_in_about_four_weeks(folder: &Path) {
    let scenario = json!({
        "format": "portcost-scenario/1",
        "workloads": [audit(folder, &["vllm-b200"])],
        "options": [{"sku": "amd-mi300x", "cards_per_node": 8, "node_price": 200_000}],
    });
    let (scenario, catalog) =
        (serde_json::from_value::<Scenario>(scenario).unwrap(), Catalog::built_in());
    let plan = portcost_engine::plan(&scenario, catalog, catalog.dataset.date).unwrap();
    let weeks = plan.options[0].porting_weeks.unwrap().mid;
    assert!((3.5..4.5).contains(&weeks), "{weeks}");
}

pub fn one_pause_is_no_part_of_the_work(folder: &Path) {
    let audit = audit(folder, &["sglang-decode"]);
    let share = audit.host_share_range.map_or(audit.host_share.unwrap(), |range| range.high);
    assert!(share < 0.07, "{share}");
    assert!(audit.host_share_range.is_none_or(|range| Some(range.mid) == audit.host_share));
    let left_out = "Left out as a pause at the start or end of the timeline: 463.";
    assert!(audit.notes.iter().any(|note| note.contains(left_out)), "{:#?}", audit.notes);
}
