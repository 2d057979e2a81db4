//! Rents and purchases, and what each price is for.

use crate::quoted::*;
use crate::*;
use Topic::{Cards, Dollars, Prices, Quantity, Rents};

#[test]
fn a_price_too_low_to_buy_a_card_is_asked_about() {
    let rates = "Provider,GPU Type,GPUs,On-demand,Per-GPU,Name\n\
        Northcloud,L40S,4,7.20,1.80,n-four\nSouthcloud,L4,8,4.80,0.60,s-eight\n";
    assert_eq!(asked(rates, &[]), ["prices: hour month"]);
    assert_eq!(asked(rates, &[(Prices, "card")]), ["rents: hour month"]);
    assert_eq!(options(rates, &[(Prices, "hour")]), ["l40s ?x4 hour 1.8", "l4 ?x8 hour 0.6"]);
    assert_eq!(
        asked("GPU,GPUs,Price per node\nB200,8,112\n", &[]),
        ["prices: node-hour node-month"]
    );
}

#[test]
fn a_clouds_catalogue_prices_machines() {
    let vms = "InstanceType,AcceleratorName,AcceleratorCount,Price,Region\n\
        small-cpu,,,0.15,north\nquad-l40s,L40S,4,7.60,north\nocto-l4,L4,8,5.60,north\nocto-l4,L4,8.0,5.60,south\n";
    assert_eq!(asked(vms, &[]), ["prices: node-hour node-month"]);
    assert_eq!(asked(vms, &[(Prices, "node")]), ["rents: node-hour node-month"]);
    for answer in ["node-hour", "hour"] {
        assert_eq!(options(vms, &[(Prices, answer)]), ["l40s ?x4 hour 1.9", "l4 ?x8 hour 0.7"]);
    }
    let long = format!("{vms}{}", "small-cpu,,,0.15,east\n".repeat(600));
    assert_eq!(options(&long, &[(Prices, "node-hour")]).len(), 2);
}

#[test]
fn one_column_may_hold_purchases_and_rents() {
    let sheet = "GPU,GPUs per node,Price\nH200 SXM,8,\"$315,000\"\nH100 SXM,8,$2.49/hr\n";
    assert_eq!(asked(sheet, &[])[1], "rents: node card");
    // The machine that the purchase is for says nothing of the rent.
    assert_eq!(asked(sheet, &[(Prices, "node")]), ["rents: node card"]);
    assert_eq!(
        options(sheet, &[(Prices, "node"), (Rents, "card")]),
        ["h200-sxm ?x8 node 315000 USD", "h100-sxm ?x8 hour 2.49 USD"]
    );
    let wrong = quoted(sheet, &[(Prices, "hour")]);
    assert_eq!(wrong.options, ["h100-sxm ?x8 hour 2.49 USD"]);
    assert!(wrong.lost[0].contains("a rent of 315000 USD"));
}

#[test]
fn a_cell_a_terms_column_or_a_heading_says_what_is_rented() {
    let expected = ["l40s ?x4 node 52000", "l40s ?x4 hour 1"];
    for sheet in [
        "GPU,GPUs,Server price\nL40S,4,52000\nL40S,4,2920 per month\n",
        "GPU,GPUs,Price\nL40S,4,52000 per server\nL40S,4,1.00/GPU/hr\n",
        "GPU,GPUs,Server price,Terms\nL40S,4,52000,Purchase\nL40S,4,2920,Monthly rental\n",
        "GPU,GPUs,Server price,Notes\nL40S,4,52000,ships in a week\nL40S,4,2920,per month\n",
        "GPU,GPUs,Price,Terms\nL40S,4,52000,\"Buy, per machine\"\nL40S,4,1,per GPU-hour\n",
        "GPU,GPUs,Server price\nL40S,4,52000\nRentals per month,,\nL40S,4,2920\n",
        "GPU,GPUs,Server price,Rent per server per month\nL40S,4,52000,2920\n",
        "GPU,GPUs,Server price\nL40S,4,52000\n\nCloud\nGPU,Supplier,GPUs,$/GPU/hr\nL40S,,4,1\n",
        "| GPU | GPUs | Server price |\n|-|-|-|\n| **L40S** | 4 | 52000 |\n\nOr:\n\n| GPUs | GPU | Per GPU-hour |\n|-|-|-|\n| 4 | L40S | 1 |\n",
    ] {
        let read = Vec::from_iter(options(sheet, &[]).iter().map(|it| it.replace(" USD", "")));
        assert_eq!(read, expected, "{sheet}");
    }
}

#[test]
fn a_term_in_months_beside_a_purchase_is_a_rents() {
    let sheet = "GPU,GPUs,Price,Term\nL40S,4,52000,Purchase\nL40S,4,2920,12 months\n";
    assert_eq!(asked(sheet, &[(Prices, "node")]), ["rents: hour node-hour month node-month"]);
    assert_eq!(options(sheet, &[(Prices, "node"), (Rents, "node-month")])[1], "l40s ?x4 hour 1");
}

#[test]
fn a_title_can_put_every_amount_in_thousands() {
    let sheet = "Prices in thousands of EUR\nGPU,GPUs,Node price,Shipping\nL40S,1,120,2\n";
    assert_eq!(options(sheet, &[]), ["l40s ?x1 node 120000 EUR +other 2000 node"]);
}

#[test]
fn a_reserved_rent_is_an_option_and_a_spot_price_is_not() {
    let sheet = "GPU,On-demand ($/GPU/hr),Spot,1-year reserved,3-year reserved\nH100 SXM,3.00,1.10,2.40,Contact sales\n";
    let read = quoted(sheet, &[]);
    assert_eq!((read.options.len(), read.lost.len()), (2, 0));
    assert_eq!(read.options[0], "h100-sxm ?x? hour 3 USD");
    assert_eq!(read.options[1], "h100-sxm ?x? hour 2.4 USD");
    assert_eq!(read.names[1].as_deref(), Some("H100 SXM5 80GB, 1-year reserved"));
    assert!(read.notes.contains("`Spot` was not read"));
    let rows = "GPU,Billing,Price per GPU-hour\nL4,On-demand,0.7\nL4,Spot,0.2\n";
    assert_eq!(options_but(rows, "only a spot price"), ["l4 ?x? hour 0.7"]);
    let upfront = "GPU,Price per GPU-hour,1-year reserved\nL4,0.7,4200\n";
    assert_eq!(options_but(upfront, "does not agree"), ["l4 ?x? hour 0.7"]);
}

#[test]
fn a_quantity_counts_what_the_price_is_for_or_is_asked_about() {
    let bare = quoted("GPU,Qty,Price per GPU\nL40S,32,7400\n", &[]);
    assert_eq!(bare.options, ["l40s ?x? card 7400"]);
    assert!(bare.notes.contains("is for 32 cards"));
    let sheet = "GPU,GPUs per node,Qty,Price per GPU\nL40S,8,32,7400\n";
    assert_eq!(asked(sheet, &[]), ["quantity: card node"]);
    assert_eq!(options(sheet, &[(Quantity, "card")]), ["l40s 4x8 card 7400"]);
    assert_eq!(options(sheet, &[(Quantity, "node")]), ["l40s 32x8 card 7400"]);
    let totalled = "GPU,GPUs per node,Qty,Price per GPU,Total\nL40S,8,32,7400,236800\n";
    assert_eq!(options(totalled, &[]), ["l40s 4x8 card 7400"]);
    assert_eq!(options("GPU,GPUs,Qty,Node price\nL40S,8,4,80000\n", &[]), ["l40s 4x8 node 80000"]);
}

#[test]
fn a_number_of_cards_is_for_a_machine_or_for_the_order() {
    let sheet = |row| format!("GPU,GPUs,Servers,Price per node\n{row},90000\n");
    assert_eq!(options(&sheet("L40S,32,4"), &[]), ["l40s 4x8 node 90000"]);
    assert_eq!(options(&sheet("L40S,8,3"), &[]), ["l40s 3x8 node 90000"]);
    assert_eq!(options(&sheet("MI300X,8,4"), &[]), ["mi300x 4x8 node 90000"]);
    assert_eq!(options(&sheet("MI300X,16,2"), &[]), ["mi300x 2x8 node 90000"]);
    assert_eq!(asked(&sheet("L40S,8,2"), &[]), ["cards: node order"]);
    assert_eq!(options(&sheet("L40S,8,2"), &[(Cards, "order")]), ["l40s 2x4 node 90000"]);
    assert_eq!(
        options_but(&sheet("L40S,32,"), "how many go in a machine"),
        ["l40s ?x? node 90000"]
    );
    assert!(
        refusal("GPU,GPUs,Total price\nH200 SXM,32,1260000\n").contains("a number of machines")
    );
    assert!(refusal(sheet("L40S,30,4")).contains("30 cards do not fill"));
}

#[test]
fn a_bare_dollar_is_asked_about_where_the_scenario_has_dollars_of_its_own() {
    let sheet = "Option,GPU,GPUs per node,Price per node\nToronto,H200 SXM,8,\"$400,000\"\nOttawa,H200 SXM,8,\"CAD 450,000\"\n";
    let within =
        |code: &str| Answers { scenario_currency: Some(code.into()), ..Answers::default() };
    let questions = answered(sheet, &within("CAD")).questions;
    let words = Vec::from_iter(questions[0].choices.iter().map(|choice| choice.word.as_str()));
    assert_eq!((questions[0].topic, words), (Dollars, vec!["CAD", "USD"]));
    let mut settled = within("CAD");
    settled.set(Dollars, "cad");
    assert_eq!(quoted_under(sheet, &settled).options[0], "h200-sxm ?x8 node 400000 CAD");
    assert_eq!(quoted_under(sheet, &within("EUR")).options[0], "h200-sxm ?x8 node 400000 USD");
    let named = sheet.replace('$', "US$");
    assert_eq!(quoted_under(named, &within("CAD")).options[0], "h200-sxm ?x8 node 400000 USD");
    let titled = format!("All prices in AUD\n{sheet}");
    assert_eq!(
        options(&titled, &[]),
        ["h200-sxm ?x8 node 400000 AUD", "h200-sxm ?x8 node 450000 CAD"]
    );
    settled.set(Dollars, "loonies");
    assert!(
        read("file", sheet.as_bytes(), Catalog::built_in(), &settled)
            .unwrap_err()
            .problem
            .message
            .contains("a code such as")
    );
}

#[test]
fn a_parts_list_is_refused_with_advice() {
    for list in [
        "Line,Part,Model,Qty,Unit price,Total\n1,GPU,NVIDIA L40S,2,$7400,$14800\n2,CPU,EPYC 9354P,1,$2600,$2600\n\
         3,Memory,64GB DDR5 RDIMM,6,$300,$1800\n4,Chassis,2U barebone,1,$3300,$3300\n,,,,Total,$22500\n",
        "Description;Cost\nAMD Ryzen 9;600\nRTX 4090;1900\n2 TB NVMe SSD;150\n",
    ] {
        let message = refusal(list);
        assert!(message.starts_with("is a parts list") && message.contains("total"), "{message}");
    }
}

#[test]
fn a_sheet_with_a_byte_that_was_no_utf8_is_refused_with_how_to_save_it() {
    for (sheet, line) in [
        ("GPU,Node price\nL4,9000\nL40S,\u{fffd}9000\n", 3),
        ("GPU,Node price (\u{fffd})\nL4,9000\n", 1),
        ("Prices in \u{fffd}\nGPU,Node price\nL4,9000\n", 1),
        ("Kernel;Time share\nGr\u{fffd}\u{fffd}e;12 %\n", 2),
        ("Ger\u{fffd}t;Betrag\nL4;9000\n", 1),
    ] {
        let message = refusal(sheet);
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.contains("\"CSV UTF-8\""),
            "{message}"
        );
    }
}

#[test]
fn a_count_in_a_cards_name_is_no_bus_and_agrees_with_its_column() {
    let lanes = "GPU,Price per GPU\nH100 PCIe x16,25000\n4x L40S PCIe 4.0 x16,7000\nL4 x16,2000\n";
    let expected = ["h100-pcie ?x? card 25000", "l40s ?x4 card 7000", "l4 ?x16 card 2000"];
    assert_eq!(options(lanes, &[]), expected);
    let counts = "GPU,GPUs per node,Price per node\n4x L40S,8,80000\n8x L4,8,30000\n";
    assert_eq!(options_but(counts, "both 4 and 8"), ["l4 ?x8 node 30000"]);
}

#[test]
fn a_cloud_may_call_the_card_a_component() {
    assert_eq!(options("GPU,GPU Component Cost Per Hour\nL4,0.7\n", &[]), ["l4 ?x? hour 0.7"]);
}
