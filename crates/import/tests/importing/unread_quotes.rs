//! A quote that was left out may be the cheapest, so each is named.

use crate::*;

const GOOD: &str = "Option,GPU,GPUs per node,Price per node\nA,H200 SXM,8,330000\n";

fn unread(rows: &str) -> Vec<String> {
    merged(vec![reading(format!("{GOOD}{rows}"))]).unread_quotes
}

#[test]
fn a_quote_that_was_left_out_is_named_with_its_file_row_and_cause() {
    let expected = "file, line 3: `280000 (was 310000)` under `Price per node` is not a price for what its column says, and was left out.";
    assert_eq!(unread("B,H200 SXM,8,280000 (was 310000)\n"), [expected]);
    for (row, cause) in [
        ("B,MI300X,8,TBD", "has no price"),
        ("B,H100,,on request", "`on request`"),
        ("B,Z9,8,", "has no price"),
        (",MI300X,,", "has no price"),
        ("B,,8,250000", "names no card"),
        ("B,MI300X,eight,250000", "`eight`"),
        ("B,MI300X,8,250,000", "more cells"),
        ("B;MI300X;8;250000", "names no card"),
        ("Acme offers MI300X at $250k", "a remark"),
    ] {
        let unread = unread(&format!("{row}\n"));
        let is_named = |line: &str| line.starts_with("file, line 3: ") && line.contains(cause);
        assert!(matches!(&unread[..], [line] if is_named(line)), "{row}: {unread:?}");
    }
}

#[test]
fn headings_remarks_totals_and_blank_rows_are_not_quotes() {
    let rows = "\n,,,\nAMD offers,,,\n,Second round,,\nH200 offers\nPrices hold until March 2027\n\
        Option,GPU,GPUs per node,Price per node\nB,L4,8,9000\nTotal,,16,331000\nTotal,,16,331,000\nContact,Ann Lee,,\n";
    assert_eq!(unread(rows), [""; 0]);
}

#[test]
fn every_lost_quote_is_named_though_the_notes_stop_at_ten() {
    let unread = unread(&"B,MI300X,8,ask\n".repeat(30));
    assert_eq!(unread.len(), 30);
    assert!(unread[29].starts_with("file, line 32: `ask`"));
}

#[test]
fn a_row_that_waits_for_an_answer_is_named() {
    let vague = "GPU,Price\nMI300X,250000\n";
    assert!(reading(vague).unread_quotes()[0].contains("waits for an answer"));
    assert_eq!(after_answer(vague, Topic::Prices, "node").unread_quotes, [""; 0]);
}

#[test]
fn cards_per_node_stay_unknown_unless_the_sheet_states_them() {
    let sheet = "GPU,GPUs per node,Nodes,Price per node,Price per card\n\
        H200 SXM,,2,330000,\nMI300X,n/a,,,20000\n8x MI300X,,,250000,\n";
    let offers = merged(vec![reading(sheet)]).offers;
    let cards = Vec::from_iter(offers.iter().map(|offer| offer.cards_per_node));
    assert_eq!(cards, [None, None, Some(8)]);
}
