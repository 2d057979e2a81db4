//! What each option pays out in each year.

use crate::charts::canvas::{Canvas, Pen};
use crate::charts::chart::{Chart, Size, left_out};
use crate::charts::legend::{self, Mark};
use crate::charts::plot::Plot;
use crate::charts::scale::{Axis, extent};
use crate::phrases::{name_with_caveat, year};
use crate::tables::costs;
use portcost_model::{OptionPlan, Plan};

/// The share of a year's room that its bars fill.
const GROUP_WIDTH: f64 = 0.78;
const WIDEST_BAR: f64 = 0.3;

/// Columns by year, in the options' order of rank.
pub fn cash_by_year(plan: &Plan, size: Size) -> Option<Chart> {
    let (locale, ranked) = (plan.locale(), plan.ranked());
    let priced: Vec<&OptionPlan> =
        ranked.iter().copied().filter(|it| !costs::cash(it).is_empty()).collect();
    let drawn: Vec<(&OptionPlan, Pen)> = priced.iter().copied().zip(Pen::SERIES).collect();
    let years = priced.iter().map(|option| option.cash_by_year.len()).max()?;
    let table = costs::cash_by_year(plan, &ranked)?;
    let amounts = drawn.iter().flat_map(|(option, _)| option.cash_by_year.iter().copied());
    let y = Axis::linear(extent(amounts.chain([0.0]))?, &|tick| locale.money_short(tick));
    let x = Axis::slots((0..years).map(year).collect());

    let mut canvas = Canvas::new(size);
    let key: Vec<_> = drawn
        .iter()
        .map(|(option, pen)| (Mark::Block(pen.ink), name_with_caveat(option)))
        .collect();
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

    let title = table.title.clone();
    let description = table.guide.clone() + &left_out(drawn.len(), priced.len(), "options");
    Some(Chart { svg: canvas.finish(&title), title, description, table })
}
