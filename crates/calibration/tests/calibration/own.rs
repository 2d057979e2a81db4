//! What a user's own measurements change, and what they must not.

use crate::{H100, HEADER, MI300X, PUBLISHED, card, measurements, predict};
use portcost_calibration::{accuracy, recalibrate};
use portcost_engine::projection::project;
use portcost_model::catalog::Calibration;
use portcost_model::{Bound, Catalog};

fn speed(calibration: &Calibration, to: &str) -> f64 {
    project(calibration, card(H100), card(to), Bound::Memory).unwrap().speed().mid
}

/// A file in which the MI300X runs `times` as fast as the dataset expects.
fn surprise(times: f64) -> String {
    let rate = times * speed(&Catalog::built_in().calibration, MI300X);
    format!("{HEADER}ours,run,{H100},1,memory,1\nours,run,{MI300X},1,memory,{rate}\n")
}

fn refit(text: &str) -> Calibration {
    let catalog = Catalog::built_in();
    recalibrate(&measurements(text), catalog, catalog.dataset.date).unwrap()
}

#[test]
fn one_pair_moves_its_card_most_of_the_way_and_others_less() {
    for times in [0.6, 1.5] {
        let fitted = refit(&surprise(times));
        let moved = |id| {
            libm::log(speed(&fitted, id) / speed(&Catalog::built_in().calibration, id))
                / libm::log(times)
        };
        assert!((0.5..1.0).contains(&moved(MI300X)), "{}", moved(MI300X));
        assert!((0.1..moved(MI300X)).contains(&moved("amd-mi210")));
        assert!(moved("intel-max-1550").abs() < moved("amd-mi210"));
        assert_eq!(moved("nvidia-h200-sxm"), 0.0);
    }
}

#[test]
fn a_copy_of_the_published_rows_changes_nothing_in_any_order() {
    let mut lines: Vec<&str> = PUBLISHED.lines().collect();
    lines[1..].reverse();
    let (fitted, built_in) = (refit(&lines.join("\n")), &Catalog::built_in().calibration);
    assert_eq!((&fitted.factors, fitted.spread), (&built_in.factors, built_in.spread));
}

#[test]
fn a_family_never_bears_on_its_own_prediction_or_range() {
    let [slow, fast] = [0.5, 2.0].map(|times| {
        let report = accuracy(Catalog::built_in(), Some(&measurements(surprise(times)))).unwrap();
        report.predictions.into_iter().find(|pair| pair.family == "ours").unwrap()
    });
    assert!(fast.measured > 3.9 * slow.measured);
    assert_eq!(slow.predicted, fast.predicted);
}

#[test]
fn a_file_is_predicted_as_the_planner_would() {
    let report = predict(surprise(1.25));
    let planned =
        project(&Catalog::built_in().calibration, card(H100), card(MI300X), Bound::Memory);
    assert_eq!(report.predictions[0].predicted, planned.unwrap().speed());
    crate::assert_close(report.median_error.unwrap(), 0.2);
}

#[test]
fn a_file_with_no_pair_has_an_unknown_error() {
    let report = predict(format!("{HEADER}ours,run,{H100},1,memory,1\n"));
    assert_eq!((report.pairs, report.median_error, report.band_coverage), (0, None, None));
    assert!(report.notes[0].contains("one card"), "{:?}", report.notes);
}
