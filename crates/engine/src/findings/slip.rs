//! A figure that no real quote has.

use crate::resolve::Key;

#[derive(Clone, Copy)]
pub enum Slip<'a> {
    ExchangeRate { currency: &'a str, entered: f64, usual: f64 },
    Outside { of: SlipOf, is_high: bool },
}

#[derive(Clone, Copy)]
pub enum SlipOf {
    MachinePrice,
    CardPrice,
    Rent,
    Power,
    Speed,
    Electricity,
    Hosting,
    CostPerWeek,
}

impl Slip<'_> {
    /// A key of the option, or a path with a dot in the scenario.
    pub fn key(self) -> String {
        let key = match self {
            Self::ExchangeRate { currency, .. } => Key::ExchangeRate(currency.to_owned()),
            Self::Outside { of, .. } => match of {
                SlipOf::MachinePrice => Key::MachinePrice,
                SlipOf::CardPrice => Key::CardPrice,
                SlipOf::Rent => Key::Rent,
                SlipOf::Power => Key::Power,
                SlipOf::Speed => Key::Speed,
                SlipOf::Electricity => Key::Electricity,
                SlipOf::Hosting => Key::Hosting,
                SlipOf::CostPerWeek => Key::CostPerWeek,
            },
        };
        key.path()
    }
}
