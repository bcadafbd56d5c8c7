//! A game in progress, read from a list of moves.
//!
//! ```text
//! moves = (cell | index)*        with spaces or semicolons between
//! cell  = "(" x "," y … ")" | "[" x "," y … "]" | x "," y …
//! ```

use std::fmt;

use super::certificate::{Side, Table};
use super::lines::{Cell, Lines};
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::maths::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    First,
    Second,
}

impl Player {
    /// Whose turn it is once this many moves have been made.
    pub fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) { Self::First } else { Self::Second }
    }

    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    pub fn name(self) -> &'static str {
        if self == Self::First { "first" } else { "second" }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} player", self.name())
    }
}

/// Legal moves from the empty board. Only the last can complete a line.
pub struct Game {
    pub(super) lines: Lines,
    pub(super) moves: Vec<Cell>,
    /// The line that the last move completed.
    pub(super) won_line: Option<usize>,
}

impl Game {
    pub fn new(board: &Board) -> Result<Self> {
        Ok(Self { lines: Lines::of(board)?, moves: Vec::new(), won_line: None })
    }

    pub fn parse(board: &Board, text: &str) -> Result<Self> {
        let mut game = Self::new(board)?;
        let words = split(text)?;
        let is_index = |word: &&str| is_index(word);
        if board.dimension() > 1 && words.iter().any(is_index) && !words.iter().all(is_index) {
            return Err(Error::new("the moves mix coordinates with flat indices").help(
                "write all of them one way, and put brackets round a cell with spaces in it: `(1, 1)`",
            ));
        }
        for word in &words {
            game.play(game.parse_cell(word)?)?;
        }
        Ok(game)
    }

    /// Reads one cell: its coordinates, or a flat index.
    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        match is_index(text) {
            true => self.parse_index(text),
            false => Ok(self.lines.grid.index(&self.board().parse_cell(text, 0)?) as Cell),
        }
    }

    pub fn board(&self) -> &Board {
        &self.lines.grid.board
    }

    /// The cell of each move.
    pub fn cells_taken(&self) -> &[Cell] {
        &self.moves
    }

    /// The cells of the line that the last move completed.
    pub fn won_line(&self) -> Option<&[Cell]> {
        self.won_line.map(|line| &self.lines.all[line][..])
    }

    pub fn is_over(&self) -> bool {
        self.won_line.is_some() || self.moves.len() == self.lines.cells()
    }

    /// The free cells at which a player would complete a line.
    pub fn threats(&self, player: Player) -> Vec<Cell> {
        Table::after(&self.lines, player, &self.moves).threats(Side::Own)
    }

    /// Takes back the moves after the first so many.
    pub fn rewind(&mut self, moves: usize) {
        if moves < self.moves.len() {
            self.moves.truncate(moves);
            self.won_line = None;
        }
    }

    pub fn to_move(&self) -> Player {
        Player::after(self.moves.len())
    }

    /// The coordinates of each move.
    pub fn moves(&self) -> impl Iterator<Item = Vec<u64>> {
        self.moves.iter().map(|&cell| self.coordinates(cell))
    }

    pub fn coordinates(&self, cell: Cell) -> Vec<u64> {
        self.lines.grid.coordinates(cell as u64).collect()
    }

    pub fn cell_text(&self, cell: Cell) -> String {
        self.lines.cell_text(cell)
    }

    pub fn moves_text(&self) -> String {
        self.lines.cells_text(&self.moves)
    }

    fn parse_index(&self, word: &str) -> Result<Cell> {
        let cells = self.lines.cells();
        word.parse().ok().filter(|&cell| cell < cells).ok_or_else(|| {
            Error::new(format!("`{}` is not a cell of {}", excerpt(word), self.lines.grid.board))
                .help(format!("a flat index runs from 0 to {}", cells - 1))
        })
    }

    /// Makes the next move, on a cell of the board.
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        let (number, shown) = (self.moves.len() + 1, self.cell_text(cell));
        if let Some(line) = self.won_line {
            return Err(Error::new(format!(
                "move {number}, {shown}, comes after the end of the game: the {} has completed {}",
                self.to_move().other(),
                self.lines.cells_text(&self.lines.all[line])
            ))
            .help(format!("stop after move {}", number - 1)));
        }
        if let Some(earlier) = self.moves.iter().position(|&taken| taken == cell) {
            return Err(Error::new(format!(
                "move {number}, {shown}, is on a cell that was taken at move {}",
                earlier + 1
            ))
            .help("list each move once, in the order of play, starting with the first player's"));
        }
        self.moves.push(cell);
        let is_own = |cell| self.moves.iter().rev().step_by(2).any(|own| own == cell);
        let mut through = self.lines.through[cell].iter().copied();
        self.won_line = through.find(|&line| self.lines.all[line].iter().all(is_own));
        Ok(())
    }
}

fn is_index(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// One word for each move.
fn split(text: &str) -> Result<Vec<&str>> {
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let is_bracketed = rest.starts_with(['(', '[']);
        let end = match is_bracketed {
            true => rest.find([')', ']']).map(|close| close + 1),
            false => rest.find(is_gap).or(Some(rest.len())),
        };
        let (word, after) = rest.split_at(end.ok_or_else(|| {
            Error::new(format!("`{}` has no closing bracket", excerpt(rest)))
                .help("write moves such as `(1,1) (0,0)` or `1,1 0,0`")
        })?);
        words.push(word);
        rest = after.trim_start_matches(|c| is_gap(c) || (is_bracketed && c == ','));
    }
    Ok(words)
}
