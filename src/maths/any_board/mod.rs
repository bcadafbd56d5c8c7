//! Whatever a game can be played on: a `Board`, or a user's own lines.

mod bounds;
mod cells;
mod own;

use std::fmt;
use std::sync::Arc;

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::maths::board::Board;
use crate::maths::board::CellName;
use crate::maths::count;
use crate::maths::enumerate::{Grid, Selection, Walk};

pub use bounds::Bounds;
pub use own::{MAX_LISTED, OwnBoard, OwnBoardBuilder, is_file_name};

/// A cell's place in the flat order of its board, from 0.
pub type Cell = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnyBoard {
    Regular(Board),
    Own(Arc<OwnBoard>),
}

/// These sizes only choose which methods to try. No proof relies on them.
#[derive(Clone, Copy)]
pub struct Size {
    pub cells: u64,
    pub lines: u64,
    pub cells_along_lines: u64,
}

impl AnyBoard {
    /// The `Board`, if the formulas of one hold here.
    pub fn regular(&self) -> Option<&Board> {
        match self {
            Self::Regular(board) => Some(board),
            Self::Own(_) => None,
        }
    }

    pub fn own(&self) -> Option<&OwnBoard> {
        match self {
            Self::Regular(_) => None,
            Self::Own(own) => Some(own),
        }
    }

    /// `None` on a box with unequal sides, and on an own board.
    pub fn side(&self) -> Option<u64> {
        self.regular()?.side()
    }

    /// `None` on an own board, even if its cells have coordinates.
    pub fn dimension(&self) -> Option<u64> {
        self.regular().map(Board::dimension)
    }

    pub fn length(&self) -> u64 {
        match self {
            Self::Regular(board) => board.length(),
            Self::Own(own) => own.length() as u64,
        }
    }

    /// An error if the board is too large to list.
    pub fn size(&self) -> Result<Size> {
        let (cells, lines) = match self {
            Self::Regular(board) => {
                (Grid::of(board)?.cells, count::lines(board).try_into().unwrap_or(u64::MAX))
            }
            Self::Own(own) => (own.cells().len() as u64, own.lines().len() as u64),
        };
        let cells_along_lines = lines.saturating_mul(self.length());
        if cells.max(cells_along_lines) > MAX_LISTED {
            return Err(Error::new(format!("{self} is too large to play on")).help(format!(
                "the limit is {} cells, on the board and along all its lines together",
                grouped(MAX_LISTED)
            )));
        }
        Ok(Size { cells, lines, cells_along_lines })
    }

    /// The cells of each line, in order along it. An error if the board is too large to list.
    pub fn lines(&self) -> Result<Vec<Vec<Cell>>> {
        self.size()?;
        match self {
            Self::Regular(board) => {
                let lines = Walk::new(Grid::of(board)?, Selection::default())?.lines();
                let cells = |line: Vec<u64>| line.into_iter().map(|cell| cell as Cell).collect();
                Ok(lines.into_iter().map(cells).collect())
            }
            Self::Own(own) => Ok(own.lines().to_vec()),
        }
    }

    /// Takes out the cells that the text lists, as in `1,1 0,0`, and the lines through them.
    pub fn without(&self, text: &str) -> Result<Self> {
        self.size()?;
        let gone = self.parse_cells(text, 0)?;
        Ok(if gone.is_empty() { self.clone() } else { self.listed()?.without(&gone)?.into() })
    }

    /// The board as a list of its cells and lines. An error if it is too large to list.
    pub fn listed(&self) -> Result<Arc<OwnBoard>> {
        Ok(match self {
            Self::Regular(board) => {
                let lines = self.lines()?;
                OwnBoard::of_box(board, bounds_of(board), lines).into()
            }
            Self::Own(own) => own.clone(),
        })
    }

    /// The box of the cells, if they have coordinates. It takes memory for each axis.
    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Regular(board) => Some(bounds_of(board)),
            Self::Own(own) => own.bounds().cloned(),
        }
    }

    pub fn cell_name(&self, cell: Cell) -> CellName {
        match self {
            Self::Regular(board) => CellName::Point(bounds_of(board).point(cell as u64)),
            Self::Own(own) => own.cells()[cell].clone(),
        }
    }

    /// A cell's flat index in the [`Self::bounds`]. It skips the places where an own board has none.
    pub fn place(&self, cell: Cell) -> Option<u64> {
        match self {
            Self::Regular(_) => Some(cell as u64),
            Self::Own(own) => Some(own.bounds()?.index(own.cells()[cell].coordinates()?)),
        }
    }

    /// `(0,0) (1,1) (2,2)`, or `A B C`.
    pub fn cells_text(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.cell_name(cell).to_string()).collect::<Vec<_>>().join(" ")
    }
}

fn bounds_of(board: &Board) -> Bounds {
    let sides: Vec<u64> = board.shape().sides().collect();
    Bounds { origin: vec![0; sides.len()], sides }
}

impl PartialEq<Board> for AnyBoard {
    fn eq(&self, other: &Board) -> bool {
        self.regular() == Some(other)
    }
}

impl From<Board> for AnyBoard {
    fn from(board: Board) -> Self {
        Self::Regular(board)
    }
}

impl From<OwnBoard> for AnyBoard {
    fn from(own: OwnBoard) -> Self {
        Self::Own(Arc::new(own))
    }
}

impl fmt::Display for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Regular(board) => board.fmt(f),
            Self::Own(own) => own.fmt(f),
        }
    }
}

/// The lines through each cell.
pub fn lines_through(cells: usize, lines: &[Vec<Cell>]) -> Vec<Vec<usize>> {
    let mut through = vec![Vec::new(); cells];
    for (index, line) in lines.iter().enumerate() {
        line.iter().for_each(|&cell| through[cell].push(index));
    }
    through
}
