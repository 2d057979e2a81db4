//! An input without which a pool has no total.

use crate::cost::Unknown;
use crate::resolve::Workload;
use portcost_model::{Bound, Card, Route};

#[derive(Clone, Copy)]
pub enum Lack<'a> {
    CardsPerMachine {
        usual: u32,
    },
    /// The workload's own card, or this one, has no known peak for the bound.
    Peak(&'a Workload<'a>, &'a Card, Bound),
    Price(Unknown),
    LicenceFee(Route),
    /// The inputs multiply to more than a number holds.
    SaneInputs,
}

impl Lack<'_> {
    /// A key of the option, or a path with a dot in the scenario.
    pub fn key(self) -> &'static str {
        match self {
            Self::CardsPerMachine { .. } => "cards_per_node",
            Self::Peak(..) | Self::SaneInputs => "speed",
            Self::LicenceFee(_) => "licence_per_year",
            Self::Price(Unknown::Power) => "node_power_kw",
            Self::Price(Unknown::HostPrice) => "host_price",
            Self::Price(Unknown::OtherPrice) => "node_other_per_month",
            Self::Price(Unknown::ElectricityPrice) => "finance.electricity_per_kwh",
            Self::Price(Unknown::HostingPrice) => "finance.hosting_per_kw_month",
            Self::Price(Unknown::WeekPrice) => "team.cost_per_week",
            Self::Price(Unknown::InterimPrice) => "team.bridge_per_card_hour",
        }
    }
}
