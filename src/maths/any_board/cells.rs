//! Finds the cells that a user names on a board.

use super::{AnyBoard, Cell};
use crate::base::diagnostic::choose;
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::maths::board::split_first_cell;
use crate::maths::enumerate::Grid;

impl AnyBoard {
    /// Reads `one_based`, as the number from which cells count.
    pub fn parse_origin(&self, text: &str) -> Result<u64> {
        match choose("value", text, [("false", 0), ("true", 1)])? {
            1 if self.own().is_some() => {
                Err(Error::new(format!("the cells of {self} keep their own numbers"))
                    .help("remove `one_based`, or give a file of lines that counts from 1"))
            }
            origin => Ok(origin),
        }
    }

    /// Reads one cell: its name, its coordinates, or a flat index. The numbers of a `Board` count
    /// from `origin`, and an own board keeps the user's.
    pub fn parse_cell(&self, text: &str, origin: u64) -> Result<Cell> {
        let board = match self {
            Self::Regular(board) => board,
            Self::Own(own) => return own.parse_cell(text),
        };
        let grid = Grid::of(board)?;
        if !is_index(text) {
            return Ok(grid.index(&board.parse_cell(text, origin)?) as Cell);
        }
        let index = text.parse::<u64>().ok().and_then(|index| index.checked_sub(origin));
        index.filter(|&index| index < grid.cells).map(|index| index as Cell).ok_or_else(|| {
            Error::new(format!("`{}` is not a cell of {board}", excerpt(text)))
                .help(format!("a flat index runs from {origin} to {}", grid.cells - 1 + origin))
        })
    }

    /// Reads cells with spaces or semicolons between, or a list of them such as `[[1, 1], [0, 0]]`.
    pub fn parse_cells(&self, text: &str, origin: u64) -> Result<Vec<Cell>> {
        let axes = self.bounds().map_or(0, |bounds| bounds.sides.len());
        let words = words(text.trim(), axes)?;
        let is_index = |word: &&str| is_index(word);
        if axes > 1 && words.iter().any(is_index) && !words.iter().all(is_index) {
            return Err(Error::new("these cells mix coordinates with flat indices").help(
                "write all of them one way, and put brackets round a cell with spaces in it: `(1, 1)`",
            ));
        }
        words.into_iter().map(|word| self.parse_cell(word, origin)).collect()
    }
}

fn is_index(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The text of each cell. `[1, 1]` is one cell on a board with several axes, and otherwise two.
fn words(text: &str, axes: usize) -> Result<Vec<&str>> {
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::trim);
    let is_list = |inside: &&str| match inside.chars().next() {
        None | Some('[' | '"' | '\'') => true,
        _ => !inside.contains(']') && (axes == 0 || axes == 1 && inside.contains(',')),
    };
    let (mut rest, commas_part_cells) = match inside.filter(is_list) {
        Some(items) => (items, true),
        None => (text, axes == 0),
    };
    let mut words = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';' || c == ',');
        if rest.is_empty() {
            return Ok(words);
        }
        let quoted = rest.strip_prefix('\'').and_then(|rest| rest.split_once('\''));
        let (word, after) = quoted.map_or_else(|| split_first_cell(rest, commas_part_cells), Ok)?;
        words.push(word);
        rest = after;
    }
}
