use crate::*;
use portcost_model::Offer;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use std::io::{Cursor, Read, Write};

/// One quote for an L40S, with a number in a format of its own under each header.
fn quote(cells: &[(&str, f64, Format)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(0, 0, ["Card", "L40S"]).unwrap();
    for (column, (header, number, format)) in (1..).zip(cells) {
        sheet.write(0, column, *header).unwrap();
        sheet.write_with_format(1, column, *number, format).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

fn shown_as(code: &str) -> Format {
    Format::new().set_num_format(code)
}

fn offer(workbook: Vec<u8>) -> Offer {
    merged(vec![reading(workbook)]).offers.remove(0)
}

/// A workbook of one quote, with `addition` written before `place` in one of its parts.
fn with_addition(part: &str, place: &str, addition: &str) -> Vec<u8> {
    let workbook = quote(&[("Node price", 9_000.0, shown_as("0.0"))]);
    let mut parts = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut changed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..parts.len() {
        let (mut file, mut text) = (parts.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        let name = String::from_utf8(file.name_raw().to_vec()).unwrap();
        if name == part {
            text.insert_str(text.find(place).unwrap(), addition);
        }
        changed.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        changed.write_all(text.as_bytes()).unwrap();
    }
    changed.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_each_of_its_sheets() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me first").unwrap();
    let kernels = workbook.add_worksheet();
    kernels
        .write_row(2, 1, ["Kernel", "Time (ms)"])
        .unwrap()
        .write(3, 1, "f")
        .unwrap()
        .write(3, 2, 1.234)
        .unwrap();
    let quotes = workbook.add_worksheet();
    quotes
        .write_row(0, 0, ["Card", "Price per GPU-hour", "Valid until", "Quote no"])
        .unwrap()
        .write(1, 3, 27.1)
        .unwrap()
        .write(1, 0, "MI300X")
        .unwrap()
        .write(1, 1, 1.999)
        .unwrap();
    quotes
        .write_with_format(
            1,
            2,
            ExcelDateTime::from_ymd(2027, 3, 2).unwrap(),
            &Format::new().set_num_format("dd/mm/yyyy"),
        )
        .unwrap();
    let merged = merged(vec![reading(workbook.save_to_buffer().unwrap())]);
    assert_eq!(
        (merged.offers[0].card_hour_price, merged.offers[0].quote_valid_until),
        (Some(1.999.into()), "2027-03-02".parse().ok())
    );
    assert_eq!(merged.offers[0].quote_reference.as_deref(), Some("27.1"));
    let audit = merged.into_audit().unwrap();
    assert_eq!(times(&audit), [("f", 1_234_000.0)]);
    assert_noted(&audit, "Not read: sheet `Sheet1`, which is not a profile");
    assert_noted(&audit, "Prices that name no currency");
}

#[test]
fn a_price_is_in_the_currency_that_its_format_shows() {
    for (code, currency) in [
        (r#"#,##0.00\ "€""#, Some("EUR")),
        (r#"_-* #,##0.00\ [$€-407]_-;\-* #,##0.00\ [$€-407]_-;_-* "-"??\ [$€-407]_-"#, Some("EUR")),
        (r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\)"#, Some("USD")),
        ("[$$-409]#,##0", Some("USD")),
        ("[$$-1009]#,##0", Some("CAD")),
        ("[$$-en-AU]#,##0", Some("AUD")),
        ("[Blue]£#,##0;[Red]-£#,##0", Some("GBP")),
        ("[$¥-411]#,##0", Some("JPY")),
        (r"#,##0\ [$kr.-406]", Some("DKK")),
        (r#"#,##0\ "zł""#, Some("PLN")),
        (r#"[$CHF]\ #'##0".–""#, Some("CHF")),
        (r#"General" EUR""#, Some("EUR")),
        (r#"#,##0,"k€""#, Some("EUR")),
        (r#"[>=1000000]"$"0.0,,"M";"$"0,"k""#, Some("USD")),
        (r#"0.0,"k""#, None),
        ("[$-407]#,##0.00", None),
        ("0.00E+00", None),
        (r"#\ ##0_ ", None),
    ] {
        let offer = offer(quote(&[("Node price", 9_000.5, shown_as(code))]));
        let read = (offer.node_price, offer.currency.as_deref());
        assert_eq!(read, (Some(9_000.5.into()), currency), "{code}");
    }
}

#[test]
fn a_format_that_shows_each_reader_their_own_currency_names_none() {
    for built_in in [5, 7, 42, 44] {
        let format = Format::new().set_num_format_index(built_in);
        let workbook = quote(&[("Node price", 9_000.0, format)]);
        let (mut parts, mut styles) =
            (zip::ZipArchive::new(Cursor::new(&workbook)).unwrap(), String::new());
        parts.by_name("xl/styles.xml").unwrap().read_to_string(&mut styles).unwrap();
        assert!(!styles.contains('$'), "{styles}");
        assert_eq!(offer(workbook).currency, None, "{built_in}");
    }
}

#[test]
fn a_format_that_leaves_the_price_in_doubt_is_refused_or_noted() {
    for (code, shown, cause) in [
        (r#""¥"0"#, "`¥9000.5`", "its currency's code"),
        (r#"0\ "kr""#, "`9000.5 kr`", "its currency's code"),
        ("[$$-2C0A]0", "`¤9000.5`", "its currency's code"),
        (r#"0" €/month""#, "`9000.5 €/month`", "the number of cards in a machine"),
    ] {
        let message = refusal(quote(&[("Node price", 9_000.5, shown_as(code))]));
        assert!(["row 2", shown, cause].iter().all(|part| message.contains(part)), "{message}");
    }
    let settled = offer(quote(&[("Node price (SEK)", 9_000.0, shown_as(r#"0\ "kr""#))]));
    assert_eq!(settled.currency.as_deref(), Some("SEK"));

    let at_odds = merged(vec![reading(quote(&[("Node price (EUR)", 9e3, shown_as(r#""$"0"#))]))]);
    let note = &at_odds.preview.files[0].notes[0];
    assert!(note.ends_with("`$9000` was read as USD, though its header says EUR."), "{note}");
}

#[test]
fn a_number_shown_in_thousands_is_noted() {
    for (code, is_noted) in [("#,##0,", true), ("0.0,,", true), ("#,##0", false)] {
        let merged = merged(vec![reading(quote(&[("Node price (kEUR)", 9e3, shown_as(code))]))]);
        let notes = merged.preview.files[0].notes.concat();
        assert_eq!(notes.contains("in thousands or millions"), is_noted, "{code}");
    }
}

#[test]
fn a_unit_that_a_format_shows_counts_as_if_typed() {
    let offer = offer(quote(&[
        ("Node price", 9.5, shown_as(r#"0.0" k€""#)),
        ("Lead time", 56.0, shown_as(r#"0" days""#)),
        ("Power", 1_200.0, shown_as(r"0\ \W")),
        ("Resale", 0.2, shown_as("0%")),
        ("Quote no", 27.1, shown_as(r#""Q-"0.0"#)),
    ]));
    let expected = Offer {
        sku: "nvidia-l40s".into(),
        node_price: Some(9_500.0.into()),
        currency: Some("EUR".into()),
        lead_time_weeks: Some(8.0.into()),
        node_power_kw: Some(1.2.into()),
        resale_share: Some(0.2.into()),
        quote_reference: Some("Q-27.1".into()),
        ..Offer::default()
    };
    assert_eq!(offer, expected);
}

#[test]
fn styles_sheets_and_links_past_their_limits_are_refused() {
    let styles = |count| r#"<xf numFmtId="164"/>"#.repeat(count);
    let with_styles = |addition: &str| with_addition("xl/styles.xml", "</cellXfs>", addition);
    // The most that Excel keeps.
    assert_eq!(offer(with_styles(&styles(65_490))).node_price, Some(9_000.0.into()));

    let long = format!(r#"<numFmt numFmtId="164" formatCode="{}"/>"#, "0".repeat(1 << 20));
    for addition in [long + &styles(128), "<a/>".repeat(400_000)] {
        assert!(
            refusal(with_styles(&addition)).contains("400000 entries or 128 MB of cell styles")
        );
    }
    let sheets = r#"<sheet name="Copy" sheetId="2" r:id="rId1"/>"#.repeat(500);
    assert!(refusal(with_addition("xl/workbook.xml", "</sheets>", &sheets)).contains("500 sheets"));
    let link = format!(r#"<Relationship Id="far" Target="{}"/>"#, "a".repeat(64 << 10));
    let linked = with_addition("xl/_rels/workbook.xml.rels", "</Relationships>", &link);
    assert!(refusal(linked).contains("64 KB in a link"));
}

#[test]
fn sheets_may_be_alike_but_not_share_a_part() {
    let mut workbook = Workbook::new();
    for _ in 0..500 {
        let rows = [["Card", "Node price"], ["L40S", "$9000"]];
        workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    }
    assert_eq!(merged(vec![reading(workbook.save_to_buffer().unwrap())]).offers.len(), 500);

    let twin = r#"<sheet name="Twin" sheetId="2" r:id="rId1"/>"#;
    let message = refusal(with_addition("xl/workbook.xml", "</sheets>", twin));
    assert!(message.contains("sheet `Twin` shares its cells with another"), "{message}");
}

#[test]
fn a_sheet_whose_text_breaks_off_is_refused() {
    let broken = with_addition("xl/worksheets/sheet1.xml", "</sheetData>", "<!-- ");
    assert!(refusal(broken).contains("not a whole xlsx workbook"));
}
