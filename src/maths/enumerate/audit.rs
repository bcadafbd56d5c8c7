//! Checks a table of lines against the walk.

use std::collections::HashMap;

use super::grid::{Grid, too_large};
use super::table::{self, Cell, Entry};
use super::walk::{Selection, Walk};
use crate::base::diagnostic::{Result, Source};
use crate::base::exact::{in_words, whole};
use crate::maths::board::{Board, Shape, Wrap, cell_text};

/// Every line is held in memory, as the table is.
const MAX_VISITS: u64 = 5_000_000;
/// Pairs of a bad entry and a missing line that are compared in search of a suggestion.
const MAX_COMPARISONS: usize = 5_000_000;

/// What a table gets wrong. Lines and entries are written in the table's own notation.
pub struct Audit {
    pub entries: usize,
    pub lines: usize,
    pub faults: Vec<Fault>,
    pub missing: Vec<String>,
    /// Another convention, under which more of the entries would be lines.
    pub better_reading: Option<Reading>,
}

impl Audit {
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty() && self.missing.is_empty()
    }
}

pub enum Reading {
    OtherOrigin,
    /// Rows and columns the other way round: a table for this shape.
    Reversed(Shape),
}

/// A bad entry. Entries and rows count from 1.
pub struct Fault {
    pub entry: usize,
    pub row: usize,
    pub written: String,
    pub problem: Problem,
    /// The missing line that shares most cells with it.
    pub nearest_missing: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Duplicate { of_entry: usize },
    WrongLength { cells: usize },
    OffTheBoard,
    NotStraight,
}

/// Cells in the table count from `origin`, and may stand in any order within an entry.
pub fn audit(board: &Board, source: &Source, origin: u64) -> Result<Audit> {
    let grid = Grid::of(board)?;
    if grid.visits() > MAX_VISITS.into() {
        let size = format!("{} cells along its lines to audit", in_words(&whole(grid.visits())));
        return Err(too_large(board, &size, MAX_VISITS));
    }
    let entries = table::parse(&source.text, grid.axes.len(), board.length())
        .map_err(|e| e.within(source))?;
    let known = Known::of(grid)?;
    let Known { grid, lines, .. } = &known;

    let mut listed_at = vec![None; lines.len()];
    let mut problems = Vec::new();
    for (number, entry) in (1..).zip(&entries) {
        match known.find(entry, origin).map(|line| *listed_at[line].get_or_insert(number)) {
            Ok(first) if first == number => {}
            Ok(first) => problems.push((number, entry, Problem::Duplicate { of_entry: first })),
            Err(problem) => problems.push((number, entry, problem)),
        }
    }
    let missing: Vec<&Vec<u64>> =
        lines.iter().zip(&listed_at).filter(|(_, at)| at.is_none()).map(|(line, _)| line).collect();

    let is_flat = !matches!(
        entries.first().and_then(|entry| entry.cells.first()),
        Some(Cell::Coordinates(_))
    );
    let write_line = |line: &Vec<u64>| {
        let cell = |&cell: &u64| {
            if is_flat { (cell + origin).to_string() } else { grid.cell_text(cell, origin) }
        };
        line.iter().map(cell).collect::<Vec<_>>().join(" ")
    };
    let suggested =
        MAX_COMPARISONS / missing.len().max(1) / board.length().min(1000).pow(2) as usize;
    let fault = |(rank, &(number, entry, problem)): (usize, &(usize, &Entry, Problem))| {
        let cells: Vec<u64> =
            entry.cells.iter().filter_map(|cell| index(grid, cell, origin)).collect();
        let nearest = (rank <= suggested).then(|| nearest(&sorted(cells), &missing)).flatten();
        Fault {
            entry: number,
            row: entry.row,
            written: written(entry),
            problem,
            nearest_missing: nearest.map(write_line),
        }
    };
    Ok(Audit {
        entries: entries.len(),
        lines: lines.len(),
        faults: problems.iter().enumerate().map(fault).collect(),
        better_reading: known.better_reading(&entries, origin),
        missing: missing.into_iter().map(write_line).collect(),
    })
}

/// Every line of a board, and its place in the walk by its sorted cells.
struct Known {
    grid: Grid,
    lines: Vec<Vec<u64>>,
    places: HashMap<Vec<u64>, usize>,
}

impl Known {
    fn of(grid: Grid) -> Result<Self> {
        let lines = Walk::new(grid.clone(), Selection::default())?.lines();
        Ok(Self { grid, places: lines.iter().cloned().map(sorted).zip(0..).collect(), lines })
    }

    fn find(&self, entry: &Entry, origin: u64) -> Result<usize, Problem> {
        if entry.cells.len() as u64 != self.grid.length() {
            return Err(Problem::WrongLength { cells: entry.cells.len() });
        }
        let cells: Option<Vec<u64>> =
            entry.cells.iter().map(|cell| index(&self.grid, cell, origin)).collect();
        self.places
            .get(&sorted(cells.ok_or(Problem::OffTheBoard)?))
            .copied()
            .ok_or(Problem::NotStraight)
    }

    fn better_reading(&self, entries: &[Entry], origin: u64) -> Option<Reading> {
        let found = |known: &Self, origin| {
            entries.iter().filter(|entry| known.find(entry, origin).is_ok()).count()
        };
        let so_far = Some(found(self, origin)).filter(|&found| found < entries.len())?;
        if found(self, 1 - origin) > so_far {
            return Some(Reading::OtherOrigin);
        }
        let board = Some(&self.grid.board)
            .filter(|board| board.side().is_none() && *board.wrap() == Wrap::None)?;
        let shape = Shape::new(self.grid.axes.iter().rev().map(|axis| axis.side)).ok()?;
        let reversed =
            Board::new(shape.clone(), board.length()).ok()?.with_rule(board.rule()).ok()?;
        let reversed = Self::of(Grid::of(&reversed).ok()?).ok()?;
        (found(&reversed, origin) > so_far).then_some(Reading::Reversed(shape))
    }
}

fn sorted(mut cells: Vec<u64>) -> Vec<u64> {
    cells.sort_unstable();
    cells
}

fn index(grid: &Grid, cell: &Cell, origin: u64) -> Option<u64> {
    let below = |number: i64, end: u64| {
        u64::try_from(number).ok()?.checked_sub(origin).filter(|&x| x < end)
    };
    match cell {
        Cell::Flat(index) => below(*index, grid.cells),
        Cell::Coordinates(coordinates) if coordinates.len() == grid.axes.len() => {
            let checked = coordinates.iter().zip(&grid.axes).map(|(&x, axis)| below(x, axis.side));
            Some(grid.index(&checked.collect::<Option<Vec<u64>>>()?))
        }
        Cell::Coordinates(_) => None,
    }
}

/// The first line that shares most cells with these, if it shares at least half its own.
fn nearest<'a>(cells: &[u64], lines: &[&'a Vec<u64>]) -> Option<&'a Vec<u64>> {
    let shared =
        |line: &Vec<u64>| line.iter().filter(|cell| cells.binary_search(cell).is_ok()).count();
    lines
        .iter()
        .copied()
        .rev()
        .max_by_key(|line| shared(line))
        .filter(|line| 2 * shared(line) >= line.len())
}

fn written(entry: &Entry) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Flat(index) => index.to_string(),
        Cell::Coordinates(parts) => cell_text(parts),
    };
    entry.cells.iter().map(cell).collect::<Vec<_>>().join(" ")
}
