use crate::*;
use flate2::{Compression, write::GzEncoder};
use portcost_import::{decode_text, limits, read_within};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::{Cursor, Write};

const SHEET: &str = "Kernel;Time share\r\nGrößenprüfung;12,5 %\r\n";

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_encoding_and_packing_gives_the_same_audit() {
    let marked = format!("\u{feff}{SHEET}");
    let encodings: [Vec<u8>; 4] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        SHEET.into(),
    ];
    for bytes in encodings {
        assert_eq!(decode_text(&bytes).unwrap(), SHEET);
        for form in [gzip(&bytes), bytes] {
            assert_eq!(kernel(&audit_from(form), "Größenprüfung").time_share, Some(0.125));
        }
    }
}

#[test]
fn a_sheet_or_document_in_another_encoding_is_told_how_to_save_it() {
    let legacy: Vec<u8> = SHEET.chars().map(|letter| letter as u8).collect();
    let unmarked: Vec<u8> = SHEET.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode_text(&legacy).unwrap_err().field, "line 2");
    for bytes in [legacy, unmarked] {
        assert!(decode_text(&bytes).unwrap_err().message.contains("CSV UTF-8"));
        assert!(refusal(&bytes).contains("CSV UTF-8"), "{}", refusal(&bytes));
    }
}

#[test]
fn a_stray_byte_in_a_log_harms_nothing_else() {
    let profile = "Total Time (ns),Instances,Name\n90,1,größe\n";
    let log = [b"progress \xb5\xff\n", profile.as_bytes()].concat();
    assert_eq!(times(&audit_from(log)), [("größe", 90.0)]);
}

#[test]
fn archives_pictures_and_files_cut_short_are_told_their_true_cause() {
    let tar = [&[b'a'; 257][..], b"ustar", &[0; 250]].concat();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("src/main.cu", zip::write::SimpleFileOptions::default()).unwrap();
    for archive in [gzip(&tar), tar, zip.finish().unwrap().into_inner()] {
        assert!(refusal(&archive).contains("is an archive"), "{}", refusal(&archive));
    }
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0").contains("is a picture"));
    assert!(refusal(b"\xff\xd8\xff\xe0\0\x10JFIF").contains("is a picture"));
    let packed = gzip(&sample_bytes("train/h100/torch-trace.json"));
    for length in [200, packed.len() / 2] {
        assert!(refusal(&packed[..length]).contains("cut short"), "{length}");
    }
}

#[test]
fn json_copied_from_a_page_is_read_and_json_after_prose_is_not_a_sheet() {
    let json = "{\n\"kernels\": [\n{\"name\": \"f\"}\n]\n}\n";
    assert_eq!(audit_from(format!("```json\n// ours\n{json}```\n")), audit_from(json));
    assert!(refusal(format!("Here it is\n{json}")).contains("is not a profile"));
}

#[test]
fn a_binary_report_gets_its_export_command() {
    assert!(refusal(b"NVR\0\x02\0\0\0").contains("ncu --import"));
    assert!(
        refusal(b"NVIDIA Tegra Profiler Report 2.0\n\0\0")
            .contains("nsys stats --report cuda_gpu_kern_sum")
    );
    let unknown = refusal([0_u8, 1, 2, 0, 200, 3].repeat(50));
    assert!(unknown.contains("is not text"), "{unknown}");
}

#[test]
fn what_unpacks_past_its_limit_is_refused() {
    let packed = gzip(&sample_bytes("train/h100/torch-trace.json"));
    let within =
        |limit| read_within(limit, "trace", &packed[..], Catalog::built_in(), &Answers::default());
    assert!(within(1 << 20).is_ok());
    assert!(within(100_000).unwrap_err().problem.message.contains("unpacks to more than"));

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(
            "xl/sharedStrings.xml",
            zip::write::SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
    archive.write_all(&vec![b' '; limits::WORKBOOK_BYTES as usize + 1]).unwrap();
    assert!(refusal(archive.finish().unwrap().into_inner()).contains("limit of 64 MB"));
    assert!(refusal(vec![b'a'; limits::LINE_BYTES + 1]).contains("line 1: is longer"));
}

#[test]
fn a_file_of_another_kind_is_told_what_it_is() {
    assert_eq!(refusal(" \n"), "is empty.");
    assert!(refusal("format = \"portcost-scenario/1\"\n").contains("is a scenario"));
    assert!(refusal(r#"{"format": "portcost-audit/2"}"#).contains("newer"));
    assert!(refusal("==PROF== Connected to process 1\n").contains("ncu --import"));
    assert!(refusal("city,people\nOslo,7\n").contains("`city`, `people`"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_rows_under_a_known_header_give_finite_numbers_or_a_refusal(
        header in prop::sample::select(vec![
            "ID,Kernel Name,Metric Name,Metric Unit,Metric Value", "Time (%),Total Time (ns),Instances,Name",
            "Start (ns),Duration (ns),GrdX,Name", "Name,Calls,TotalDurationNs", "kernel,time,share,lines", "card,node price,lead time,valid until",
        ]),
        rows in prop::collection::vec(prop::collection::vec(prop_oneof!["[0-9]{1,3}", "[0-9.e%\"<(é /-]{0,7}", "f|Duration|us|H200|1e308|_Z9"], 0..7), 0..6),
    ) {
        let text = rows.iter().fold(header.to_owned(), |text, row| format!("{text}\n{}", row.join(",")));
        let reading = read("file", text.as_bytes(), Catalog::built_in(), &Answers::default());
        if let Some(merged) = reading.ok().and_then(|reading| merge(vec![reading], &MergeOptions::default(), Catalog::built_in()).ok()) {
            let json = serde_json::to_string(&merged).unwrap();
            prop_assert_eq!(serde_json::from_str::<Merged>(&json).unwrap(), merged);
        }
    }
}
