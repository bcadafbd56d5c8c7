//! The attributes by which a page's script finds the parts of a drawing.

use std::fmt;

use serde::Serialize;

use super::geometry::{Point, zoomed};
use crate::maths::any_board::Cell;
use crate::maths::game::Player;

#[derive(Clone)]
pub enum Tag {
    /// A cell that can be chosen, in one copy of the board.
    Cell {
        index: Cell,
        copy: usize,
    },
    Mark(Player),
    /// The point of a curve whose value an area shows.
    Point(Point),
    /// What appears with this move of a game.
    Move(usize),
    /// The lines that the author drew, which fade while a cell is chosen.
    Lines,
    /// Holds shapes that can be turned together.
    Solid(Placement),
    /// Where a shape's points are in the space of the board, measured from its middle.
    At(Vec<Vec<f64>>),
    /// The opacity that shows how near a shape is.
    Tone(f64),
    /// The lengths of strokes and gaps, in pixels.
    Dashes(&'static [f64]),
}

/// How the space of a board is put on the sheet. `scripts/turn.js` has the same fields.
#[derive(Clone, Serialize)]
pub struct Placement {
    pub centre: Point,
    pub scale: f64,
    pub rows: Vec<Vec<f64>>,
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell { index, copy } => write!(f, r#" data-cell="{index}" data-copy="{copy}""#),
            Self::Mark(Player::First) => f.write_str(r#" data-mark="X""#),
            Self::Mark(Player::Second) => f.write_str(r#" data-mark="O""#),
            Self::Point(point) => {
                write!(f, r#" data-point="{},{}""#, zoomed(*point).0, zoomed(*point).1)
            }
            Self::Move(number) => write!(f, r#" data-move="{number}""#),
            Self::Lines => f.write_str(r#" class="lines""#),
            Self::Solid(placement) => write!(f, " data-solid='{}'", json(placement)?),
            Self::At(points) => {
                let rounded = |point: &Vec<f64>| Vec::from_iter(point.iter().map(hundredths));
                write!(f, r#" data-at="{}""#, json(&Vec::from_iter(points.iter().map(rounded)))?)
            }
            Self::Dashes(lengths) => {
                let lengths =
                    Vec::from_iter(lengths.iter().map(|it| zoomed((*it, 0.0)).0.to_string()));
                write!(f, r#" stroke-dasharray="{}""#, lengths.join(" "))
            }
            Self::Tone(tone) => {
                write!(f, r#" fill-opacity="{0}" stroke-opacity="{0}""#, hundredths(tone))
            }
        }
    }
}

fn hundredths(number: &f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn json(value: &impl Serialize) -> Result<String, fmt::Error> {
    serde_json::to_string(value).map_err(|_| fmt::Error)
}

pub fn attributes(tags: impl IntoIterator<Item = Tag>) -> String {
    tags.into_iter().map(|tag| tag.to_string()).collect()
}
