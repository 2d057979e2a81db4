//! Reads inputs and constants for one stage, and notes each in that stage's provenance.

use super::constant::Constant;
use super::context::{Context, Conversion, currency_of};
use super::key::Key;
use super::provenance::{Entry, Provenance, Risk, RiskUse, Source, Value};
use crate::uncertainty::{RiskFactor, Uncertain};
use crate::units::{Kilowatts, Money};
use portcost_model::catalog::Assumption;
use portcost_model::field::{Fallback, Unit};
use portcost_model::plan::Origin;
use portcost_model::{Amount, Card, Range};
use std::cell::RefCell;

pub struct Ledger<'a> {
    context: Context<'a>,
    /// The option whose inputs it reads.
    option: Option<String>,
    noted: RefCell<Provenance>,
}

impl<'a> std::ops::Deref for Ledger<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl<'a> Ledger<'a> {
    pub fn new(context: Context<'a>, option: Option<&str>) -> Self {
        Self { context, option: option.map(str::to_owned), noted: RefCell::default() }
    }

    pub fn close(self) -> Provenance {
        self.noted.into_inner()
    }

    pub fn assume(&self, constant: Constant) -> Range {
        self.noted.borrow_mut().constants.insert(constant);
        self.assumption(constant).value.range()
    }

    pub fn constant(&self, constant: Constant) -> f64 {
        self.assume(constant).mid
    }

    pub fn risk_factor(&self, risk: Risk, subject: Option<&str>) -> RiskFactor {
        let mut noted = self.noted.borrow_mut();
        let used = noted.risks.entry(risk.id()).or_insert_with_key(|id| {
            let factor = RiskFactor::new(id, self.scenario.seed.unwrap_or(0));
            RiskUse { risk, factor, subjects: Default::default() }
        });
        used.subjects.extend(subject.map(str::to_owned));
        used.factor.clone()
    }

    pub fn vary(&self, range: Range, risk: Risk, subject: Option<&str>) -> Uncertain {
        match range.is_exact() {
            true => Uncertain::exact(range.mid),
            false => Uncertain::new(range, &self.risk_factor(risk, subject)),
        }
    }

    pub fn list(&self, key: Key, value: Value, origin: Origin, source: Source) {
        self.noted.borrow_mut().entries.push(Entry { key, value, origin, source });
    }

    /// Lists what is no number.
    pub fn choose(&self, key: Key, value: Value, is_given: bool) {
        let origin = if is_given { Origin::Entered } else { Origin::Default };
        self.list(key, value, origin, Source::None);
    }

    /// Lists a number, and makes it vary if it is a range.
    pub fn enter(&self, key: Key, range: Range, origin: Origin, source: Source) -> Uncertain {
        // One default is one draw, whichever options use it.
        let owner = self.option.clone().filter(|_| origin != Origin::Default);
        self.list(key.clone(), Value::Number(range.into()), origin, source);
        self.vary(range, Risk::Input(key, owner), None)
    }

    pub fn given(&self, key: &Key, given: Option<Amount>) -> Option<Uncertain> {
        Some(self.enter(key.clone(), given?.range(), Origin::Entered, Source::None))
    }

    pub fn measured(&self, key: Key, given: Option<Amount>) -> Option<Uncertain> {
        Some(self.enter(key, given?.range(), Origin::Measured, Source::None))
    }

    /// The user's number, else `plain`, which needs no source (a lead time of 0).
    pub fn given_or(&self, key: Key, given: Option<Amount>, plain: f64) -> Uncertain {
        self.given(&key, given)
            .unwrap_or_else(|| self.enter(key, Range::exact(plain), Origin::Default, Source::None))
    }

    /// The user's number, else its field's default. None if that is money and no rate is known.
    pub fn given_or_default(&self, key: Key, given: Option<Amount>) -> Option<Uncertain> {
        self.given(&key, given).or_else(|| match key.field.fallback {
            Fallback::Assumption(id) => self.enter_default(key, self.catalog.assumption(id)?, 1.0),
            Fallback::None | Fallback::Described(_) => None,
        })
    }

    /// A default that depends on the option: `constant` times `units`.
    pub fn default_price(
        &self,
        key: Key,
        constant: Constant,
        units: f64,
    ) -> Option<Uncertain<Money>> {
        self.enter_default(key, self.assumption(constant), units).map(Uncertain::of)
    }

    fn enter_default(&self, key: Key, default: &Assumption, units: f64) -> Option<Uncertain> {
        let conversion = match key.field.unit {
            Unit::Money(_) => self.conversion(currency_of(default))?,
            Unit::None | Unit::Plain(_) | Unit::Share => Conversion::Same,
        };
        let range = default.value.range().scaled(units * conversion.rate());
        Some(self.enter(
            key,
            range,
            Origin::Default,
            Source::Default(default.id.clone(), conversion),
        ))
    }

    /// The user's figure, else that of `cards` cards with their hosts. None if that is not known.
    pub fn power(
        &self,
        key: Key,
        given: Option<Amount>,
        card: &Card,
        cards: f64,
    ) -> Option<Uncertain<Kilowatts>> {
        let power = self.given(&key, given).or_else(|| {
            let watts = card.board_power_w?;
            let factor = self.assumption(Constant::DefaultNodePowerFactor).value.range();
            let range = factor.scaled(Kilowatts::from_watts(cards * watts).0);
            Some(self.enter(key, range, Origin::Default, Source::DefaultPower { cards, watts }))
        });
        power.map(Uncertain::of)
    }
}
