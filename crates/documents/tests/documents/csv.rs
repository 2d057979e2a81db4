use crate::{HOSTILE_NAMES, everything, named, plan, unpriced};
use portcost_model::Plan;
use std::collections::BTreeMap;

fn rows(plan: &Plan) -> Vec<BTreeMap<String, String>> {
    let bytes = portcost_documents::csv(plan).unwrap();
    ::csv::Reader::from_reader(&bytes[..]).deserialize().map(Result::unwrap).collect()
}

#[test]
fn figures_keep_every_digit_whatever_the_locale() {
    let plan = plan(&everything());
    let rows = rows(&plan);
    assert_eq!(rows.len(), plan.options.len());
    for (row, option) in rows.iter().zip(&plan.options) {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        assert_eq!(row["name"], option.name);
        assert_eq!(number("total_cost"), option.total_cost.unwrap().mid);
        assert_eq!(number("cost_per_throughput_high"), option.cost_per_throughput.unwrap().high);
        let lines =
            row.keys().filter(|key| key.starts_with("cost_") && !key.starts_with("cost_per"));
        let sum: f64 = lines.map(|column| number(column)).sum();
        assert!((sum - number("total_cost")).abs() < 1e-6);
    }
}

#[test]
fn an_unknown_figure_is_not_zero() {
    let row = &rows(&plan(&unpriced()))[0];
    assert_eq!([&row["cost_energy"], &row["total_cost"]], ["unknown"; 2]);
    assert_eq!(row["cost_hardware"], "361255");
}

#[test]
fn a_name_never_becomes_a_formula() {
    let rows = rows(&plan(&named(HOSTILE_NAMES.into_iter().chain(["\t=2+2", "Łódź"]))));
    let names: Vec<&str> = rows.iter().map(|row| row["name"].as_str()).collect();
    for (written, typed) in names.iter().zip(HOSTILE_NAMES) {
        assert!(!written.starts_with(['=', '+', '-', '@']));
        assert_eq!(written.trim_start_matches('\''), typed);
    }
    assert_eq!(names[HOSTILE_NAMES.len()..], ["' =2+2", "Łódź"]);
}

#[test]
fn a_name_stays_text_where_a_spreadsheet_splits_at_semicolons() {
    let csv =
        String::from_utf8(portcost_documents::csv(&plan(&named(["a;=4+4;b"]))).unwrap()).unwrap();
    assert!(csv.contains("\n\"a;'=4+4;b\","), "{csv}");
}
