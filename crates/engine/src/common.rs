//! The finance and team inputs that all options share, with their defaults filled in.

use crate::context::{Context, Field, Unit, default_id};
use crate::money::market_rent;
use crate::uncertain::{Uncertain, World};
use portcost_model::plan::Origin;
use portcost_model::terms::SharedTerms;
use portcost_model::{Amount, Card};

pub struct Common {
    years: f64,
    discount_rate: Uncertain,
    busy: Uncertain,
    electricity_per_kwh: Option<Uncertain>,
    hosting_per_kw_month: Option<Uncertain>,
    cost_per_week: Option<Uncertain>,
    pue: Uncertain,
    power_draw: Uncertain,
    engineers: f64,
    bridge_per_card_hour: Option<Uncertain>,
    default_bridge_per_card_hour: Option<Uncertain>,
    least_waiting_factor: f64,
    demand: Option<f64>,
    pub ai_multiplier: Uncertain,
    /// Of the user's own unit, per reference-card-hour.
    pub units_per_hour: Option<Uncertain>,
}

impl Common {
    pub fn new(context: &Context<'_>, reference: &Card) -> Self {
        let scenario = context.scenario;
        let (finance, team) = (&scenario.finance, &scenario.team);
        let number = |path: &str, label, unit, given: Option<Amount>| {
            context.given_or_default(&Field::shared(path, label, unit), given, &default_id(path))
        };
        let price = |path: &str, label, per, given: Option<Amount>| {
            context.price_or_default(
                &Field::shared(path, label, Unit::Money(per)),
                given,
                &default_id(path),
            )
        };
        let optional = |path, label, unit, given| entered(context, path, label, unit, given);
        let interim = Field::shared(
            "team.bridge_per_card_hour",
            "Interim capacity",
            Unit::Money("per card-hour"),
        );
        list_settings(context);
        Self {
            years: number(
                "finance.years",
                "Horizon",
                Unit::Plain("years"),
                finance.years.map(Amount::from),
            )
            .mid,
            discount_rate: number(
                "finance.discount_rate",
                "Discount rate",
                Unit::Share,
                finance.discount_rate,
            )
            .within(0.0, 1.0),
            busy: number("finance.busy", "Share of hours with work", Unit::Share, finance.busy)
                .within(0.0, 1.0),
            electricity_per_kwh: price(
                "finance.electricity_per_kwh",
                "Electricity",
                "per kWh",
                finance.electricity_per_kwh,
            ),
            pue: number("finance.pue", "Site overhead (PUE)", Unit::Plain("×"), finance.pue)
                .within(1.0, f64::MAX),
            power_draw: number(
                "finance.power_draw",
                "Mean share of rated power",
                Unit::Share,
                finance.power_draw,
            )
            .within(0.0, 1.0),
            hosting_per_kw_month: price(
                "finance.hosting_per_kw_month",
                "Hosting",
                "per kW and month",
                finance.hosting_per_kw_month,
            ),
            cost_per_week: price(
                "team.cost_per_week",
                "Cost of an engineer-week",
                "",
                team.cost_per_week,
            ),
            engineers: number(
                "team.engineers",
                "Engineers side by side",
                Unit::Plain(""),
                team.engineers.map(Amount::from),
            )
            .mid,
            bridge_per_card_hour: (team.bridge_per_card_hour)
                .map(|price| context.enter(&interim, price.range(), Origin::Entered, None)),
            default_bridge_per_card_hour: (team.bridge_per_card_hour.is_none())
                .then(|| default_interim_price(context, &interim, reference))
                .flatten(),
            least_waiting_factor: match team.bridge_per_card_hour {
                Some(_) => 0.0,
                None => context.constant("default.least_waiting_factor"),
            },
            ai_multiplier: context.given_or(
                &Field::shared(
                    "team.ai_multiplier",
                    "Multiplier for AI-assisted porting",
                    Unit::Plain("×"),
                ),
                team.ai_multiplier,
                1.0,
            ),
            units_per_hour: scenario.unit.as_ref().and_then(|unit| {
                optional(
                    "unit.per_card_hour",
                    "Work per card-hour",
                    Unit::Plain(&unit.name),
                    Some(unit.per_card_hour),
                )
            }),
            demand: scenario.demand,
        }
    }

    pub fn at(&self, world: World<'_>) -> SharedTerms {
        let price = |price: &Option<Uncertain>| price.map(|price| price.at(world));
        SharedTerms {
            years: self.years,
            discount_rate: self.discount_rate.at(world),
            busy: self.busy.at(world),
            electricity_per_kwh: price(&self.electricity_per_kwh),
            hosting_per_kw_month: price(&self.hosting_per_kw_month),
            cost_per_week: price(&self.cost_per_week),
            pue: self.pue.at(world),
            power_draw: self.power_draw.at(world),
            engineers: self.engineers,
            bridge_per_card_hour: price(&self.bridge_per_card_hour),
            default_bridge_per_card_hour: price(&self.default_bridge_per_card_hour),
            least_waiting_factor: self.least_waiting_factor,
            demand: self.demand,
        }
    }
}

fn default_interim_price(
    context: &Context<'_>,
    field: &Field<'_>,
    reference: &Card,
) -> Option<Uncertain> {
    let rent = market_rent(context, reference)?;
    let price = context.enter(field, rent.per_hour, Origin::Default, Some(rent.source));
    context.date_last(Some(rent.date));
    Some(price)
}

/// An input with no default.
fn entered(
    context: &Context<'_>,
    path: &str,
    label: &str,
    unit: Unit<'_>,
    given: Option<Amount>,
) -> Option<Uncertain> {
    let field = Field::shared(path, label, unit);
    given.map(|amount| context.enter(&field, amount.range(), Origin::Entered, None))
}

/// Lists the inputs that no simulated world changes.
fn list_settings(context: &Context<'_>) {
    let scenario = context.scenario;
    let date_is_given = scenario.date.is_some() && !scenario.is_dated_by_saving();
    let date = context.date.to_string();
    context.choose(
        &Field::shared("date", "Day of the order", Unit::Plain("")),
        &date,
        &date,
        date_is_given,
    );
    context.choose(
        &Field::shared("currency", "Currency", Unit::Plain("")),
        scenario.currency(),
        scenario.currency(),
        scenario.currency.is_some(),
    );
    let list = |path: &str, label: &str, unit, given: Option<f64>| {
        entered(context, path, label, unit, given.map(Amount::from));
    };
    for (code, rate) in &scenario.exchange_rates {
        let label = format!("Exchange rate: one {code}");
        list(&format!("exchange_rates.{code}"), &label, Unit::Money(""), Some(*rate));
    }
    list("demand", "Demand", Unit::Plain("reference cards"), scenario.demand);
    let budget = scenario.budget.as_ref().map(|budget| budget.amount);
    list("budget.amount", "Budget", Unit::Money(""), budget);
    list("power_cap_kw", "Power cap", Unit::Plain("kW"), scenario.power_cap_kw);
}
