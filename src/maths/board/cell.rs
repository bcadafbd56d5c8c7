//! The cell of a box that a user means: a landmark, or its coordinates.

use std::str::FromStr;

use super::{Board, CellName};
use crate::base::diagnostic::{Error, Result, excerpt, normal_name};

/// It parses from `corner`, `centre`, or coordinates such as `3,2` or `(3, 2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CellChoice {
    Corner,
    /// Only a board whose sides are all odd has one.
    Centre,
    At(Vec<u64>),
}

impl FromStr for CellChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let coordinates = match (&*normal_name(text), CellName::parse(text)) {
            ("corner", _) => return Ok(Self::Corner),
            ("centre" | "center", _) => return Ok(Self::Centre),
            (_, Ok(CellName::Point(point))) => point.iter().map(|&x| x.try_into().ok()).collect(),
            _ => text.trim().parse().ok().map(|only| vec![only]),
        };
        coordinates.map(Self::At).ok_or_else(|| {
            Error::new(format!("cannot read `{}` as a cell", excerpt(text)))
                .help("write `corner`, `centre`, or coordinates such as `3,2`")
        })
    }
}

impl CellChoice {
    /// The coordinates of the cell, counted from 0, if the board has such a cell.
    pub fn on(&self, board: &Board) -> Option<Vec<u64>> {
        let sides = board.shape().sides();
        match self {
            Self::Corner => Some(sides.map(|_| 0).collect()),
            Self::Centre => sides.map(|side| (side % 2 == 1).then_some(side / 2)).collect(),
            Self::At(cell) => {
                let is_on = cell.len() as u64 == board.dimension()
                    && cell.iter().zip(sides).all(|(x, side)| *x < side);
                is_on.then(|| cell.clone())
            }
        }
    }
}

impl Board {
    /// Reads a [`CellChoice`] whose coordinates count from `origin`, and gives them counted from 0.
    pub(crate) fn parse_cell(&self, text: &str, origin: u64) -> Result<Vec<u64>> {
        let (shape, dimension) = (self.shape(), self.dimension());
        let given = match text.parse()? {
            CellChoice::At(given) => given,
            name => {
                return name.on(self).ok_or_else(|| {
                    Error::new(format!("{shape} has an even side, so no cell is its centre"))
                        .help("give the cell's coordinates")
                });
            }
        };
        if given.len() as u64 != dimension {
            return Err(Error::new(format!(
                "a cell of {shape} has {dimension} coordinates, not {}",
                given.len()
            ))
            .help(format!("give one for each axis, counted from {origin}, with commas between")));
        }
        let coordinate = |(number, (value, side)): (u64, (u64, u64))| {
            value.checked_sub(origin).filter(|&value| value < side).ok_or_else(|| {
                Error::new(format!("`{}` is not a cell of {shape}", excerpt(text)))
                    .help(format!("axis {number} runs from {origin} to {}", side - 1 + origin))
            })
        };
        (1..).zip(given.into_iter().zip(shape.sides())).map(coordinate).collect()
    }
}
