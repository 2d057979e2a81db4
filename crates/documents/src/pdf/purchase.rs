//! A plan beside its scenario, and the cells and phrases that several sections share.

use super::document::{Blocks, Cell, Column, Row, Tone};
use crate::text::{UNKNOWN, count};
use portcost_model::plan::{FindingCode, Severity, Verdict};
use portcost_model::{CostRange, Locale, Offer, OptionPlan, Plan, Range, Scenario};

/// A way of writing a number, such as [`Locale::money`].
pub type Writer = fn(&Locale, f64) -> String;

/// Room for options side by side, in digits.
const DIGITS_ACROSS: usize = 80;
/// An option's column is at least this wide, with its margins.
const NARROWEST: usize = 16;

pub struct Purchase<'a> {
    pub plan: &'a Plan,
    pub scenario: &'a Scenario,
    pub locale: Locale,
    /// Those that can be recommended, cheapest first, then the others.
    pub ranked: Vec<Choice<'a>>,
}

/// An option's results and the offer that they come from.
pub struct Choice<'a> {
    pub option: &'a OptionPlan,
    pub offer: &'a Offer,
    pub recommended: bool,
}

impl<'a> Purchase<'a> {
    pub fn new(plan: &'a Plan, scenario: &'a Scenario) -> Self {
        let choice = |option: &'a OptionPlan| {
            let position = plan.options.iter().position(|other| other.name == option.name)?;
            let recommended = plan.recommendation.as_ref() == Some(&option.name);
            Some(Choice { option, offer: scenario.options.get(position)?, recommended })
        };
        let ranked = plan.ranked().into_iter().filter_map(choice).collect();
        Self { plan, scenario, locale: plan.locale(), ranked }
    }

    pub fn recommended(&self) -> Option<&Choice<'a>> {
        self.ranked.iter().find(|choice| choice.recommended)
    }

    pub fn versions(&self) -> String {
        format!("portcost {} · dataset {}", self.plan.program_version, self.plan.dataset.version)
    }

    /// Such as `4 years`.
    pub fn horizon(&self) -> String {
        count(self.locale.number(self.plan.terms.years), "year")
    }

    /// The one thing most worth finding out, as a sentence.
    pub fn next_step(&self) -> Option<String> {
        let step = self.plan.decision.next_step.as_ref()?;
        let worth = self.locale.money_short(step.worth?);
        Some(format!("{} before ordering: knowing that is worth about {worth}.", step.action))
    }

    pub fn written(&self, value: Option<f64>, write: Writer) -> String {
        value.map_or(UNKNOWN.to_owned(), |value| write(&self.locale, value))
    }

    pub fn figure(&self, value: Option<f64>, write: Writer) -> Cell {
        let cell = Cell::new(self.written(value, write));
        if value.is_some() { cell } else { cell.toned(Tone::Caution) }
    }

    /// The middle value, over its range.
    pub fn range(&self, range: Option<Range>, write: Writer) -> Cell {
        let span = range.and_then(|range| self.locale.span(range, write));
        self.figure(range.map(|range| range.mid), write).detail(span)
    }

    /// The expected cost, over a rounded range that fits a column.
    pub fn money_range(&self, cost: Option<CostRange>) -> Cell {
        let span = cost.and_then(|cost| self.locale.span(cost.range(), Locale::money_short));
        self.figure(cost.map(|cost| cost.expected), Locale::money).detail(span)
    }

    /// The expected rate, over its range.
    pub fn rate_range(&self, rate: Option<CostRange>) -> Cell {
        self.range(rate.map(CostRange::around_expected), Locale::rate)
    }

    /// Characters in the largest lifetime cost or order.
    pub fn longest_sum(&self) -> usize {
        let sums = self.plan.options.iter().flat_map(|option| {
            [option.total_cost.map(|total| total.expected), option.order_amount]
        });
        sums.map(|sum| self.written(sum, Locale::money).chars().count()).max().unwrap_or(0)
    }

    /// A table with a column for each option, split into even parts if there are too many.
    pub fn side_by_side(
        &self,
        out: &mut Blocks,
        first: Column,
        rows: impl Fn(&[Choice]) -> Vec<Row>,
    ) {
        let across = (DIGITS_ACROSS / NARROWEST.max(self.longest_sum() + 1)).max(1);
        let parts = self.ranked.len().div_ceil(across).max(1);
        for part in self.ranked.chunks(self.ranked.len().div_ceil(parts).max(1)) {
            let names = part.iter().map(|choice| Column::figures(&choice.option.name, 1.0));
            out.table([first.clone()].into_iter().chain(names).collect::<Vec<_>>(), rows(part));
        }
    }
}

/// A row of [`Purchase::side_by_side`].
pub fn across(label: impl Into<Cell>, part: &[Choice], cell: impl Fn(&Choice) -> Cell) -> Row {
    Row::new([label.into()].into_iter().chain(part.iter().map(cell)))
}

impl Choice<'_> {
    pub fn name(&self) -> Cell {
        Cell::new(&self.option.name)
    }

    /// A row that starts with the option's name.
    pub fn row(&self, cells: impl IntoIterator<Item = Cell>) -> Row {
        Row::new([self.name()].into_iter().chain(cells)).chosen_if(self.recommended)
    }

    /// The verdict, over the cause if it cannot be recommended.
    pub fn status(&self) -> Cell {
        let verdict = self.option.verdict;
        let findings = &self.option.findings;
        let (tone, cause) = match verdict {
            Verdict::Ready => (Tone::Good, None),
            Verdict::Conditional | Verdict::Unknown => (Tone::Caution, None),
            Verdict::Blocked => {
                (Tone::Bad, findings.iter().find(|found| found.severity == Severity::Blocker))
            }
        };
        Cell::new(verdict.label()).toned(tone).detail(cause.map(|found| found.code.label().into()))
    }

    /// Why a figure of this option is unknown, if one is.
    pub fn why_unknown(&self) -> Option<String> {
        if self.option.cost_per_throughput.is_some() {
            return None;
        }
        let findings = &self.option.findings;
        let unpriced = findings.iter().find(|found| found.code == FindingCode::Unpriced);
        let cause = unpriced.or(findings.first())?;
        Some(format!("Unknown for {}: {}", self.option.name, cause.message))
    }

    /// Such as `ROCm 6.4.1 on Linux`.
    pub fn software(&self) -> String {
        let support = &self.option.support;
        let version = support.version.map_or(String::new(), |version| format!(" {version}"));
        let system = match support.os.as_str() {
            "linux" => "Linux",
            "windows" => "Windows",
            "wsl" => "WSL",
            distribution => distribution,
        };
        format!("{}{version} on {system}", support.stack.label())
    }
}
