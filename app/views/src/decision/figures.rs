//! An option's headline figures: their names, their values in words, and their workings.

use super::cost::cost_lines;
use crate::glossary::Word;
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::plan::{DecisionStatus, Step};
use portcost_model::terms::Tenure;
use portcost_model::{CostRange, Locale, OptionPlan, Plan, Range, text};
use portcost_present::charts::NOT_KNOWN;

pub type Write = fn(&Locale, f64) -> String;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Rate,
    OwnUnit,
    Total,
    Order,
    Nodes,
    Capacity,
    Speed,
    Weeks,
}

impl Figure {
    pub fn title(self, plan: &Plan) -> String {
        match self {
            Self::Rate => "Cost per throughput".to_owned(),
            Self::OwnUnit => format!("Per {}", plan.unit.as_deref().unwrap_or("unit")),
            Self::Total => "Total cost".to_owned(),
            Self::Order => "Purchase order".to_owned(),
            Self::Nodes => "Nodes".to_owned(),
            Self::Capacity => "Capacity".to_owned(),
            Self::Speed => "Speed".to_owned(),
            Self::Weeks => "Porting weeks".to_owned(),
        }
    }

    pub fn word(self) -> Word {
        match self {
            Self::Rate => Word::CostPerThroughput,
            Self::OwnUnit => Word::OwnUnit,
            Self::Total => Word::TotalCost,
            Self::Order => Word::OrderAmount,
            Self::Nodes => Word::Node,
            Self::Capacity => Word::Capacity,
            Self::Speed => Word::Speed,
            Self::Weeks => Word::PortingWeeks,
        }
    }

    fn value(self, option: &OptionPlan) -> (Option<Range>, Write) {
        let expected = |cost: Option<CostRange>| cost.map(CostRange::around_expected);
        match self {
            Self::Rate => (expected(option.cost_per_throughput), Locale::rate),
            Self::OwnUnit => (expected(option.cost_per_unit), Locale::rate),
            Self::Total => (expected(option.total_cost), Locale::money),
            Self::Order => (option.order_amount.map(Range::exact), Locale::money),
            Self::Nodes => (option.nodes.map(|nodes| Range::exact(nodes as f64)), Locale::number),
            Self::Capacity => (option.capacity.map(Range::exact), Locale::weeks),
            Self::Speed => (option.speed, times),
            Self::Weeks => (option.porting_weeks, Locale::weeks),
        }
    }

    /// The expected value of a cost, and the middle value of anything else.
    pub fn text(self, plan: &Plan, option: &OptionPlan) -> String {
        let (value, write) = self.value(option);
        let middle = value.map(|range| range.mid);
        let orders_nothing =
            option.tenure != Tenure::Buy && middle.is_none_or(|amount| amount == 0.0);
        if self == Self::Order && orders_nothing {
            return "none".to_owned();
        }
        known(&plan.locale(), middle, write)
    }

    /// The 10–90 % range, if it is more than one value.
    pub fn span(self, plan: &Plan, option: &OptionPlan) -> Option<String> {
        let (value, write) = self.value(option);
        let write: Write = match self {
            Self::Total => Locale::money_short,
            Self::Speed => Locale::speed,
            _ => write,
        };
        plan.locale().span(value?, write)
    }

    /// What stands under the figure: its range, or what it is made of.
    pub fn note(self, plan: &Plan, option: &OptionPlan) -> AnyView {
        match (self, option.tenure) {
            (Self::Order, Tenure::Buy) => None::<AnyView>.view(),
            (Self::Order, Tenure::Rent) => "rented".view(),
            (Self::Order, Tenure::Keep) => "already owned".view(),
            (Self::Nodes, _) => option
                .nodes
                .map(|_| format!("× {}", text::count(option.cards_per_node, "card")))
                .view(),
            (Self::Capacity, _) => format!("× {}", plan.reference_name).view(),
            _ => self.span(plan, option).view(),
        }
    }

    pub fn working(self, plan: &Plan, option: &OptionPlan) -> AnyView {
        let working = &option.working;
        let steps = match self {
            Self::Total => return cost_lines(plan, option),
            Self::Rate | Self::OwnUnit => &working.cost_per_throughput,
            Self::Order => &working.order_amount,
            Self::Nodes | Self::Capacity => &working.nodes,
            Self::Speed => &working.speed,
            Self::Weeks => &working.porting_weeks,
        };
        match (steps.is_empty(), self.text(plan, option) == NOT_KNOWN) {
            (false, _) => working_table(&format!("{} of {}", self.title(plan), option.name), steps),
            (true, true) => p("", "This cannot be worked out. Open the verdict to see why."),
            (true, false) => p("", "There is nothing to add up."),
        }
    }
}

pub fn working_table(name: &str, steps: &[Step]) -> AnyView {
    let columns = vec![Column::text("Step"), Column::text("Working"), Column::number("Result")];
    let rows = steps.iter().map(|step| row![&step.label, &step.working, &step.result]);
    div("working", table(name, columns, rows.collect()))
}

pub fn times(locale: &Locale, speed: f64) -> String {
    format!("{}×", locale.speed(speed))
}

pub fn known(locale: &Locale, value: Option<f64>, write: Write) -> String {
    value.map_or_else(|| NOT_KNOWN.to_owned(), |value| write(locale, value))
}

pub fn chance_in_words(plan: &Plan, option: &OptionPlan) -> String {
    plan.chance_of(option).map_or_else(
        || "No other option can be recommended.".to_owned(),
        |chance| format!("Chance that it is the cheapest: {chance}."),
    )
}

/// Whether the winner is clear.
pub fn standing(plan: &Plan) -> AnyView {
    let status = plan.decision.status;
    let has_conditions = plan.recommended().is_some_and(|it| it.verdict.tone() == Tone::Warn);
    let badge = match status {
        DecisionStatus::None => Tone::Bad.badge(status.label()),
        DecisionStatus::Close | DecisionStatus::Incomplete => Tone::Warn.badge(status.label()),
        DecisionStatus::Ready if has_conditions => Tone::Warn.badge("Recommended, with conditions"),
        DecisionStatus::Ready => Tone::Good.badge(status.label()),
    };
    div("", badge)
}
