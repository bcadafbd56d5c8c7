//! The ways in which the values of one entry can stand for cells.

use num_bigint::BigUint;

use super::table::{Atom, List, Owner, Value};
use crate::maths::enumerate::Grid;

/// One cell as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Flat(i64),
    Coordinates(Vec<i64>),
}

/// The values of one entry.
#[derive(Clone)]
pub struct Entry<'a> {
    pub atoms: &'a [Atom<'a>],
    /// Where it starts in the file.
    pub at: usize,
    pub owner: Option<Owner<'a>>,
    /// Whether each cell has brackets of its own.
    pub is_nested: bool,
}

impl<'a> Entry<'a> {
    pub fn of(list: &List<'a>, atoms: &'a [Atom<'a>]) -> Self {
        let atoms = &atoms[list.atoms.clone()];
        Self { atoms, at: list.span.start, owner: list.owner, is_nested: list.height > 1 }
    }

    fn parts(&self) -> impl Iterator<Item = &'a [Atom<'a>]> + '_ {
        self.atoms.chunk_by(|a, b| self.is_nested && a.group == b.group)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `0 4 8`, or `(0,0) (1,1) (2,2)`.
    Plain,
    /// x₁, y₁, x₂, y₂, …
    CellByCell,
    /// x₁, x₂, …, y₁, y₂, …
    AxisByAxis,
    /// `11 22 33`.
    PackedCells,
    /// `159`.
    PackedLine,
    /// `a1 b2 c3`, with the number that the first row has.
    Lettered { first: i64 },
    /// `1 0 0 0 1 0 0 0 1`.
    Picture,
    /// `273`, with the base of numbers that do not give their own.
    Mask { radix: u32 },
    /// `0421`: decimal, but octal after a leading zero.
    OctalMask,
}

impl Notation {
    /// Where two fit a table equally well, the earlier is taken.
    pub const ALL: [Self; 13] = [
        Self::Plain,
        Self::CellByCell,
        Self::AxisByAxis,
        Self::Lettered { first: 1 },
        Self::Lettered { first: 0 },
        Self::PackedCells,
        Self::PackedLine,
        Self::Picture,
        Self::Mask { radix: 10 },
        Self::OctalMask,
        Self::Mask { radix: 2 },
        Self::Mask { radix: 8 },
        Self::Mask { radix: 16 },
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "cells as indices or coordinates",
            Self::CellByCell => "coordinates, one cell after another",
            Self::AxisByAxis => "coordinates, one axis after another",
            Self::PackedCells => "cells with a digit for each axis",
            Self::PackedLine => "lines with a digit for each cell",
            Self::Lettered { .. } => "names such as a1",
            Self::Picture => "pictures of the board in 0 and 1",
            Self::Mask { radix: 10 } => "bit masks",
            Self::Mask { radix: 2 } => "bit masks in binary",
            Self::Mask { radix: 8 } | Self::OctalMask => "bit masks in octal",
            Self::Mask { .. } => "bit masks in hexadecimal",
        }
    }

    /// How many values an entry has.
    pub fn size(self, grid: &Grid) -> usize {
        let length = grid.length() as usize;
        match self {
            Self::Plain | Self::PackedCells | Self::Lettered { .. } => length,
            Self::CellByCell | Self::AxisByAxis => length.saturating_mul(grid.axes.len()),
            Self::Picture => grid.cells as usize,
            Self::PackedLine | Self::Mask { .. } | Self::OctalMask => 1,
        }
    }

    /// The entry's cells, counted from `origin`. `None` if it is not written in this way.
    pub fn cells(self, entry: &Entry, grid: &Grid, origin: i64) -> Option<Vec<Cell>> {
        let dimension = grid.axes.len();
        let values = || entry.atoms.iter().map(|atom| &atom.value);
        let numbers = || values().map(Value::number).collect::<Vec<_>>();
        let is_flat = || entry.parts().all(|part| part.len() == 1);
        let only = || match entry.atoms {
            [atom] => Some(atom.value).filter(|value| !value.is_name()),
            _ => None,
        };
        match self {
            // Among cells given by coordinates, a lone number is a cell with coordinates missing.
            Self::Plain => (is_flat() || entry.parts().all(|part| part.len() > 1))
                .then(|| entry.parts().map(plain).collect()),
            Self::CellByCell => is_flat().then(|| {
                numbers().chunks(dimension).map(|cell| Cell::Coordinates(cell.to_vec())).collect()
            }),
            Self::AxisByAxis => {
                let (numbers, count) = (numbers(), entry.atoms.len().div_ceil(dimension));
                let is_regular = is_flat() || entry.parts().all(|part| part.len() == count);
                let cell = |first| numbers.iter().copied().skip(first).step_by(count).collect();
                is_regular.then(|| (0..count).map(cell).map(Cell::Coordinates).collect())
            }
            Self::PackedCells => values()
                .map(|value| Some(Cell::Coordinates(digits(value, dimension)?)))
                .collect::<Option<_>>()
                .filter(|_| is_flat()),
            Self::PackedLine => Some(
                digits(&only()?, grid.length().min(10) as usize)?
                    .into_iter()
                    .map(Cell::Flat)
                    .collect(),
            ),
            Self::Lettered { first } => {
                values().map(|name| lettered(name, dimension, first, origin)).collect()
            }
            Self::Picture => {
                let numbers = numbers();
                let marked = (origin..).zip(&numbers).filter(|(_, mark)| **mark == 1);
                (numbers.len() == self.size(grid) && numbers.iter().all(|x| (0..=1).contains(x)))
                    .then(|| marked.map(|(cell, _)| Cell::Flat(cell)).collect())
            }
            Self::Mask { radix } => mask(&only()?, radix, grid),
            Self::OctalMask => {
                mask(&only()?, if only()?.has_leading_zero() { 8 } else { 10 }, grid)
            }
        }
    }
}

fn plain(part: &[Atom]) -> Cell {
    match part {
        [index] => Cell::Flat(index.value.number()),
        _ => Cell::Coordinates(part.iter().map(|atom| atom.value.number()).collect()),
    }
}

/// A number loses its leading zeros, so they are put back.
fn digits(value: &Value, count: usize) -> Option<Vec<i64>> {
    let zeros = count.saturating_sub(value.digits().count());
    (!value.is_negative).then(|| std::iter::repeat_n(0, zeros).chain(value.digits()).collect())
}

fn lettered(name: &Value, dimension: usize, first: i64, origin: i64) -> Option<Cell> {
    let letter = |c: char| Some(i64::from(c.to_digit(36)?) - 10 + origin);
    let mut coordinates: Vec<i64> = name.letters.chars().map(letter).collect::<Option<_>>()?;
    let numbers = match dimension.checked_sub(coordinates.len())? {
        1 => vec![name.number()],
        _ => name.digits().collect(),
    };
    coordinates.extend(numbers.iter().map(|number| (number - first).saturating_add(origin)));
    name.is_name().then_some(Cell::Coordinates(coordinates))
}

fn mask(value: &Value, radix: u32, grid: &Grid) -> Option<Vec<Cell>> {
    let mut bits = value.magnitude(radix)?;
    if value.is_negative {
        // A signed integer that the board fills is negative when it has the last cell.
        let whole = BigUint::from(1u8) << [16, 32, 64].into_iter().find(|&n| n == grid.cells)?;
        bits = (bits < whole).then(|| whole - &bits)?;
    }
    Some((0..bits.bits()).filter(|&bit| bits.bit(bit)).map(|bit| Cell::Flat(bit as i64)).collect())
}
