//! Two labelled axes, and the area that they leave for the data.

use crate::base::diagnostic::Result;
use crate::base::exact::grouped;
use crate::publish::figure::canvas::geometry::Rect;
use crate::publish::figure::canvas::scale::{Tick, whole_ticks};
use crate::publish::figure::canvas::sheet::{Sheet, too_small};
use crate::publish::figure::canvas::style::{GRID, INK, MUTED};
use crate::publish::figure::canvas::text::{Anchor, TextStyle};
use crate::publish::figure::canvas::{font, label};
use crate::publish::page::plot::Slots;
use crate::study::plan::label::Label;
use crate::study::plan::look::Font;

const TICK: f64 = 4.0;
/// Names that must be turned to fit are cut to this length.
const LONGEST_TURNED: f64 = 175.0;

pub struct Axes {
    pub x_label: Label,
    pub y_label: Label,
    pub x_ticks: Vec<Tick>,
    pub y_ticks: Vec<Tick>,
    pub has_grid: bool,
}

impl Axes {
    /// Draws the axes within `body`, with the chart's own labels where it gives them.
    pub fn draw(&self, sheet: &mut Sheet, mut body: Rect) -> Result<Rect> {
        let (small, text) = (sheet.small(), sheet.text);
        let (frame, font) = (sheet.spec.frame, sheet.font());
        let rows = |given: &Option<Label>, usual, room| {
            label::rows(given.as_ref().unwrap_or(usual), font, text, room)
        };
        let x_label = rows(&frame.x_label, &self.x_label, body.width() * 0.8);
        let y_label = rows(&frame.y_label, &self.y_label, body.height() - 2.0 * text);
        let depth = |rows: &[Label]| rows.iter().map(label::height).sum::<f64>() * text;
        let room_for = |rows: &[Label]| depth(rows) + 4.0;

        let left = body.left
            + room_for(&y_label)
            + self
                .y_ticks
                .iter()
                .map(|tick| label::width(&(&tick.1).into(), font, small))
                .fold(0.0, f64::max)
            + TICK
            + 6.0;
        let overhang = |(place, label): &Tick| {
            font::width(label, small).min(LONGEST_TURNED) / 2.0
                - (1.0 - place) * (body.right - left)
        };
        let right = body.right - self.x_ticks.last().map_or(0.0, overhang).max(2.0);
        let labels = TickLabels::fit(&self.x_ticks, right - left, small);
        body.bottom += sheet.grow(labels.height - small * 1.2);
        let bottom = body.bottom - room_for(&x_label) - labels.height - TICK - 3.0;
        let area = sheet.lined_up(Rect { left, top: body.top + small / 2.0, right, bottom });
        // The labels keep their distance from an area that was drawn in.
        (body.left, body.bottom) =
            (body.left + area.left - left, body.bottom + area.bottom - bottom);
        // A journal's figure has black axes, and no grid.
        let (ink, has_grid) =
            if font == Font::Paper { (INK, false) } else { (MUTED, self.has_grid) };
        if area.width() < 40.0 || area.height() < 30.0 {
            return Err(too_small());
        }

        let canvas = &mut sheet.canvas;
        for (place, label) in &self.y_ticks {
            let (x, y) = area.at(0.0, *place);
            if has_grid {
                canvas.path(vec![(x, y), (area.right, y)], GRID, 0.8);
            }
            canvas.path(vec![(x - TICK, y), (x, y)], ink, 0.9);
            canvas.text(
                label,
                (x - TICK - 3.0, y),
                TextStyle::new(small, INK).anchored(Anchor::End),
            );
        }
        for ((place, _), rows) in self.x_ticks.iter().zip(&labels.rows) {
            let (x, y) = area.at(*place, 0.0);
            canvas.path(vec![(x, y), (x, y + TICK)], ink, 0.9);
            for (number, row) in rows.iter().enumerate() {
                match labels.are_turned {
                    true => canvas.text(
                        row,
                        (x, y + TICK + 3.0),
                        TextStyle::new(small, INK).turned().anchored(Anchor::End),
                    ),
                    false => canvas.text(
                        row,
                        (x, y + TICK + 2.0 + small * (0.6 + 1.2 * number as f64)),
                        TextStyle::new(small, INK),
                    ),
                }
            }
        }
        canvas.path(vec![area.at(0.0, 1.0), area.at(0.0, 0.0), area.at(1.0, 0.0)], ink, 0.9);
        // From the outer edge of a label to the middle of a row, past the rows `outside` it.
        let offset = |row: &Label, outside: &[Label]| {
            depth(outside) + text * (label::height(row) / 2.0 - 0.025)
        };
        for (number, row) in x_label.iter().enumerate() {
            let y = body.bottom - offset(row, &x_label[number + 1..]);
            canvas.label(row, (area.centre().0, y), TextStyle::new(text, INK));
        }
        for (number, row) in y_label.iter().enumerate() {
            let x = body.left + offset(row, &y_label[..number]);
            let y = area.centre().1.max(body.top + label::width(row, font, text) / 2.0);
            canvas.label(row, (x, y), TextStyle::new(text, INK).turned());
        }
        Ok(area)
    }
}

/// The labels under the horizontal axis: wrapped if their words fit, and otherwise turned.
struct TickLabels {
    rows: Vec<Vec<String>>,
    are_turned: bool,
    height: f64,
}

impl TickLabels {
    fn fit(ticks: &[Tick], width: f64, size: f64) -> Self {
        let spacing =
            ticks.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(1.0, f64::min) * width;
        let rows: Vec<Vec<String>> =
            ticks.iter().map(|(_, label)| font::wrap(label, size, spacing - 3.0)).collect();
        let is_whole =
            |(rows, (_, label)): (&Vec<String>, &Tick)| rows.len() <= 3 && rows.join(" ") == *label;
        if rows.iter().zip(ticks).all(is_whole) {
            let height = rows.iter().map(Vec::len).max().unwrap_or(0) as f64 * size * 1.2;
            return Self { rows, are_turned: false, height };
        }
        let every = (size * 1.1 / spacing).ceil().max(1.0) as usize;
        let turned = |(index, (_, label)): (usize, &Tick)| {
            Vec::from_iter((index % every == 0).then(|| font::cut(label, size, LONGEST_TURNED)))
        };
        let rows: Vec<Vec<String>> = ticks.iter().enumerate().map(turned).collect();
        Self { height: font::widest(rows.iter().flatten(), size) + 4.0, rows, are_turned: true }
    }
}

/// Round whole numbers between `low` and `high`, as many as have room along `length` pixels.
pub fn round_numbers(low: u64, high: u64, length: f64, size: f64) -> Vec<u64> {
    let each = font::width(&grouped(high), size) + size * 1.6;
    whole_ticks(low, high, ((length / each) as usize).min(14))
}

/// The middle of one of `count` equal slots.
pub fn slot(index: usize, count: usize) -> f64 {
    (index as f64 + 0.5) / count as f64
}

/// Ticks for slots that hold these ascending numbers, along `length` pixels.
pub fn numbered_slots(numbers: &[u64], length: f64, size: f64) -> Vec<Tick> {
    let (Some(&low), Some(&high)) = (numbers.first(), numbers.last()) else { return Vec::new() };
    let each = font::width(&grouped(high), size).max(size) + size * 0.7;
    let every = (each * numbers.len() as f64 / length).ceil().max(1.0) as usize;
    let round = (every > 1 && high - low + 1 == numbers.len() as u64)
        .then(|| round_numbers(low, high, length, size));
    let is_marked = |(index, number): &(usize, &u64)| {
        round.as_ref().map_or(index % every == 0, |round| round.contains(number))
    };
    numbers
        .iter()
        .enumerate()
        .filter(is_marked)
        .map(|(index, number)| (slot(index, numbers.len()), grouped(number)))
        .collect()
}

pub fn named_slots<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> Vec<Tick> {
    let count = names.len();
    names.enumerate().map(|(index, name)| (slot(index, count), name.clone())).collect()
}

pub fn ticks(slots: &Slots, length: f64, size: f64) -> Vec<Tick> {
    match &slots.numbers {
        Some(numbers) => numbered_slots(numbers, length, size),
        None => named_slots(slots.names.iter()),
    }
}
