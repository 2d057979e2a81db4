//! The form's labels as headers, and columns that are assigned by hand.

use crate::quoted::*;
use crate::*;
use portcost_import::{Outline, SheetColumn, column_fields};
use portcost_model::Offer;
use serde_json::json;

const SPANISH: &str =
    "Oferta de enero\n\nTarjeta;Unidades;Importe;;Portes\nL40S;4;52.000 €;Acme;900 €\n";

fn assigning(pairs: &[(&str, &str)]) -> Answers {
    let columns = pairs.iter().map(|(key, word)| ((*key).to_owned(), (*word).to_owned())).collect();
    Answers { columns, ..Answers::default() }
}

fn outline(bytes: impl AsRef<[u8]>, answers: &Answers) -> Outline {
    read("file", bytes.as_ref(), Catalog::built_in(), answers)
        .map_or_else(|refusal| refusal.outline, |reading| reading.outline)
}

fn listed(bytes: impl AsRef<[u8]>, answers: &Answers) -> Vec<SheetColumn> {
    outline(bytes, answers).columns
}

#[test]
fn every_label_of_an_options_form_is_a_header() {
    let sheet = "Card;Terms;Machine price;Card price;Host machine;Rent per card;Cards per machine;Machines;Machines owned;\
        Resale value;Where the machines stand;Hours paid for;Change in rent a year;Rated power;Other costs;Lead time;Option's name;\
        Supplier;Quote reference;Quote date;Valid until;Quoted in;Measured speed;Porting effort;Route;Stack version;\
        Operating system;Upkeep;Kernels to tune;After the port;Licence fee\n\
        MI210;Buy, per machine;50000;;;;4;2;;10 %;At a desk;;;2.5;80;6;A;Acme;Q1;2027-01-02;2027-02-03;EUR;0.8;5;hip;6.4;Linux;2;All;Leave CUDA entirely;900\n\
        L4;Buy, per card;;2500;4000;;2;;;;;;;;;;B\nL4;Rent;;;;0.7;;;;;;Busy hours only;-20 %;;;;C\nT4;Keep what we own;;;;;4;;3;;;;;;;;D\n";
    let expected = json!([
        {"name": "A", "sku": "amd-mi210", "node_price": 50000, "cards_per_node": 4, "nodes": 2, "resale_share": 0.1, "site": "desk",
         "node_power_kw": 2.5, "node_other_per_month": 80, "lead_time_weeks": 6, "supplier": "Acme", "quote_reference": "Q1",
         "quote_date": "2027-01-02", "quote_valid_until": "2027-02-03", "currency": "EUR", "speed": 0.8, "porting_weeks": 5,
         "route": "hip", "stack_version": "6.4", "os": "linux", "upkeep_weeks_per_year": 2, "tuning": "all", "code_paths": "one",
         "licence_per_year": 900},
        {"name": "B", "sku": "nvidia-l4", "card_price": 2500, "host_price": 4000, "cards_per_node": 2},
        {"name": "C", "sku": "nvidia-l4", "card_hour_price": 0.7, "paid_hours": "busy", "price_change_per_year": -0.2},
        {"name": "D", "sku": "nvidia-t4", "owned": true, "cards_per_node": 4, "nodes": 3},
    ]);
    let read = merged(vec![reading(sheet)]);
    assert_eq!(read.unread_quotes, [""; 0]);
    assert_eq!(read.offers, serde_json::from_value::<Vec<Offer>>(expected).unwrap());
    let short = "Card,Machine price,Cards per machine,Machines\nH200 SXM,315000,8,4\n";
    assert_eq!(options(short, &[]), ["h200-sxm 4x8 node 315000"]);
}

#[test]
fn every_label_of_the_kernel_table_is_a_header() {
    let audit = audit_from(
        "Kernel;Count;Class;GPU time;Limited by;Features;Lines;Belongs to;Written in;Shared memory, bytes;Use of peak bandwidth;\
         Use of peak compute;Time in the profile;Launches;Only plain PTX;Near copy of;File;Line in the file\n\
         f;2;Retune;40 %;memory;fp64;120;Your own code;hip;4096;80 %;10 %;5000;70;yes;pair;f.cu;9\n",
    );
    let expected = json!({"name": "f", "count": 2, "class": "retune", "time_share": 0.4, "bound": "memory", "features": ["fp64"],
        "lines": 120, "written_in": "hip", "shared_memory_bytes": 4096, "memory_use": 0.8, "compute_use": 0.1, "time_ns": 5000,
        "launches": 70, "plain_ptx": true, "copy_group": "pair", "file": "f.cu", "line": 9, "origin": "table"});
    assert_eq!(audit.kernel_rows(), [serde_json::from_value::<Kernel>(expected).unwrap()]);
}

#[test]
fn each_field_has_a_word_of_its_own() {
    let mut words = Vec::from_iter(column_fields().iter().map(|field| field.word));
    words.push("ignore");
    assert_eq!(std::collections::HashSet::<&str>::from_iter(words.clone()).len(), words.len());
}

#[test]
fn a_sheet_in_any_language_lists_its_columns_and_is_read_once_they_are_assigned() {
    assert!(refusal(SPANISH).contains("its columns can be assigned"));
    let found = listed(SPANISH, &Answers::default());
    let keys =
        Vec::from_iter(found.iter().map(|column| (column.key.as_str(), column.sample.as_str())));
    assert_eq!(
        keys,
        [
            ("Tarjeta", "L40S"),
            ("Unidades", "4"),
            ("Importe", "52.000 €"),
            ("4", "Acme"),
            ("Portes", "900 €")
        ]
    );
    let mut pairs = vec![
        ("Tarjeta", "card"),
        ("unidades", "cards_per_node"),
        ("3", "node_price"),
        ("4", "supplier"),
    ];
    let partly = quoted_under(SPANISH, &assigning(&pairs));
    assert!(partly.lost[0].contains("`Portes` looks like money"));
    for (word, expected) in [
        ("shipping", "l40s ?x4 node 52000 EUR +other 900 node"),
        ("ignore", "l40s ?x4 node 52000 EUR"),
    ] {
        pairs.push(("Portes", word));
        let read = quoted_under(SPANISH, &assigning(&pairs));
        assert_eq!((read.options, read.lost), (vec![expected.to_owned()], vec![]));
        assert_eq!(listed(SPANISH, &assigning(&pairs))[4].field.as_deref(), Some(word));
    }
    let kernels =
        answered("Noyau;Durée\nf;3 ms\n", &assigning(&[("Noyau", "kernel"), ("Durée", "time")]));
    assert_eq!(times(&audit(vec![kernels])), [("f", 3e6)]);
}

#[test]
fn an_assignment_overrules_a_header_and_needs_none() {
    let monthly = assigning(&[("Node price", "node_month_price")]);
    assert_eq!(
        quoted_under("GPU,GPUs,Node price\nL4,2,1460\n", &monthly).options,
        ["l4 ?x2 hour 1"]
    );
    let by_position = assigning(&[("1", "card"), ("2", "node_price")]);
    assert_eq!(
        quoted_under("L4,9000\nT4,7000\n", &by_position).options,
        ["l4 ?x? node 9000", "t4 ?x? node 7000"]
    );
}

#[test]
fn a_workbook_has_columns_and_a_profile_has_none() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, [["Carte", "Tarif"], ["L4", "9000"]]).unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert_eq!(listed(&bytes, &Answers::default())[1].header, "Tarif");
    let answers = assigning(&[("Carte", "card"), ("Tarif", "card_price")]);
    assert_eq!(quoted_under(&bytes, &answers).options, ["l4 ?x? card 9000"]);
    assert_eq!(listed(sample_bytes("solver/h100/ncu-time-only.csv"), &answers), []);
}

#[test]
fn an_assignment_that_cannot_hold_says_why() {
    for (pairs, cause) in [
        (&[("Precio", "price")][..], "has no column `Precio` to assign. It has `Tarjeta`"),
        (&[("9", "price")], "has no column `9`"),
        (&[("Importe", "cost")], "`cost`, which is no field. Use one of: card,"),
        (&[("Tarjeta", "card"), ("Portes", "card")], "as another column is"),
        (&[("Tarjeta", "card"), ("Portes", "launches")], "cannot list kernels too"),
    ] {
        let problem =
            read("file", SPANISH.as_bytes(), Catalog::built_in(), &assigning(pairs)).unwrap_err();
        assert!(problem.to_string().contains(cause), "{problem}");
    }
}

#[test]
fn a_name_that_could_be_several_cards_is_assigned_too() {
    let (sheet, mut answers) =
        ("GPU,Price per GPU-hour\nH100,2.5\nZ9000,1\nh100,2.2\n", Answers::default());
    assert_eq!(outline(sheet, &answers).unknown_cards, ["H100"]);
    answers.card_names.insert("H100".into(), "nvidia-h100-sxm".into());
    let merged = merged(vec![answered(sheet, &answers)]);
    assert_eq!(Vec::from_iter(merged.offers.iter().map(|it| &it.sku)), ["nvidia-h100-sxm"; 2]);
    assert_eq!(merged.unread_quotes.len(), 1);
}
