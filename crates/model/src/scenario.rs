//! The scenario, `portcost-scenario/1`: the workloads, the quotes and the assumptions of one purchase.
//!
//! An absent field takes a default from the dataset, and the plan lists it as a default.

use crate::plan::FindingCode;
use crate::{Amount, Audit, Card, Date, Problems, Records, Route, Version, parse, validate, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

pub const FORMAT: &str = "portcost-scenario/1";
/// The name under which a scenario is attached to its PDF.
pub const ATTACHMENT_NAME: &str = "scenario.portcost.json";

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// `portcost-scenario/1`.
    pub format: String,
    pub title: Option<String>,
    /// A three-letter code. Default: `USD`.
    pub currency: Option<String>,
    /// How numbers are written in sentences and documents, such as `de-DE`. Default: `en-US`.
    pub locale: Option<String>,
    /// The PDF's paper. Default: Letter for US and Canadian dollars, else A4.
    pub paper: Option<Paper>,
    /// The day of the order, against which ages and expiry are judged. Default: today.
    pub date: Option<Date>,
    /// The card that the work runs on today, and the unit of throughput.
    pub reference: Option<String>,
    /// Capacity needed, in reference cards.
    pub demand: Option<f64>,
    pub unit: Option<Unit>,
    /// The name of the option against which savings and payback are stated.
    pub status_quo: Option<String>,
    /// Without a demand, each option is sized to the most that this buys.
    pub budget: Option<Budget>,
    /// Rated power that the site can supply to the servers, those already owned included.
    pub power_cap_kw: Option<f64>,
    /// What one unit of another currency costs in the scenario's: `USD = 0.92` in a euro scenario.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub exchange_rates: BTreeMap<String, f64>,
    /// Seeds the simulation. Default: 0.
    pub seed: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub finance: Finance,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,
    /// Cards already owned that stay beside whichever option is chosen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub existing: Vec<Existing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub workloads: Vec<Audit>,
    #[serde(default)]
    pub options: Vec<Offer>,
    /// Quotes that an import could not read, each with its place and the cause. The decision is
    /// incomplete while there are any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread_quotes: Vec<String>,
    /// What else an import of quotes left out or had to interpret. The plan warns of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quote_notes: Vec<String>,
    /// The user's own cards and corrected facts.
    #[serde(default, skip_serializing_if = "Records::is_empty")]
    pub records: Records,
    /// Written by portcost on saving.
    pub saved: Option<Saved>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

words! {
    Paper {
        A4 = "a4", "A4";
        Letter = "letter", "Letter";
    }
}

/// The user's own unit of work, in which results are also shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    /// Such as `million tokens`.
    pub name: String,
    /// How many of them one reference card does in an hour.
    pub per_card_hour: Amount,
}

/// It always covers the purchase order, or the rent over the horizon.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Budget {
    pub amount: f64,
    /// Whether porting and upkeep are paid from it. Default: `false`.
    pub covers_staff: Option<bool>,
    /// Whether tax lines are paid from it. Default: `true`.
    pub covers_tax: Option<bool>,
    /// Whether energy, hosting and other running costs are paid from it. Default: `false`.
    pub covers_running: Option<bool>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finance {
    /// The horizon, from `date`.
    pub years: Option<f64>,
    /// A year; 0.08 is 8 %.
    pub discount_rate: Option<Amount>,
    /// Share of hours in which the fleet has work.
    pub busy: Option<Amount>,
    pub electricity_per_kwh: Option<Amount>,
    /// The site's power over the servers' power.
    pub pue: Option<Amount>,
    /// Mean share of rated power, over all hours.
    pub power_draw: Option<Amount>,
    pub hosting_per_kw_month: Option<Amount>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Team {
    /// Cost of one engineer-week.
    pub cost_per_week: Option<Amount>,
    /// How many work side by side.
    pub engineers: Option<f64>,
    /// What a reference card costs per hour until the option is in service. Default: its
    /// dated rent, and never less than the option itself costs to run.
    pub bridge_per_card_hour: Option<Amount>,
    /// Multiplies estimated weeks, for porting with AI tools. Default: 1.
    pub ai_multiplier: Option<Amount>,
}

/// Cards already owned. They serve part of the demand until they retire.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Existing {
    pub sku: String,
    pub cards: u32,
    pub years_left: f64,
    /// Rated power of them all, with their hosts.
    pub power_kw: Option<f64>,
    /// Measured throughput of one card in reference cards.
    pub speed: Option<f64>,
}

/// One option: a card, and the terms on which it is bought, rented or kept.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    /// Unique. Default: the card's name.
    pub name: Option<String>,
    pub sku: String,
    /// Default: the vendor's own.
    pub route: Option<Route>,
    /// Default: the newest verified.
    pub stack_version: Option<Version>,
    /// `linux` (default), `windows`, `wsl`, or a distribution such as `rhel-9.4`.
    pub os: Option<String>,
    /// Default: 1. A machine of modules that come on boards has no default.
    pub cards_per_node: Option<u32>,
    /// Default: what the demand needs, else what the budget and the power cap allow, else 1.
    pub nodes: Option<u32>,
    /// Rated power of one node. Default: estimated from the cards' power.
    pub node_power_kw: Option<Amount>,
    /// Default: maintenance for a machine that is kept, else 0.
    pub node_other_per_month: Option<Amount>,
    /// Default: `desk` for a few machines of desktop cards, unless a price for hosting is given.
    pub site: Option<Site>,
    /// To buy, priced by the node.
    pub node_price: Option<Amount>,
    /// To buy, priced by the card.
    pub card_price: Option<Amount>,
    /// With `card_price`: the machine that takes the cards; 0 if it is owned. Default: estimated.
    pub host_price: Option<Amount>,
    /// To rent.
    pub card_hour_price: Option<Amount>,
    /// To keep. Needs `nodes`.
    pub owned: Option<bool>,
    /// Share of the price recovered at the horizon. Default: 0.
    pub resale_share: Option<Amount>,
    pub paid_hours: Option<PaidHours>,
    /// Of the rent; −0.2 is a fall of 20 % a year. Default: 0.
    pub price_change_per_year: Option<Amount>,
    pub lead_time_weeks: Option<Amount>,
    pub supplier: Option<String>,
    pub quote_reference: Option<String>,
    pub quote_date: Option<Date>,
    pub quote_valid_until: Option<Date>,
    /// The currency of this option's prices, if not the scenario's. Needs an exchange rate.
    pub currency: Option<String>,
    /// Further lines of the quote.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<Extra>,
    /// The yearly fee of a route that needs a paid licence; 0 where the use is free.
    pub licence_per_year: Option<Amount>,
    /// Measured throughput of one card in reference cards. Replaces the projection.
    pub speed: Option<Amount>,
    /// Replaces the estimate.
    pub porting_weeks: Option<Amount>,
    /// Replaces the estimate.
    pub upkeep_weeks_per_year: Option<Amount>,
    /// Default: `best`, or `all` if a speed or porting weeks are typed.
    pub tuning: Option<Tuning>,
    /// Whether the CUDA code is kept up beside the port. Default: `both`.
    pub code_paths: Option<CodePaths>,
    /// Blockers that the user has a way round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accept: Vec<Acceptance>,
    /// Settings for single workloads, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub workloads: BTreeMap<String, WorkloadSettings>,
}

words! {
    /// Where the machines stand. At a desk they pay no hosting.
    Site {
        Desk = "desk", "At a desk";
        DataCentre = "data-centre", "In a data centre";
    }
}

words! {
    PaidHours {
        All = "all", "All hours";
        Busy = "busy", "Busy hours only";
    }
}

words! {
    /// Which kernels get tuned.
    Tuning {
        Best = "best", "Those that pay";
        All = "all", "All";
        None = "none", "None";
    }
}

words! {
    CodePaths {
        Both = "both", "Keep the CUDA code up too";
        One = "one", "Leave CUDA entirely";
    }
}

/// A further line of a quote.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    pub kind: ExtraKind,
    pub name: Option<String>,
    /// Money, or for `share` a share such as 0.19.
    pub amount: Amount,
    pub per: Per,
}

words! {
    ExtraKind {
        Network = "network", "Network";
        Support = "support", "Support";
        Licence = "licence", "Licences";
        Tax = "tax", "Tax";
        Other = "other", "Other";
    }
}

words! {
    /// What an extra line is charged on. A share is of the purchase price or the rent; a tax's share
    /// is of the option's other extra lines too.
    Per {
        Order = "order", "once";
        Node = "node", "per node";
        Card = "card", "per card";
        Year = "year", "per year";
        NodeYear = "node-year", "per node and year";
        Share = "share", "share of the price";
    }
}

/// A blocker that the user has a way round. It then counts as rework, and is printed in the PDF.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    pub code: FindingCode,
    /// The library or kernel concerned. Default: every blocker with that code.
    pub subject: Option<String>,
    /// The workaround.
    pub reason: String,
    /// Engineer-weeks that the workaround adds.
    pub weeks: Amount,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkloadSettings {
    pub route: Option<Route>,
    pub speed: Option<Amount>,
    pub porting_weeks: Option<Amount>,
    /// `true` leaves this workload on the cards already owned, unported.
    pub stays: Option<bool>,
}

/// What a scenario gave when it was saved, so that reopening it can say what changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    pub program_version: String,
    pub dataset_version: String,
    pub inputs_hash: String,
    /// The defaults and assumptions that were used, by field.
    #[serde(default)]
    pub defaults: BTreeMap<String, serde_json::Value>,
    pub recommendation: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<crate::plan::DecisionStatus>,
    #[serde(default)]
    pub results: Vec<SavedResult>,
}

/// One option's headline results: at their middle values, and the one that ranks it.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedResult {
    pub name: String,
    pub verdict: crate::plan::Verdict,
    pub speed: Option<f64>,
    pub porting_weeks: Option<f64>,
    pub total_cost: Option<f64>,
    pub cost_per_throughput: Option<f64>,
    pub expected_cost_per_throughput: Option<f64>,
}

/// An option's name: its own, else its card's.
pub fn option_name(own: Option<&str>, card: &Card) -> String {
    own.unwrap_or(&card.name).to_owned()
}

/// `wanted`, numbered if one of `taken` has that name.
pub fn unique_name(wanted: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{wanted} ({number})"));
    let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
    candidates.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// A workload's name: its own, else one from its position.
pub fn workload_name(own: Option<&str>, position: usize) -> String {
    own.map_or_else(|| format!("workload {}", position + 1), str::to_owned)
}

impl Scenario {
    /// A scenario with nothing in it yet.
    pub fn new() -> Self {
        Self { format: FORMAT.to_owned(), ..Self::default() }
    }

    /// Reads TOML or JSON. Values are checked when the scenario is planned.
    pub fn from_text(text: &str) -> Result<Self, Problems> {
        Self::from_value(parse::json_or_toml(text)?)
    }

    pub fn from_json(text: &str) -> Result<Self, Problems> {
        Self::from_value(parse::json(text)?)
    }

    pub fn from_value(document: serde_json::Value) -> Result<Self, Problems> {
        Self::from_tree(&document)
    }

    /// The same, for a document that is still needed.
    pub fn from_tree(document: &serde_json::Value) -> Result<Self, Problems> {
        parse::expect_format(document, FORMAT)?;
        Ok(parse::read(document)?)
    }

    /// Checks every value that can be judged without the dataset.
    pub fn validate(&self) -> Result<(), Problems> {
        validate::scenario(self)
    }

    pub fn currency(&self) -> &str {
        self.currency.as_deref().unwrap_or("USD")
    }

    pub fn paper(&self) -> Paper {
        let usual =
            if matches!(self.currency(), "USD" | "CAD") { Paper::Letter } else { Paper::A4 };
        self.paper.unwrap_or(usual)
    }

    /// Whether `date` is only the day on which the scenario was saved, and was never entered.
    pub fn is_dated_by_saving(&self) -> bool {
        let saved_on = self.saved.as_ref().and_then(|saved| saved.defaults.get("date"));
        saved_on.zip(self.date).is_some_and(|(saved_on, date)| *saved_on == date.to_string())
    }

    /// The name by which options refer to the workload at `index`.
    pub fn workload_name(&self, index: usize) -> String {
        workload_name(
            self.workloads.get(index).and_then(|workload| workload.name.as_deref()),
            index,
        )
    }

    /// A short fingerprint of everything that the user entered, for an order on `date`.
    pub fn inputs_hash(&self, date: Date) -> String {
        let inputs = Self { date: Some(date), saved: None, ..self.clone() };
        let digest = Sha256::digest(serde_json::to_vec(&inputs).unwrap_or_default());
        digest[..6].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
