//! What a caller can tell from a refusal without reading its words.

use crate::containers::gzip;
use crate::*;
use portcost_import::{Refusal, RefusalKind, folder};

fn refused(bytes: impl AsRef<[u8]>) -> Refusal {
    read("file", bytes.as_ref(), Catalog::built_in(), &Answers::default()).unwrap_err()
}

#[test]
fn a_scenario_is_known_as_json_and_as_toml() {
    for text in [r#"{"format": "portcost-scenario/1"}"#, r#"format = "portcost-scenario/1""#] {
        assert_eq!(refused(text).kind, RefusalKind::Scenario, "{text}");
    }
}

#[test]
fn a_refused_file_beside_source_is_reported_only_if_a_profiler_wrote_it() {
    let half_of_gzip = |bytes: &[u8]| {
        let whole = gzip(bytes);
        whole[..whole.len() / 2].to_vec()
    };
    let cut_profile = half_of_gzip(&sample_bytes("train/h100/ncu-raw.csv"));
    let cut_text = half_of_gzip("Nothing tells what this is.\n".repeat(500).as_bytes());
    for (name, bytes, expected) in [
        ("run.json", &br#"{"traceEvents": []}"#[..], true),
        ("unitrace.log", b"=== API Timing Summary ===\n", true),
        ("kernels.csv", b"Time (%),Total Time (ns),Instances,Avg (ns),Name\n", true),
        ("run.ncu-rep", b"NVR\0", true),
        ("run.gz", &cut_profile, true),
        ("profile.csv.gz", &cut_text, true),
        ("images.gz", &cut_text, false),
        ("trace.json", br#"{"trace": true}"#, false),
        ("stats.csv", b"a,b\n1,2\n", false),
    ] {
        assert_eq!(folder::is_of_profiler(name, &refused(bytes)), expected, "{name}");
    }
}
