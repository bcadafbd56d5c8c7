//! Lays out a picture of a board: its legend, and one panel or rows of them.

use super::canvas::{Point, Rect, TextStyle};
use super::font;
use super::grid::Grid;
use super::picture::{self, View};
use super::planes::Planes;
use super::sheet::Sheet;
use super::style::{INK, RULE};
use super::svg::Drawing;
use crate::base::diagnostic::Result;
use crate::publish::report::plot::Picture;
use crate::study::plan::chart::Frame;

const TALLEST: f64 = 620.0;
/// Between panels.
const GAP: f64 = 22.0;
/// Panels go side by side for as long as their cells stay this large.
const LEAST_COMFORTABLE_CELL: f64 = 17.0;

pub fn draw(plot: &Picture, frame: &Frame) -> Result<Drawing> {
    let view: &dyn View = if plot.is_stacked { &Planes::of(plot) } else { &Grid::of(plot) };
    let (count, (across, down)) = (plot.panels.len(), view.extent());
    let largest = view.largest_cell().min(TALLEST / down) * if count > 1 { 0.7 } else { 1.0 };
    // Small panels have no room for coordinates.
    let margins = |size| if count == 1 { view.margins(size) } else { (0.0, 0.0) };
    let natural_width = count as f64 * (across * largest + GAP) - GAP + 2.0 * margins(12.0).0;
    let mut sheet = Sheet::new(frame, Some(natural_width));
    picture::legend(&mut sheet, plot);

    let size = sheet.small();
    let titles = || plot.panels.iter().filter_map(|panel| panel.title.as_ref());
    let title_height = if titles().next().is_some() { size * 1.6 } else { 0.0 };
    let (left_margin, top_margin) = margins(size);
    let pitch = |columns: usize| (sheet.inner_width() + GAP) / columns as f64 - GAP;
    let cell_for = |columns| (pitch(columns) - left_margin - 4.0) / across;
    let comfortable = (LEAST_COMFORTABLE_CELL.max(picture::cell_for_labels(plot))
        / view.thickness())
    .min(largest);
    let fits = |&columns: &usize| {
        cell_for(columns) >= comfortable
            && pitch(columns) + GAP / 2.0 >= font::widest(titles(), size)
    };
    let rows = count.div_ceil((1..=count).rfind(fits).unwrap_or(1));
    let columns = count.div_ceil(rows);

    let cell = cell_for(columns).min(if frame.width.is_some() && !plot.is_stacked {
        2.0 * largest
    } else {
        largest
    });
    let heading = title_height + top_margin;
    let body = sheet.body(rows as f64 * (heading + cell * down + GAP) - GAP + 4.0);
    let cell = cell.min(((body.height() - 4.0 + GAP) / rows as f64 - GAP - heading) / down);
    let step = ((body.width() + GAP) / columns as f64, heading + cell * down + GAP);
    let top = body.centre().1 - (rows as f64 * step.1 - GAP) / 2.0;
    let painter = picture::PanelPainter::of(plot, view, cell)?;
    for (index, panel) in plot.panels.iter().enumerate() {
        let room = Rect {
            left: body.left + (index % columns) as f64 * step.0,
            top: top + (index / columns) as f64 * step.1,
            ..body
        };
        let middle = room.left + (step.0 - GAP) / 2.0;
        let origin: Point =
            ((middle - cell * across / 2.0).max(room.left + left_margin), room.top + heading);
        // A panel that is itself several grids needs a frame to hold them together.
        if count > 1 && plot.sides.len() > 2 && !plot.is_stacked {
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
        let project = |point: &[f64]| {
            let (x, y) = view.place(point);
            (origin.0 + cell * x, origin.1 + cell * y)
        };
        painter.draw(&mut sheet.canvas, panel, &project);
        if count == 1 {
            view.label(&mut sheet.canvas, origin, cell, size);
        }
    }
    sheet.finish()
}
