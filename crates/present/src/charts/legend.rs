//! The key to a chart's marks, flowing over as many lines as it needs.

use crate::charts::canvas::{Canvas, Ink, Lettering, Pen, Point};
use crate::charts::text;

const LINE: f64 = 20.0;
const GAP: f64 = 14.0;

#[derive(Debug, Clone, Copy)]
pub enum Mark {
    Block(Ink),
    Line(Pen),
    Ring(Ink),
    Dot(Ink),
    Cross(Ink),
}

impl Mark {
    fn room(self) -> f64 {
        if matches!(self, Self::Line(_)) { 30.0 } else { 17.0 }
    }

    fn draw(self, canvas: &mut Canvas, (x, y): Point) {
        match self {
            Self::Block(ink) => canvas.block((x, y - 6.0), (x + 12.0, y + 6.0), ink),
            Self::Line(pen) => canvas.line(&[(x, y), (x + 24.0, y)], pen),
            Self::Ring(ink) => canvas.ring((x + 6.0, y), ink),
            Self::Dot(ink) => canvas.dot((x + 6.0, y), 4.0, ink),
            Self::Cross(ink) => canvas.cross((x + 6.0, y), 4.0, ink),
        }
    }
}

pub fn draw(canvas: &mut Canvas, entries: &[(Mark, String)]) {
    let (mut x, mut y) = (f64::INFINITY, 0.0);
    for (mark, label) in entries {
        let label = text::shorten(label, canvas.width() - mark.room());
        let room = mark.room() + text::width(&label);
        if x + room > canvas.width() {
            (x, y) = (0.0, canvas.reserve(LINE) + LINE / 2.0);
        }
        mark.draw(canvas, (x, y));
        canvas.text((x + mark.room(), y), &label, Lettering::PLAIN);
        x += room + GAP;
    }
    canvas.reserve(8.0);
}
