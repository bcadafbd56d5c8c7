//! A user's own board: any set of lines of one length, with the user's names for the cells.
//!
//! The formulas of a `Board` and the argument from a corner do not hold here.

mod read;
mod signs;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Bounds, Cell};
use crate::base::diagnostic::{Error, Result, counted, excerpt, listed};
use crate::base::exact::grouped;
use crate::maths::board::{Board, CellName};

/// The most cells on a board whose lines are listed, and the most along all its lines together.
pub const MAX_LISTED: u64 = 5_000_000;
const MAX_AXES: usize = 64;
/// A title names the cells that were taken out if they are this few, and otherwise counts them.
const MOST_NAMED: usize = 4;

/// No line is repeated, no line repeats a cell, and all have one length. The search and the checker
/// both rely on that, so every way to make one checks it.
///
/// Two are equal if they have the same cells and lines, whatever their titles and order of lines.
#[derive(Clone, Debug)]
pub struct OwnBoard {
    /// The file's name, or the board that cells were taken from.
    source: String,
    /// In flat order.
    cells: Vec<CellName>,
    removed: Vec<CellName>,
    lines: Vec<Vec<Cell>>,
    length: usize,
    bounds: Option<Bounds>,
}

impl OwnBoard {
    /// A box as a list of its cells and lines.
    pub(super) fn of_box(board: &Board, bounds: Bounds, lines: Vec<Vec<Cell>>) -> Self {
        let cells = (0..bounds.places()).map(|cell| CellName::Point(bounds.point(cell))).collect();
        let (source, length) = (board.to_string(), board.length() as usize);
        Self { source, cells, removed: Vec::new(), lines, length, bounds: Some(bounds) }
    }

    /// The board that is left once these cells, and the lines through them, are taken out.
    pub fn without(&self, gone: &[Cell]) -> Result<Self> {
        let gone: HashSet<Cell> = gone.iter().copied().collect();
        let (mut cells, mut removed) = (Vec::new(), self.removed.clone());
        let mut renumbered = vec![None; self.cells.len()];
        for (cell, name) in self.cells.iter().enumerate() {
            if gone.contains(&cell) {
                removed.push(name.clone());
            } else {
                renumbered[cell] = Some(cells.len());
                cells.push(name.clone());
            }
        }
        if cells.is_empty() {
            return Err(Error::new(format!("that takes every cell from {self}")).help("leave one"));
        }
        let renumber = |line: &Vec<Cell>| line.iter().map(|&cell| renumbered[cell]).collect();
        let lines = self.lines.iter().filter_map(renumber).collect();
        let (source, bounds) = (self.source.clone(), self.bounds.clone());
        Ok(Self { source, cells, removed, lines, length: self.length, bounds })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The names of the cells, in flat order.
    pub fn cells(&self) -> &[CellName] {
        &self.cells
    }

    /// The cells that `without` took out.
    pub fn removed(&self) -> &[CellName] {
        &self.removed
    }

    /// The lines and their cells, in the order in which they were given.
    pub fn lines(&self) -> &[Vec<Cell>] {
        &self.lines
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// The box of the cells, those taken out among them. `None` if they have no coordinates.
    pub fn bounds(&self) -> Option<&Bounds> {
        self.bounds.as_ref()
    }

    pub fn find(&self, name: &CellName) -> Option<Cell> {
        self.cells.binary_search_by(|cell| cell.flat_order(name)).ok()
    }

    /// Reads a cell's name. Where cells have coordinates, a bare number is a flat index in their box,
    /// and `corner` and `centre` are those of that box.
    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        let name = match (CellName::parse(text)?, &self.bounds) {
            (CellName::Number(index), Some(bounds)) if (index as u64) < bounds.places() => {
                CellName::Point(bounds.point(index as u64))
            }
            (CellName::Word(word), Some(bounds)) => {
                bounds.landmark(&word).unwrap_or(CellName::Word(word))
            }
            (name, _) => name,
        };
        self.find(&name).or_else(|| self.find(&name.clone().in_one_spelling())).ok_or_else(|| {
            let help = match self.removed.contains(&name) {
                true => "it was taken out".to_owned(),
                false => format!("write a cell as the board does, such as `{}`", self.cells[0]),
            };
            Error::new(format!("`{}` is not a cell of {self}", excerpt(text))).help(help)
        })
    }
}

/// Takes all the cells in flat order, and then lines that list places among them.
pub struct OwnBoardBuilder {
    board: OwnBoard,
    check: LineCheck,
}

impl OwnBoardBuilder {
    pub fn new(source: String, length: usize) -> Result<Self> {
        if length == 0 {
            return Err(Error::new("a line has at least 1 cell"));
        }
        let (cells, removed, lines) = Default::default();
        let board = OwnBoard { source, cells, removed, lines, length, bounds: None };
        Ok(Self { board, check: LineCheck { length, ..LineCheck::default() } })
    }

    pub fn add_cell(&mut self, cell: CellName) -> Result<()> {
        let cells = &mut self.board.cells;
        if cells.len() as u64 == MAX_LISTED {
            return Err(Error::new(format!("the limit is {} cells", grouped(MAX_LISTED))));
        }
        if cells.last().is_some_and(|last| last.flat_order(&cell).is_ge()) {
            let cell = excerpt(&cell.to_string());
            return Err(Error::new(format!("the cell {cell} is repeated, or out of flat order")));
        }
        check_like(&cell, cells.first().unwrap_or(&cell)).map(|()| cells.push(cell))
    }

    pub fn add_line(&mut self, line: Vec<Cell>) -> Result<()> {
        let OwnBoard { cells, lines, .. } = &mut self.board;
        let numbered =
            |error: Error| Error::new(format!("line {}: {}", lines.len() + 1, error.message()));
        self.check.add(&line, cells).map_err(numbered)?;
        lines.push(line);
        Ok(())
    }

    /// `removed` names the cells that were taken out.
    pub fn finish(self, removed: Vec<CellName>) -> Result<OwnBoard> {
        let cells = &self.board.cells;
        let first = cells.first().ok_or_else(|| Error::new("a board has at least 1 cell"))?;
        removed.iter().try_for_each(|cell| check_like(cell, first))?;
        let bounds = Bounds::around(cells.iter().chain(&removed));
        Ok(OwnBoard { removed, bounds, ..self.board })
    }
}

impl PartialEq for OwnBoard {
    fn eq(&self, other: &Self) -> bool {
        let sets = |board: &Self| HashSet::<_>::from_iter(board.lines.iter().map(|l| sorted(l)));
        (self.length, &self.cells) == (other.length, &other.cells)
            && (self.lines == other.lines || sets(self) == sets(other))
    }
}

impl Eq for OwnBoard {}

impl Hash for OwnBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.cells.len(), self.lines.len(), self.length).hash(state);
    }
}

/// `fano.txt`, or `3³ without (1,1,1)`.
impl fmt::Display for OwnBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.removed.len() {
            0 => f.write_str(&self.source),
            1..=MOST_NAMED => write!(f, "{} without {}", self.source, listed(&self.removed)),
            count => write!(f, "{} without {} cells", self.source, grouped(count)),
        }
    }
}

fn sorted(line: &[Cell]) -> Vec<Cell> {
    let mut cells = line.to_vec();
    cells.sort_unstable();
    cells
}

/// Every cell has as many coordinates as the first, or none has any. A word reads back as itself.
fn check_like(cell: &CellName, first: &CellName) -> Result<()> {
    let shown = |cell: &CellName| excerpt(&cell.to_string());
    let [axes, expected] = [cell, first].map(|cell| cell.coordinates().map(<[i64]>::len));
    if axes != expected {
        let message = format!("the cell {} is not written as {} is", shown(cell), shown(first));
        return Err(Error::new(message).help("give every cell as many coordinates, or give none"));
    }
    match cell {
        CellName::Point(point) if !(1..=MAX_AXES).contains(&point.len()) => {
            Err(Error::new(format!("a cell has from 1 to {MAX_AXES} coordinates")))
        }
        CellName::Word(word) if CellName::parse(word)? != *cell => {
            Err(Error::new(format!("`{}` is not a word", shown(cell))))
        }
        _ => Ok(()),
    }
}

/// Checks lines one at a time, so that a reader can place the error.
#[derive(Default)]
struct LineCheck {
    /// 0 until the first line sets it.
    length: usize,
    /// Each line's cells in rising order, and its number from 1.
    seen: HashMap<Vec<Cell>, usize>,
}

impl LineCheck {
    fn add(&mut self, line: &[Cell], names: &[CellName]) -> Result<()> {
        if self.length == 0 {
            self.length = line.len();
        }
        let cells = sorted(line);
        if cells.last().is_none_or(|&last| last >= names.len()) {
            return Err(Error::new("this line is empty, or has a cell that is not on the board"));
        }
        if line.len() != self.length {
            let message = format!(
                "this line has {}, where the board's lines have {}",
                counted(line.len(), "cell"),
                self.length
            );
            return Err(Error::new(message)
                .help("all lines must have one length; put `#` before any title or heading"));
        }
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            let cell = excerpt(&names[pair[0]].to_string());
            return Err(Error::new(format!("this line has the cell {cell} twice"))
                .help("name each cell once, with any coordinates in brackets"));
        }
        let number = self.seen.len() + 1;
        if (number * self.length) as u64 > MAX_LISTED {
            let limit = grouped(MAX_LISTED);
            return Err(Error::new(format!("the limit is {limit} cells along all lines together")));
        }
        match self.seen.insert(cells, number) {
            Some(earlier) => Err(Error::new(format!(
                "this line has the same cells as an earlier one, number {earlier} in the list"
            ))
            .help("list each line once")),
            None => Ok(()),
        }
    }
}

/// Whether a board's name is that of a file of lines.
pub fn is_file_name(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    [".txt", ".csv", ".json"].iter().any(|suffix| name.ends_with(suffix))
}

#[cfg(test)]
mod tests;
