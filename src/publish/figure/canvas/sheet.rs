//! The sheet that a figure is laid out on, from the top: title, legend, then the figure proper.

use plotters::style::RGBColor;

use super::geometry::Rect;
use super::geometry::{Margins, Point};
use super::label;
use super::pen::Pen;
use super::shapes::Canvas;
use super::style::{INK, RULE};
use super::svg::Drawing;
use super::text::{Anchor, TextStyle};
use super::{font, piece};
use crate::base::diagnostic::{Error, Result};
use crate::maths::game::Player;
use crate::study::plan::chart::Frame;
use crate::study::plan::label::Label;
use crate::study::plan::look::Font;
use crate::study::plan::picture::MarkStyle;

pub const DEFAULT_WIDTH: f64 = 600.0;
const MARGIN: f64 = 8.0;
const PIXELS_PER_MICROMETRE: f64 = 96.0 / 25_400.0;

/// What is asked of a sheet. Sizes are in pixels.
#[derive(Clone)]
pub struct SheetSpec<'a> {
    pub frame: &'a Frame,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// For a part of a figure: its letter, and the least margins that line it up with the others.
    pub letter: Option<char>,
    pub margins: Margins,
}

impl<'a> SheetSpec<'a> {
    pub fn of(frame: &'a Frame) -> Self {
        let [width, height] =
            [frame.width, frame.height].map(|it| Some(f64::from(it?) * PIXELS_PER_MICROMETRE));
        Self { frame, width, height, letter: None, margins: Margins::default() }
    }
}

pub struct Sheet<'a> {
    pub canvas: Canvas,
    pub spec: &'a SheetSpec<'a>,
    /// Those that it came to have.
    margins: Margins,
    /// The size of ordinary text. It is never under 8 points, however narrow the figure.
    pub text: f64,
    /// Whether its legend has dashes to show.
    pub has_long_keys: bool,
    width: f64,
    height: Option<f64>,
    /// How far down the sheet is used.
    used: f64,
}

/// The small picture beside the words of an entry in the legend.
#[derive(Clone, Copy)]
pub enum LegendKey {
    Series(Pen),
    Bar(Pen),
    Swatch(RGBColor),
    Piece(Player, MarkStyle),
    Dashes(RGBColor),
    Line(RGBColor),
    Letter(&'static str),
}

impl<'a> Sheet<'a> {
    /// `natural_width` serves where the chart gives no width of its own.
    pub fn new(spec: &'a SheetSpec, natural_width: Option<f64>) -> Self {
        let natural_width = natural_width
            .map_or(DEFAULT_WIDTH, |width| (width + 2.0 * MARGIN).clamp(300.0, DEFAULT_WIDTH));
        let (width, frame) = (spec.width.unwrap_or(natural_width), spec.frame);
        let text = match (frame.theme.font, spec.width) {
            (Font::Paper, _) => 11.5,
            (Font::Sans, Some(width)) => (width / 46.0).clamp(11.0, 13.0),
            (Font::Sans, None) => 13.0,
        };
        let (canvas, margins) = (Canvas::new(frame.theme), Margins::default());
        let mut sheet = Self {
            canvas,
            spec,
            margins,
            text,
            has_long_keys: false,
            width,
            height: spec.height,
            used: MARGIN,
        };
        let letter = spec.letter.map(|letter| format!("({letter})"));
        let (size, across, anchor) = match letter {
            Some(_) => (text, MARGIN, Anchor::Start),
            None => (text * 1.15, width / 2.0, Anchor::Middle),
        };
        let title = letter
            .into_iter()
            .chain(frame.title.clone())
            .reduce(|letter, title| format!("{letter} {title}"));
        for row in title.iter().flat_map(|title| font::wrap(title, size, width - 2.0 * MARGIN)) {
            sheet.canvas.text(
                &row,
                (across, sheet.used + size * 0.6),
                TextStyle::new(size, INK).anchored(anchor),
            );
            sheet.used += size * 1.4;
        }
        sheet
    }

    pub fn font(&self) -> Font {
        self.canvas.theme.font
    }

    pub fn inner_width(&self) -> f64 {
        self.width - 2.0 * MARGIN
    }

    /// The size of tick labels.
    pub fn small(&self) -> f64 {
        (self.text * 0.92).max(10.7)
    }

    /// Entries in centred rows of their own, so that they cover no data.
    pub fn legend(&mut self, entries: &[(LegendKey, impl Clone + Into<Label>)]) {
        let (size, font) = (self.small(), self.font());
        let (key_room, gap) = (self.key_room(), size * 1.3);
        let room = self.inner_width() - key_room;
        // Each row has its entries, with their offsets, and its width.
        let mut rows: Vec<(Vec<_>, f64)> = Vec::new();
        for (key, label) in entries.iter().filter(|_| !self.spec.frame.hides_legend) {
            let label = wrapped(&label.clone().into(), font, size, room);
            let width = key_room
                + if let [only] = &label[..] { label::width(only, font, size) } else { room };
            match rows.last_mut() {
                // The widths of a paper's own font are not known, so there each entry has a row.
                Some((row, used))
                    if *used + gap + width <= self.inner_width() && font == Font::Sans =>
                {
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
            let pitch = size
                * (row.iter().flat_map(|it| &it.1).map(label::height).fold(1.25, f64::max) - 0.05);
            let y = self.used + size * 0.1 + pitch / 2.0;
            self.used += size * 0.35 + pitch * row[0].1.len().max(1) as f64;
            for (key, label, offset) in row {
                self.legend_entry(key, &label, (left + offset, y), pitch);
            }
        }
    }

    /// The width that a legend gives to a key. Dashes need more than a colour does.
    pub fn key_room(&self) -> f64 {
        self.small() * if self.has_long_keys { 3.4 } else { 2.2 }
    }

    /// Draws a key, with its left end at this point, and then its words in rows `pitch` apart.
    pub fn legend_entry(&mut self, key: LegendKey, rows: &[Label], (left, y): Point, pitch: f64) {
        let (size, key_room) = (self.small(), self.key_room());
        self.key(
            key,
            Rect {
                left,
                right: left + key_room - size * 0.4,
                top: y - size / 2.0,
                bottom: y + size / 2.0,
            },
        );
        for (number, row) in rows.iter().enumerate() {
            let at = (left + key_room, y + pitch * number as f64);
            self.canvas.label(row, at, TextStyle::new(size, INK).anchored(Anchor::Start));
        }
    }

    fn key(&mut self, key: LegendKey, room: Rect) {
        let across = vec![room.at(0.0, 0.5), room.at(1.0, 0.5)];
        let square = Rect::around(room.at(0.65, 0.5), room.height(), room.height());
        match key {
            LegendKey::Series(pen) => {
                pen.line(&mut self.canvas, across);
                pen.mark(&mut self.canvas, room.centre(), 3.2);
            }
            LegendKey::Bar(pen) => pen.bar(
                &mut self.canvas,
                Rect::around(room.centre(), room.height() * 1.4, room.height() * 0.8).corners(),
            ),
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
        let top = self.spec.margins.top.max(self.used + 4.0);
        self.margins.top = top;
        let height = *self.height.get_or_insert((top + natural_height + MARGIN).ceil());
        Rect { left: MARGIN, top, right: self.width - MARGIN, bottom: height - MARGIN }
    }

    /// The rest of the sheet, in the proportions of an ordinary chart.
    pub fn chart_body(&mut self) -> Rect {
        let natural = if self.spec.letter.is_some() {
            (self.width * 0.72).clamp(160.0, 260.0)
        } else {
            (self.width * 0.56).max(200.0)
        };
        self.body(natural)
    }

    /// The area for the data, drawn in as far as it takes to line up with the other parts of a figure.
    pub fn lined_up(&mut self, area: Rect) -> Rect {
        let (least, height) = (self.spec.margins, self.height.unwrap_or(area.bottom));
        let left = area.left.max(least.left);
        let (right, bottom) =
            (area.right.min(self.width - least.right), area.bottom.min(height - least.bottom));
        self.margins =
            Margins { left, right: self.width - right, bottom: height - bottom, ..self.margins };
        Rect { left, right, bottom, ..area }
    }

    /// Makes the sheet taller unless the chart gives a height, and says by how much.
    pub fn grow(&mut self, extra: f64) -> f64 {
        let extra = if self.spec.height.is_none() { extra.max(0.0).round() } else { 0.0 };
        self.height = self.height.map(|height| height + extra);
        extra
    }

    /// Finishes the sheet with a sentence in place of the figure.
    pub fn finish_with(mut self, sentence: &str) -> Result<Drawing> {
        let body = self.body(4.0 * self.text);
        self.canvas.outline(body.corners(), RULE, 0.6);
        let rows = wrapped(&sentence.into(), self.font(), self.text, body.width() - 8.0);
        for (number, row) in rows.iter().enumerate() {
            let below = (number as f64 - (rows.len() - 1) as f64 / 2.0) * self.text * 1.2;
            let (x, y) = body.centre();
            self.canvas.label(row, (x, y + below), TextStyle::new(self.text, INK));
        }
        self.finish()
    }

    pub fn finish(self) -> Result<Drawing> {
        Ok(Drawing {
            margins: self.margins,
            ..self.canvas.finish(self.width, self.height.unwrap_or(self.used))?
        })
    }
}

/// The label in at most three rows.
pub fn wrapped(label: &Label, font: Font, size: f64, room: f64) -> Vec<Label> {
    let mut rows = label::rows(label, font, size, room);
    if rows.len() > 3 {
        let rest = Vec::from_iter(rows.split_off(2).iter().map(Label::to_string)).join(" ");
        rows.push(font::cut(&rest, size, room).into());
    }
    rows
}

pub fn too_small() -> Error {
    Error::new("this figure has no room to be read at its size")
        .help("raise its `width` or `height`, or show less")
}
