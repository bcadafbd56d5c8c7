//! A three-dimensional board as stacked planes, in perspective.

use super::canvas::{Anchor, Point, Type};
use super::scale::extremes;
use super::sheet::Sheet;
use super::style::MUTED;
use super::svg::Drawing;
use super::{font, picture};
use crate::base::diagnostic::Result;
use crate::publish::report::plot::Picture;
use crate::study::plan::chart::Frame;

/// How far a row is drawn above, and to the right of, the one in front of it, in cells.
const RISE: f64 = 0.48;
const LEAN: f64 = 0.45;
/// The eye's distance, in depths of the board.
const DISTANCE: f64 = 14.0;
const LARGEST_CELL: f64 = 52.0;
const TALLEST: f64 = 620.0;

pub fn draw(plot: &Picture, frame: &Frame) -> Result<Drawing> {
    let [width, depth, height] = [0, 1, 2].map(|axis| plot.sides[axis] as f64);
    // Planes must clear each other even where perspective stretches them most.
    let spacing = depth * RISE / (1.0 - height / DISTANCE / 2.0) + 0.3;
    let view = |point: &[f64]| -> Point {
        let nearness = point[1] - (depth - 1.0) / 2.0;
        let magnified = 1.0 / (1.0 - nearness / (DISTANCE * depth));
        let across = point[0] - (width - 1.0) / 2.0 - nearness * LEAN;
        (
            across * magnified,
            ((point[2] - (height - 1.0) / 2.0) * spacing + nearness * RISE) * magnified,
        )
    };
    let corner = |bits: u8| {
        view(&[0, 1, 2].map(|axis| match (bits >> axis & 1 == 1, axis) {
            (false, 2) => 0.0,
            (true, 2) => height - 1.0,
            (false, _) => -0.5,
            (true, _) => plot.sides[axis] as f64 - 0.5,
        }))
    };
    let (left, right) = extremes((0..8).map(|bits| corner(bits).0)).unwrap_or_default();
    let (top, bottom) = extremes((0..8).map(|bits| corner(bits).1)).unwrap_or_default();

    let label = |plane: u64| format!("x₃ = {plane}");
    let natural_cell = LARGEST_CELL.min(TALLEST / (bottom - top));
    let mut sheet = Sheet::new(frame, Some((right - left) * natural_cell + 50.0));
    picture::legend(&mut sheet, plot);
    let size = sheet.small();
    let label_room = font::width(&label(0), size) + 4.0;
    let cell = natural_cell.min((sheet.inner_width() - label_room) / (right - left));
    let body = sheet.body(cell * (bottom - top) + 4.0);
    let cell = cell.min((body.height() - 4.0) / (bottom - top));
    let project = |point: &[f64]| {
        let (x, y) = view(point);
        (
            body.centre().0 + label_room / 2.0 + cell * (x - (left + right) / 2.0),
            body.centre().1 + cell * (y - (top + bottom) / 2.0),
        )
    };
    picture::draw(&mut sheet.canvas, plot, &project, cell * 0.6)?;
    for plane in 0..plot.sides[2] {
        // Level with the plane's middle, and clear of its nearest corner and so of every line.
        let x = project(&[-0.5, depth - 0.5, plane as f64]).0;
        let y = project(&[0.0, (depth - 1.0) / 2.0, plane as f64]).1;
        sheet.canvas.text(
            &label(plane),
            (x - 2.0, y),
            Type::new(size, MUTED).anchored(Anchor::End),
        );
    }
    sheet.finish()
}
