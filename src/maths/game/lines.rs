//! A board's lines, held in memory. Both the provers and the checker work on these.

use super::setup::Setup;
use crate::base::diagnostic::Result;
use crate::maths::any_board::lines_through;
use crate::maths::any_board::{Cell, Size};

pub struct Lines {
    pub setup: Setup,
    pub size: Size,
    /// The cells of each line, in rising order.
    pub all: Vec<Vec<Cell>>,
    /// For each cell, the places in `all` of the lines through it.
    pub through: Vec<Vec<usize>>,
    length: usize,
}

impl Lines {
    /// An error if the board is too large to list.
    pub fn of(setup: impl Into<Setup>) -> Result<Self> {
        let setup = setup.into();
        let (size, mut all) = (setup.board.size()?, setup.board.lines()?);
        all.iter_mut().for_each(|line| line.sort_unstable());
        let through = lines_through(size.cells as usize, &all);
        let length = usize::try_from(setup.board.length()).unwrap_or(usize::MAX);
        Ok(Self { setup, size, all, through, length })
    }

    pub fn cells(&self) -> usize {
        self.through.len()
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// `(3,2)`.
    pub fn cell_text(&self, cell: Cell) -> String {
        self.cells_text(&[cell])
    }

    /// `(0,0) (1,1) (2,2)`.
    pub fn cells_text(&self, cells: &[Cell]) -> String {
        self.setup.board.cells_text(cells)
    }
}
