//! The terminal, the PDF and the workbook call each figure by one name. The page is held against
//! the PDF in `tests/browser/agreement.spec.js`.

use crate::common::{assert_holds, pdf_text, portcost};
use portcost_model::Plan;
use portcost_present::figure::Figure;
use std::io::Read;

const SCENARIO: &str = "tests/golden/everything.toml";

/// A line may break anywhere, so white space is left out.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The plan, and the text of the terminal, the PDF and the workbook.
fn outputs() -> (Plan, [String; 3]) {
    let folder = tempfile::tempdir().unwrap();
    let [pdf, xlsx] = ["a.pdf", "a.xlsx"].map(|name| folder.path().join(name));
    let files = ["--pdf", pdf.to_str().unwrap(), "--xlsx", xlsx.to_str().unwrap()];
    let terminal = portcost([&["plan", SCENARIO, "--workings"][..], &files].concat()).succeeds();
    let mut book = zip::ZipArchive::new(std::fs::File::open(xlsx).unwrap()).unwrap();
    let mut labels = String::new();
    book.by_name("xl/sharedStrings.xml").unwrap().read_to_string(&mut labels).unwrap();
    let plan = serde_json::from_value(portcost(["plan", SCENARIO, "--json"]).json()).unwrap();
    (plan, [terminal.stdout, pdf_text(&std::fs::read(pdf).unwrap()), labels])
}

#[test]
fn every_output_gives_a_figure_the_same_name_and_value() {
    use Figure::{Allowance, CostPerHour, LifetimeCost, Machines, Payback, PurchaseOrder, Saving};
    let (plan, [terminal, pdf, workbook]) = outputs();
    let option = plan.option("MI325X").unwrap();
    let own_rows: Vec<_> = terminal.lines().filter(|line| line.starts_with(&option.name)).collect();
    for figure in [Figure::compared(&plan), vec![Allowance, Saving, Payback]].concat() {
        let (name, value) = (figure.name(&plan), figure.text(&plan, option));
        assert_holds(&terminal, &[&name]);
        assert_holds(&own_rows.join(" \n"), &[&format!(" {value} ")]);
        assert_holds(&squeezed(&pdf), &[&squeezed(&name), &squeezed(&value)]);
    }
    for figure in [CostPerHour, LifetimeCost, Allowance, PurchaseOrder, Machines] {
        assert_holds(&workbook, &[&format!("<t>{}</t>", figure.name(&plan))]);
    }
}

#[test]
fn no_output_has_a_second_name_for_a_figure_or_a_machine() {
    let others =
        ["capacity needed", "cost per throughput", "total cost", "chance cheapest", "pays back"];
    for text in outputs().1.map(|text| text.to_lowercase()) {
        for other in others {
            assert!(!squeezed(&text).contains(&squeezed(other)), "`{other}` is in:\n{text}");
        }
        // Keys of the format, such as `node_price` and `options[0].nodes`, are not prose.
        for line in text.lines() {
            let mut words =
                line.split([' ', ',', ';', '<', '>']).map(|it| it.trim_end_matches('.'));
            assert!(!words.any(|word| matches!(word, "node" | "nodes")), "{line}");
        }
    }
}
