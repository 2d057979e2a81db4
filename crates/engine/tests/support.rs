//! Support answers, and the risk of losing support.

use portcost_engine::{support_horizon, support_of};
use portcost_model::catalog::Support;
use portcost_model::vocabulary::Status::{self, Deprecated, Supported, Unknown, Unsupported};
use portcost_model::{Catalog, parse};

/// An empty `version` is none.
fn ask_in(catalog: &Catalog, card: &str, version: &str, os: &str) -> Support {
    let card = catalog.find_card(card).unwrap();
    support_of(
        catalog,
        card,
        card.line.stack(),
        version.parse().ok(),
        &catalog.find_os(os).unwrap(),
    )
}

fn ask(card: &str, version: &str, os: &str) -> Support {
    ask_in(Catalog::built_in(), card, version, os)
}

fn with(text: &str) -> Catalog {
    let records = parse::read(&parse::toml(text).unwrap()).unwrap();
    Catalog::built_in().with(&records).unwrap().into_owned()
}

#[track_caller]
fn assert_says(support: &Support, status: Status, words: &str) {
    assert_eq!(support.status, status, "{}", support.message);
    assert!(support.message.contains(words), "{}", support.message);
}

#[test]
fn mistakes_that_buyers_have_reported_are_caught() {
    assert_says(&ask("RX 7600 XT", "6.0.0", "Linux"), Unsupported, "No version is known to work");
    assert_says(&ask("MI50", "6.1.0", "linux"), Deprecated, "ROCm 6.4.0 drops it");
    assert_says(&ask("MI50", "6.4.0", "linux"), Unsupported, "6.3.1, where it is deprecated");
    assert_says(&ask("MI210", "6.1.2", "RHEL 9.4"), Unsupported, "version that works is 6.2.0");
    assert_says(&ask("MI210", "6.2.0", "RHEL 9.4"), Supported, "MI210 on rhel-9.4");
    assert_says(&ask("V100", "13.0", "linux"), Unsupported, "version that works is 12.9");
    assert_says(&ask("MI300X", "99.0", "linux"), Unknown, "read only up to");
}

#[test]
fn versions_compare_as_numbers() {
    assert_eq!(ask("MI350P", "7.2", "linux").status, Unsupported);
    assert_eq!(ask("MI350P", "7.14", "linux").status, Supported);
    assert_eq!(ask("MI350P", "10.0", "linux").status, Supported);
}

#[test]
fn what_no_list_covers_is_unknown_and_says_why() {
    for (card, version, os, why) in [
        ("MI300X", "7.10.0", "linux", "preview"),
        ("MI300X", "7.11.1", "linux", "preview"),
        ("MI300X", "8.0", "linux", "no such release"),
        ("MI300X", "5.0", "linux", "start at 5.7.0"),
        ("MI355X", "6.4.3", "linux", "between the lists"),
        ("MI50", "6.3.3", "linux", "reported as deprecated"),
        ("H100 SXM", "12.8", "windows", "no list for this system"),
        ("H100 SXM", "12.8", "Ubuntu 22.04", "supported on Linux"),
        ("MI300X", "6.4.1", "Fedora 41", "ubuntu-22.04"),
    ] {
        assert_says(&ask(card, version, os), Unknown, why);
    }
}

#[test]
fn a_ban_on_linux_covers_every_distribution_but_not_windows() {
    assert_eq!(ask("MI50", "7.0", "Ubuntu 22.04").status, Unsupported);
    assert_eq!(ask("V100", "13.0", "Fedora 41").status, Unsupported);
    assert_eq!(ask("RX 7600 XT", "6.2.4", "windows").status, Supported);
}

#[test]
fn with_no_version_the_newest_verified_one_is_taken() {
    let newest = |card, os| ask(card, "", os).version.unwrap();
    let default = ask("MI300X", "", "linux");
    assert_says(&default, Supported, "newest verified");
    assert!(default.version_is_default && !ask("MI300X", "7.0", "linux").version_is_default);
    assert!(newest("MI210", "rhel-9.4") < newest("MI210", "linux"));
    assert_eq!(newest("B200", "ubuntu-24.04"), newest("B200", "linux"));
    assert_eq!(ask("B200", "", "ubuntu-24.04").status, Unknown);
    assert_eq!(ask("MI50", "", "ubuntu-22.04").status, Unsupported);
    assert_eq!(ask("Gaudi 3", "", "linux").status, Supported);
    assert_eq!(ask("Max 1550", "", "windows").version, None);
}

#[test]
fn every_range_answers_for_its_ends_and_each_nearest_version_works() {
    let catalog = Catalog::built_in();
    for range in &catalog.support {
        let card = catalog.card(&range.sku).unwrap();
        let ask = |version| support_of(catalog, card, range.stack, Some(version), &range.os);
        for support in [ask(range.from_version), ask(range.last_verified())] {
            assert_eq!(support.status, range.status, "{}", support.message);
            let nearest = support.nearest_working_version.map(|version| ask(version).status);
            assert!(matches!(nearest, None | Some(Supported | Deprecated)), "{}", support.message);
        }
        assert_eq!(ask("9999".parse().unwrap()).status, Unknown);
    }
}

#[test]
fn the_users_own_ranges_win_and_the_later_of_them() {
    let catalog = with(
        r#"support = [
            { sku = "MI300X", from_version = "7.0", to_version = "11.0", status = "supported" },
            { sku = "MI300X", from_version = "7.1", status = "unsupported" },
            { sku = "RX 7600 XT", os = "debian-12", from_version = "7.0", status = "supported" },
        ]"#,
    );
    let ask = |card, version, os| ask_in(&catalog, card, version, os);
    assert_says(&ask("MI300X", "", "linux"), Supported, "ROCm 11.0");
    assert_says(&ask("MI300X", "7.10", "linux"), Supported, "your own record");
    assert_says(&ask("MI300X", "7.1", "ubuntu-22.04"), Unsupported, "your own record");
    assert!(!ask("MI300X", "6.4", "linux").own);
    assert_eq!(ask("RX 7600 XT", "7.0", "debian-12").status, Supported);
    assert_eq!(ask("RX 7600 XT", "7.0", "linux").status, Supported);
    assert_eq!(ask("RX 7600 XT", "7.0", "rhel-9.4").status, Unsupported);
}

#[test]
fn an_old_architecture_is_flagged_with_its_predecessors_history() {
    let catalog = Catalog::built_in();
    let risk = |card, years| {
        support_horizon(
            catalog,
            catalog.find_card(card).unwrap(),
            "2026-12-25".parse().unwrap(),
            years,
        )
    };
    for card in ["H200 SXM", "B200", "MI355X", "Gaudi 3"] {
        assert_eq!(risk(card, 4.0), None, "{card}");
    }
    assert_eq!(risk("A100 SXM4 80GB", 1.0), None);
    for (card, years, evidence) in [
        ("T4", 4.0, "Volta (V100) after 8 years 3 months, by CUDA 13.0"),
        ("A100 SXM4 80GB", 4.0, "10 years 8 months old"),
        ("H200 SXM", 6.0, "Only Maxwell (M40) lasted longer"),
        ("MI210", 4.0, "GCN 5.1 (MI50) after 6 years 5 months"),
        ("V100", 1.0, "CUDA 13.0.0 dropped the V100"),
    ] {
        let sentence = risk(card, years).unwrap();
        assert!(sentence.contains(evidence), "{sentence}");
    }
}
