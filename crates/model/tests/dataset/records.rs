use portcost_model::catalog::{Fit, OWN_SOURCE};
use portcost_model::{Catalog, Problems, Records, Stack, parse};

fn with(text: &str) -> Result<Catalog, Problems> {
    let records: Records = parse::read(&parse::toml(text)?)?;
    Ok(Catalog::built_in().with(&records)?.into_owned())
}

#[test]
fn a_new_card_and_its_range_need_little() {
    let catalog = with(
        r#"
        cards = [{ id = "x9", line = "instinct", bandwidth_gbs = 9000 }]
        support = [{ sku = "AMD X9", os = "RHEL 9.4", from_version = "11.0", status = "supported" }]
        "#,
    )
    .unwrap();
    let (card, range) = (catalog.card("x9").unwrap(), catalog.support.last().unwrap());
    assert_eq!((card.name.as_str(), card.sources[0].as_str()), ("x9", OWN_SOURCE));
    assert_eq!(
        (range.stack, range.sku.as_str(), range.os.as_str()),
        (Stack::Rocm, "x9", "rhel-9.4")
    );
    assert!(range.is_own() && range.verified_up_to == range.from_version);
    assert_eq!(catalog.check().to_string(), "");
}

#[test]
fn a_corrected_rent_is_not_credited_to_the_built_in_source() {
    let catalog = with("cards = [{ id = 'nvidia-h100-sxm', rent.usd_per_hour = 2.1 }]").unwrap();
    let rent = catalog.card("nvidia-h100-sxm").unwrap().rent.as_ref().unwrap();
    assert_eq!(rent.usd_per_hour.range().high, 2.1);
    assert_eq!(rent.sources, [OWN_SOURCE]);
}

#[test]
fn corrections_add_up_and_are_marked_key_by_key() {
    let catalog = with(
        r#"cards = [{ id = "nvidia-a40", fp64_tflops = 1.17 }, { id = "nvidia-a40", l2_mb = 6 }]"#,
    )
    .unwrap();
    let card = catalog.card("nvidia-a40").unwrap();
    assert_eq!(card.fp64_tflops.and_then(|figure| figure.value()), Some(1.17));
    assert_eq!(card.bandwidth_gbs, Some(696.0));
    assert!(["fp64_tflops", "l2_mb"].iter().all(|key| card.own.iter().any(|own| own == key)));
    assert!(!card.unverified.contains_key("fp64_tflops"));
}

#[test]
fn a_corrected_fact_does_not_borrow_the_built_in_source() {
    let catalog = with(
        r#"
        libraries = [{ id = "nvenc", counterparts.rocm.fit = "different-api" }]
        assumptions = [{ id = "effort.rewrite", value.mid = 20 }]
        "#,
    )
    .unwrap();
    let counterpart = &catalog.library("nvenc").unwrap().counterparts[&Stack::Rocm];
    assert_eq!((counterpart.fit, counterpart.sources[0].as_str()), (Fit::DifferentApi, OWN_SOURCE));
    let assumption = catalog.assumption("effort.rewrite").unwrap();
    assert_eq!((assumption.value.mid(), assumption.source.as_str()), (20.0, OWN_SOURCE));
}

#[test]
fn two_bounds_may_move_past_each_others_old_values() {
    let moved = r#"assumptions = [
        { id = "speed.memory_use_floor", value = 0.92 }, { id = "speed.memory_use_full", value = 0.99 },
    ]"#;
    assert!(with(moved).is_ok());
}

#[test]
fn a_record_that_would_break_the_arithmetic_is_refused_by_field() {
    let range = r#"sku = "mi210", status = "supported", from_version = "7.14""#;
    for (kind, record, expected) in [
        ("cards", r#"id = "amd-mi300x", bandwidth_gbs = 0"#, "bandwidth_gbs: is 0"),
        ("cards", r#"id = "amd-mi300x", bandwidth_gbs = 5.3"#, "bandwidth_gbs: is 5.3"),
        ("cards", r#"id = "amd-mi300x", fp32_tflops = -1"#, "fp32_tflops: is -1"),
        ("cards", r#"id = "amd-mi300x", memory_gb_per_card = 1e30"#, "memory_gb_per_card: is 1"),
        ("cards", r#"id = "amd-mi300x", bandwith_gbs = 5300"#, "bandwith_gbs: unknown key"),
        (
            "cards",
            r#"id = "mi300x", l2_mb = 32"#,
            "id: `mi300x` is new, so it needs `line`. To correct `amd-mi300x`",
        ),
        ("cards", r#"line = "arc""#, "id: is missing"),
        ("cards", &format!("id = 'nvidia-t4', name = '{}'", "x".repeat(5_000)), "name: has more"),
        ("support", &range.replace("mi210", "mi211"), "sku: unknown card"),
        ("support", &format!("{range}, to_version = '7.2'"), "to_version: is 7.2, before"),
        ("support", &format!("{range}, os = 'ubunto 22.04'"), "os: unknown operating system"),
        ("releases", r#"stack = "rocm", version = 7.10"#, "version: found"),
        ("libraries", r#"id = "cublass""#, "id: `cublass` is new, so it needs `kind`"),
        ("assumptions", r#"id = "effort.retun", value = 2"#, "id: unknown assumption"),
        ("assumptions", r#"id = "effort.retune_required", value = 1.5"#, "value: is 1.5"),
        ("assumptions", r#"id = "effort.kernel_lines", value = 0"#, "value: is 0"),
        ("assumptions", r#"id = "effort.retune", unit = "days""#, "unit: must stay `weeks`"),
    ] {
        let found = with(&format!("{kind} = [{{ {record} }}]")).err().unwrap().to_string();
        assert!(found.starts_with(&format!("{kind}[0].{expected}")), "{found}");
    }
}
