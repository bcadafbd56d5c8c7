//! A board seen through a camera: as a pile of boxes, or as the points and edges of a hypercube.
//!
//! Each shape is tagged with its place in the board's space, so that a page can turn the whole.

use plotters::style::RGBColor;

use super::picture::{LEAST_LABEL, View, cell_tags, strike};
use super::scene::{self, Item, Shape, moved};
use super::space::Solid;
use super::track::floats;
use crate::base::diagnostic::Result;
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::{Point, ZOOM};
use crate::publish::figure::canvas::pen::Pen;
use crate::publish::figure::canvas::piece::{self, PieceSize};
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::sheet::{Sheet, too_small};
use crate::publish::figure::canvas::style::{self, INK, MUTED, PAPER, RULE};
use crate::publish::figure::canvas::tag::{Placement, Tag};
use crate::publish::figure::canvas::text::TextStyle;

/// In pixels.
const LEAST_GAP: f64 = 1.5;
const LEAST_BOX: f64 = 14.0;

impl View for Solid<'_> {
    fn extent(&self) -> Point {
        let span = |row| 2.0 * (self.camera.reach(row, &self.plot.sides, self.overhang()) + 0.14);
        (span(0), span(1))
    }

    fn place(&self, point: &[f64]) -> Point {
        let ((x, y), (across, down)) = (self.camera.see(&self.centred(point)), self.extent());
        (x + across / 2.0, y + down / 2.0)
    }

    fn largest_cell(&self) -> f64 {
        if self.has_boxes() { 104.0 } else { 150.0 }
    }

    fn thickness(&self) -> f64 {
        0.45
    }

    fn margins(&self, size: f64) -> Point {
        match self.plot.axes.last() {
            Some(axis) if !self.has_compass() => (font::width(axis, size), 0.0),
            _ => (0.0, 3.4 * size),
        }
    }

    /// With more than three axes, a fan of strokes shows the direction of each.
    fn label(&self, canvas: &mut Canvas, (left, top): Point, _: f64, size: f64) {
        if !self.has_compass() {
            return;
        }
        let scale = 2.0 * size;
        let centre =
            (left + 1.6 * scale + font::widest(&self.plot.axes, size) / 2.0, top - 1.2 * size);
        canvas.group([self.placement(centre, scale)], |canvas| {
            for (axis, name) in self.plot.axes.iter().enumerate() {
                let at = |length| moved(&vec![0.0; self.plot.axes.len()], axis, length);
                let seen = |length| self.on_sheet(&at(length), centre, scale);
                canvas.group([Tag::At(vec![at(0.0), at(1.0)])], |canvas| {
                    canvas.path(vec![centre, seen(1.0)], MUTED, 1.0);
                });
                canvas.group([Tag::At(vec![at(1.5)])], |canvas| {
                    canvas.text(name, seen(1.5), TextStyle::new(size, MUTED));
                });
            }
        });
    }
}

impl Solid<'_> {
    fn placement(&self, (x, y): Point, scale: f64) -> Tag {
        let (centre, rows) = ((x * ZOOM, y * ZOOM), self.camera.rows.clone());
        Tag::Solid(Placement { centre, scale: scale * ZOOM, rows })
    }

    /// Draws one panel, with `scale` pixels for a step of the board.
    pub fn draw(&self, sheet: &mut Sheet, copy: usize, origin: Point, scale: f64) -> Result<()> {
        let (panel, gap) = (&self.plot.panels[copy], self.camera.gap * scale);
        let radius = if self.has_boxes() { scale * 0.21 } else { gap * 0.5 }.clamp(9.0, 20.0);
        let label = (radius * 2.1 / piece::widest_label(self.plot)).min(radius * 1.25).min(16.0);
        if gap < LEAST_GAP || (self.has_boxes() && scale < LEAST_BOX) || label < LEAST_LABEL {
            return Err(too_small());
        }
        let crowding = (panel.strokes.len() as f64 / 6.0).max(1.0).sqrt().sqrt();
        let painter = Painter {
            pieces: PieceSize { style: self.plot.mark_style, radius, label },
            has_boxes: self.has_boxes(),
            dot: (gap * 0.22).clamp(1.8, 5.5),
            line: (scale * 0.034 / crowding).clamp(1.2, 3.0),
            // The more there is to see, the fainter the edges must be.
            edge: match panel.cells.len() {
                ..=32 if panel.strokes.len() <= 12 => (MUTED, 0.9),
                ..=256 => (RULE, 0.8),
                _ => (RULE, 0.3),
            },
            text: sheet.small(),
        };
        let (across, down) = self.extent();
        let centre = (origin.0 + scale * across / 2.0, origin.1 + scale * down / 2.0);
        for items in scene::layers(self, panel, scale) {
            self.paint(&mut sheet.canvas, items, &painter, centre, scale);
        }
        for cell in &panel.cells {
            let point = self.centred(&floats(&cell.coordinates));
            let at = self.on_sheet(&point, centre, scale);
            let corners = style::polygon(at, (gap / 2.0).min(radius + 2.0), 12, 0.0);
            let tags = cell_tags(cell, copy).chain([Tag::At(vec![point])]);
            sheet.canvas.tagged_hover(corners, &cell.hover, tags);
        }
        Ok(())
    }

    /// Paints from the back to the front. `scripts/turn.js` orders the shapes in the same way.
    fn paint(
        &self,
        canvas: &mut Canvas,
        mut items: Vec<Item>,
        painter: &Painter,
        centre: Point,
        scale: f64,
    ) {
        let depths =
            |item: &Item| Vec::from_iter(item.points.iter().map(|at| self.camera.along(2, at)));
        let farthest = |item: &Item| depths(item).into_iter().fold(f64::MAX, f64::min);
        items.sort_by(|a, b| farthest(a).total_cmp(&farthest(b)));
        let reach = self.camera.reach(2, &self.plot.sides, 0.0);
        canvas.group([self.placement(centre, scale)], |canvas| {
            for item in items {
                let depth = depths(&item).iter().sum::<f64>() / item.points.len() as f64;
                let nearness = if reach > 0.0 { 0.5 + depth / reach / 2.0 } else { 1.0 };
                let seen = item.points.iter().map(|at| self.on_sheet(at, centre, scale)).collect();
                canvas.group(item.tag.into_iter().chain([Tag::At(item.points)]), |canvas| {
                    painter.paint(canvas, item.shape, seen, nearness.clamp(0.0, 1.0));
                });
            }
        });
    }
}

/// The sizes of a panel's shapes, in pixels.
struct Painter {
    pieces: PieceSize,
    has_boxes: bool,
    dot: f64,
    line: f64,
    edge: (RGBColor, f64),
    text: f64,
}

impl Painter {
    /// `nearness` is 0 at the back and 1 at the front. `scripts/turn.js` has the same sizes and tones.
    fn paint(&self, canvas: &mut Canvas, shape: Shape, seen: Vec<Point>, nearness: f64) {
        let (size, tone) = (0.65 + 0.7 * nearness, [Tag::Tone(0.4 + 0.6 * nearness)]);
        let at = seen[0];
        match shape {
            Shape::Edge => canvas.group(tone, |canvas| canvas.path(seen, self.edge.0, self.edge.1)),
            Shape::Face(fill, opacity, rim) => canvas.group(tone, |canvas| {
                canvas.translucent_polygon(seen.clone(), fill, opacity);
                canvas.outline(seen, rim, 0.7);
            }),
            Shape::Step(group) => {
                canvas.group(tone, |canvas| canvas.path(seen, style::colour(group), self.line));
            }
            Shape::Win => strike(canvas, seen, 3.5),
            Shape::Halo(colour) => {
                canvas.circle(at, (self.dot * size + 5.0).max(self.pieces.radius * 0.8), colour)
            }
            Shape::Dot(colour) => {
                canvas.group(tone, |canvas| canvas.circle(at, self.dot * size * 0.9, colour))
            }
            Shape::Marker(group) => {
                let radius = self.dot.max(3.6) * size;
                canvas.circle(at, radius + 0.8, PAPER);
                canvas.group(tone, |canvas| match group {
                    Some(group) => Pen::numbered(group).mark(canvas, at, radius),
                    None => canvas.circle(at, radius, INK),
                });
            }
            Shape::Contents(cell) => {
                if cell.piece.is_some() && !self.has_boxes {
                    let clear = |canvas: &mut Canvas| canvas.circle(at, self.pieces.radius, PAPER);
                    canvas.group(cell.taken_at.map(Tag::Move), clear);
                }
                self.pieces.draw(canvas, cell, at, None);
            }
            Shape::Words(words) => canvas.text(&words, at, TextStyle::new(self.text, MUTED)),
        }
    }
}
