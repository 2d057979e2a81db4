//! What the compiler cannot check of the field tables.

use portcost_model::field::{Fallback, Field, FieldValue, Shape, Unit};
use portcost_model::scenario::labels::{self, Owner};
use portcost_model::{Catalog, Scenario};
use serde_json::Value;

fn fields_in(shape: Shape) -> Vec<&'static Field> {
    let Shape::Table(fields) = shape.of_entries() else { return Vec::new() };
    fields.iter().flat_map(|field| fields_in(field.shape).into_iter().chain([*field])).collect()
}

/// A key that serde renames would differ from the name of its Rust field.
#[test]
fn each_table_has_the_keys_of_a_table_of_the_schema() {
    let schema = schemars::schema_for!(Scenario).to_value();
    let keys =
        |table: &Value| Some(Vec::from_iter(table["properties"].as_object()?.keys().cloned()));
    let tables = schema["$defs"].as_object().unwrap().values().chain([&schema]);
    let known: Vec<Vec<String>> = tables.filter_map(keys).collect();
    let inner = fields_in(Scenario::SHAPE).into_iter().map(|field| field.shape.of_entries());
    for shape in inner.chain([Scenario::SHAPE]) {
        let Shape::Table(fields) = shape else { continue };
        let keys: Vec<String> = fields.iter().map(|field| field.key.to_owned()).collect();
        assert!(known.contains(&keys), "{keys:?}");
    }
}

#[test]
fn a_default_from_the_dataset_exists_and_is_money_just_where_its_field_is() {
    let mut defaults = 0;
    for field in fields_in(Scenario::SHAPE) {
        let Fallback::Assumption(id) = field.fallback else { continue };
        let assumption = Catalog::built_in().assumption(id).expect(id);
        assert_eq!(
            assumption.unit.starts_with("USD"),
            matches!(field.unit, Unit::Money(_)),
            "{id}"
        );
        defaults += 1;
    }
    assert!(defaults > 0);
}

#[test]
fn a_message_shows_the_labels_of_the_fields_that_it_cites() {
    let message = "Set `team.cost_per_week`, `exchange_rates.USD` or `owned = true`, not `count`.";
    assert_eq!(
        labels::in_words(message),
        "Set “Engineer-week”, “Exchange rate for USD” or “Keep what we own”, not `count`."
    );
    let owners = ["demand", "lines", "speed"].map(|key| labels::of(key).unwrap().owner);
    assert_eq!(owners, [Owner::Scenario, Owner::Workload, Owner::Option]);
}
