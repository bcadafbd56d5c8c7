//! How a series is drawn: its colour, its marker and its dashes.

use plotters::style::RGBColor;

use super::geometry::Point;
use super::shapes::Canvas;
use super::style::{self, INK, PAPER};
use super::tag::Tag;

/// The lengths of the strokes and gaps of each kind of line, in pixels: solid, dashed, dotted,
/// dash and dot, and long dashes.
pub const DASHES: [&[f64]; 5] =
    [&[], &[5.5, 3.0], &[1.4, 2.2], &[7.0, 2.2, 1.4, 2.2], &[13.0, 3.0]];

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: RGBColor,
    /// As [`marker`] numbers them.
    pub marker: Option<usize>,
    pub dashes: Option<&'static [f64]>,
    pub width: f64,
}

impl Pen {
    /// A solid line, with the colour and the marker of this number.
    pub fn numbered(index: usize) -> Self {
        Self {
            colour: style::colour(index),
            marker: Some(index),
            dashes: Some(DASHES[0]),
            width: 1.6,
        }
    }

    pub fn line(self, canvas: &mut Canvas, points: Vec<Point>) {
        let Some(dashes) = self.dashes else { return };
        let tag = (!dashes.is_empty()).then_some(Tag::Dashes(dashes));
        canvas.group(tag, |canvas| canvas.path(points, self.colour, self.width));
    }

    pub fn mark(self, canvas: &mut Canvas, at: Point, radius: f64) {
        self.marker.into_iter().for_each(|index| marker(canvas, index, self.colour, at, radius));
    }

    /// Among greys, a pale bar needs an outline to be seen.
    pub fn bar(self, canvas: &mut Canvas, corners: Vec<Point>) {
        canvas.polygon(corners.clone(), self.colour);
        if self.colour == PAPER {
            canvas.outline(corners, INK, 0.8);
        }
    }
}

/// Five shapes, solid and then hollow: with eight colours, forty series all differ.
fn marker(canvas: &mut Canvas, index: usize, colour: RGBColor, at: Point, radius: f64) {
    let shape = |canvas: &mut Canvas, radius: f64, fill| {
        // Corners, the angle of the first as a fraction of a turn, and a scale for equal weight.
        let (corners, turn, scale) = match index % 5 {
            0 => return canvas.circle(at, radius, fill),
            1 => (4, 0.125, 1.25),
            2 => (3, 0.75, 1.45),
            3 => (4, 0.0, 1.3),
            _ => (3, 0.25, 1.45),
        };
        canvas.polygon(style::polygon(at, radius * scale, corners, turn), fill);
    };
    if index % 10 < 5 {
        return shape(canvas, radius, colour);
    }
    shape(canvas, radius * 1.15, colour);
    shape(canvas, radius * 0.6, PAPER);
}
