//! The share of a run that no card speeds up, from timelines.

use crate::*;
use portcost_model::Range;
use std::fmt::Write;

/// A name, a start and a duration, in µs.
type Launch = (&'static str, u64, u64);

fn range(audit: &Audit) -> Range {
    let share = audit.host_share.unwrap();
    let range = audit.host_share_range.unwrap_or(Range::exact(share));
    assert_eq!(range.mid, share);
    range
}

#[track_caller]
fn assert_near(share: f64, expected: f64) {
    assert!((share - expected).abs() < 0.01, "{share} is not {expected}");
}

/// Steps of ten queued kernels of 1 ms, each step after its gap in ms.
fn steps(gaps: &[u64]) -> Vec<Launch> {
    let (mut launches, mut now) = (Vec::new(), 0);
    for gap in gaps {
        now += gap * 1000;
        launches.extend((0..10).map(|launch| ("f", now + launch * 1001, 1000)));
        now += 10_010;
    }
    launches
}

fn nsys(launches: &[Launch]) -> String {
    let mut text = "Start (us),Duration (us),GrdX,Name\n".to_owned();
    for (name, start, length) in launches {
        let grid = if name.starts_with('[') { "" } else { "1" };
        writeln!(text, "{start},{length},{grid},{name}").unwrap();
    }
    text
}

/// `host` are further events: a category, a name, a start and a duration.
fn pytorch(launches: &[Launch], host: &[(&str, &str, u64, u64)]) -> String {
    let kernels = launches.iter().map(|&(name, start, length)| ("kernel", name, start, length));
    let events = host.iter().copied().chain(kernels).map(
        |(cat, name, ts, dur)| serde_json::json!({ "cat": cat, "name": name, "ts": ts, "dur": dur }),
    );
    serde_json::json!({ "traceEvents": Vec::from_iter(events) }).to_string()
}

fn in_every_format(launches: &[Launch]) -> [Audit; 4] {
    let mut nvprof = "Start,Duration,Grid X,Name\nus,us,,\n".to_owned();
    let mut rocprof = "Agent_Id,Kernel_Name,Start_Timestamp,End_Timestamp\n".to_owned();
    for (name, start, length) in launches {
        writeln!(nvprof, "{start},{length},1,{name}").unwrap();
        writeln!(rocprof, "1,{name},{},{}", start * 1000, (start + length) * 1000).unwrap();
    }
    [nsys(launches), nvprof, rocprof, pytorch(launches, &[])].map(audit_from)
}

#[test]
fn recorded_programs_come_near_their_runs_without_a_profiler() {
    // The share of the unprofiled run in which the H100 ran no kernel, fill or copy of its own memory.
    for (program, unprofiled) in [
        ("gpu-bound", 0.022),
        ("reads-its-loss", 0.280),
        ("launch-bound", 0.943),
        ("loader-bound", 0.543),
        ("upload-bound", 0.300),
        ("cuda-host-work", 0.501),
    ] {
        let path = repository().join(format!("crates/import/tests/traces/{program}.json.gz"));
        let share = range(&audit_from(std::fs::read(path).unwrap()));
        assert!((share.mid - unprofiled).abs() < 0.05, "{program}: {share:?}");
        assert!(
            (share.low - 0.01..share.high + 0.01).contains(&unprofiled),
            "{program}: {share:?}"
        );
    }
}

#[test]
fn the_profilers_work_in_a_training_step_is_not_the_programs() {
    let audit = audit(vec![sample("train/h100/torch-trace.json")]);
    let (share, unprofiled) = (range(&audit), 1.0 - 13.20 / 13.44);
    assert!(share.mid <= unprofiled && (unprofiled..0.1).contains(&share.high), "{share:?}");
    assert_noted(&audit, "No kernel runs for 14 %");
}

#[test]
fn a_gap_that_comes_again_is_host_time() {
    for (gaps, share) in [
        (vec![30; 40], 0.745),
        (vec![30; 3], 0.666),
        ([0, 0, 0, 120].repeat(3), 0.75),
        ([20, 45, 10, 30].repeat(600), 0.724),
    ] {
        for audit in in_every_format(&steps(&gaps)) {
            assert_near(range(&audit).mid, share);
            assert_near(range(&audit).low, share);
            assert!(!audit.notes.iter().any(|note| note.contains("Left out")));
        }
    }
}

#[test]
fn pauses_at_the_start_and_the_end_are_in_no_share() {
    let gaps = [&[0, 900, 700][..], &[0; 96], &[800]].concat();
    for audit in in_every_format(&steps(&gaps)) {
        assert_near(range(&audit).high, 0.0);
        assert_noted(&audit, "a pause at the start or end of the timeline: 2.40 s");
    }
}

#[test]
fn one_pause_amid_the_work_only_widens_the_range() {
    for (usual, share) in [(0, 0.0), (10, 0.5)] {
        let mut gaps = vec![usual; 100];
        gaps[40] = 2000;
        for audit in in_every_format(&steps(&gaps)) {
            assert_near(range(&audit).mid, share);
            assert!(range(&audit).high > 0.66);
            assert_noted(&audit, "Left out as 1 pause that the timeline does not repeat: 2.00 s");
        }
    }
}

#[test]
fn the_wait_before_the_first_kernel_counts_as_far_as_the_trace_shows_it_in_every_step() {
    let (marked, unmarked) = (("user_annotation", "ProfilerStep#4"), ("Trace", "PyTorch Profiler"));
    for (gaps, (category, name), expected) in [
        (&[30][..], marked, [0.0, 0.75, 0.75]),
        (&[30], ("user_annotation", "ProfilerStep#0"), [0.0, 0.0, 0.75]),
        (&[30], unmarked, [0.0, 0.0, 0.75]),
        (&[30, 30], unmarked, [0.75; 3]),
        (&[30, 0, 0], marked, [0.0; 3]),
    ] {
        let mut launches = steps(gaps);
        launches.iter_mut().step_by(10).for_each(|launch| launch.0 = "once_a_step");
        let share = range(&audit_from(pytorch(&launches, &[(category, name, 0, 1)])));
        for (found, expected) in [share.low, share.mid, share.high].into_iter().zip(expected) {
            assert_near(found, expected);
        }
    }
}

#[test]
fn an_upload_before_a_single_step_widens_the_range() {
    let audit = audit_from(nsys(&[("[CUDA memcpy HtoD]", 0, 3000), ("f", 3000, 1000)]));
    assert_eq!(range(&audit), Range::new(0.0, 0.0, 0.75));
    assert_noted(&audit, "before the first kernel: 3.00 ms");
}

#[test]
fn gaps_between_queued_launches_are_the_gpus() {
    let launches = Vec::from_iter((0..100).map(|launch| ("f", launch * 10, 9)));
    for audit in in_every_format(&launches) {
        assert_near(range(&audit).mid, 0.0);
        assert_near(range(&audit).high, 0.1);
    }
}

#[test]
fn only_copies_to_or_from_the_host_that_no_kernel_hides_are_host_time() {
    for (copy, start, share) in [
        ("[CUDA memset]", 1000, 0.0),
        ("[CUDA memcpy Device-to-Device]", 1000, 0.0),
        ("[CUDA memcpy Host-to-Device]", 1000, 0.5),
        ("[CUDA memcpy DtoH]", 1000, 0.5),
    ] {
        let audit = audit_from(nsys(&[("f", 0, 1000), (copy, start, 2000), ("f", 3000, 1000)]));
        assert_near(range(&audit).mid, share);
    }
    let hidden = [("f", 0, 1000), ("[CUDA memcpy HtoD]", 900, 2000), ("f", 1000, 2000)];
    assert_near(range(&audit_from(nsys(&hidden))).high, 0.0);
}

#[test]
fn the_hosts_lead_closes_gaps_unless_it_waits_for_the_gpu() {
    // Each step has 2 ms of the host's calls, and one kernel of 1.5 ms.
    let launches = Vec::from_iter((0..50).map(|step| ("f", step * 2000, 1500)));
    let calls = (0..10_000).map(|call| ("cuda_runtime", "cudaGetDevice", call * 10, 1));
    let waits = (0..50).map(|step| ("cuda_runtime", "cudaStreamSynchronize", step * 2000, 1500));
    let share = |host: Vec<_>| range(&audit_from(pytorch(&launches, &host))).mid;
    assert_near(share(calls.clone().collect()), 0.0);
    assert_near(share(calls.chain(waits).collect()), 0.186);
}

#[test]
fn a_range_stays_with_its_share_until_a_later_file_states_a_plain_one() {
    let trace = || sample("train/h100/torch-trace.json");
    let traced = audit(vec![trace()]);
    let saved = || Reading::from_audit("saved", traced.clone());
    let plain = || Reading::from_audit("plain", Audit { host_share: Some(0.3), ..Audit::new() });
    let of = |readings| {
        let audit = audit(readings);
        (audit.host_share, audit.host_share_range)
    };
    let kept = (traced.host_share, Some(traced.host_share_range.unwrap()));
    assert_eq!(of(vec![saved(), reading("Kernel\nf\n"), sample("train/h100/ncu-raw.csv")]), kept);
    assert_eq!(of(vec![plain(), saved()]), kept);
    assert_eq!(of(vec![plain(), trace()]), kept);
    assert_eq!(of(vec![saved(), plain()]), (Some(0.3), None));
    assert_eq!(of(vec![trace(), plain()]), (Some(0.3), None));
}
