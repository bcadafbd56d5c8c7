//! A scale of colours, to the right of a chart.

use plotters::style::RGBColor;

use super::axes::slot;
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::Rect;
use crate::publish::figure::canvas::scale::Tick;
use crate::publish::figure::canvas::sheet::Sheet;
use crate::publish::figure::canvas::style::{INK, MUTED};
use crate::publish::figure::canvas::text::{Anchor, TextStyle};

const GAP: f64 = 12.0;
const WIDTH: f64 = 12.0;
const BANDS: usize = 64;

pub struct ColourBar<'a> {
    label: &'a str,
    ticks: Vec<Tick>,
    room: Rect,
}

impl<'a> ColourBar<'a> {
    /// Takes its room from the right of `body`.
    pub fn beside(body: &mut Rect, sheet: &Sheet, label: &'a str, ticks: Vec<Tick>) -> Self {
        let needed = GAP
            + WIDTH
            + 10.0
            + font::widest(ticks.iter().map(|tick| &tick.1), sheet.small())
            + sheet.text * 1.3;
        let room = Rect { left: body.right - needed, ..*body };
        body.right = room.left;
        Self { label, ticks, room }
    }

    /// Draws it level with the chart's `area`.
    pub fn draw(&self, sheet: &mut Sheet, area: Rect, colour: impl Fn(f64) -> RGBColor) {
        let bar = Rect { left: self.room.left + GAP, right: self.room.left + GAP + WIDTH, ..area };
        let (small, canvas) = (sheet.small(), &mut sheet.canvas);
        // Each band runs on to the top, under those that follow, so that no seam shows.
        for band in 0..BANDS {
            let bottom = bar.at(0.0, band as f64 / BANDS as f64).1;
            canvas.polygon(Rect { bottom, ..bar }.corners(), colour(slot(band, BANDS)));
        }
        canvas.outline(bar.corners(), MUTED, 0.6);
        let mut clear_below = f64::INFINITY;
        for (place, label) in &self.ticks {
            let (x, y) = bar.at(1.0, *place);
            if y < clear_below {
                canvas.path(vec![(x, y), (x + 3.0, y)], MUTED, 0.9);
                canvas.text(
                    label,
                    (x + 6.0, y),
                    TextStyle::new(small, INK).anchored(Anchor::Start),
                );
                clear_below = y - small * 1.2;
            }
        }
        canvas.text(
            self.label,
            (self.room.right - sheet.text * 0.6, bar.centre().1),
            TextStyle::new(sheet.text, INK).turned(),
        );
    }
}
