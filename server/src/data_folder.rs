//! Reads the folder that `--data` names.

use crate::error::{Error, Result};
use crate::{files, terminal};
use portcost_calibration::{MEASUREMENT_BYTES, Measurements};
use portcost_model::{Catalog, Date, Problem, Records, limits, parse};
use std::path::{Path, PathBuf};
use std::{fs, io, mem};

/// The file of the user's own measurements.
const MEASUREMENTS: &str = "throughput.csv";

/// Reads the records in the `--data` folder, and refuses those that do not fit the dataset.
pub fn load(folder: &Path, today: Date) -> Result<Records> {
    let (mut records, catalog) = read_records(folder)?;
    if let Some((path, own)) = read_measurements(folder, &catalog)? {
        own.notes().iter().for_each(|note| terminal::warn(format!("{}: {note}", path.display())));
        let fitted = portcost_calibration::recalibrate(&own, &catalog, today);
        records.calibration = Some(fitted.map_err(|faults| Error::in_file(&path, faults))?);
    }
    if records.is_empty() {
        let folder = folder.display();
        terminal::warn(format!("{folder}: holds no records. Add .toml files or {MEASUREMENTS}."));
    }
    Ok(records)
}

/// The measurements in the `--data` folder, if it has any.
pub fn measurements(folder: &Path) -> Result<Option<Measurements>> {
    let (_, catalog) = read_records(folder)?;
    Ok(read_measurements(folder, &catalog)?.map(|(_, own)| own))
}

/// All the folder's records, and the dataset with them laid over it.
fn read_records(folder: &Path) -> Result<(Records, Catalog)> {
    let mut cards = Vec::new();
    let mut others = Vec::new();
    for path in files_named(folder, |name| name.ends_with(".toml"))? {
        let mut records = read_file(&path)?;
        cards.push((
            path.clone(),
            Records { cards: mem::take(&mut records.cards), ..Records::default() },
        ));
        others.push((path, records));
    }
    // File by file, so that a fault has a file's name; cards first, since any file may refer to them.
    let mut all = Records::default();
    let mut catalog = Catalog::built_in().clone();
    for (path, records) in cards.into_iter().chain(others).filter(|(_, some)| !some.is_empty()) {
        let laid = catalog.with(&records).map_err(|faults| Error::in_file(&path, faults))?;
        catalog = laid.into_owned();
        all.extend(records);
    }
    Ok((all, catalog))
}

fn read_file(path: &Path) -> Result<Records> {
    portcost_import::decode_text(&files::read(path, limits::DOCUMENT_BYTES)?)
        .and_then(|text| parse::read(&parse::toml(&text)?))
        .map_err(|fault: Problem| Error::in_file(path, fault))
}

fn read_measurements(folder: &Path, catalog: &Catalog) -> Result<Option<(PathBuf, Measurements)>> {
    let Some(path) = files_named(folder, |name| name == MEASUREMENTS)?.pop() else {
        return Ok(None);
    };
    let own = Measurements::read(MEASUREMENTS, &files::read(&path, MEASUREMENT_BYTES)?, catalog)
        .map_err(|faults| Error::in_file(&path, faults))?;
    Ok(Some((path, own)))
}

/// The files whose name, in lower case, is wanted; sorted, and without those that editors hide.
fn files_named(folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let refuse = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotADirectory => {
            Error::in_file(folder, "is a file. Give --data its folder.")
        }
        _ => Error::reading(folder, &cause),
    };
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(refuse)? {
        let entry = entry.map_err(refuse)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if is_wanted(&name) && !name.starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
