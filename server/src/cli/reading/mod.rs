//! Reads the paths that `audit` and `plan` are given, with the flags that they share.

mod sources;

use crate::error::{Error, Result};
use crate::{files, terminal};
use portcost_import::{
    Answers, DateOrder, DecimalMark, MergeOptions, Merged, PriceBasis, Reading, Scope, ShareScale,
};
use portcost_model::{Audit, Catalog};
use std::path::{Path, PathBuf};

const NO_SOURCE: &str = "holds no source that can be read. Profiles, reports and sheets in a folder \
    are read only if you name each file.";

/// What the files themselves may leave open.
#[derive(clap::Args, Clone)]
pub struct ReadingArgs {
    /// The card on which the profile ran
    #[arg(long, value_name = "SKU")]
    pub profiled_on: Option<String>,
    /// How to read a sheet's 1,234 or 1.234
    #[arg(long, value_name = "point|comma")]
    decimal_mark: Option<DecimalMark>,
    /// How to read a sheet's 01/02/2027
    #[arg(long, value_name = "dmy|mdy")]
    date_order: Option<DateOrder>,
    /// Whether a sheet's share of 0.5 is a half or half a percent
    #[arg(long, value_name = "fraction|percent")]
    shares: Option<ShareScale>,
    /// What a sheet's prices are for
    #[arg(long, value_name = "node|card|order|hour|node-hour|month|node-month")]
    prices: Option<PriceBasis>,
    /// What a sheet's rents are for, where it has purchases too
    #[arg(long, value_name = "hour|node-hour|month|node-month")]
    rents: Option<PriceBasis>,
    /// What an amount such as shipping is charged on
    #[arg(long, value_name = "card|node|order")]
    extras: Option<Scope>,
    /// Whether a column such as GPUs counts those of one machine or of the order
    #[arg(long, value_name = "node|order")]
    cards: Option<Scope>,
    /// Whether a column such as Qty counts cards or machines
    #[arg(long, value_name = "card|node")]
    quantity: Option<Scope>,
    /// The currency of a bare $
    #[arg(long, value_name = "CODE")]
    dollars: Option<String>,
    /// Read a sheet's column as a field, such as node_price, or `ignore` it. May be repeated
    #[arg(long = "column", value_name = "HEADER=FIELD", value_parser = pair)]
    columns: Vec<(String, String)>,
    /// The card that a sheet means by a name such as H100. May be repeated
    #[arg(long = "card-name", value_name = "NAME=SKU", value_parser = pair)]
    card_names: Vec<(String, String)>,
    #[arg(skip)]
    pub scenario_currency: Option<String>,
}

fn pair(argument: &str) -> std::result::Result<(String, String), &'static str> {
    let (written, meant) =
        argument.rsplit_once('=').ok_or("write what the sheet says, then =, then what it means")?;
    Ok((written.to_owned(), meant.to_owned()))
}

impl ReadingArgs {
    /// `adjust` sees each inventory before the merge, so that what it adds is matched to the profile.
    /// A question that no flag answers is an error.
    pub fn readings(
        &self,
        paths: &[PathBuf],
        catalog: &Catalog,
        mut adjust: impl FnMut(&mut Audit),
    ) -> Result<Vec<Reading>> {
        if let Some(card) = &self.profiled_on {
            catalog
                .find_card(card)
                .map_err(|cause| Error::input(format!("--profiled-on: {cause}")))?;
        }
        let (sources, others): (Vec<&Path>, Vec<&Path>) =
            paths.iter().map(PathBuf::as_path).partition(|path| sources::is_source(path));
        let audits = match sources.is_empty() {
            true => Vec::new(),
            false => sources::audits(&sources, &others, catalog)?,
        };
        if let [only] = &audits[..]
            && only.libraries.is_none()
            && others.is_empty()
        {
            let lines = [NO_SOURCE, &only.notes.join("\n")].join("\n");
            return Err(Error::in_file(sources[0], lines));
        }
        let has_folder = sources.iter().any(|path| path.is_dir());
        let source = Vec::from_iter(audits.into_iter().map(|mut audit| {
            adjust(&mut audit);
            sources::reading(audit, has_folder)
        }));
        let mut readings = Vec::new();
        for path in others {
            let mut reading = self.file(path, catalog)?;
            if reading.is_saved_audit() {
                let name = reading.file.clone();
                let mut audit =
                    portcost_import::merge(vec![reading], &MergeOptions::default(), catalog)?
                        .into_audit()?;
                adjust(&mut audit);
                reading = Reading::from_audit(&name, audit);
            }
            readings.push(reading);
        }
        // Source is newer than an audit named before it.
        let before = paths.iter().take_while(|path| !sources::is_source(path)).count();
        let place =
            readings[..before].iter().rposition(Reading::is_saved_audit).map_or(0, |last| last + 1);
        readings.splice(place..place, source);
        Ok(readings)
    }

    pub fn file(&self, path: &Path, catalog: &Catalog) -> Result<Reading> {
        let input = files::open(path).map_err(|cause| Error::reading(path, &cause))?;
        let Self {
            decimal_mark, date_order, shares, prices, rents, extras, cards, quantity, ..
        } = *self;
        let answers = Answers {
            decimal_mark,
            date_order,
            shares,
            prices,
            rents,
            extras,
            cards,
            quantity,
            dollars: self.dollars.as_ref().map(|code| code.to_uppercase()),
            scenario_currency: self.scenario_currency.clone(),
            columns: self.columns.iter().cloned().collect(),
            card_names: self.card_names.iter().cloned().collect(),
        };
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let reading =
            portcost_import::read(&name, input, catalog, &answers).map_err(|refusal| {
                let advice = match refusal.outline.columns.is_empty() {
                    true => "",
                    false => " To assign a column, add --column HEADER=FIELD.",
                };
                Error::in_file(path, format!("{refusal}{advice}"))
            })?;
        let questions: Vec<String> = reading.questions.iter().map(ToString::to_string).collect();
        if questions.is_empty() {
            Ok(reading)
        } else {
            Err(Error::in_file(path, questions.join("\n")))
        }
    }

    pub fn merge(
        &self,
        readings: Vec<Reading>,
        name: Option<String>,
        catalog: &Catalog,
    ) -> Result<Merged> {
        Ok(portcost_import::merge(
            readings,
            &MergeOptions { name, profiled_on: self.profiled_on.clone() },
            catalog,
        )?)
    }
}

pub fn warn_of_unnamed_cards(merged: &Merged) {
    let has_profile = merged.preview.files.iter().any(|file| file.is_profile);
    if has_profile && merged.audit.as_ref().is_some_and(|audit| audit.profiled_on.is_none()) {
        terminal::warn("Name the card of the profile with --profiled-on.");
    }
    for file in merged.preview.files.iter().filter(|file| file.needs_card) {
        terminal::warn(format!(
            "{} names no card, and was taken to be from today's. If it is from another, give it to `portcost audit` as `--measured SKU=FILE`.",
            file.file
        ));
    }
}
