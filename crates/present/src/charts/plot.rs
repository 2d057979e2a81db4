//! A frame with two axes.

use crate::charts::canvas::{Canvas, Lettering, Pen, Point};
use crate::charts::scale::Axis;
use crate::charts::text::{self, LINE_HEIGHT};

const LABEL_GAP: f64 = 8.0;

pub struct Plot<'a> {
    x: &'a Axis,
    y: &'a Axis,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl<'a> Plot<'a> {
    /// Draws the title, grid and labels of `y` in the next `height` of the canvas.
    /// `label_room` is a parameter so that stacked plots line up.
    pub fn new(
        canvas: &mut Canvas,
        (x, y): (&'a Axis, &'a Axis),
        y_title: &str,
        label_room: f64,
        height: f64,
    ) -> Self {
        for line in text::two_lines(y_title, canvas.width()) {
            let middle = canvas.reserve(LINE_HEIGHT) + LINE_HEIGHT / 2.0;
            canvas.text((0.0, middle), &line, Lettering::MUTED);
        }
        canvas.reserve(12.0);
        let top = canvas.reserve(height);
        let left = (label_room + LABEL_GAP).min(canvas.width() / 2.0);
        let plot = Self { x, y, left, right: canvas.width() - 10.0, top, bottom: top + height };
        let mut last_label = f64::INFINITY;
        for tick in &y.ticks {
            let level = y.place(tick.value, plot.bottom, top);
            canvas.line(&[(left, level), (plot.right, level)], Pen::GRID);
            if last_label - level >= LINE_HEIGHT {
                canvas.text((left - LABEL_GAP, level), &tick.label, Lettering::MUTED.flush_right());
                last_label = level;
            }
        }
        plot
    }

    /// Where a pair of values lies on the canvas.
    pub fn at(&self, (x, y): Point) -> Point {
        (self.x.place(x, self.left, self.right), self.y.place(y, self.bottom, self.top))
    }

    pub fn curve(&self, canvas: &mut Canvas, values: &[Point], pen: Pen) {
        let points: Vec<Point> = values.iter().map(|&pair| self.at(pair)).collect();
        canvas.line(&points, pen);
    }

    /// A line from top to bottom.
    pub fn upright(&self, canvas: &mut Canvas, value: f64, pen: Pen) {
        let x = self.x.place(value, self.left, self.right);
        canvas.line(&[(x, self.top), (x, self.bottom)], pen);
    }

    pub fn draw_x_axis(&self, canvas: &mut Canvas, title: &str) {
        draw_bottom_axis(canvas, self.x, (self.left, self.right), title);
    }
}

/// An axis under what is there. A label that would touch the one before it is left out.
pub fn draw_bottom_axis(canvas: &mut Canvas, axis: &Axis, (left, right): Point, title: &str) {
    let top = canvas.reserve(LINE_HEIGHT + 8.0);
    canvas.line(&[(left, top), (right, top)], Pen::AXIS);
    let mut taken_to = f64::NEG_INFINITY;
    for tick in &axis.ticks {
        let (x, half) = (axis.place(tick.value, left, right), text::width(&tick.label) / 2.0);
        let centre = x.min(canvas.width() - half).max(half);
        if centre - half >= taken_to {
            canvas.line(&[(x, top), (x, top + 4.0)], Pen::AXIS);
            canvas.label((x, top + 14.0), &tick.label, Lettering::MUTED);
            taken_to = centre + half + 4.0;
        }
    }
    canvas.caption((left + right) / 2.0, title);
}
