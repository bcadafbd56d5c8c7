//! The cells of a board and what is on them, under any projection that keeps lines straight.

use plotters::style::RGBColor;

use super::track::{LineStyle, ProjectedLine, Projection, floats, lanes};
use crate::base::diagnostic::Result;
use crate::publish::figure::canvas::geometry::Point;
use crate::publish::figure::canvas::pen::Pen;
use crate::publish::figure::canvas::piece::{self, PieceSize};
use crate::publish::figure::canvas::scale::extremes;
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::sheet::{LegendKey, Sheet, too_small};
use crate::publish::figure::canvas::style::{self, PALE, PAPER};
use crate::publish::figure::canvas::tag::Tag;
use crate::publish::page::plot::{LegendSymbol, Panel, Picture, PictureCell, Shade};
use crate::study::plan::look::Palette;

const LEAST_CELL: f64 = 4.0;
const LEAST_CELL_TO_TAP: f64 = 12.0;
pub const LEAST_LABEL: f64 = 6.0;
const COMFORTABLE_LABEL: f64 = 11.0;
/// The colours of shaded planes, which keep clear of those of the first kinds of line.
const REGIONS: [usize; 6] = [6, 5, 3, 2, 7, 1];

const GREY_REGIONS: [u8; 6] = [0xd8, 0xa8, 0x80, 0xc0, 0x94, 0x6c];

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
    let palette = sheet.canvas.theme.palette;
    let key = |sign: LegendSymbol| match sign {
        LegendSymbol::Stroke(group) if picture.has_shell => LegendKey::Line(style::colour(group)),
        LegendSymbol::Stroke(group) => LegendKey::Series(Pen::numbered(group)),
        LegendSymbol::Shade(shade) => LegendKey::Swatch(fill(shade, (0.0, 0.0), palette)),
        LegendSymbol::Piece(player) => LegendKey::Piece(player, picture.mark_style),
    };
    sheet.legend(
        &picture.legend.iter().map(|(sign, label)| (key(*sign), label.clone())).collect::<Vec<_>>(),
    );
}

pub fn fill(shade: Shade, (low, high): (f64, f64), palette: Palette) -> RGBColor {
    match shade {
        Shade::Region(number) if palette == Palette::Grey => {
            style::grey(GREY_REGIONS[number % GREY_REGIONS.len()])
        }
        Shade::Overlap if palette == Palette::Grey => style::grey(0x58),
        Shade::Ramp(level) => style::ramp(f64::from(level) / 1000.0),
        Shade::Plain => PALE,
        Shade::Marked => style::blend(style::colour(5), PALE, 0.25),
        Shade::Level(level) => style::ramp(0.9 * (level as f64 - low) / (high - low).max(1.0)),
        Shade::Group(group) => style::tint(style::colour(group)),
        Shade::Bold(group) => style::blend(style::colour(group), PAPER, 0.35),
        Shade::Region(number) => style::tint(style::colour(REGIONS[number % REGIONS.len()])),
        Shade::Decisive => style::blend(style::colour(2), PAPER, 0.6),
        Shade::Overlap => style::blend(style::colour(2), PAPER, 0.55),
    }
}

fn cells(picture: &Picture) -> impl Iterator<Item = &PictureCell> {
    picture.panels.iter().flat_map(|panel| &panel.cells)
}

/// The least cell in which the labels read easily.
pub fn cell_for_labels(picture: &Picture) -> f64 {
    piece::widest_label(picture) * COMFORTABLE_LABEL / 0.7
}

/// The sizes of what is drawn, which are the same in every panel.
pub struct PanelPainter {
    pen: LineStyle,
    pieces: PieceSize,
    levels: (f64, f64),
    has_shell: bool,
}

impl PanelPainter {
    pub fn of(picture: &Picture, view: &dyn View, width: f64) -> Result<Self> {
        let (cell, widest) = (width * view.thickness(), piece::widest_label(picture));
        let label_size = (cell * 0.5).max(cell.min(19.0) * 0.6).min(cell * 0.88 / widest).min(16.0);
        let label_size =
            if picture.live.game.is_some() { label_size.min(11.0) } else { label_size };
        let least = if picture.live.game.is_some() { LEAST_CELL_TO_TAP } else { LEAST_CELL };
        if cell < least || (widest > 0.0 && label_size < LEAST_LABEL) {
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
            pieces: PieceSize { style: picture.mark_style, radius: cell * 0.43, label: label_size },
            levels: extremes(levels).unwrap_or_default(),
            has_shell: picture.has_shell,
        })
    }

    /// Draws one copy of the board, which is in several parts if its layers stand apart.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        picture: &Picture,
        copy: usize,
        parts: &[(&Panel, Projection)],
    ) {
        let palette = canvas.theme.palette;
        let cells = || {
            parts.iter().flat_map(|&(panel, project)| {
                panel.cells.iter().map(move |cell| (cell, panel, project))
            })
        };
        for (cell, _, project) in cells() {
            let corners = corners(&cell.coordinates, project);
            let ground = fill(cell.shade, self.levels, palette);
            canvas.polygon(corners.clone(), ground);
            if cell.is_decisive {
                let colour = fill(Shade::Decisive, self.levels, palette);
                canvas.group(picture.last_move().map(Tag::Move), |canvas| {
                    canvas.polygon(corners.clone(), colour)
                });
            }
            canvas.outline(corners.clone(), style::rule_on(ground), 0.6);
            if cell.index.is_some() {
                canvas.tagged_hover(corners, &cell.hover, cell_tags(cell, copy));
            }
        }
        for (panel, project) in parts.iter().filter(|(panel, _)| !panel.strokes.is_empty()) {
            let lines = Vec::from_iter(
                panel.strokes.iter().map(|stroke| ProjectedLine::of(stroke, project)),
            );
            canvas.group([Tag::Lines], |canvas| {
                for (line, (lane, count)) in lines.iter().zip(lanes(&lines)) {
                    line.draw(
                        canvas,
                        self.pen,
                        lane as f64 - (count - 1) as f64 / 2.0,
                        self.has_shell,
                    );
                }
            });
        }
        for line in &picture.winning_lines {
            let centre = |index| {
                let (cell, _, project) = cells().find(|(cell, ..)| cell.index == Some(index))?;
                Some(project(&floats(&cell.coordinates)))
            };
            let paths = match line.wraps() {
                true => ProjectedLine::of(line, parts[0].1).steps(self.pen, 0.0),
                false => vec![line.indices.iter().copied().filter_map(centre).collect()],
            };
            canvas.group(picture.last_move().map(Tag::Move), |canvas| {
                paths.into_iter().for_each(|points| strike(canvas, points, self.pen.width * 1.5))
            });
        }
        for (cell, panel, project) in
            cells().filter(|(cell, ..)| cell.label.is_some() || cell.piece.is_some())
        {
            let is_on_a_line =
                panel.strokes.iter().any(|stroke| stroke.cells.contains(&cell.coordinates));
            let ground = (!is_on_a_line).then(|| fill(cell.shade, self.levels, palette));
            let (x, y) = project(&floats(&cell.coordinates));
            // In a game, a cell's name stands above the marks that the page will draw.
            let raised = if picture.live.game.is_some() { self.pen.cell * 0.38 } else { 0.0 };
            self.pieces.draw(canvas, cell, (x, y - raised), ground);
        }
    }
}

pub fn cell_tags(cell: &PictureCell, copy: usize) -> impl Iterator<Item = Tag> {
    cell.index.map(|index| Tag::Cell { index, copy }).into_iter().chain(cell.piece.map(Tag::Mark))
}

/// Draws a winning line. It is dashed where it bends on the page, as when it crosses layers that stand in rows.
pub fn strike(canvas: &mut Canvas, points: Vec<Point>, width: f64) {
    let distance = |a: Point, b: Point| libm::hypot(a.0 - b.0, a.1 - b.1);
    let along: f64 = points.windows(2).map(|ends| distance(ends[0], ends[1])).sum();
    match along - distance(points[0], points[points.len() - 1]) < 0.1 {
        true => canvas.path(points, style::colour(2), width),
        false => canvas.dashes(points, style::colour(2), width * 0.7),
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
