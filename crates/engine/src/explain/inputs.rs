//! The list of every input and assumption that a plan rests on, with its source.

use super::writer::{Unit, Writer, cite, write_in};
use crate::resolve::{Constant, Conversion, Entry, Key, PoolInput, Provenance, Source, Value};
use portcost_model::plan::{Input, Origin};
use portcost_model::scenario::Per;
use portcost_model::{Card, Date};
use std::collections::BTreeMap;

impl Writer<'_> {
    /// Each stage's inputs in turn, and then the constants of them all.
    pub(super) fn inputs(&self, stages: &[(&Provenance, Option<&PoolInput<'_>>)]) -> Vec<Input> {
        let (mut inputs, mut assumptions) = (Vec::new(), BTreeMap::new());
        for (provenance, pool) in stages {
            inputs.extend(provenance.entries.iter().map(|entry| self.input(entry, *pool)));
            for constant in &provenance.constants {
                assumptions.insert(constant.id(), self.context.assumption(*constant));
            }
        }
        inputs.extend(assumptions.into_values().map(|assumption| Input {
            field: format!("assumptions.{}", assumption.id),
            option: None,
            label: assumption.label.clone(),
            value: serde_json::to_value(assumption.value).unwrap_or_default(),
            text: write_in(&self.locale, assumption.value.range(), unit_named(&assumption.unit)),
            origin: if assumption.own.is_empty() { Origin::Assumed } else { Origin::Own },
            source: Some(assumption.source.clone()),
            date: Some(assumption.date),
        }));
        inputs
    }

    fn input(&self, entry: &Entry, pool: Option<&PoolInput<'_>>) -> Input {
        let (label, unit) = self.label(&entry.key, pool);
        let quoted_in = pool
            .filter(|_| matches!(entry.source, Source::Quote))
            .and_then(|it| it.offer.currency.as_deref());
        let locale = self.locale.in_currency(quoted_in.unwrap_or(self.locale.currency()));
        let worded = |word: &str, text: &str| (word.into(), text.to_owned());
        let (value, text) = match &entry.value {
            Value::Number(amount) => (
                serde_json::to_value(amount).unwrap_or_default(),
                write_in(&locale, amount.range(), unit),
            ),
            Value::Text(text) => worded(text, text),
            Value::Card(id) => {
                worded(id, &self.context.catalog.card(id).map(Card::full_name).unwrap_or_default())
            }
            Value::Release(stack, version) => {
                worded(&version.to_string(), &format!("{} {version}", stack.label()))
            }
            Value::Route(route) => worded(route.word(), route.label()),
            Value::Site(site) => worded(site.word(), site.label()),
            Value::PaidHours(hours) => worded(hours.word(), hours.label()),
            Value::Tuning(tuning) => worded(tuning.word(), tuning.label()),
        };
        let (source, date) = self.source(&entry.source, pool).unwrap_or_default();
        Input {
            field: pool.map_or(String::new(), |it| format!("options[{}].", it.position))
                + &entry.key.path(),
            option: pool.map(|pool| pool.name.clone()),
            label,
            value,
            text,
            origin: entry.origin,
            source: Some(source).filter(|source| !source.is_empty()),
            date,
        }
    }

    fn source(
        &self,
        source: &Source,
        pool: Option<&PoolInput<'_>>,
    ) -> Option<(String, Option<Date>)> {
        let of_default = |constant, remark: String| {
            let default = self.context.assumption(constant);
            (format!("{}{remark}", default.source), Some(default.date))
        };
        Some(match source {
            Source::None => return None,
            Source::Quote => {
                let offer = pool?.offer;
                let from = [&offer.supplier, &offer.quote_reference].into_iter().flatten();
                (Vec::from_iter(from.map(String::as_str)).join(", "), offer.quote_date)
            }
            Source::Card => (cite(&pool?.card.sources), Some(pool?.card.date)),
            Source::Projection => ("Projected like an option's speed".to_owned(), None),
            Source::Default(constant, conversion) => of_default(
                *constant,
                self.converted(self.context.currency_of(*constant), *conversion),
            ),
            Source::DefaultPower { cards, watts } => of_default(
                Constant::DefaultNodePowerFactor,
                format!(". Scaled to {} × {} W", self.number(*cards), self.number(*watts)),
            ),
            Source::MarketRent { like, scaled_to, conversion } => {
                let like = self.context.catalog.card(like)?;
                let scaled = scaled_to
                    .as_ref()
                    .map(|card| format!(", scaled to the {card} by bandwidth and matrix rate"));
                let rent = like.rent.as_ref()?;
                let source = format!(
                    "List prices for renting the {}{}: {}{}",
                    like.short(),
                    scaled.unwrap_or_default(),
                    cite(&rent.sources),
                    self.converted("USD", *conversion)
                );
                (source, Some(rent.date))
            }
        })
    }

    fn converted(&self, currency: &str, conversion: Conversion) -> String {
        let rate = self.number(conversion.rate());
        match conversion {
            Conversion::Same => String::new(),
            Conversion::UsersRate(_) => {
                format!(". Converted from {currency} at your rate of {rate}")
            }
            Conversion::ReferenceRate(_) => {
                let date = self.context.catalog.reference_rates.date;
                format!(". Converted from {currency} at the reference rate of {rate} ({date})")
            }
        }
    }

    fn label<'k>(&'k self, key: &Key, pool: Option<&PoolInput<'_>>) -> (String, Unit<'k>) {
        let scenario = self.context.scenario;
        match (key, pool) {
            (Key::UnitsPerHour, _) => {
                (label(key).0, Unit::Plain(scenario.unit.as_ref().map_or("", |it| &it.name)))
            }
            (Key::ExistingSpeed(at), _) => {
                let existing = &scenario.existing[*at];
                let card = self.context.catalog.find_card(&existing.sku).map_or("", Card::short);
                (format!("Speed of {} existing {card}", existing.cards), Unit::Plain("× each"))
            }
            (Key::Extra(at), Some(pool)) => {
                let extra = &pool.offer.extras[*at];
                let unit = if extra.per == Per::Share {
                    Unit::Share
                } else {
                    Unit::Money(extra.per.label())
                };
                (extra_name(pool, *at).to_owned(), unit)
            }
            _ => label(key),
        }
    }
}

/// The quote's own extras are followed by the route's licence.
pub fn extra_name<'p>(pool: &PoolInput<'p>, at: usize) -> &'p str {
    pool.offer
        .extras
        .get(at)
        .map_or("The route's licence", |it| it.name.as_deref().unwrap_or(it.kind.label()))
}

pub fn label(key: &Key) -> (String, Unit<'static>) {
    use Unit::{Money, Plain, Share};
    let (label, unit) = match key {
        Key::Reference => ("Reference card", Plain("")),
        Key::Date => ("Day of the order", Plain("")),
        Key::Currency => ("Currency", Plain("")),
        Key::ExchangeRate(code) => return (format!("Exchange rate: one {code}"), Money("")),
        Key::Demand => ("Demand", Plain("reference cards")),
        Key::Budget => ("Budget", Money("")),
        Key::PowerCap => ("Power cap", Plain("kW")),
        Key::Years => ("Horizon", Plain("years")),
        Key::DiscountRate => ("Discount rate", Share),
        Key::Busy => ("Share of hours with work", Share),
        Key::Electricity => ("Electricity", Money("per kWh")),
        Key::Pue => ("Site overhead (PUE)", Plain("×")),
        Key::PowerDraw => ("Mean share of rated power", Share),
        Key::Hosting => ("Hosting", Money("per kW and month")),
        Key::CostPerWeek => ("Cost of an engineer-week", Money("")),
        Key::Engineers => ("Engineers side by side", Plain("")),
        Key::Interim => ("Interim capacity", Money("per card-hour")),
        Key::AiMultiplier => ("Multiplier for AI-assisted porting", Plain("×")),
        Key::UnitsPerHour => ("Work per card-hour", Plain("")),
        Key::ExistingPower(_) => ("Rated power of existing cards and their hosts", Plain("kW")),
        Key::ExistingSpeed(_) | Key::Extra(_) => ("", Plain("")),
        Key::Card => ("Card figures", Plain("")),
        Key::Route => ("Route", Plain("")),
        Key::StackVersion => ("Stack version", Plain("")),
        Key::Os => ("Operating system", Plain("")),
        Key::CardsPerMachine => ("Cards per node", Plain("")),
        Key::Machines => ("Nodes", Plain("")),
        Key::MachinePrice => ("Price", Money("per node")),
        Key::CardPrice => ("Price", Money("per card")),
        Key::HostPrice => ("Host machine", Money("per node")),
        Key::Rent => ("Rent", Money("per card-hour")),
        Key::PaidHours => ("Hours paid for", Plain("")),
        Key::RentChange => ("Change in rent per year", Share),
        Key::Resale => ("Share of the price recovered", Share),
        Key::Power => ("Rated power of a node", Plain("kW")),
        Key::Site => ("Where the machines stand", Plain("")),
        Key::OtherCosts => ("Other costs", Money("per node and month")),
        Key::Maintenance => ("Maintenance of kept machines", Money("per node and month")),
        Key::LeadTime => ("Lead time", Plain("weeks")),
        Key::LicenceFee => ("The route's licence", Money("per year")),
        Key::Speed => ("Speed", Plain("×")),
        Key::Porting => ("Porting", Plain("weeks")),
        Key::Upkeep => ("Upkeep", Plain("weeks a year")),
        Key::Tuning => ("Kernels tuned", Plain("")),
        Key::Workaround(_, code) => {
            return (format!("Workaround ({})", code.label().to_lowercase()), Plain("weeks"));
        }
        Key::WorkloadSpeed(name) => return (format!("Speed of {name}"), Plain("×")),
        Key::WorkloadPorting(name) => return (format!("Porting {name}"), Plain("weeks")),
    };
    (label.to_owned(), unit)
}

fn unit_named(unit: &str) -> Unit<'_> {
    match unit {
        "share" => Unit::Share,
        "factor" => Unit::Plain("×"),
        "power" => Unit::Plain(""),
        other => Unit::Plain(other),
    }
}
