//! Support, shipping, tax and discounts beside a price.

use crate::quoted::*;
use crate::*;

fn sheet(headers: &str, cells: &str) -> String {
    format!("GPU;GPUs per node;Price per node;{headers}\nL40S;8;80000;{cells}\n")
}

#[test]
fn the_cheaper_price_is_the_dearer_quote_once_its_charges_count() {
    let text = "Option,GPU,GPUs per node,Price per node,Support per year,Shipping,VAT,Discount\n\
        A,H200 SXM,8,330000,0,0,0,20%\nB,H200 SXM,8,320000,40000,9000,64000,0\n";
    assert_eq!(
        options(text, &[]),
        [
            "h200-sxm ?x8 node 264000",
            "h200-sxm ?x8 node 320000 +support 40000 node-year +other 9000 node +tax 64000 node"
        ]
    );
    let notes = quoted(text, &[]).notes;
    assert!(notes.contains("less `Discount` of 20 %, which leaves 264000"), "{notes}");
    assert!(notes.contains("`Shipping` of 9000 once for each machine"), "{notes}");
}

#[test]
fn a_charge_is_an_amount_or_a_rate() {
    for (headers, cells, expected) in [
        ("VAT", "19 %", "80000 +tax 0.19 share"),
        ("VAT", "19", "80000 +tax 0.19 share"),
        ("Tax rate", "0,19", "80000 +tax 0.19 share"),
        ("VAT (20%)", "16000", "80000 +tax 16000 node"),
        ("VAT amount;VAT %", "16000;20", "80000 +tax 0.2 share"),
        ("Discount", "-5000", "75000"),
        ("Discount %", "10", "72000"),
        ("Discount per GPU", "500", "76000"),
        ("Support", "10% per year", "80000 +support 8000 node-year"),
        ("Support", "300/month", "80000 +support 3600 node-year"),
        ("Support (3 years)", "9000", "80000 +support 9000 node"),
        ("Software per GPU per year", "4500", "80000 +licence 36000 node-year"),
        ("License fee", "4500", "80000 +licence 4500 node"),
        ("Networking (per order);Installation", "12k;included", "80000 +network 12000 order"),
        ("Warranty;Network;Shipping", "3 years;400G InfiniBand;2 weeks", "80000"),
    ] {
        assert_eq!(
            options(&sheet(headers, cells), &[]),
            [format!("l40s ?x8 node {expected}")],
            "{headers}"
        );
    }
}

#[test]
fn what_the_price_already_holds_is_not_counted_again() {
    for text in [
        "GPU;List price per node;Discount;Net price per node\nL4;10000;10%;9000\n",
        "GPU;Node price incl. VAT;VAT\nL4;9000;1500\n",
        "GPU;Node price after discount;Discount\nL4;9000;10%\n",
    ] {
        assert_eq!(options(text, &[]), ["l4 ?x? node 9000"], "{text}");
    }
    let net = "GPU;Net price per node;Discount\nL4;9000;10%\n";
    assert_eq!(options_but(net, "may already be taken off"), ["l4 ?x? node 9000"]);
    let total = "GPU;Nodes;Total;Shipping\nL4;2;18000;400\n";
    assert_eq!(options_but(total, "may or may not be part"), ["l4 2x? node 9000"]);
}

#[test]
fn beside_several_machines_an_amount_is_asked_about() {
    let text = sheet("Machines;Shipping;Discount", "4;2000;8000");
    assert_eq!(asked(&text, &[]), ["extras: node order"]);
    assert_eq!(
        options(&text, &[(Topic::Extras, "order")]),
        ["l40s 4x8 node 78000 +other 2000 order"]
    );
    assert_eq!(
        options(&text, &[(Topic::Extras, "node")]),
        ["l40s 4x8 node 72000 +other 2000 node"]
    );
    assert_eq!(
        options(&sheet("Machines;VAT", "4;64000"), &[]),
        ["l40s 4x8 node 80000 +tax 64000 order"]
    );
}

#[test]
fn money_that_is_not_counted_is_a_quote_lost() {
    for (headers, cells, cause) in [
        ("Shipping", "TBD", "`TBD` under `Shipping`"),
        ("VAT", "at cost", "`at cost` under `VAT`"),
        ("Discount", "15", "a percent sign or a currency"),
        ("Discount", "90000", "less than the price"),
        ("Shipping", "900 €", "the price's currency"),
        ("Rack kit", "$1200", "looks like money"),
        ("Recycling fee", "120", "looks like money"),
        ("Upfront", "5000", "looks like money"),
        ("Electricity per month", "300", "looks like money"),
        ("Notes", "plus $900 for rails", "looks like money"),
        ("Machines;Total", "2;171000", "add up to"),
        ("Unit price", "70000", "a second price"),
    ] {
        let options = options_but(&sheet(headers, cells), cause);
        assert!(options[0].ends_with("x8 node 80000"), "{headers}: {options:?}");
    }
    assert_eq!(
        options(&sheet("Machines;Total;RAM;Part no", "2;160000;2048;88213"), &[]),
        ["l40s 2x8 node 80000"]
    );
}

#[test]
fn a_charge_outside_the_columns_is_a_quote_lost() {
    for (line, cause) in [
        ("Sales tax,700", "a charge on a row of its own"),
        ("Shipping is $400 more", "was not counted"),
        ("T4,8400 inc VAT", "no tax counted"),
    ] {
        assert_eq!(
            options_but(&format!("GPU,Node price\nL4,9000\n{line}\n"), cause)[0],
            "l4 ?x? node 9000"
        );
    }
}

#[test]
fn a_duration_is_no_money() {
    for (header, cell) in
        [("Support (months)", "36"), ("Support years", "3"), ("Shipping (days)", "14")]
    {
        assert_eq!(options(&sheet(header, cell), &[]), ["l40s ?x8 node 80000"], "{header}");
    }
    let shipped = merged(vec![reading(sheet("Shipping (days)", "14"))]);
    assert_eq!(shipped.offers[0].lead_time_weeks, Some(2.0.into()));
    let mixed = sheet("Delivery", "6 weeks\nL4;8;30000;$2000");
    assert_eq!(
        options_but(&mixed, "`6 weeks`"),
        ["l40s ?x8 node 80000", "l4 ?x8 node 30000 +other 2000 node"]
    );
    assert_eq!(options_but(&sheet("Support;Support period", "$9000;annual"), "a period").len(), 1);
}

#[test]
fn a_machine_is_not_cheaper_than_its_cards() {
    let text = "GPU,GPUs per node,Server price,GPU price\nH200 NVL,4,18000,31000\n";
    assert_eq!(options_but(text, "the cards cost more"), ["h200-nvl ?x4 node 18000"]);
    assert_eq!(options(&text.replace("18000", "142000"), &[]), ["h200-nvl ?x4 node 142000"]);
    let bare = text.replace("Server price", "Server price (without GPUs)");
    assert_eq!(options(&bare, &[]), ["h200-nvl ?x4 card 31000"]);
    assert_eq!(merged(vec![reading(bare)]).offers[0].host_price, Some(18_000.0.into()));
}

#[test]
fn a_discounted_price_is_for_what_the_full_one_is() {
    assert_eq!(options(&sheet("Discounted price", "72000"), &[]), ["l40s ?x8 node 72000"]);
}
