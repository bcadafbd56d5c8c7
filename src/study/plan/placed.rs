//! A board whose cells each have a place in a picture, whether it is a box or a user's own lines.

use std::convert::Infallible;
use std::fmt;

use crate::base::diagnostic::Result;
use crate::base::progress::Progress;
use crate::maths::any_board::{AnyBoard, Cell};
use crate::maths::board::cell_text;
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::game::Setup;

/// It displays as a caption names it.
#[derive(Debug)]
pub struct PlacedBoard {
    pub setup: Setup,
    title: String,
    /// The box that holds the cells. Cells that have only names fill a square, row by row.
    pub sides: Vec<u64>,
    /// The place of each cell in that box, counted from 0.
    pub cells: Vec<Vec<u64>>,
    /// How the first place on each axis is written. Empty if the cells have only names.
    pub first: Vec<i64>,
    /// What the author's numbers count from: 0, or 1.
    pub origin: u64,
}

impl PlacedBoard {
    /// The board must be small enough to draw.
    pub fn new(setup: Setup, title: String, origin: u64) -> Result<Self> {
        let (board, sides) = (&setup.board, sides_of(&setup.board));
        let place = |cell: u64| {
            let mut index = board.place(cell as Cell).unwrap_or(cell);
            let coordinate = |side: &u64| {
                let x = index % side;
                index /= side;
                x
            };
            sides.iter().map(coordinate).collect()
        };
        let count = match board {
            AnyBoard::Regular(board) => Grid::of(board)?.cells,
            AnyBoard::Own(own) => own.cells().len() as u64,
        };
        let least = board.bounds().into_iter().flat_map(|bounds| bounds.origin);
        let first = least.map(|least| least + origin as i64).collect();
        Ok(Self { cells: (0..count).map(place).collect(), setup, title, sides, first, origin })
    }

    pub fn has_coordinates(&self) -> bool {
        !self.first.is_empty()
    }

    /// `(3,2)`, or the cell's name.
    pub fn cell_text(&self, cell: Cell) -> String {
        let written = self.cells[cell].iter().zip(&self.first).map(|(&x, first)| x as i64 + first);
        match self.has_coordinates() {
            true => cell_text(written),
            false => self.setup.board.cell_name(cell).to_string(),
        }
    }

    /// Visits the cells and the step of each line, or of each line through one cell. A user's own
    /// line may bend, so its step only says which way each coordinate first moves.
    pub fn each_line(
        &self,
        through: Option<Cell>,
        mut visit: impl FnMut(&[Cell], &[i64]),
    ) -> Result<()> {
        let board = match &self.setup.board {
            AnyBoard::Regular(board) => board,
            AnyBoard::Own(own) => {
                let passes = |line: &&Vec<Cell>| through.is_none_or(|cell| line.contains(&cell));
                own.lines().iter().filter(passes).for_each(|line| visit(line, &self.step(line)));
                return Ok(());
            }
        };
        let through = through.map(|cell| self.cells[cell].clone());
        let walk = Walk::new(Grid::of(board)?, Selection { delta: None, through })?;
        let Ok(()) = walk.each::<Infallible>(&Progress::default(), |line| {
            visit(&Vec::from_iter(line.cells.iter().map(|&cell| cell as Cell)), line.step);
            Ok(())
        });
        Ok(())
    }

    fn step(&self, line: &[Cell]) -> Vec<i64> {
        let first_change = |axis: usize| {
            let at = |cell: Cell| self.cells[cell][axis] as i64;
            line.iter().map(|&cell| at(cell) - at(line[0])).find(|&by| by != 0).unwrap_or(0)
        };
        (0..self.sides.len()).map(first_change).collect()
    }
}

/// The sides of the box in which a board is drawn.
pub fn sides_of(board: &AnyBoard) -> Vec<u64> {
    let square = || {
        let count = board.own().map_or(1, |own| own.cells().len() as u64);
        let across = (count - 1).isqrt() + 1;
        vec![across, count.div_ceil(across)]
    };
    board.bounds().map_or_else(square, |bounds| bounds.sides)
}

/// The number of coordinates that a step changes.
pub fn delta_of(step: &[i64]) -> usize {
    step.iter().filter(|&&component| component != 0).count()
}

impl fmt::Display for PlacedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)
    }
}
