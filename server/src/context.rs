//! What every command gets from outside: the user's own records, and the day.

use crate::data_folder;
use crate::error::{Error, Result};
use portcost_calibration::Measurements;
use portcost_model::{Catalog, Date, Records};
use std::{borrow::Cow, path::PathBuf};

#[derive(clap::Args)]
pub struct Context {
    /// A folder of your own records, laid over the built-in ones
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    pub data: Option<PathBuf>,
}

impl Context {
    /// The records under `--data`; none without it.
    pub fn records(&self) -> Result<Records> {
        let load = |folder| data_folder::load(folder, today());
        self.data.as_deref().map_or_else(|| Ok(Records::default()), load)
    }

    /// The measurements under `--data`, if it has any.
    pub fn measurements(&self) -> Result<Option<Measurements>> {
        self.data.as_deref().map_or(Ok(None), data_folder::measurements)
    }

    /// The built-in dataset with the records under `--data` laid over it.
    pub fn catalog(&self) -> Result<Cow<'static, Catalog>> {
        let Some(folder) = &self.data else {
            return Ok(Cow::Borrowed(Catalog::built_in()));
        };
        Catalog::built_in().with(&self.records()?).map_err(|faults| Error::in_file(folder, faults))
    }
}

/// The day in the machine's time zone.
pub fn today() -> Date {
    let day = jiff::Zoned::now().date();
    Date::new(day.year(), day.month(), day.day()).unwrap_or(Catalog::built_in().dataset.date)
}
