//! Figures, tables and charts of the engine's own plans. Charts are read back as XML.

mod accuracy;
mod any_plan;
mod charts;
mod figures;
mod picture;

use portcost_model::{Catalog, Date, Plan, Scenario};
use portcost_present::table::{Row, Table};
use serde_json::{Value, json};

/// Three cards for code with kernels to tune. The second is cheap enough for its port to pay.
fn scenario() -> Value {
    let kernel = |name: &str, feature: &str, share: f64| json!({ "name": name, "features": [feature], "time_share": share, "bound": "memory" });
    json!({
        "format": "portcost-scenario/1",
        "reference": "nvidia-h100-sxm",
        "demand": 256,
        "team": { "cost_per_week": 20_000 },
        "workloads": [{
            "name": "solver",
            "kernels": [
                kernel("stencil", "shared-tile", 0.7),
                kernel("reduce", "warp-ops", 0.299),
                kernel("rare", "texture", 0.001),
            ],
        }],
        "options": [
            offer("H200", "nvidia-h200-sxm", 330_000.0),
            offer("MI300X", "amd-mi300x", 200_000.0),
            { "name": "On demand", "sku": "nvidia-h100-sxm", "card_hour_price": 2.5 },
        ],
    })
}

fn offer(name: &str, sku: &str, price: f64) -> Value {
    json!({ "name": name, "sku": sku, "cards_per_node": 8, "node_price": price })
}

fn texts(table: &Table) -> Vec<Vec<String>> {
    let texts = |row: &Row| row.cells.iter().map(|cell| cell.text.clone()).collect();
    table.rows.iter().map(texts).collect()
}

fn plan(scenario: Value) -> Plan {
    let scenario = Scenario::from_tree(&scenario).unwrap();
    let today = Date::new(2026, 12, 25).unwrap();
    portcost_engine::plan(&scenario, Catalog::built_in(), today).unwrap()
}
