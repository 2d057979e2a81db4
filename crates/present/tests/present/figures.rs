//! What a figure says when it is not a plain number.

use crate::{plan, scenario, texts};
use portcost_model::plan::Verdict;
use portcost_present::figure::Figure;
use portcost_present::glossary::ENTRIES;
use portcost_present::phrases::{NOT_APPLICABLE, UNKNOWN};
use portcost_present::tables::{comparison, costs};

#[test]
fn a_rental_has_no_order_only_if_that_is_known() {
    let plan = plan(scenario());
    let mut rental = plan.option("On demand").unwrap().clone();
    for (amount, text) in [(Some(0.0), "none"), (Some(500.0), "$500"), (None, UNKNOWN)] {
        rental.order_amount = amount;
        let cell = Figure::PurchaseOrder.cell(&plan, &rental);
        assert_eq!((cell.text.as_str(), cell.notes), (text, vec!["rented".to_owned()]));
    }
}

#[test]
fn a_blocked_option_has_no_saving_payback_or_chance() {
    let mut scenario = scenario();
    scenario["status_quo"] = "On demand".into();
    let mut plan = plan(scenario);
    let saving = plan.locale().money(plan.options[1].saving.unwrap().amount);
    let row = |plan: &_| {
        let rows = texts(&comparison::savings(plan).unwrap());
        rows.into_iter().find(|row| row[0] == "MI300X").unwrap()
    };
    assert_eq!(row(&plan)[2], saving);
    plan.options[1].verdict = Verdict::Blocked;
    assert_eq!(row(&plan)[1..], ["Blocked", NOT_APPLICABLE, NOT_APPLICABLE]);
    assert!(!Figure::ChanceCheapest.cell(&plan, &plan.options[1]).applies());
}

#[test]
fn the_cost_lines_shown_add_up_to_the_lifetime_cost() {
    let dollars = |text: &String| match text.as_str() {
        NOT_APPLICABLE => 0.0,
        text => text.replace(['$', ','], "").replace('−', "-").parse::<f64>().unwrap(),
    };
    for row in texts(&costs::lines(&plan(scenario()))) {
        let (total, lines) = row[1..].split_last().unwrap();
        let sum: f64 = lines.iter().map(dollars).sum();
        assert!((sum - dollars(total)).abs() <= lines.len() as f64, "{row:?}");
    }
}

#[test]
fn the_glossary_has_each_term_once_in_alphabetical_order() {
    let titles: Vec<String> = ENTRIES.iter().map(|(title, _)| title.to_lowercase()).collect();
    titles.windows(2).for_each(|pair| assert!(pair[0] < pair[1], "{pair:?}"));
}
