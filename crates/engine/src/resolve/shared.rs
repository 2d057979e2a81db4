//! The finance and team inputs that all options share, with their defaults filled in.

use super::constant::Constant;
use super::key::Key;
use super::ledger::Ledger;
use super::provenance::{Source, Value};
use crate::cost::{Interim, SharedTerms};
use crate::uncertainty::{Sample, Uncertain, maybe};
use crate::units::{Money, Share};
use portcost_model::plan::Origin;
use portcost_model::{Amount, Card};

pub struct SharedInputs {
    years: f64,
    discount_rate: Uncertain<Share>,
    busy: Uncertain<Share>,
    electricity_per_kwh: Option<Uncertain<Money>>,
    pue: Uncertain,
    power_draw: Uncertain<Share>,
    hosting_per_kw_month: Option<Uncertain<Money>>,
    cost_per_week: Option<Uncertain<Money>>,
    engineers: f64,
    interim: InterimInput,
    pub ai_multiplier: Uncertain,
    /// Of the user's own unit, per reference-card-hour.
    pub units_per_hour: Option<Uncertain>,
    demand: Option<f64>,
}

enum InterimInput {
    Entered(Uncertain<Money>),
    Default { market_rent: Option<Uncertain<Money>>, least_factor: f64 },
}

impl SharedInputs {
    pub(super) fn new<'a>(ledger: &Ledger<'a>, reference: &'a Card) -> Self {
        use Constant::*;
        let scenario = ledger.scenario;
        let (finance, team) = (&scenario.finance, &scenario.team);
        let number = |key, given, default| ledger.given_or_default(key, given, default);
        let share = |key, given, default| number(key, given, default).within(0.0, 1.0).of();
        let price = |key: Key, given, default| {
            let entered = ledger.given(&key, given).map(Uncertain::of);
            entered.or_else(|| ledger.default_price(key, default, 1.0))
        };
        list_settings(ledger);
        Self {
            years: number(Key::Years, finance.years.map(Amount::from), DefaultYears).mid(),
            discount_rate: share(Key::DiscountRate, finance.discount_rate, DefaultDiscountRate),
            busy: share(Key::Busy, finance.busy, DefaultBusy),
            electricity_per_kwh: price(
                Key::Electricity,
                finance.electricity_per_kwh,
                DefaultElectricityPerKwh,
            ),
            pue: number(Key::Pue, finance.pue, DefaultPue).within(1.0, f64::MAX),
            power_draw: share(Key::PowerDraw, finance.power_draw, DefaultPowerDraw),
            hosting_per_kw_month: price(
                Key::Hosting,
                finance.hosting_per_kw_month,
                DefaultHostingPerKwMonth,
            ),
            cost_per_week: price(Key::CostPerWeek, team.cost_per_week, DefaultCostPerWeek),
            engineers: number(Key::Engineers, team.engineers.map(Amount::from), DefaultEngineers)
                .mid(),
            interim: interim(ledger, reference),
            ai_multiplier: ledger.given_or(Key::AiMultiplier, team.ai_multiplier, 1.0),
            units_per_hour: ledger
                .given(&Key::UnitsPerHour, scenario.unit.as_ref().map(|unit| unit.per_card_hour)),
            demand: scenario.demand,
        }
    }

    pub fn at(&self, sample: Sample<'_>) -> SharedTerms {
        SharedTerms {
            years: self.years,
            discount_rate: self.discount_rate.at(sample),
            busy: self.busy.at(sample),
            electricity_per_kwh: maybe(&self.electricity_per_kwh, sample),
            hosting_per_kw_month: maybe(&self.hosting_per_kw_month, sample),
            cost_per_week: maybe(&self.cost_per_week, sample),
            pue: self.pue.at(sample),
            power_draw: self.power_draw.at(sample),
            engineers: self.engineers,
            interim: match &self.interim {
                InterimInput::Entered(price) => Interim::Entered(price.at(sample)),
                InterimInput::Default { market_rent, least_factor } => Interim::Default {
                    market_rent: maybe(market_rent, sample),
                    least_factor: *least_factor,
                },
            },
            demand: self.demand,
        }
    }
}

fn interim<'a>(ledger: &Ledger<'a>, reference: &'a Card) -> InterimInput {
    if let Some(price) = ledger.given(&Key::Interim, ledger.scenario.team.bridge_per_card_hour) {
        return InterimInput::Entered(price.of());
    }
    let market_rent = ledger.market_rent(reference).map(|rent| {
        let scaled_to = (rent.like.id != reference.id).then(|| reference.short().to_owned());
        let source = Source::MarketRent {
            like: rent.like.id.clone(),
            scaled_to,
            conversion: rent.conversion,
        };
        ledger.enter(Key::Interim, rent.per_hour, Origin::Default, source).of()
    });
    let least_factor = ledger.constant(Constant::DefaultLeastWaitingFactor);
    InterimInput::Default { market_rent, least_factor }
}

/// Lists the inputs that are the same in every sample.
fn list_settings(ledger: &Ledger<'_>) {
    let scenario = ledger.scenario;
    let date_is_given = scenario.date.is_some() && !scenario.is_dated_by_saving();
    ledger.choose(Key::Date, Value::Text(ledger.order_date().to_string()), date_is_given);
    let currency = Value::Text(scenario.currency().to_owned());
    ledger.choose(Key::Currency, currency, scenario.currency.is_some());
    let list = |key: Key, given: Option<f64>| ledger.given(&key, given.map(Amount::from));
    for (code, rate) in &scenario.exchange_rates {
        list(Key::ExchangeRate(code.clone()), Some(*rate));
    }
    list(Key::Demand, scenario.demand);
    list(Key::Budget, scenario.budget.as_ref().map(|budget| budget.amount));
    list(Key::PowerCap, scenario.power_cap_kw);
}
