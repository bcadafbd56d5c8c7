//! Stacked bars of the share of each Δ.

use super::axes::{Axes, slot};
use super::canvas::{Rect, Type};
use super::colour_bar::ColourBar;
use super::sheet::{Key, Sheet};
use super::style::{self, MUTED, PAPER};
use super::{Drawing, axes, font, shares};
use crate::base::diagnostic::Result;
use crate::publish::report::plot::Shares;
use crate::study::experiment::chart::Frame;

/// With more values of Δ than this, a colour bar stands in for the legend.
const MOST_IN_LEGEND: usize = 12;

pub fn draw(plot: &Shares, frame: &Frame) -> Result<Drawing> {
    let mut sheet = Sheet::new(frame, None);
    let deltas = shares::deltas(plot);
    let shade = |rank: f64| style::ramp(0.95 - 0.9 * rank);
    let colour = |delta: u64| shade((delta - deltas[0]) as f64 / (deltas.len().max(2) - 1) as f64);
    if deltas.len() <= MOST_IN_LEGEND {
        sheet.legend(
            &deltas
                .iter()
                .map(|&delta| (Key::Swatch(colour(delta)), format!("Δ = {delta}")))
                .collect::<Vec<_>>(),
        );
    }
    let mut body = sheet.chart_body();
    let bar = (deltas.len() > MOST_IN_LEGEND).then(|| {
        ColourBar::beside(
            &mut body,
            &sheet,
            "Δ",
            axes::numbered_slots(&deltas, sheet.inner_width() * 0.4, sheet.small()),
        )
    });

    let size = sheet.small();
    let axes = Axes {
        x_label: &plot.x_label,
        y_label: "share of the lines",
        x_ticks: shares::x_ticks(plot, body.width() - 70.0, size),
        y_ticks: (0..=4)
            .map(|quarter| (f64::from(quarter) / 4.0, format!("{}%", 25 * quarter)))
            .collect(),
        has_grid: true,
    };
    let area = axes.draw(&mut sheet, body)?;
    if let Some(bar) = bar {
        bar.draw(&mut sheet, area, shade);
    }

    let width = (area.width() / plot.columns.len() as f64 * 0.8).min(90.0);
    for (index, column) in plot.columns.iter().enumerate() {
        let across = slot(index, plot.columns.len());
        let parts = shares::parts(plot, column);
        if parts.is_empty() && width > size {
            sheet.canvas.text("no lines", area.at(across, 0.5), Type::new(size, MUTED).turned());
        }
        let mut below = 0.0;
        for part in parts {
            let block = Rect::around(
                area.at(across, below + part.share / 2.0),
                width,
                part.share * area.height(),
            );
            below += part.share;
            let fill = colour(part.delta as u64);
            sheet.canvas.polygon(block.corners(), fill);
            if block.height() > 2.0 {
                sheet.canvas.path(block.corners()[..2].to_vec(), PAPER, 0.6);
                sheet.canvas.hover(block.corners(), &part.hover);
            }
            if block.height() > size * 1.15 && font::width("00%", size * 0.9) + 2.0 < width {
                sheet.canvas.text(
                    &part.percent,
                    block.centre(),
                    Type::new(size * 0.9, style::ink_on(fill)),
                );
            }
        }
    }
    sheet.finish()
}
