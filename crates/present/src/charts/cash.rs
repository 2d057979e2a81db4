//! What each option pays out in each year.

use crate::charts::canvas::{Canvas, Pen};
use crate::charts::legend::{self, Mark};
use crate::charts::plot::Plot;
use crate::charts::scale::{Axis, extent};
use crate::charts::{Chart, NOT_KNOWN, Size, Table, left_out, marked_name};
use portcost_model::{OptionPlan, Plan};

/// The share of a year's room that its bars fill.
const GROUP_WIDTH: f64 = 0.78;
const WIDEST_BAR: f64 = 0.3;

/// Columns by year, in the options' order of rank.
pub fn cash_by_year(plan: &Plan, size: Size) -> Option<Chart> {
    let (locale, ranked) = (plan.locale(), plan.ranked());
    let priced: Vec<&OptionPlan> = ranked.iter().copied().filter(|it| is_priced(it)).collect();
    let drawn: Vec<(&OptionPlan, Pen)> = priced.iter().copied().zip(Pen::SERIES).collect();
    let years = priced.iter().map(|option| option.cash_by_year.len()).max()?;
    let labels: Vec<String> = (1..=years).map(|year| format!("Year {year}")).collect();
    let amounts = drawn.iter().flat_map(|(option, _)| option.cash_by_year.iter().copied());
    let y = Axis::linear(extent(amounts.chain([0.0]))?, &|tick| locale.money_short(tick));
    let x = Axis::slots(labels.clone());

    let mut canvas = Canvas::new(size);
    let key: Vec<_> =
        drawn.iter().map(|(option, pen)| (Mark::Block(pen.ink), marked_name(option))).collect();
    legend::draw(&mut canvas, &key);
    let plot = Plot::new(&mut canvas, (&x, &y), "Paid, not discounted", y.widest_label(), 190.0);
    let bar = (GROUP_WIDTH / drawn.len() as f64).min(WIDEST_BAR);
    for (place, (option, pen)) in drawn.iter().enumerate() {
        let offset = bar * (place as f64 - drawn.len() as f64 / 2.0);
        canvas.faded_if(!option.verdict.can_be_recommended(), |canvas| {
            for (year, amount) in option.cash_by_year.iter().enumerate() {
                let left = year as f64 + offset;
                canvas.block(plot.at((left, 0.0)), plot.at((left + bar * 0.92, *amount)), pen.ink);
            }
        });
    }
    plot.curve(&mut canvas, &[(-0.5, 0.0), (years as f64, 0.0)], Pen::AXIS);
    plot.draw_x_axis(&mut canvas, &format!("Counted from {}", plan.date));

    let title = "Cash by year".to_owned();
    let description = format!(
        "What is paid in each year from the day of the order, not discounted. Resale counts against the last year.{}",
        left_out(drawn.len(), priced.len(), "options")
    );
    Some(Chart { svg: canvas.finish(&title), title, description, table: table(plan, &labels) })
}

/// Payments without a total leave something out.
fn is_priced(option: &OptionPlan) -> bool {
    option.total_cost.is_some() && !option.cash_by_year.is_empty()
}

fn table(plan: &Plan, years: &[String]) -> Table {
    let locale = plan.locale();
    let mut columns = vec!["Option"];
    columns.extend(years.iter().map(String::as_str));
    columns.push("All years");
    let row = |option: &OptionPlan| {
        let mut cells = vec![marked_name(option)];
        if is_priced(option) {
            cells.extend(option.cash_by_year.iter().map(|amount| locale.money(*amount)));
            cells.push(locale.money(option.cash_by_year.iter().sum()));
        }
        cells.resize(columns.len(), NOT_KNOWN.to_owned());
        cells
    };
    Table::new(&columns, plan.ranked().into_iter().map(row).collect())
}
