use crate::helpers::*;
use portcost_model::{Catalog, Scenario};
use serde_json::json;

fn saved() -> Scenario {
    let scenario = scenario(json!({ "demand": 16, "options": [bought(H200, json!({}))] }));
    let text =
        serde_json::to_string(&portcost_engine::stand_alone(&scenario, &plan(&scenario))).unwrap();
    Scenario::from_text(&text).unwrap()
}

#[test]
fn a_saved_scenario_gives_the_same_figures_on_a_later_day() {
    let on = |day: &str| {
        portcost_engine::plan(&saved(), Catalog::built_in(), day.parse().unwrap()).unwrap()
    };
    let (reopened, much_later) = (on("2027-01-10"), on("2028-01-01"));
    assert_eq!(
        (much_later.options, &much_later.decision.missing[0].field[..]),
        (reopened.options.clone(), "date")
    );
    assert_eq!(reopened, plan(&Scenario { date: None, saved: None, ..saved() }));
    assert_eq!(saved().saved.unwrap().defaults["finance.years"], 4.0);
}

#[test]
fn reopening_under_newer_data_says_what_changed() {
    let mut newer = Catalog::built_in().clone();
    newer.dataset.version = "2027.06.01".to_owned();
    newer.assumptions.iter_mut().find(|assumption| assumption.id == "default.pue").unwrap().value =
        2.0.into();
    let changes = portcost_engine::plan(&saved(), &newer, today()).unwrap().changes.join("\n");
    for expected in ["2027.06.01", "cost lines was", "(PUE) (a default) was 1.35 and is now 2"] {
        assert!(changes.contains(expected), "{changes}");
    }
}
