//! The cells of a board and what is on them, under any projection that keeps lines straight.

use plotters::style::RGBColor;

use super::canvas::{Canvas, Point, TextStyle};
use super::font;
use super::scale::extremes;
use super::sheet::{LegendKey, Sheet, too_small};
use super::style::{self, INK, PALE, PAPER, RULE};
use super::track::{LineStyle, ProjectedLine, Projection, floats, lanes};
use crate::base::diagnostic::Result;
use crate::maths::game::Player;
use crate::publish::report::plot::{LegendSymbol, Panel, Picture, PictureCell, Shade};

const LEAST_CELL: f64 = 4.0;
const LEAST_LABEL: f64 = 6.0;
const COMFORTABLE_LABEL: f64 = 11.0;
/// The colours of shaded planes, which keep clear of those of the first kinds of line.
const REGIONS: [usize; 6] = [6, 5, 3, 2, 7, 1];

/// A way to see a board. Distances are in cells, from the top left of what is seen.
pub trait View {
    fn extent(&self) -> Point;
    fn place(&self, point: &[f64]) -> Point;
    /// The widest that a cell is drawn, in pixels.
    fn largest_cell(&self) -> f64;
    /// A cell's smallest extent as it is seen, as a fraction of its width.
    fn thickness(&self) -> f64;
    /// The pixels that coordinates of this size need to the left, and above.
    fn margins(&self, size: f64) -> Point;
    /// Writes the coordinates.
    fn label(&self, canvas: &mut Canvas, origin: Point, cell: f64, size: f64);
}

pub fn legend(sheet: &mut Sheet, picture: &Picture) {
    let key = |sign: LegendSymbol| match sign {
        LegendSymbol::Stroke(group) if picture.has_shell => LegendKey::Line(style::colour(group)),
        LegendSymbol::Stroke(group) => LegendKey::Series(group),
        LegendSymbol::Shade(shade) => LegendKey::Swatch(fill(shade, (0.0, 0.0))),
        LegendSymbol::Piece(player) => LegendKey::Disc(piece(player)),
    };
    sheet.legend(
        &picture.legend.iter().map(|(sign, label)| (key(*sign), label.clone())).collect::<Vec<_>>(),
    );
}

fn fill(shade: Shade, (low, high): (f64, f64)) -> RGBColor {
    match shade {
        Shade::Plain => PALE,
        Shade::Marked => style::blend(style::colour(5), PALE, 0.25),
        Shade::Level(level) => style::ramp(0.9 * (level as f64 - low) / (high - low).max(1.0)),
        Shade::Group(group) => style::tint(style::colour(group)),
        Shade::Bold(group) => style::blend(style::colour(group), PAPER, 0.35),
        Shade::Region(number) => style::tint(style::colour(REGIONS[number % REGIONS.len()])),
        Shade::Overlap => style::blend(style::colour(2), PAPER, 0.55),
    }
}

fn piece(player: Player) -> RGBColor {
    if player == Player::First { INK } else { PAPER }
}

fn cells(picture: &Picture) -> impl Iterator<Item = &PictureCell> {
    picture.panels.iter().flat_map(|panel| &panel.cells)
}

/// The width of the widest label, in its own size. One on a piece needs room round it too.
fn label_width(picture: &Picture) -> f64 {
    let width = |cell: &PictureCell| {
        Some(font::width(cell.label.as_ref()?, 1.0) * if cell.piece.is_some() { 1.3 } else { 1.0 })
    };
    cells(picture).filter_map(width).fold(0.0, f64::max)
}

/// The least cell in which the labels read easily.
pub fn cell_for_labels(picture: &Picture) -> f64 {
    label_width(picture) * COMFORTABLE_LABEL / 0.7
}

/// The sizes of what is drawn, which are the same in every panel.
pub struct PanelPainter {
    pen: LineStyle,
    label_size: f64,
    levels: (f64, f64),
    has_shell: bool,
}

impl PanelPainter {
    pub fn of(picture: &Picture, view: &dyn View, width: f64) -> Result<Self> {
        let (cell, widest) = (width * view.thickness(), label_width(picture));
        let label_size = (cell * 0.5).max(cell.min(19.0) * 0.6).min(cell * 0.88 / widest).min(16.0);
        if cell < LEAST_CELL || (widest > 0.0 && label_size < LEAST_LABEL) {
            return Err(too_small());
        }
        let project = |point: &[f64]| (view.place(point).0 * width, view.place(point).1 * width);
        let lanes_of = |panel: &Panel| {
            lanes(&Vec::from_iter(
                panel.strokes.iter().map(|stroke| ProjectedLine::of(stroke, &project)),
            ))
        };
        let most_lanes =
            picture.panels.iter().flat_map(lanes_of).map(|(_, count)| count).max().unwrap_or(1);
        let most_strokes =
            picture.panels.iter().map(|panel| panel.strokes.len()).max().unwrap_or(0);
        let crowding = 1.0 / (most_strokes as f64 / 12.0).max(1.0).sqrt().sqrt();
        let lane = (cell * 0.75 / most_lanes as f64).min(cell * 0.3);
        let pen = LineStyle {
            lane,
            width: (cell * 0.06 * crowding).clamp(1.0, 2.2),
            radius: (cell * 0.19 * crowding)
                .min(if most_lanes > 1 { lane * 0.42 } else { 6.0 })
                .max(1.5),
            cell,
        };
        let levels = cells(picture).filter_map(|cell| {
            if let Shade::Level(level) = cell.shade { Some(level as f64) } else { None }
        });
        Ok(Self {
            pen,
            label_size,
            levels: extremes(levels).unwrap_or_default(),
            has_shell: picture.has_shell,
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, panel: &Panel, project: Projection) {
        for cell in &panel.cells {
            let corners = corners(&cell.coordinates, project);
            canvas.polygon(corners.clone(), fill(cell.shade, self.levels));
            canvas.outline(corners.clone(), RULE, 0.6);
            if let Some(hover) = &cell.hover {
                canvas.hover(corners, hover);
            }
        }
        let tracks: Vec<ProjectedLine> =
            panel.strokes.iter().map(|stroke| ProjectedLine::of(stroke, project)).collect();
        for (track, (lane, count)) in tracks.iter().zip(lanes(&tracks)) {
            track.draw(canvas, self.pen, lane as f64 - (count - 1) as f64 / 2.0, self.has_shell);
        }
        for cell in &panel.cells {
            let is_on_a_line =
                || panel.strokes.iter().any(|stroke| stroke.cells.contains(&cell.coordinates));
            let (centre, mut ground) =
                (project(&floats(&cell.coordinates)), fill(cell.shade, self.levels));
            // A label needs something to stand on where a line runs under it.
            if let Some(colour) = cell
                .piece
                .map(piece)
                .or_else(|| (cell.label.is_some() && is_on_a_line()).then_some(PAPER))
            {
                canvas.circle(
                    centre,
                    self.pen.cell * 0.43,
                    if cell.piece.is_some() { INK } else { RULE },
                );
                canvas.circle(centre, self.pen.cell * 0.43 - 1.0, colour);
                ground = colour;
            }
            if let Some(label) = &cell.label {
                canvas.text(label, centre, TextStyle::new(self.label_size, style::ink_on(ground)));
            }
        }
    }
}

fn corners(coordinates: &[u64], project: Projection) -> Vec<Point> {
    let corner = |(across, down): Point| {
        let mut point = floats(coordinates);
        point.resize(point.len().max(2), 0.0);
        (point[0], point[1]) = (point[0] + across, point[1] + down);
        project(&point)
    };
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner).into()
}
