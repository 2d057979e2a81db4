use crate::{HOSTILE_NAMES, named, plan, purchasing_pdf};
use lopdf::{Document, Stream, dictionary};
use portcost_documents::{Fonts, attached_scenario, is_pdf};
use portcost_model::limits::{DOCUMENT_BYTES, PDF_BYTES};

fn saved(document: &mut Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn empty() -> Document {
    let mut document = Document::with_version("1.7");
    let root = document.add_object(dictionary! { "Type" => "Catalog" });
    document.trailer.set("Root", root);
    document
}

fn packed(entries: lopdf::Dictionary, content: Vec<u8>) -> Stream {
    let mut stream = Stream::new(entries, content);
    stream.compress().unwrap();
    stream
}

fn with_attachment(content: Vec<u8>) -> Vec<u8> {
    let mut document = empty();
    let stream = document.add_object(packed(dictionary! {}, content));
    let name = lopdf::text_string("scenario.portcost.json");
    let file = dictionary! { "F" => name, "EF" => dictionary! { "F" => stream } };
    document.add_object(dictionary! { "Names" => vec![file.into()] });
    saved(&mut document)
}

#[track_caller]
fn assert_refused(pdf: &[u8], cause: &str) {
    let message = attached_scenario(pdf).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_pdf_reopens_to_the_same_plan_even_after_another_program_saved_it() {
    let (first, pdf) = purchasing_pdf(&named([HOSTILE_NAMES[2], "Ünï\u{7}"]), &Fonts::default());
    let mut repacked = Vec::new();
    Document::load_mem(&pdf.bytes).unwrap().save_modern(&mut repacked).unwrap();
    let mailed = [b"Content-Type: application/pdf\r\n\r\n", &pdf.bytes[..]].concat();
    for bytes in [&pdf.bytes, &repacked, &mailed] {
        assert!(is_pdf(bytes));
        assert_eq!(plan(&attached_scenario(bytes).unwrap()), first);
    }
    for tenth in 0..10 {
        let cut = attached_scenario(&pdf.bytes[..pdf.bytes.len() * tenth / 10]);
        assert!(cut.is_err() || cut == attached_scenario(&pdf.bytes));
    }
}

#[test]
fn other_files_are_refused_with_the_cause() {
    assert!(!is_pdf(b"title = \"%PDF-1.7\""));
    assert_refused(&saved(&mut empty()), "no portcost scenario attached");
    assert_refused(b"%PDF-1.7\nrubbish", "cannot be read");
    assert_refused(&with_attachment(vec![0xff; 9]), "not text");
    assert_refused(
        &with_attachment(br#"{"format": "portcost-scenario/2"}"#.into()),
        "portcost-scenario/2",
    );
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert_refused(&vec![b' '; PDF_BYTES + 1], "larger than the limit of 32 MB");
    assert_refused(&with_attachment(vec![b' '; DOCUMENT_BYTES + 1]), "unpacks to more than");

    // Each stream is within the limit, but not their sum. lopdf writes none under their real type.
    let mut document = empty();
    let entries = dictionary! { "Type" => "ObjStx", "N" => 0, "First" => 0 };
    let stream = packed(entries, vec![b' '; DOCUMENT_BYTES / 2 + 1]);
    document.add_object(stream.clone());
    document.add_object(stream);
    let mut pdf = saved(&mut document);
    while let Some(at) = pdf.windows(6).position(|word| word == b"ObjStx") {
        pdf[at + 5] = b'm';
    }
    assert_refused(&pdf, "unpacks to more than");
}
