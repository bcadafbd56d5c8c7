//! The independent judge: finds lines by walking the board. It shares no code with `count`.

mod bits;
mod grid;
mod walk;

use crate::base::diagnostic::Result;
use crate::base::progress::Progress;
use crate::maths::board::Board;

pub use grid::{Grid, too_large};
pub use walk::{Selection, Walk};

/// Lines found by walking, indexed by Δ from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally(pub Vec<u64>);

impl Tally {
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    fn merged(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(mine, theirs)| *mine += theirs);
        self
    }
}

/// Counts the lines on all cores: with the bit set where it suits the board, else one by one.
pub fn count(board: &Board, progress: &Progress) -> Result<Tally> {
    let grid = Grid::of(board)?;
    match bits::BitBoard::of(&grid) {
        Some(bits) => Ok(bits.count(progress)),
        None => Ok(Walk::new(grid, Selection::default())?.count(progress)),
    }
}

/// Counts the lines one by one, unless that would visit over `cells` cells.
pub fn count_within(board: &Board, cells: u64) -> Option<Tally> {
    let grid = Grid::of(board).ok().filter(|grid| grid.visits() <= cells.into())?;
    Some(Walk::new(grid, Selection::default()).ok()?.count(&Progress::default()))
}

#[cfg(test)]
mod tests;
