//! A board as a solid in its own space, and the camera that sees it.

use super::camera::Camera;
use crate::publish::figure::canvas::geometry::Point;
use crate::publish::page::plot::Picture;
use crate::study::plan::look::Palette;
use crate::study::plan::picture::Layout;

/// Half the width of a box, in steps of the board.
pub const HALF_BOX: f64 = 0.36;

/// A point of the board's space, measured from its middle.
pub type Vector = Vec<f64>;

pub struct Solid<'a> {
    pub plot: &'a Picture,
    pub camera: Camera,
    pub palette: Palette,
}

impl Solid<'_> {
    pub fn has_boxes(&self) -> bool {
        self.plot.layout == Layout::Boxes
    }

    pub fn has_compass(&self) -> bool {
        self.plot.sides.len() > 3
    }

    pub fn has_coordinates(&self) -> bool {
        !self.has_compass() && self.plot.panels.len() == 1 && self.plot.shows_coordinates
    }

    /// How far the picture goes beyond the middles of the outer cells, along each axis.
    pub fn overhang(&self) -> f64 {
        let boxes = if self.has_boxes() { HALF_BOX } else { 0.0 };
        let longest = self.plot.sides.iter().copied().max().unwrap_or(1);
        boxes + if self.has_coordinates() { 0.08 + 0.05 * longest as f64 } else { 0.0 }
    }

    pub fn centred(&self, point: &[f64]) -> Vector {
        point.iter().zip(&self.plot.sides).map(|(x, &side)| x - (side - 1) as f64 / 2.0).collect()
    }

    pub fn on_sheet(&self, point: &[f64], centre: Point, scale: f64) -> Point {
        let (x, y) = self.camera.see(point);
        (centre.0 + scale * x, centre.1 + scale * y)
    }
}
