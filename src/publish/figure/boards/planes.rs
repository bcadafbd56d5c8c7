//! A three-dimensional board as stacked planes, in perspective.

use super::picture::View;
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::Point;
use crate::publish::figure::canvas::scale::extremes;
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::style::MUTED;
use crate::publish::figure::canvas::text::{Anchor, TextStyle};
use crate::publish::page::plot::Picture;

/// How far a row is drawn above, and to the right of, the one in front of it, in cells.
const RISE: f64 = 0.48;
const LEAN: f64 = 0.45;
/// The eye's distance, in depths of the board.
const DISTANCE: f64 = 14.0;

pub struct Planes<'a> {
    plot: &'a Picture,
    /// The least and greatest place across, and down, of anything that is seen.
    across: Point,
    down: Point,
}

impl<'a> Planes<'a> {
    pub fn of(plot: &'a Picture) -> Self {
        let corner = |bits: u8| {
            let end = |axis: usize| match (bits >> axis & 1 == 1, axis) {
                (false, 2) => 0.0,
                (true, 2) => plot.sides[2] as f64 - 1.0,
                (false, _) => -0.5,
                (true, _) => plot.sides[axis] as f64 - 0.5,
            };
            seen(plot, &[0, 1, 2].map(end))
        };
        let across = extremes((0..8).map(|bits| corner(bits).0)).unwrap_or_default();
        Self { plot, across, down: extremes((0..8).map(|bits| corner(bits).1)).unwrap_or_default() }
    }
}

/// Where a point is seen, from the middle of the board.
fn seen(plot: &Picture, point: &[f64]) -> Point {
    let [width, depth, height] = [0, 1, 2].map(|axis| plot.sides[axis] as f64);
    // Planes must clear each other even where perspective stretches them most.
    let spacing = depth * RISE / (1.0 - height / DISTANCE / 2.0) + 0.3;
    let nearness = point[1] - (depth - 1.0) / 2.0;
    let magnified = 1.0 / (1.0 - nearness / (DISTANCE * depth));
    let across = point[0] - (width - 1.0) / 2.0 - nearness * LEAN;
    (
        across * magnified,
        ((point[2] - (height - 1.0) / 2.0) * spacing + nearness * RISE) * magnified,
    )
}

impl View for Planes<'_> {
    fn extent(&self) -> Point {
        (self.across.1 - self.across.0, self.down.1 - self.down.0)
    }

    fn place(&self, point: &[f64]) -> Point {
        let (x, y) = seen(self.plot, point);
        (x - self.across.0, y - self.down.0)
    }

    fn largest_cell(&self) -> f64 {
        52.0
    }

    fn thickness(&self) -> f64 {
        0.55
    }

    fn margins(&self, size: f64) -> Point {
        (font::width(&self.plot.named_coordinate(2, 0), size) + 4.0, 0.0)
    }

    fn label(&self, canvas: &mut Canvas, (left, top): Point, cell: f64, size: f64) {
        let depth = self.plot.sides[1] as f64;
        for plane in 0..self.plot.sides[2] {
            // Level with the plane's middle, and clear of its nearest corner and so of every line.
            let x = left + cell * self.place(&[-0.5, depth - 0.5, plane as f64]).0;
            let y = top + cell * self.place(&[0.0, (depth - 1.0) / 2.0, plane as f64]).1;
            canvas.text(
                &self.plot.named_coordinate(2, plane),
                (x - 2.0, y),
                TextStyle::new(size, MUTED).anchored(Anchor::End),
            );
        }
    }
}
