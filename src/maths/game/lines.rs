//! The enumerator's lines, held in memory. It is all that the provers and the checker share.

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::enumerate::{Grid, Selection, Walk};

/// The most cells on a board, and the most along all its lines together.
pub const MAX_LISTED: u64 = 5_000_000;

/// A flat index.
pub type Cell = usize;

#[derive(Clone, Copy)]
pub struct Size {
    pub cells: u64,
    pub lines: u64,
    pub cells_along_lines: u64,
}

impl Size {
    /// By formula, so it decides what is tried and never what is true. `None` if too large to list.
    pub fn of(board: &Board) -> Option<Self> {
        let cells = Grid::of(board).ok()?.cells;
        let lines = u64::try_from(count::lines(board)).ok()?;
        let cells_along_lines = lines.checked_mul(board.length())?;
        let size = Self { cells, lines, cells_along_lines };
        (cells.max(cells_along_lines) <= MAX_LISTED).then_some(size)
    }
}

pub struct Lines {
    pub grid: Grid,
    pub size: Size,
    /// The cells of each line, in rising order.
    pub all: Vec<Vec<Cell>>,
    /// For each cell, the places in `all` of the lines through it.
    pub through: Vec<Vec<usize>>,
}

impl Lines {
    pub fn of(board: &Board) -> Result<Self> {
        let grid = Grid::of(board)?;
        let size = Size::of(board).ok_or_else(|| {
            Error::new(format!("{board} is too large to play on")).help(format!(
                "the limit is {} cells, on the board and along all its lines together",
                grouped(MAX_LISTED)
            ))
        })?;
        let walk = Walk::new(grid, Selection::default())?;
        let sorted = |mut line: Vec<u64>| {
            line.sort_unstable();
            line.into_iter().map(|cell| cell as Cell).collect()
        };
        let all: Vec<Vec<Cell>> = walk.lines().into_iter().map(sorted).collect();
        let mut through = vec![Vec::new(); size.cells as usize];
        for (index, line) in all.iter().enumerate() {
            line.iter().for_each(|&cell| through[cell].push(index));
        }
        Ok(Self { grid: walk.grid, size, all, through })
    }

    pub fn cells(&self) -> usize {
        self.through.len()
    }

    pub fn length(&self) -> usize {
        usize::try_from(self.grid.board.length()).unwrap_or(usize::MAX)
    }

    /// `(3,2)`.
    pub fn cell_text(&self, cell: Cell) -> String {
        self.grid.cell_text(cell as u64, 0)
    }

    /// `(0,0) (1,1) (2,2)`.
    pub fn cells_text(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.cell_text(cell)).collect::<Vec<_>>().join(" ")
    }
}
