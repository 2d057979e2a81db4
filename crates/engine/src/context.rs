//! What every part of the engine reads from, and the record of what it read.

use crate::money::{self, Conversion};
use crate::uncertain::{Cause, CauseId, Causes, Uncertain};
use portcost_model::catalog::Assumption;
use portcost_model::plan::{Input, Origin};
use portcost_model::{Amount, Catalog, Date, Locale, Range, Route, Scenario};
use std::cell::{Ref, RefCell};
use std::collections::BTreeSet;

pub const DEFAULT_LOCALE: &str = "en-US";

pub struct Context<'a> {
    pub scenario: &'a Scenario,
    pub catalog: &'a Catalog,
    pub locale: Locale,
    /// The day of the order.
    pub date: Date,
    pub today: Date,
    causes: RefCell<Causes>,
    inputs: RefCell<Vec<Input>>,
    assumed: RefCell<BTreeSet<String>>,
}

/// How a value is written for people.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    /// The text follows the amount.
    Money(&'a str),
    Share,
    Plain(&'a str),
}

/// One input of the scenario.
#[derive(Clone)]
pub struct Field<'a> {
    pub path: String,
    pub option: Option<&'a str>,
    pub label: &'a str,
    pub unit: Unit<'a>,
}

impl<'a> Field<'a> {
    pub fn shared(path: &str, label: &'a str, unit: Unit<'a>) -> Self {
        Self { path: path.to_owned(), option: None, label, unit }
    }

    fn cause(&self) -> Cause {
        match self.option {
            Some(option) => Cause::of_option(self.label, option),
            None => Cause::common(self.label),
        }
    }
}

/// The assumption that holds the default of the field at `path`.
pub fn default_id(path: &str) -> String {
    format!("default.{}", path.rsplit('.').next().unwrap_or(path))
}

impl<'a> Context<'a> {
    pub fn new(scenario: &'a Scenario, catalog: &'a Catalog, today: Date) -> Self {
        Self {
            scenario,
            catalog,
            locale: Locale::new(
                scenario.locale.as_deref().unwrap_or(DEFAULT_LOCALE),
                scenario.currency(),
            ),
            date: scenario.date.unwrap_or(today),
            today,
            causes: Causes::new(scenario.seed.unwrap_or(0)).into(),
            inputs: RefCell::default(),
            assumed: RefCell::default(),
        }
    }

    fn assumption(&self, id: &str) -> &'a Assumption {
        // Own records can change an assumption but never remove one.
        self.catalog
            .assumption(id)
            .unwrap_or_else(|| panic!("the dataset lacks the assumption `{id}`"))
    }

    /// A constant of the model, which the plan then lists.
    pub fn assume(&self, id: &str) -> Range {
        let assumption = self.assumption(id);
        self.assumed.borrow_mut().insert(assumption.id.clone());
        assumption.value.range()
    }

    pub fn constant(&self, id: &str) -> f64 {
        self.assume(id).mid
    }

    pub fn vary(&self, range: Range, cause: Cause) -> Uncertain {
        if range.is_exact() {
            return Uncertain::exact(range.mid);
        }
        Uncertain::new(range, self.cause(cause))
    }

    pub fn cause(&self, cause: Cause) -> CauseId {
        self.causes.borrow_mut().add(cause)
    }

    /// A threshold of a check, which the plan does not list, since no figure rests on it.
    pub fn threshold(&self, id: &str) -> f64 {
        self.assumption(id).value.mid()
    }

    /// The same for money, in the scenario's currency.
    pub fn money_threshold(&self, id: &str) -> Option<f64> {
        Some(self.threshold(id) * self.conversion(self.currency_of(id))?.rate)
    }

    /// How the dataset's amounts in `currency` are converted. None if no rate is known.
    pub fn conversion(&self, currency: &str) -> Option<Conversion> {
        money::conversion(self, currency)
    }

    pub fn causes(&self) -> Ref<'_, Causes> {
        self.causes.borrow()
    }

    pub fn needs_licence_fee(&self, route: Route) -> bool {
        self.catalog.route(route).is_some_and(|facts| facts.needs_licence_fee)
    }

    /// What one unit of a quote's `currency` costs in the scenario's, by the user's own rate.
    pub fn exchange_rate(&self, currency: &str) -> Option<f64> {
        if currency == self.scenario.currency() {
            return Some(1.0);
        }
        self.scenario.exchange_rates.get(currency).copied()
    }

    /// Lists a number among the plan's inputs, and makes it vary if it is a range.
    pub fn enter(
        &self,
        field: &Field<'_>,
        range: Range,
        origin: Origin,
        source: Option<String>,
    ) -> Uncertain {
        self.list_range(field, range, origin, source);
        self.vary(range, field.cause())
    }

    pub fn list_range(
        &self,
        field: &Field<'_>,
        range: Range,
        origin: Origin,
        source: Option<String>,
    ) {
        let value = serde_json::to_value(Amount::from(range)).unwrap_or_default();
        self.list(field, value, self.write(range, field.unit), origin, source);
    }

    /// The user's number, else `plain`, which needs no source (a lead time of 0).
    pub fn given_or(&self, field: &Field<'_>, given: Option<Amount>, plain: f64) -> Uncertain {
        match given {
            Some(amount) => self.enter(field, amount.range(), Origin::Entered, None),
            None => self.enter(field, Range::exact(plain), Origin::Default, None),
        }
    }

    /// The user's number, else the dataset's default.
    pub fn given_or_default(
        &self,
        field: &Field<'_>,
        given: Option<Amount>,
        id: &str,
    ) -> Uncertain {
        match given {
            Some(amount) => self.enter(field, amount.range(), Origin::Entered, None),
            None => self.enter_default(field, id, 1.0, ""),
        }
    }

    /// The same for money. None if the default is in a currency for which no rate is known.
    pub fn price_or_default(
        &self,
        field: &Field<'_>,
        given: Option<Amount>,
        id: &str,
    ) -> Option<Uncertain> {
        match given {
            Some(amount) => Some(self.enter(field, amount.range(), Origin::Entered, None)),
            None => self.default_price(field, id, 1.0, ""),
        }
    }

    /// Lists the default `id`, times `factor`, in the scenario's currency.
    pub fn default_price(
        &self,
        field: &Field<'_>,
        id: &str,
        factor: f64,
        remark: &str,
    ) -> Option<Uncertain> {
        let conversion = self.conversion(self.currency_of(id))?;
        let remark = format!("{remark}{}", conversion.remark);
        Some(self.enter_default(field, id, factor * conversion.rate, &remark))
    }

    /// The currency in which a default is stated: the first word of its unit.
    pub fn currency_of(&self, id: &str) -> &'a str {
        self.assumption(id).unit.split(' ').next().unwrap_or_default()
    }

    /// Lists the default `id`, times `factor`. One default is one draw, whichever options use it.
    pub fn enter_default(
        &self,
        field: &Field<'_>,
        id: &str,
        factor: f64,
        remark: &str,
    ) -> Uncertain {
        let default = self.assumption(id);
        let source = format!("{}{remark}", default.source);
        let range = default.value.range().scaled(factor);
        self.list_range(field, range, Origin::Default, Some(source));
        self.date_last(Some(default.date));
        self.vary(range, Cause::common(field.label))
    }

    /// Dates the input that was listed last.
    pub fn date_last(&self, date: Option<Date>) {
        if let Some(input) = self.inputs.borrow_mut().last_mut() {
            input.date = date;
        }
    }

    /// Lists a word among the plan's inputs.
    pub fn choose(&self, field: &Field<'_>, word: &str, text: &str, is_given: bool) {
        let origin = if is_given { Origin::Entered } else { Origin::Default };
        self.list(field, word.into(), text.to_owned(), origin, None);
    }

    pub fn list(
        &self,
        field: &Field<'_>,
        value: serde_json::Value,
        text: String,
        origin: Origin,
        source: Option<String>,
    ) {
        self.inputs.borrow_mut().push(Input {
            field: field.path.clone(),
            option: field.option.map(str::to_owned),
            label: field.label.to_owned(),
            value,
            text,
            origin,
            date: None,
            source,
        });
    }

    /// Every input and assumption read so far.
    pub fn inputs(&self) -> Vec<Input> {
        let mut inputs = self.inputs.borrow().clone();
        inputs.extend(self.assumed.borrow().iter().map(|id| self.assumption(id)).map(
            |assumption| Input {
                field: format!("assumptions.{}", assumption.id),
                option: None,
                label: assumption.label.clone(),
                value: serde_json::to_value(assumption.value).unwrap_or_default(),
                text: self.write(assumption.value.range(), unit_named(&assumption.unit)),
                origin: if assumption.own.is_empty() { Origin::Assumed } else { Origin::Own },
                source: Some(assumption.source.clone()),
                date: Some(assumption.date),
            },
        ));
        inputs
    }

    pub fn write(&self, range: Range, unit: Unit<'_>) -> String {
        write_in(&self.locale, range, unit)
    }
}

/// A value with its unit, and its range if it has one.
pub fn write_in(locale: &Locale, range: Range, unit: Unit<'_>) -> String {
    let (write, suffix): (fn(&Locale, f64) -> String, _) = match unit {
        Unit::Money(suffix) => (Locale::price, suffix),
        Unit::Share => (|locale, share| format!("{}\u{a0}%", locale.number(share * 100.0)), ""),
        Unit::Plain(suffix) => (Locale::number, suffix),
    };
    let suffix = if range.mid == 1.0 && matches!(suffix, "weeks" | "years") {
        suffix.trim_end_matches('s')
    } else {
        suffix
    };
    let middle = format!("{} {suffix}", write(locale, range.mid));
    match locale.span(range, write) {
        Some(span) => format!("{} ({span})", middle.trim_end()),
        None => middle.trim_end().to_owned(),
    }
}

fn unit_named(unit: &str) -> Unit<'_> {
    match unit {
        "share" => Unit::Share,
        "factor" => Unit::Plain("×"),
        "power" => Unit::Plain(""),
        other => Unit::Plain(other),
    }
}
