//! Lays out a picture of a board: its legend, and one panel or rows of them.

mod camera;
mod grid;
mod picture;
mod planes;
mod scene;
mod solid;
mod space;
mod track;

use super::canvas::font;
use super::canvas::geometry::{Point, Rect};
use super::canvas::sheet::Sheet;
use super::canvas::style::{INK, RULE};
use super::canvas::svg::Drawing;
use super::canvas::text::TextStyle;
use crate::base::diagnostic::Result;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::page::plot::Stroke;
use crate::publish::page::plot::{Panel, Picture};
use crate::study::plan::picture::Layout;
use camera::Camera;
use grid::Grid;
use picture::{PanelPainter, View};
use planes::Planes;
use space::Solid;
use track::Projection;

const TALLEST: f64 = 620.0;
/// Between panels.
const GAP: f64 = 22.0;
/// Panels go side by side for as long as their cells stay this large.
const LEAST_COMFORTABLE_CELL: f64 = 17.0;
const LEAST_COMFORTABLE_TO_TAP: f64 = 20.0;

pub fn draw(plot: &Picture, spec: &SheetSpec) -> Result<Drawing> {
    if matches!(plot.layout, Layout::Boxes | Layout::Hypercube) {
        let solid = Solid {
            plot,
            camera: Camera::of(&plot.sides, plot.layout),
            palette: spec.frame.theme.palette,
        };
        let (mut sheet, cell, origins) = arrange(plot, &plot.panels, &solid, spec);
        for (copy, origin) in origins.into_iter().enumerate() {
            solid.draw(&mut sheet, copy, origin, cell)?;
        }
        return sheet.finish();
    }
    let layers = layers(plot, spec);
    let (panels, view): (_, &dyn View) = match &layers {
        Some(layers) => (layers, &Grid::of(plot, &plot.sides[..2])),
        None if plot.layout == Layout::Planes => (&plot.panels, &Planes::of(plot)),
        None => (&plot.panels, &Grid::of(plot, &plot.sides)),
    };
    let (mut sheet, cell, origins) = arrange(plot, panels, view, spec);
    let painter = PanelPainter::of(plot, view, cell)?;
    let from = |origin: Point| {
        move |point: &[f64]| {
            let (x, y) = view.place(point);
            (origin.0 + cell * x, origin.1 + cell * y)
        }
    };
    let projections = Vec::from_iter(origins.into_iter().map(from));
    let parts =
        Vec::from_iter(panels.iter().zip(projections.iter().map(|each| each as Projection)));
    for (copy, parts) in parts.chunks(layers.as_ref().map_or(1, Vec::len)).enumerate() {
        painter.draw(&mut sheet.canvas, plot, copy, parts);
    }
    sheet.finish()
}

fn comfortable_cell(plot: &Picture) -> f64 {
    let least =
        if plot.live.game.is_some() { LEAST_COMFORTABLE_TO_TAP } else { LEAST_COMFORTABLE_CELL };
    least.max(picture::cell_for_labels(plot))
}

/// A panel for each layer of a board of three dimensions, if one row has no room for them. Lines
/// that cross the layers would bend, so a picture with lines is never split.
fn layers(plot: &Picture, spec: &SheetSpec) -> Option<Vec<Panel>> {
    let ([whole], &[_, _, count]) = (&plot.panels[..], &plot.sides[..]) else { return None };
    let (row, sheet) = (Grid::of(plot, &plot.sides), Sheet::new(spec, None));
    let cell = (sheet.inner_width() - row.margins(sheet.small()).0) / row.extent().0;
    let layer = |value: u64| Panel {
        title: plot.shows_coordinates.then(|| plot.named_coordinate(2, value)),
        cells: whole.cells.iter().filter(|cell| cell.coordinates[2] == value).cloned().collect(),
        strokes: Vec::new(),
    };
    let can_split = plot.layout == Layout::Grid
        && whole.strokes.is_empty()
        && count > 1
        && !plot.winning_lines.iter().any(Stroke::wraps);
    (can_split && cell < comfortable_cell(plot) * 1.2).then(|| (0..count).map(layer).collect())
}

/// Starts a sheet with the legend, and the titles and coordinates of the panels. Gives the width of
/// a cell in pixels, and the top left corner of each panel.
fn arrange<'a>(
    plot: &Picture,
    panels: &[Panel],
    view: &dyn View,
    spec: &'a SheetSpec,
) -> (Sheet<'a>, f64, Vec<Point>) {
    let (count, (across, down)) = (panels.len(), view.extent());
    let is_grid = plot.layout == Layout::Grid;
    let largest = view.largest_cell().min(TALLEST / down) * if count > 1 { 0.7 } else { 1.0 };
    // The layers of one board have coordinates. Small copies of it have no room for them.
    let has_coordinates = plot.panels.len() == 1 && plot.shows_coordinates;
    // The parts of a figure line up, whether they have coordinates or not.
    let has_margins = has_coordinates || plot.panels.len() == 1 && spec.letter.is_some();
    let margins = |size| if has_margins { view.margins(size) } else { (0.0, 0.0) };
    let natural_width = count as f64 * (across * largest + GAP) - GAP + 2.0 * margins(12.0).0;
    let mut sheet = Sheet::new(spec, Some(natural_width));
    picture::legend(&mut sheet, plot);

    let size = sheet.small();
    let titles = || panels.iter().filter_map(|panel| panel.title.as_ref());
    let title_height = if titles().next().is_some() { size * 1.6 } else { 0.0 };
    let (left_margin, top_margin) = margins(size);
    let pitch = |columns: usize| (sheet.inner_width() + GAP) / columns as f64 - GAP;
    let cell_for = |columns| (pitch(columns) - left_margin - 4.0) / across;
    let comfortable = (comfortable_cell(plot) / view.thickness()).min(largest);
    let fits = |&columns: &usize| {
        cell_for(columns) >= comfortable
            && pitch(columns) + GAP / 2.0 >= font::widest(titles(), size)
    };
    let rows = count.div_ceil((1..=count).rfind(fits).unwrap_or(1));
    let columns = count.div_ceil(rows);

    let cell = cell_for(columns).min(if spec.width.is_some() && is_grid {
        2.0 * largest
    } else {
        largest
    });
    let heading = title_height + top_margin;
    let body = sheet.body(rows as f64 * (heading + cell * down + GAP) - GAP + 4.0);
    let cell = cell.min(((body.height() - 4.0 + GAP) / rows as f64 - GAP - heading) / down);
    let step = ((body.width() + GAP) / columns as f64, heading + cell * down + GAP);
    // A part stays under its letter and its legend, however tall its neighbours are.
    let centred = body.centre().1 - (rows as f64 * step.1 - GAP) / 2.0;
    let top = if spec.letter.is_some() { body.top + 2.0 } else { centred };
    let mut origins = Vec::new();
    for (index, panel) in panels.iter().enumerate() {
        let room = Rect {
            left: body.left + (index % columns) as f64 * step.0,
            top: top + (index / columns) as f64 * step.1,
            ..body
        };
        let middle = room.left + (step.0 - GAP) / 2.0;
        let origin: Point =
            ((middle - cell * across / 2.0).max(room.left + left_margin), room.top + heading);
        // A panel that is itself several grids needs a frame to hold them together.
        if plot.panels.len() > 1 && plot.sides.len() > 2 && is_grid {
            let frame = Rect::around(
                (middle, room.top + (step.1 - GAP) / 2.0),
                cell * across + GAP / 2.0,
                step.1 - GAP / 2.0,
            );
            sheet.canvas.outline(frame.corners(), RULE, 0.6);
        }
        if let Some(title) = &panel.title {
            sheet.canvas.text(title, (middle, room.top + size * 0.6), TextStyle::new(size, INK));
        }
        if has_coordinates {
            view.label(&mut sheet.canvas, origin, cell, size);
        }
        origins.push(origin);
    }
    (sheet, cell, origins)
}
