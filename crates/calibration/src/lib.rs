//! Fits the projection's factors to measured throughput, and back-tests them and the effort model.
//!
//! docs/accuracy.md gives the method and the figures.

mod backtest;
mod case;
mod columns;
mod effort;
mod fit;
mod folds;
mod frames;
mod measurements;
mod statistics;

pub use measurements::{MEASUREMENT_BYTES, MEASUREMENT_ROWS, Measurements};

use case::cases;
use folds::Folds;
use portcost_model::accuracy::Accuracy;
use portcost_model::catalog::Calibration;
use portcost_model::{Catalog, Date, Problems};

/// The fit to the published rows: what data/calibration.toml holds.
pub fn calibrate(catalog: &Catalog) -> Result<Calibration, Problems> {
    let published = Measurements::published(catalog)?;
    let fitted = Folds::new(&cases(catalog, &published, None)?, &catalog.calibration).without(None);
    Ok(Calibration { source: published.name, date: catalog.dataset.date, ..fitted })
}

/// The fit to the published rows and the user's own together.
pub fn recalibrate(
    own: &Measurements,
    catalog: &Catalog,
    today: Date,
) -> Result<Calibration, Problems> {
    let published = Measurements::published(catalog)?;
    let cases = cases(catalog, &published, Some(own))?;
    let own_cases = cases.iter().filter(|case| case.is_own).count();
    let fitted = Folds::new(&cases, &catalog.calibration).without(None);
    let source = format!("{} and your own measurements (cases: {own_cases})", published.name);
    Ok(Calibration { source, date: today, ..fitted })
}

/// The back-test, with each family, the user's own among them, left out in turn.
pub fn accuracy(catalog: &Catalog, own: Option<&Measurements>) -> Result<Accuracy, Problems> {
    let published = Measurements::published(catalog)?;
    let cases = cases(catalog, &published, own)?;
    let report = backtest::run(catalog, &cases, &cases, effort::back_test(catalog)?)?;
    let own_notes =
        own.iter().flat_map(|own| own.notes()).map(|note| format!("Your measurements: {note}"));
    Ok(Accuracy { notes: published.notes().iter().cloned().chain(own_notes).collect(), ..report })
}

/// Predicts `file` from the published rows, less any family that has the same name there.
pub fn accuracy_on(file: &Measurements, catalog: &Catalog) -> Result<Accuracy, Problems> {
    let published = Measurements::published(catalog)?;
    let (fitted, tested) = (cases(catalog, &published, None)?, cases(catalog, file, None)?);
    let report = backtest::run(catalog, &fitted, &tested, effort::back_test(catalog)?)?;
    let mut notes = file.notes().to_vec();
    if report.pairs == 0 {
        notes.push("No case has both an NVIDIA card and another vendor's at a bound with a peak, so no pair across vendors was tested.".to_owned());
    }
    Ok(Accuracy { measurements: Some(file.name.clone()), notes, ..report })
}
