//! What a cell is called, and the box that holds cells with coordinates.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Error, Result, excerpt};
use crate::maths::board::{self, Board, Shape, cell_text};

/// A cell's place in the flat order of its board, from 0.
pub type Cell = usize;

/// In JSON it is a number, a string or a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a cell is a whole number, a word or a list of coordinates")]
pub enum CellName {
    Number(i64),
    Word(String),
    Point(Vec<i64>),
}

/// The characters that separate cells or group coordinates, so that no word can hold them.
pub(super) fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || ",;()[]{}\"#".contains(c)
}

impl CellName {
    /// Reads `7`, `a1`, `(1, 2)`, `[1 2]` or `1,2`.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        if !text.is_empty() && !text.contains(|c| is_punctuation(c) || char::is_control(c)) {
            // `07` stays a word, so that it is printed as it was written.
            let number = text.parse().ok().filter(|number: &i64| number.to_string() == text);
            return Ok(number.map_or_else(|| Self::Word(text.to_owned()), Self::Number));
        }
        let inside = [('(', ')'), ('[', ']')]
            .into_iter()
            .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        let parts = inside.unwrap_or(text).split([',', ';', ' ', '\t']).filter(|x| !x.is_empty());
        match parts.map(str::parse).collect::<Result<Vec<i64>, _>>() {
            Ok(coordinates) if !coordinates.is_empty() => Ok(Self::Point(coordinates)),
            _ => Err(Error::new(format!("cannot read `{}` as a cell", excerpt(text))).help(
                "a cell is a number, a word with no spaces, or whole coordinates such as `(1,2)`",
            )),
        }
    }

    pub fn coordinates(&self) -> Option<&[i64]> {
        match self {
            Self::Point(coordinates) => Some(coordinates),
            Self::Number(_) | Self::Word(_) => None,
        }
    }

    /// Numbers come before words, and among coordinates the first axis runs fastest.
    pub(super) fn flat_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one.cmp(other),
            (Self::Word(one), Self::Word(other)) => one.cmp(other),
            (Self::Point(one), Self::Point(other)) => one.iter().rev().cmp(other.iter().rev()),
            (Self::Number(_), _) | (_, Self::Point(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Word(word) => f.write_str(word),
            Self::Point(coordinates) => f.write_str(&cell_text(coordinates)),
        }
    }
}

/// The smallest box that holds a board's cells. Its places have flat indices, as a board's cells do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least coordinate on each axis.
    pub origin: Vec<i64>,
    pub sides: Vec<u64>,
}

impl Bounds {
    /// `None` if a cell has no coordinates, or the box has too many places to number.
    pub(super) fn around<'a>(cells: impl Iterator<Item = &'a CellName>) -> Option<Self> {
        let points: Vec<&[i64]> = cells.map(CellName::coordinates).collect::<Option<_>>()?;
        let (mut origin, mut sides) = (Vec::new(), Vec::new());
        for axis in 0..points.first()?.len() {
            let along = points.iter().map(|point| point[axis]);
            let (least, most) = (along.clone().min()?, along.max()?);
            origin.push(least);
            sides.push(most.checked_sub(least)?.checked_add(1)? as u64);
        }
        sides.iter().copied().try_fold(1, u64::checked_mul).map(|_| Self { origin, sides })
    }

    /// The point that `corner` or `centre` names, if the box has one.
    pub(super) fn landmark(&self, word: &str) -> Option<CellName> {
        let name = word.parse().ok().filter(|name| !matches!(name, board::CellName::At(_)))?;
        let board = Board::new(Shape::new(self.sides.iter().copied()).ok()?, 1).ok()?;
        let offsets = name.on(&board)?.into_iter().zip(&self.origin);
        Some(CellName::Point(offsets.map(|(x, least)| least.saturating_add_unsigned(x)).collect()))
    }

    pub fn places(&self) -> u64 {
        self.sides.iter().fold(1, |places, &side| places.saturating_mul(side))
    }

    /// The flat index of a point that is in the box.
    pub fn index(&self, point: &[i64]) -> u64 {
        let axes = point.iter().zip(&self.origin).zip(&self.sides).rev();
        axes.fold(0, |index, ((x, least), side)| index * side + x.abs_diff(*least))
    }

    pub fn point(&self, mut index: u64) -> Vec<i64> {
        let coordinate = |(least, side): (&i64, &u64)| {
            let x = least + (index % side) as i64;
            index /= side;
            x
        };
        self.origin.iter().zip(&self.sides).map(coordinate).collect()
    }
}
