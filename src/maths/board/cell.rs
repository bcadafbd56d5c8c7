//! A cell as users name it, in flags, keys and calls alike.

use std::str::FromStr;

use super::Board;
use crate::base::diagnostic::{Error, Result, excerpt, normal_name};

/// It parses from `corner`, `centre`, or coordinates such as `3,2` or `(3, 2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CellName {
    Corner,
    /// Only a board whose sides are all odd has one.
    Centre,
    At(Vec<u64>),
}

impl FromStr for CellName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text
            .split(|c: char| c.is_whitespace() || ",;()[]".contains(c))
            .filter(|part| !part.is_empty());
        match (&*normal_name(text), parts.map(str::parse).collect::<Result<Vec<u64>, _>>()) {
            ("corner", _) => Ok(Self::Corner),
            ("centre" | "center", _) => Ok(Self::Centre),
            (_, Ok(coordinates)) if !coordinates.is_empty() => Ok(Self::At(coordinates)),
            _ => Err(Error::new(format!("cannot read `{}` as a cell", excerpt(text)))
                .help("write `corner`, `centre`, or coordinates such as `3,2`")),
        }
    }
}

impl CellName {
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
    /// Reads a [`CellName`] whose coordinates count from `origin`, and gives them counted from 0.
    pub(crate) fn parse_cell(&self, text: &str, origin: u64) -> Result<Vec<u64>> {
        let (shape, dimension) = (self.shape(), self.dimension());
        let given = match text.parse()? {
            CellName::At(given) => given,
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
