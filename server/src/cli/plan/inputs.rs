//! The scenario that `plan` works on, put together from several files.

use super::args::Args;
use super::workloads::Workloads;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::{files, precedence, scenario_file, terminal};
use portcost_model::scenario::{option_name, unique_name};
use portcost_model::{Catalog, Offer, Problem, Problems, Scenario};
use std::{borrow::Cow, path::Path};

pub struct Inputs<'a> {
    pub scenario: Scenario,
    file: &'a Path,
    /// The parts that other files added, such as `workloads[1]`, and those files.
    added: Vec<(String, &'a Path)>,
}

impl<'a> Inputs<'a> {
    pub fn read(args: &'a Args, context: &Context) -> Result<Self> {
        let file = args.scenario.as_path();
        let bytes = files::read(file, portcost_model::limits::PDF_BYTES)?;
        let mut scenario =
            scenario_file::read(&bytes).map_err(|faults| Error::in_file(file, faults))?;
        let catalog = add_records(&mut scenario, file, context)?;

        let mut added = Vec::new();
        let mut reading = args.reading.clone();
        reading.scenario_currency = Some(scenario.currency().to_owned());
        let mut workloads = Workloads::of(&scenario, &reading, &catalog);
        for path in args.audits.iter().chain(&args.quotes) {
            let readings = reading.readings(std::slice::from_ref(path), &catalog, |_| ())?;
            let merged = reading.merge(readings.clone(), None, &catalog)?;
            if merged.offers.is_empty() && args.quotes.contains(path) {
                return Err(Error::in_file(path, "holds no quotes. For a workload, use --audit."));
            }
            merged.unread_quotes.iter().for_each(terminal::warn);
            add_once(&mut scenario.unread_quotes, &merged.unread_quotes);
            add_once(&mut scenario.quote_notes, &merged.quote_notes);
            for offer in &merged.offers {
                added.push((format!("options[{}]", scenario.options.len()), path.as_path()));
                add_option(&mut scenario, offer.clone(), &catalog);
            }
            if let Some(position) = workloads.add(&mut scenario, path, (readings, merged))? {
                added.push((format!("workloads[{position}]"), path.as_path()));
            }
        }
        workloads.report();
        Ok(Self { scenario, file, added })
    }

    /// Each fault under the name of the file that it came from.
    pub fn blame(&self, problems: Problems) -> Error {
        let locate = |problem: Problem| {
            let source = self.added.iter().find(|(part, _)| problem.field.starts_with(part));
            format!("{}: {problem}", source.map_or(self.file, |(_, file)| file).display())
        };
        Error::Input(problems.0.into_iter().map(locate).collect::<Vec<_>>().join("\n"))
    }
}

fn add_once(list: &mut Vec<String>, more: &[String]) {
    for entry in more {
        if !list.contains(entry) {
            list.push(entry.clone());
        }
    }
}

/// Numbers its name if another option has that.
fn add_option(scenario: &mut Scenario, mut offer: Offer, catalog: &Catalog) {
    let name_of = |offer: &Offer| {
        Some(option_name(offer.name.as_deref(), catalog.find_card(&offer.sku).ok()?))
    };
    let taken: Vec<String> = scenario.options.iter().filter_map(name_of).collect();
    if let Some(name) = name_of(&offer).filter(|name| taken.contains(name)) {
        offer.name = Some(unique_name(&name, &taken));
    }
    scenario.options.push(offer);
}

/// Gives the dataset with all the scenario's records laid over it.
fn add_records(
    scenario: &mut Scenario,
    file: &Path,
    context: &Context,
) -> Result<Cow<'static, Catalog>> {
    let given = context.records()?;
    for fact in precedence::overruled(&given, &scenario.records) {
        terminal::warn(format!(
            "{}: its own record wins over --data for {fact}. To use the folder's, remove it from \
             the scenario's `records`.",
            file.display()
        ));
    }
    let catalog = Catalog::built_in().with(&given)?;
    precedence::lay_under(scenario, &given, &catalog)
        .and_then(|()| Catalog::built_in().with(&scenario.records))
        .map_err(|faults| Error::in_file(file, faults))
}
