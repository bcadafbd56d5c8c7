//! A heat map of the share of each Δ.

use super::axes::{Axes, numbered_slots, slot};
use super::canvas::{Rect, Type};
use super::colour_bar::ColourBar;
use super::sheet::Sheet;
use super::{Drawing, font, shares, style};
use crate::base::diagnostic::Result;
use crate::publish::report::plot::Shares;
use crate::study::experiment::chart::Frame;

/// Below this many pixels a cell is too small to point at.
const LEAST_HOVERED: f64 = 4.0;

pub fn draw(plot: &Shares, frame: &Frame) -> Result<Drawing> {
    let mut sheet = Sheet::new(frame, None);
    let mut body = sheet.body((sheet.inner_width() * 0.62).max(210.0));
    // Shares thin out as the dimension grows; a square root keeps the small ones visible.
    let ticks = [0, 1, 5, 10, 25, 50, 75, 100]
        .map(|percent| ((f64::from(percent) / 100.0).sqrt(), format!("{percent}%")));
    let bar = ColourBar::beside(&mut body, &sheet, "share of the lines", ticks.into());

    let (deltas, size) = (shares::deltas(plot), sheet.small());
    let axes = Axes {
        x_label: &plot.x_label,
        y_label: "Δ, coordinates that vary",
        x_ticks: shares::x_ticks(plot, body.width() - 50.0, size),
        y_ticks: numbered_slots(&deltas, body.height() - 40.0, size),
        has_grid: false,
    };
    let area = axes.draw(&mut sheet, body)?;
    bar.draw(&mut sheet, area, style::ramp);

    let (width, height) =
        (area.width() / plot.columns.len() as f64, area.height() / deltas.len() as f64);
    // Large cells are parted by a gap; small ones overlap a little, so that no seam shows.
    let gap = if width.min(height) > 7.0 { 0.8 } else { -0.3 };
    for (index, column) in plot.columns.iter().enumerate() {
        for part in shares::parts(plot, column) {
            let centre = area.at(
                slot(index, plot.columns.len()),
                slot(part.delta - deltas[0] as usize, deltas.len()),
            );
            let fill = style::ramp(part.share.sqrt());
            sheet.canvas.polygon(Rect::around(centre, width - gap, height - gap).corners(), fill);
            if width.min(height) >= LEAST_HOVERED {
                sheet.canvas.hover(Rect::around(centre, width, height).corners(), &part.hover);
            }
            if height > size * 1.3 && font::width("100%", size * 0.9) + 3.0 < width {
                sheet.canvas.text(
                    &part.percent,
                    centre,
                    Type::new(size * 0.9, style::ink_on(fill)),
                );
            }
        }
    }
    sheet.finish()
}
