use crate::*;
use portcost_model::{Amount, Offer, Range};

fn offers(text: impl AsRef<[u8]>) -> Vec<Offer> {
    let reading = reading(text);
    assert_eq!(reading.questions, []);
    merged(vec![reading]).offers
}

#[test]
fn prices_are_read_in_every_usual_spelling() {
    for (cell, currency) in [
        ("$235,000", Some("USD")),
        ("235.000,00 €", Some("EUR")),
        ("235.000 €", Some("EUR")),
        ("235\u{202f}000", None),
        ("CHF 235'000.-", Some("CHF")),
        ("£235k", Some("GBP")),
        ("$0.235M", Some("USD")),
        ("2,35,000", None),
        ("2.35E+05", None),
        ("CA$235,000.00", Some("CAD")),
        ("EUR235000", Some("EUR")),
        ("235000chf", Some("CHF")),
        ("235kEUR", Some("EUR")),
    ] {
        let offers = offers(format!("GPU;Price per node\nH200 SXM;{cell}\n"));
        assert_eq!(
            (offers[0].node_price, offers[0].currency.as_deref()),
            (Some(235_000.0.into()), currency),
            "{cell}"
        );
        assert_eq!(offers[0].sku, "nvidia-h200-sxm");
    }
    assert_eq!(offers("GPU;Node price (kEUR)\nMI300X;235\n")[0].node_price, Some(235_000.0.into()));
}

#[test]
fn a_quotes_terms_keep_their_units() {
    let offer = offers("Vendor,GPU,Servers,Total price (EUR),Power (W),Lead time,Valid until\nAcme,8x MI300X,2,400000,10200,8-12 weeks,\"Jan 31, 2027\"\n").remove(0);
    let expected = Offer {
        sku: "amd-mi300x".into(),
        supplier: Some("Acme".into()),
        cards_per_node: Some(8),
        nodes: Some(2),
        node_price: Some(200_000.0.into()),
        currency: Some("EUR".into()),
        node_power_kw: Some(10.2.into()),
        lead_time_weeks: Some(Amount::Between(Range::new(8.0, 10.0, 12.0))),
        quote_valid_until: "2027-01-31".parse().ok(),
        ..Offer::default()
    };
    assert_eq!(offer, expected);
}

#[test]
fn a_price_for_something_else_leaves_out_only_its_row() {
    let merged = merged(vec![reading(
        "card;node price\nMI300X;$900/month\nMI300X;(500)\nL40S;9000\nZ9000;100\n",
    )]);
    assert_eq!(
        merged.offers.iter().map(|offer| offer.sku.as_str()).collect::<Vec<_>>(),
        ["nvidia-l40s"]
    );
    assert_eq!(merged.unread_quotes.len(), 3);
    assert_eq!(merged.preview.files[0].notes.len(), 3);
    assert!(merged.into_audit().unwrap_err().to_string().contains("holds quotes"));
}

#[test]
fn a_comma_that_splits_a_price_is_caught_but_a_remark_beside_a_row_is_harmless() {
    let prices =
        |text| offers(text).iter().map(|offer| offer.node_price.unwrap().mid()).collect::<Vec<_>>();
    assert_eq!(prices("card,node price,supplier\nMI300X,$235,500,\nL40S,9000,\n"), [9_000.0]);
    assert_eq!(prices("card;node price;\nL40S;9000;ask again\n"), [9_000.0]);
    assert_eq!(prices("card\tnode price\nL40S\t9000\task again\n"), [9_000.0]);
}

#[test]
fn one_cards_power_is_not_taken_for_the_nodes() {
    assert_eq!(
        offers("card;GPUs;node price;power\nMI300X;8;235000;750 W\n")[0].node_power_kw,
        None
    );
}

#[test]
fn what_a_quote_leaves_open_is_asked() {
    let offer = |text, topic, word| after_answer(text, topic, word).offers.remove(0);
    assert_eq!(
        offer("card;node price\nL40S;1.234\n", Topic::DecimalMark, "comma").node_price,
        Some(1_234.0.into())
    );
    assert_eq!(
        offer("card,node price,kW\nL40S,9.500,1.5\n", Topic::DecimalMark, "comma").node_price,
        Some(9_500.0.into())
    );
    assert_eq!(
        offer("card;price\nL40S;9000\n", Topic::Prices, "card").card_price,
        Some(9_000.0.into())
    );
    assert_eq!(
        offer("card;GPUs;price per hour\nL40S;8;$16\n", Topic::Prices, "node").card_hour_price,
        Some(2.0.into())
    );
    let day = "2027-03-02".parse().ok();
    assert_eq!(
        offer("card;node price;expires\nL40S;9000;02/03/2027\n", Topic::DateOrder, "dmy")
            .quote_valid_until,
        day
    );
    assert_eq!(
        offers("card;node price;expires\nL40S;9000;02/03/2027\nL40S;9000;31/03/2027\n")[0]
            .quote_valid_until,
        day
    );
}

#[test]
fn a_first_quote_with_a_currency_beside_it_is_no_row_of_units() {
    let offers = offers("card;node price;currency\nMI300X;$235,000;USD\nL40S;$9,000;USD\n");
    let prices: Vec<_> = offers.iter().map(|offer| offer.node_price).collect();
    assert_eq!(prices, [Some(235_000.0.into()), Some(9_000.0.into())]);
}

#[test]
fn a_price_is_in_the_currency_nearest_to_it() {
    for (header, cell, stated, currency) in [
        ("node price (EUR)", "$9000", "", "USD"),
        ("node price (EUR)", "USD 9000", "", "USD"),
        ("node price (CAD)", "$9000", "", "CAD"),
        ("node price ($)", "9000 €", "", "EUR"),
        ("node price (JPY)", "¥9000", "", "JPY"),
        ("node price", "¥9000", "CNY", "CNY"),
        ("node price", "$9000", "MXN", "MXN"),
        ("node price", "９０００ ＥＵＲ", "", "EUR"),
        ("node price", "9000", "ＧＢＰ", "GBP"),
        ("node price", "HK$9000", "", "HKD"),
        ("node price", "9000 kr", "NOK", "NOK"),
        ("node price", "9000 Kč", "", "CZK"),
        ("node price (SEK)", "9000kr", "", "SEK"),
        ("node price (USD)", "GBP9000", "", "GBP"),
        ("node price (in thousands)", "9,– €", "", "EUR"),
    ] {
        let offer = offers(format!("card;{header};currency\nL40S;{cell};{stated}\n")).remove(0);
        let read = (offer.node_price, offer.currency.as_deref());
        assert_eq!(read, (Some(9_000.0.into()), Some(currency)), "{header}: {cell}");
    }
}

#[test]
fn a_price_that_is_not_what_its_column_says_is_refused() {
    for (header, cells, cause) in [
        ("node price", "¥9000", "its currency's code"),
        ("node price (USD)", "¥9000", "its currency's code"),
        ("node price;currency", "9000 €;USD", "the row's currency, USD"),
        ("node price", "$900/m", "what its column says"),
        ("node price (per month)", "9k", "the number of cards in a machine"),
        ("node price", "–9000", "what its column says"),
        ("price per GPU-hour", "$0.05/min", "what its column says"),
        ("price per GPU-hour", "-2.5/GPU-hour", "what its column says"),
        ("price per node hour", "$32", "the number of cards in a machine"),
    ] {
        let message = refusal(format!("card;{header}\nL40S;{cells}\n"));
        assert!(message.contains("line 2") && message.contains(cause), "{cells}: {message}");
    }
    let rent = offers("card;price per GPU-hour\nL40S;$2.50/GPU-Hour\n")[0].card_hour_price;
    assert_eq!(rent, Some(2.5.into()));
}

#[test]
fn an_amount_beside_the_price_is_never_taken_for_another_kind() {
    let merged = merged(vec![reading(
        "card;node price;price per GPU-hour;delivery;other per month;owned\n\
         L40S;$9000;$2;$500;80 €\nL40S;;;;80 €;yes\n",
    )]);
    let [bought, rented, owned] = &merged.offers[..] else { panic!("{merged:?}") };
    assert_eq!((bought.lead_time_weeks, bought.node_other_per_month), (None, None));
    assert_eq!((bought.extras[0].amount, rented.extras.len()), (500.0.into(), 0));
    assert!(
        matches!(&merged.unread_quotes[..], [lost] if lost.contains("the price's currency, USD"))
    );
    assert_eq!(
        (owned.node_other_per_month, owned.currency.as_deref()),
        (Some(80.0.into()), Some("EUR"))
    );
}

#[test]
fn remarks_and_dashes_around_a_price_do_not_change_it() {
    for sheet in [
        "GPU,Price per node,Power,Notes\n,kEUR,kW,as of 2026\nH200 SXM,300,10,\n",
        "GPU,Price per node (EUR – excl. VAT)\nH200 SXM,300000\n",
        "GPU,Price per node,Currency\nH200 SXM,EUR 300000,EUR\n",
    ] {
        let offer = &offers(sheet)[0];
        let expected = (Some(300_000.0.into()), Some("EUR"));
        assert_eq!((offer.node_price, offer.currency.as_deref()), expected, "{sheet}");
    }
    assert!(refusal("GPU,Price per node\nH200 SXM,–300000\n").contains("300000"));
}
