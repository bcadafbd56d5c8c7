//! Heat maps: a coloured tile for each place of two axes.

use super::axes::{self, Axes, slot};
use super::colour_bar::ColourBar;
use super::shares;
use crate::base::diagnostic::Result;
use crate::publish::figure::canvas::geometry::Rect;
use crate::publish::figure::canvas::hover::amount_text;
use crate::publish::figure::canvas::scale::{Tick, ValueAxis};
use crate::publish::figure::canvas::sheet::Sheet;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::figure::canvas::svg::Drawing;
use crate::publish::figure::canvas::text::TextStyle;
use crate::publish::figure::canvas::{font, style};
use crate::publish::page::plot::{Field, FieldCell, Shares, Slots};
use crate::study::plan::label::Label;

/// Below this many pixels a tile is too small to point at.
const SMALLEST_HOVERED_TILE: f64 = 4.0;

struct TileMap<'a> {
    across: &'a Slots,
    up: &'a Slots,
    /// The label of the colour bar.
    label: &'a str,
    ticks: Vec<Tick>,
    tiles: Vec<Tile>,
}

struct Tile {
    across: usize,
    up: usize,
    /// Its place on the colour bar.
    level: f64,
    text: String,
    hover: String,
}

pub fn draw(plot: &Field, spec: &SheetSpec) -> Result<Drawing> {
    let values: Vec<_> = plot.cells.iter().map(|cell| &cell.amount.value).collect();
    let axis = ValueAxis::of(plot.scale, &values, &[], None, 6);
    let tile = |&FieldCell { across, up, ref amount }: &FieldCell| {
        Some(Tile {
            across,
            up,
            level: axis.place(&amount.value)?,
            text: amount.briefly().after("≈"),
            hover: format!(
                "{}, {}: {}",
                plot.across.phrases[across],
                plot.up.phrases[up],
                amount_text(amount)
            ),
        })
    };
    let tiles = plot.cells.iter().filter_map(tile).collect();
    TileMap {
        across: &plot.across,
        up: &plot.up,
        label: &plot.label,
        ticks: axis.ticks.clone(),
        tiles,
    }
    .draw(spec)
}

pub fn draw_shares(plot: &Shares, spec: &SheetSpec) -> Result<Drawing> {
    // Shares thin out as the keys grow many; a square root keeps the small ones visible.
    let ticks = [0, 1, 5, 10, 25, 50, 75, 100]
        .map(|percent| ((f64::from(percent) / 100.0).sqrt(), format!("{percent}%")));
    let column = |across| {
        let tile = move |part: shares::KeyShare| Tile {
            across,
            up: part.key,
            level: part.share.sqrt(),
            text: part.percent,
            hover: part.hover,
        };
        shares::parts(plot, across).into_iter().map(tile)
    };
    let tiles = (0..plot.columns.len()).flat_map(column).collect();
    TileMap { across: &plot.boards, up: &plot.keys, label: &plot.label, ticks: ticks.into(), tiles }
        .draw(spec)
}

impl TileMap<'_> {
    fn draw(self, spec: &SheetSpec) -> Result<Drawing> {
        let mut sheet = Sheet::new(spec, None);
        let mut body = sheet.body((sheet.inner_width() * 0.62).max(210.0));
        let bar = ColourBar::beside(&mut body, &sheet, self.label, self.ticks);
        let size = sheet.small();
        let axes = Axes {
            x_label: Label::from(&self.across.label),
            y_label: Label::from(&self.up.label),
            x_ticks: axes::ticks(self.across, body.width() - 50.0, size),
            y_ticks: axes::ticks(self.up, body.height() - 40.0, size),
            has_grid: false,
        };
        let area = axes.draw(&mut sheet, body)?;
        bar.draw(&mut sheet, area, style::ramp);

        let (columns, rows) = (self.across.names.len(), self.up.names.len());
        let (width, height) = (area.width() / columns as f64, area.height() / rows as f64);
        // Large tiles are parted by a gap; small ones overlap a little, so that no seam shows.
        let gap = if width.min(height) > 7.0 { 0.8 } else { -0.3 };
        let widest = font::widest(self.tiles.iter().map(|tile| &tile.text), size * 0.9);
        for tile in &self.tiles {
            let (centre, fill) =
                (area.at(slot(tile.across, columns), slot(tile.up, rows)), style::ramp(tile.level));
            sheet.canvas.polygon(Rect::around(centre, width - gap, height - gap).corners(), fill);
            if width.min(height) >= SMALLEST_HOVERED_TILE {
                sheet.canvas.hover(Rect::around(centre, width, height).corners(), &tile.hover);
            }
            if height > size * 1.3 && widest + 3.0 < width {
                sheet.canvas.text(
                    &tile.text,
                    centre,
                    TextStyle::new(size * 0.9, style::ink_on(fill)),
                );
            }
        }
        sheet.finish()
    }
}
