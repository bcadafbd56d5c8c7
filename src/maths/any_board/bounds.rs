//! The box that holds cells with coordinates.

use crate::maths::board::{Board, CellChoice, CellName, Shape};

/// The smallest box that holds a board's cells. Its places have flat indices, as a board's cells do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least coordinate on each axis.
    pub origin: Vec<i64>,
    pub sides: Vec<u64>,
}

impl Bounds {
    /// `None` if a cell has no coordinates, or the box has too many places to number.
    pub fn around<'a>(cells: impl Iterator<Item = &'a CellName>) -> Option<Self> {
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
    pub fn landmark(&self, word: &str) -> Option<CellName> {
        let name = word.parse().ok().filter(|name| !matches!(name, CellChoice::At(_)))?;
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
