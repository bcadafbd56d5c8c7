//! The sheet that a figure is laid out on, from the top: title, legend, then the figure proper.

use plotters::style::RGBColor;

use super::geometry::Rect;
use super::shapes::Canvas;
use super::style::{self, INK, RULE};
use super::svg::Drawing;
use super::text::{Anchor, TextStyle};
use super::{font, piece};
use crate::base::diagnostic::{Error, Result};
use crate::maths::game::Player;
use crate::study::plan::chart::Frame;
use crate::study::plan::picture::MarkStyle;

const DEFAULT_WIDTH: f64 = 600.0;
const MARGIN: f64 = 8.0;
const PIXELS_PER_MICROMETRE: f64 = 96.0 / 25_400.0;

pub struct Sheet<'a> {
    pub canvas: Canvas,
    pub frame: &'a Frame,
    /// The size of ordinary text. It is never under 8 points, however narrow the figure.
    pub text: f64,
    width: f64,
    height: Option<f64>,
    /// How far down the sheet is used.
    used: f64,
}

/// The small picture beside the words of an entry in the legend.
#[derive(Clone, Copy)]
pub enum LegendKey {
    Series(usize),
    Marker(usize),
    Swatch(RGBColor),
    Piece(Player, MarkStyle),
    Dashes(RGBColor),
    Line(RGBColor),
    Letter(&'static str),
}

impl<'a> Sheet<'a> {
    /// `natural_width` serves where the chart gives no width of its own.
    pub fn new(frame: &'a Frame, natural_width: Option<f64>) -> Self {
        let pixels = |size: Option<u32>| size.map(|size| f64::from(size) * PIXELS_PER_MICROMETRE);
        let natural_width = natural_width
            .map_or(DEFAULT_WIDTH, |width| (width + 2.0 * MARGIN).clamp(300.0, DEFAULT_WIDTH));
        let width = pixels(frame.width).unwrap_or(natural_width);
        let text = if frame.width.is_some() { (width / 46.0).clamp(11.0, 13.0) } else { 13.0 };
        let mut sheet = Self {
            canvas: Canvas::default(),
            frame,
            text,
            width,
            height: pixels(frame.height),
            used: MARGIN,
        };
        let size = text * 1.15;
        for row in
            frame.title.iter().flat_map(|title| font::wrap(title, size, width - 2.0 * MARGIN))
        {
            sheet.canvas.text(
                &row,
                (width / 2.0, sheet.used + size * 0.6),
                TextStyle::new(size, INK),
            );
            sheet.used += size * 1.4;
        }
        sheet
    }

    pub fn inner_width(&self) -> f64 {
        self.width - 2.0 * MARGIN
    }

    /// The size of tick labels.
    pub fn small(&self) -> f64 {
        (self.text * 0.92).max(10.7)
    }

    /// Entries in centred rows of their own, so that they cover no data.
    pub fn legend(&mut self, entries: &[(LegendKey, String)]) {
        let size = self.small();
        let (key_room, gap) = (size * 2.2, size * 1.3);
        let room = self.inner_width() - key_room;
        // Each row has its entries, with their offsets, and its width.
        let mut rows: Vec<(Vec<_>, f64)> = Vec::new();
        for (key, label) in entries {
            let label = wrapped(label, size, room);
            let width = if label.len() > 1 { room } else { font::widest(&label, size) } + key_room;
            match rows.last_mut() {
                Some((row, used)) if *used + gap + width <= self.inner_width() => {
                    row.push((*key, label, *used + gap));
                    *used += gap + width;
                }
                _ => rows.push((vec![(*key, label, 0.0)], width)),
            }
        }
        // Entries that each take a row read as a list, with their keys in a column.
        let is_list = rows.iter().all(|(row, _)| row.len() == 1);
        let widest = rows.iter().map(|(_, width)| *width).fold(0.0, f64::max);
        for (row, width) in rows {
            let left = (self.width - if is_list { widest } else { width }) / 2.0;
            let y = self.used + size * 0.7;
            self.used += size * (1.55 + 1.2 * (row[0].1.len() - 1) as f64);
            for (key, label, offset) in row {
                self.key(key, Rect::around((left + offset + size * 0.9, y), size * 1.8, size));
                for (number, words) in label.iter().enumerate() {
                    let at = (left + offset + key_room, y + size * 1.2 * number as f64);
                    self.canvas.text(words, at, TextStyle::new(size, INK).anchored(Anchor::Start));
                }
            }
        }
    }

    fn key(&mut self, key: LegendKey, room: Rect) {
        let across = vec![room.at(0.0, 0.5), room.at(1.0, 0.5)];
        let square = Rect::around(room.at(0.65, 0.5), room.height(), room.height());
        match key {
            LegendKey::Series(index) => {
                self.canvas.path(across, style::colour(index), 1.6);
                style::marker(&mut self.canvas, index, room.centre(), 3.2);
            }
            LegendKey::Marker(index) => {
                style::marker(&mut self.canvas, index, square.centre(), 4.0)
            }
            LegendKey::Swatch(colour) => {
                self.canvas.polygon(square.corners(), colour);
                self.canvas.outline(square.corners(), RULE, 0.6);
            }
            LegendKey::Piece(player, style) => {
                piece::draw(
                    &mut self.canvas,
                    player,
                    style,
                    square.centre(),
                    square.height() * 0.55,
                );
            }
            LegendKey::Dashes(colour) => self.canvas.dashes(across, colour, 1.2),
            LegendKey::Line(colour) => self.canvas.path(across, colour, 2.4),
            LegendKey::Letter(letter) => {
                self.canvas.text(letter, square.centre(), TextStyle::new(room.height(), INK))
            }
        }
    }

    /// The rest of the sheet. It is `natural_height` tall unless the chart gives a height.
    pub fn body(&mut self, natural_height: f64) -> Rect {
        let top = self.used + 4.0;
        let height = *self.height.get_or_insert((top + natural_height + MARGIN).ceil());
        Rect { left: MARGIN, top, right: self.width - MARGIN, bottom: height - MARGIN }
    }

    /// The rest of the sheet, in the proportions of an ordinary chart.
    pub fn chart_body(&mut self) -> Rect {
        self.body((self.width * 0.56).max(200.0))
    }

    /// Makes the sheet taller unless the chart gives a height, and says by how much.
    pub fn grow(&mut self, extra: f64) -> f64 {
        let extra = if self.frame.height.is_none() { extra.max(0.0).round() } else { 0.0 };
        self.height = self.height.map(|height| height + extra);
        extra
    }

    /// Finishes the sheet with a sentence in place of the figure.
    pub fn finish_with(mut self, sentence: &str) -> Result<Drawing> {
        let body = self.body(4.0 * self.text);
        self.canvas.outline(body.corners(), RULE, 0.6);
        let rows = wrapped(sentence, self.text, body.width() - 8.0);
        for (number, row) in rows.iter().enumerate() {
            let below = (number as f64 - (rows.len() - 1) as f64 / 2.0) * self.text * 1.2;
            let (x, y) = body.centre();
            self.canvas.text(row, (x, y + below), TextStyle::new(self.text, INK));
        }
        self.finish()
    }

    pub fn finish(self) -> Result<Drawing> {
        self.canvas.finish(self.width, self.height.unwrap_or(self.used))
    }
}

/// The text in at most three rows.
fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut rows = font::wrap(text, size, room);
    if rows.len() > 3 {
        let rest = rows.split_off(2).join(" ");
        rows.push(font::cut(&rest, size, room));
    }
    rows
}

pub fn too_small() -> Error {
    Error::new("this figure has no room to be read at its size")
        .help("raise its `width` or `height`, or show less")
}
