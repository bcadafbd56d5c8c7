//! Stacked bars of the shares of a breakdown.

use super::axes::{self, Axes, slot};
use super::colour_bar::ColourBar;
use super::shares;
use crate::base::diagnostic::Result;
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::Rect;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::figure::canvas::sheet::{LegendKey, Sheet};
use crate::publish::figure::canvas::style::{self, MUTED, PAPER};
use crate::publish::figure::canvas::svg::Drawing;
use crate::publish::figure::canvas::text::TextStyle;
use crate::publish::page::plot::Shares;
use crate::study::plan::label::Label;

/// With more keys than this, a colour bar stands in for the legend.
const MOST_IN_LEGEND: usize = 12;

pub fn draw(plot: &Shares, spec: &SheetSpec) -> Result<Drawing> {
    let mut sheet = Sheet::new(spec, None);
    let keys = &plot.keys.phrases;
    let shade = |rank: f64| style::ramp(0.95 - 0.9 * rank);
    let colour = |key: usize| shade(key as f64 / (keys.len().max(2) - 1) as f64);
    if keys.len() <= MOST_IN_LEGEND {
        let entry =
            |(key, phrase): (usize, &String)| (LegendKey::Swatch(colour(key)), phrase.clone());
        sheet.legend(&keys.iter().enumerate().map(entry).collect::<Vec<_>>());
    }
    let mut body = sheet.chart_body();
    let bar = (keys.len() > MOST_IN_LEGEND).then(|| {
        let ticks = axes::ticks(&plot.keys, sheet.inner_width() * 0.4, sheet.small());
        ColourBar::beside(&mut body, &sheet, plot.symbol, ticks)
    });

    let size = sheet.small();
    let axes = Axes {
        x_label: Label::from(&plot.boards.label),
        y_label: Label::from(&plot.label),
        x_ticks: axes::ticks(&plot.boards, body.width() - 70.0, size),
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
    for index in 0..plot.columns.len() {
        let across = slot(index, plot.columns.len());
        let parts = shares::parts(plot, index);
        if parts.is_empty() && width > size {
            sheet.canvas.text(
                &format!("no {}", plot.counted),
                area.at(across, 0.5),
                TextStyle::new(size, MUTED).turned(),
            );
        }
        let mut below = 0.0;
        for part in parts {
            let block = Rect::around(
                area.at(across, below + part.share / 2.0),
                width,
                part.share * area.height(),
            );
            below += part.share;
            let fill = colour(part.key);
            sheet.canvas.polygon(block.corners(), fill);
            if block.height() > 2.0 {
                sheet.canvas.path(block.corners()[..2].to_vec(), PAPER, 0.6);
                sheet.canvas.hover(block.corners(), &part.hover);
            }
            if block.height() > size * 1.15 && font::width("00%", size * 0.9) + 2.0 < width {
                sheet.canvas.text(
                    &part.percent,
                    block.centre(),
                    TextStyle::new(size * 0.9, style::ink_on(fill)),
                );
            }
        }
    }
    sheet.finish()
}
