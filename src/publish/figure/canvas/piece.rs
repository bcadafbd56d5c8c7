//! What stands in a cell: a player's piece, and a label.

use plotters::style::RGBColor;

use super::font;
use super::geometry::Point;
use super::shapes::Canvas;
use super::style::{self, INK, PAPER, RULE};
use super::tag::Tag;
use super::text::TextStyle;
use crate::maths::game::Player;
use crate::publish::page::plot::{Picture, PictureCell};
use crate::study::plan::picture::MarkStyle;

fn disc_colour(player: Player) -> RGBColor {
    if player == Player::First { INK } else { PAPER }
}

pub fn draw(canvas: &mut Canvas, player: Player, style: MarkStyle, at: Point, radius: f64) {
    match style {
        MarkStyle::Numbers => disc(canvas, at, radius, INK, disc_colour(player)),
        MarkStyle::Xo => letter(canvas, player, at, radius, letter_colour(player)),
    }
}

pub fn letter_colour(player: Player) -> RGBColor {
    if player == Player::First { INK } else { style::colour(0) }
}

/// X or O. `scripts/overlay.js` draws the same shapes.
fn letter(canvas: &mut Canvas, player: Player, (x, y): Point, radius: f64, colour: RGBColor) {
    let (arm, width) = (radius * 0.6, (radius * 0.2).max(1.4));
    if player == Player::Second {
        return canvas.ring((x, y), radius * 0.66, colour, width);
    }
    for slope in [arm, -arm] {
        canvas.path(vec![(x - arm, y - slope), (x + arm, y + slope)], colour, width);
    }
}

fn disc(canvas: &mut Canvas, at: Point, radius: f64, rim: RGBColor, fill: RGBColor) {
    canvas.circle(at, radius, rim);
    canvas.circle(at, radius - 1.0, fill);
}

/// The cell's own label, or else the number of its move.
fn label(cell: &PictureCell, style: MarkStyle) -> Option<String> {
    let number = cell.taken_at.filter(|_| style == MarkStyle::Numbers);
    cell.label.clone().or(number.map(|number| number.to_string()))
}

/// The width of the widest label, in its own size. One on a piece needs room round it too.
pub fn widest_label(picture: &Picture) -> f64 {
    let width = |cell: &PictureCell| {
        let room = if cell.piece.is_some() { 1.3 } else { 1.0 };
        Some(font::width(&label(cell, picture.mark_style)?, 1.0) * room)
    };
    picture.panels.iter().flat_map(|panel| &panel.cells).filter_map(width).fold(0.0, f64::max)
}

#[derive(Clone, Copy)]
pub struct PieceSize {
    pub style: MarkStyle,
    pub radius: f64,
    pub label: f64,
}

impl PieceSize {
    /// Draws a cell's piece and label on `ground`. With none, a label gets a white disc to stand on.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        cell: &PictureCell,
        at: Point,
        ground: Option<RGBColor>,
    ) {
        let write = |canvas: &mut Canvas, text: &str, ground| {
            canvas.text(text, at, TextStyle::new(self.label, style::ink_on(ground)));
        };
        // Under a piece too, for when a page steps back to before that move.
        if let Some(text) =
            cell.label.as_ref().filter(|_| cell.piece.is_none() || cell.taken_at.is_some())
        {
            if ground.is_none() {
                disc(canvas, at, self.radius, RULE, PAPER);
            }
            write(canvas, text, ground.unwrap_or(PAPER));
        }
        let Some(player) = cell.piece else { return };
        canvas.group(cell.taken_at.map(Tag::Move), |canvas| {
            match (self.style, label(cell, self.style)) {
                (MarkStyle::Xo, Some(text)) => {
                    canvas.circle(at, self.radius, PAPER);
                    letter(
                        canvas,
                        player,
                        at,
                        self.radius * 1.2,
                        style::tint(letter_colour(player)),
                    );
                    write(canvas, &text, PAPER);
                }
                (style, text) => {
                    draw(canvas, player, style, at, self.radius);
                    text.iter().for_each(|text| write(canvas, text, disc_colour(player)));
                }
            }
        });
    }
}
