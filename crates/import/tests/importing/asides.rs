//! Text around and inside a table of quotes is applied, listed, or harmless.

use crate::quoted::*;

const HEADER: &str = "Supplier,GPU,GPUs per node,Price per node";
const BOUGHT: &str = "h200-sxm ?x8 node 23360";
const RENTED: &str = "h200-sxm ?x8 hour 4";

fn table() -> String {
    format!("{HEADER}\nAcme,H200 SXM,8,23360\n")
}

fn ruled(price: &str) -> String {
    format!("\n| GPU | GPUs per node | Price per node |\n|-|-|-|\n| H200 SXM | 8 | {price} |\n\n")
}

fn with_cell(header: &str, cell: &str) -> String {
    format!("{HEADER},{header}\nAcme,H200 SXM,8,23360,\"{cell}\"\n")
}

/// `text` above and below a table, in CSV and in Markdown, and as a note.
fn everywhere(text: &str) -> [String; 5] {
    [
        format!("\"{text}\"\n{}", table()),
        format!("{}\n\"{text}\"\n", table()),
        format!("{text}\n{}", ruled("23360")),
        format!("{}{text}\n", ruled("23360")),
        with_cell("Notes", text),
    ]
}

#[test]
fn a_stated_period_makes_a_rent() {
    for text in ["All prices are per month", "Alle Preise pro Monat", "Monthly prices"] {
        for sheet in everywhere(text) {
            assert_eq!(options(&sheet, &[]), [RENTED], "{sheet}");
        }
    }
    for (header, cell) in [
        ("Bemerkung", "monatlich"),
        ("Comment", "per month (36 months)"),
        ("Notes", "monthly lease, 36 months"),
    ] {
        assert_eq!(options(&with_cell(header, cell), &[]), [RENTED], "{cell}");
    }
    let both = format!("{}All prices are per month, in Canadian dollars.\n", ruled("$23360"));
    assert_eq!(options(&both, &[]), [format!("{RENTED} CAD")]);
}

#[test]
fn a_stated_currency_is_applied() {
    for (text, code) in [
        ("Prices in euros", "EUR"),
        ("Alle Preise in Euro, netto", "EUR"),
        ("All prices in Canadian dollars", "CAD"),
        ("price in CAD", "CAD"),
        ("Price list 2027 in GBP", "GBP"),
        ("EUR", "EUR"),
    ] {
        for sheet in everywhere(text) {
            assert_eq!(options(&sheet, &[]), [format!("{BOUGHT} {code}")], "{sheet}");
        }
    }
    for sheet in [
        format!("GPU quotes (EUR)\n{}", table()),
        format!("## Dell (EUR)\n{}", ruled("23360")),
        with_cell("", "EUR"),
        table().replace("23360", "23360 Euro"),
        table().replace("Price per node", "Price per node (Euro)"),
        table().replace("Price per node", "Preis pro Server in Euro"),
    ] {
        assert_eq!(options(&sheet, &[]), [format!("{BOUGHT} EUR")], "{sheet}");
    }
    for sheet in [
        table().replace("Price per node", "Price per node (TEUR)"),
        format!("Preise in TEUR\n{}", table()),
        format!("Prices in EUR thousands\n{}", table()),
    ] {
        assert_eq!(options(&sheet.replace("23360", "300"), &[]), ["h200-sxm ?x8 node 300000 EUR"]);
    }
}

#[test]
fn each_table_has_its_own_currency() {
    let (csv, other, md) = (table(), table().replace("Supplier", "Vendor"), ruled("23360"));
    for sheet in [
        format!("{csv}Prices in EUR\n\n{csv}Prices in GBP\n"),
        format!("{csv}Prices in EUR\n\n{other}Prices in GBP\n"),
        format!("Prices in EUR\n{csv}\nPrices in GBP\n{other}"),
        format!("## Dell (EUR)\n{md}## HPE (GBP)\n{md}"),
        format!("## Dell\n{md}Prices in EUR\n## HPE\n{md}Prices in GBP\n"),
    ] {
        let expected = [format!("{BOUGHT} EUR"), format!("{BOUGHT} GBP")];
        assert_eq!(options(&sheet, &[]), expected, "{sheet}");
    }
    let open = format!("## Dell (EUR)\n{md}## HPE\n{md}");
    assert_eq!(options_but(&open, "names a currency"), [&format!("{BOUGHT} EUR"), BOUGHT]);
}

#[test]
fn what_cannot_be_applied_is_listed() {
    for text in [
        "Acme bills us per month for these",
        "Acme's leasing offer",
        "Converted from EUR",
        "Shipping: $4500 per server",
        "Less 10% academic discount",
        "10% discount if ordered by March",
        "+20% VAT",
        "Shipping is extra.",
        "Installation not included",
        "*Without GPUs.",
        "price is for 2 nodes",
    ] {
        for sheet in everywhere(text) {
            assert_eq!(options_but(&sheet, "line "), [BOUGHT], "{sheet}");
        }
    }
    let above = quoted(&format!("Discount,10%\nShipping,4500\n{}", table()), &[]).lost;
    assert!(matches!(&above[..], [one, two] if one.contains("10%") && two.contains("4500")));
    let beside = table().replace("23360", "23360 + shipping");
    assert_eq!(options_but(&beside, "was not counted"), [BOUGHT]);
    let second = format!("## Acme\nAll prices are per month\n{0}## Bolt\n{0}", ruled("23360"));
    assert_eq!(options_but(&second, "may mean a rent"), [RENTED, BOUGHT]);
}

#[test]
fn ordinary_remarks_change_nothing() {
    for text in [
        "Prices are updated monthly",
        "Quotes collected last month, valid for 30 days",
        "Next day delivery",
        "Free shipping",
        "incl. 3 years support",
        "Annual maintenance included",
        "Support at no extra cost",
        "All prices exclude VAT",
        "All prices include VAT",
        "Academic discount available",
        "Leasing available on request",
        "NVLink + InfiniBand, 900 GB/s",
        "The sweet spot for CAD users",
        "Offer from Euro Systems Ltd",
        "About 9000 tokens per hour",
        "The software runs 20% faster here",
    ] {
        for sheet in everywhere(text) {
            assert_eq!(options(&sheet, &[]), [BOUGHT], "{sheet}");
        }
    }
}

#[test]
fn the_period_of_an_included_charge_is_not_the_prices() {
    for (header, expected) in [
        ("Price per node incl. annual support", BOUGHT),
        ("Price per node (yearly licence included)", BOUGHT),
        ("Price per node incl. support for three years", BOUGHT),
        ("Price per node with one year of support", BOUGHT),
        ("Price per node per month (support included)", RENTED),
        ("Monthly price per node incl. support", RENTED),
    ] {
        assert_eq!(
            options(&table().replace("Price per node", header), &[]),
            [expected],
            "{header}"
        );
    }
}

#[test]
fn terms_of_payment_make_no_rent() {
    for terms in ["payable end of month", "30 days from month end"] {
        assert_eq!(options(&with_cell("Terms", terms), &[]), [BOUGHT], "{terms}");
    }
    assert_eq!(options_but(&with_cell("Terms", "annual support extra"), "not counted"), [BOUGHT]);
}

#[test]
fn prices_with_tax_and_without_are_not_alike() {
    let sheet = format!("{}Bolt,MI300X,8,20000,excl. VAT\n", with_cell("Notes", "incl. VAT"));
    assert_eq!(options_but(&sheet, "line 3: the price has no tax counted").len(), 2);
    assert_eq!(options(&sheet.replace("excl.", "incl."), &[]).len(), 2);
}

#[test]
fn a_rent_that_is_marked_as_spot_is_no_option() {
    for (header, no, yes) in
        [("Spot", "False", "True"), ("Interruptible", "no", "yes"), ("Spot", "0", "1")]
    {
        let sheet = format!("GPU,Price per GPU-hour,{header}\nL4,0.7,{no}\nL4,0.2,{yes}\n");
        assert_eq!(options_but(&sheet, "only a spot price"), ["l4 ?x? hour 0.7"]);
    }
    let rent = |price| format!("| GPU | Price per GPU-hour |\n|-|-|\n| L4 | {price} |\n\n");
    let (cheap, dear) = (rent(0.2), rent(0.7));
    let sections =
        format!("## Spot instances\n### East\n{cheap}### West\n{cheap}## Others\n{dear}");
    let read = quoted(&sections, &[]);
    assert_eq!((read.options, read.lost.len()), (vec!["l4 ?x? hour 0.7".to_owned()], 2));
    assert_eq!(options_but(&format!("{cheap}These are spot offers."), "a spot price").len(), 1);
}
