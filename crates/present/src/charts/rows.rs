//! A frame of named rows over one axis, for horizontal bars.

use crate::charts::canvas::{Canvas, Lettering, Pen};
use crate::charts::chart::Size;
use crate::charts::plot;
use crate::charts::scale::Axis;
use crate::charts::text::{self, LINE_HEIGHT};

/// Beyond this many, rows are one line high so that the chart fits a page.
const ROOMY_ROWS: usize = 14;
const GAP: f64 = 10.0;
/// How much wider bold type is.
const BOLD: f64 = 1.12;

/// What is written on either side of a bar; on a phone, above it.
pub struct Row {
    pub name: String,
    pub is_bold: bool,
    pub note: String,
    pub note_lettering: Lettering,
}

pub struct Rows<'a> {
    axis: &'a Axis,
    left: f64,
    right: f64,
    top: f64,
    row_height: f64,
    /// From a row's top to the middle of its bar.
    bar_offset: f64,
    pub half_bar: f64,
    count: usize,
}

impl<'a> Rows<'a> {
    /// Draws the names, the notes, the grid and the axis.
    pub fn new(canvas: &mut Canvas, axis: &'a Axis, rows: &[Row], axis_title: &str) -> Self {
        let widest = |part: fn(&Row) -> &str| {
            rows.iter().map(|row| text::width(part(row))).fold(0.0, f64::max) + GAP
        };
        let width = canvas.width();
        let beside = (
            (widest(|row| &row.name) * BOLD).min(width * 0.38),
            width - widest(|row| &row.note).clamp(GAP, width * 0.3),
        );
        let ((left, right), row_height, bar_offset, half_bar) = match canvas.size {
            Size::Narrow => ((2.0, width - 2.0), 48.0, 32.0, 9.0),
            Size::Wide if rows.len() <= ROOMY_ROWS => (beside, 38.0, 19.0, 10.0),
            Size::Wide => (beside, 20.0, 10.0, 7.0),
        };
        let top = canvas.reserve(row_height * rows.len() as f64);
        let count = rows.len();
        let frame = Self { axis, left, right, top, row_height, bar_offset, half_bar, count };
        for tick in &axis.ticks {
            frame.upright(canvas, tick.value, Pen::GRID);
        }
        for (index, row) in rows.iter().enumerate() {
            frame.write(canvas, index, row);
        }
        plot::draw_bottom_axis(canvas, axis, (left, right), axis_title);
        frame
    }

    pub fn x(&self, value: f64) -> f64 {
        self.axis.place(value, self.left, self.right)
    }

    /// The middle of a row's bar.
    pub fn y(&self, index: usize) -> f64 {
        self.top + self.row_height * index as f64 + self.bar_offset
    }

    /// A line through every row's bar, which keeps clear of names that stand above the bars.
    pub fn upright(&self, canvas: &mut Canvas, value: f64, pen: Pen) {
        let x = self.x(value);
        if canvas.size == Size::Wide {
            let bottom = self.top + self.row_height * self.count as f64;
            return canvas.line(&[(x, self.top), (x, bottom)], pen);
        }
        for y in (0..self.count).map(|index| self.y(index)) {
            canvas.line(&[(x, y - self.half_bar - 3.0), (x, y + self.half_bar + 3.0)], pen);
        }
    }

    fn write(&self, canvas: &mut Canvas, index: usize, row: &Row) {
        let (width, bar) = (canvas.width(), self.y(index));
        let (middle, note_room) = match canvas.size {
            Size::Narrow => (bar - self.half_bar - 11.0, width * 0.6),
            Size::Wide => (bar, width - self.right),
        };
        let note = text::shorten(&row.note, note_room);
        canvas.text((width, middle), &note, row.note_lettering.flush_right());
        let room = match canvas.size {
            Size::Narrow => width - text::width(&note) * BOLD - GAP,
            Size::Wide => self.left - GAP,
        } / if row.is_bold { BOLD } else { 1.0 };
        let lines = if canvas.size == Size::Wide && self.count <= ROOMY_ROWS {
            text::two_lines(&row.name, room)
        } else {
            vec![text::shorten(&row.name, room)]
        };
        let mut y = middle - LINE_HEIGHT * (lines.len() - 1) as f64 / 2.0;
        for line in lines {
            canvas.text((0.0, y), &line, Lettering::PLAIN.bold_if(row.is_bold));
            y += LINE_HEIGHT;
        }
    }
}
