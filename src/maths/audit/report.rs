//! What a table gets wrong, once it has been read.

use super::notation::{Cell, Entry, Notation};
use super::reading::{BoardLines, Convention, Problem, sorted};
use crate::base::diagnostic::excerpt;
use crate::maths::board::cell_text;

/// Pairs of a bad entry and a missing line that are compared in search of a suggestion.
const MAX_COMPARISONS: usize = 5_000_000;

/// What a table gets wrong. Lines are written as indices or coordinates, as its entries are.
#[derive(Default)]
pub struct Audit {
    pub entries: usize,
    pub lines: usize,
    /// How the table was read, unless it is empty.
    pub read_as: Option<String>,
    /// The values that were taken to be no part of the table.
    pub left_out: Vec<String>,
    pub faults: Vec<Fault>,
    pub missing: Vec<String>,
    /// Another convention, under which more of the entries would be lines.
    pub better_convention: Option<Convention>,
}

impl Audit {
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty() && self.missing.is_empty()
    }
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

pub fn compare(
    known: &BoardLines,
    entries: &[Entry],
    notation: Notation,
    convention: Convention,
    text: &str,
) -> Audit {
    let (BoardLines { grid, lines, .. }, origin) = (known, convention.origin);
    let mut listed_at = vec![None; lines.len()];
    let mut problems = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let line = known.find(entry, notation, convention);
        match line.map(|line| *listed_at[line].get_or_insert(number)) {
            Ok(first) if first == number => {}
            Ok(first) => problems.push((number, Problem::Duplicate { of_entry: first })),
            Err(problem) => problems.push((number, problem)),
        }
    }
    let missing: Vec<&Vec<u64>> =
        lines.iter().zip(&listed_at).filter(|(_, at)| at.is_none()).map(|(line, _)| line).collect();

    let cells = |entry: &Entry| notation.cells(entry, grid, origin as i64).unwrap_or_default();
    let first_cell = entries.iter().find_map(|entry| cells(entry).into_iter().next());
    let write_line = |line: &Vec<u64>| {
        let cell = |&cell: &u64| match first_cell {
            Some(Cell::Coordinates(_)) => grid.cell_text(cell, origin),
            Some(Cell::Flat(_)) | None => (cell + origin).to_string(),
        };
        line.iter().map(cell).collect::<Vec<_>>().join(" ")
    };
    let suggested =
        MAX_COMPARISONS / missing.len().max(1) / grid.length().min(1000).pow(2) as usize;
    let (mut row, mut counted) = (1, 0);
    let fault = |(rank, (number, problem)): (usize, (usize, Problem))| {
        let entry = &entries[number - 1];
        let at = entry.at.max(counted);
        row += newlines(&text[counted..at]);
        counted = at;
        let cells = cells(entry);
        let indices = cells.iter().filter_map(|cell| known.index(cell, convention)).collect();
        let nearest = (rank <= suggested).then(|| nearest(&sorted(indices), &missing)).flatten();
        Fault {
            entry: number,
            row,
            written: written(entry, &cells, notation, text),
            problem,
            nearest_missing: nearest.map(write_line),
        }
    };
    Audit {
        entries: entries.len(),
        lines: lines.len(),
        faults: problems.into_iter().enumerate().map(fault).collect(),
        missing: missing.iter().copied().map(write_line).collect(),
        ..Audit::default()
    }
}

pub fn newlines(text: &str) -> usize {
    text.matches('\n').count()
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

/// An entry's cells, after its own spelling where that is different.
fn written(entry: &Entry, cells: &[Cell], notation: Notation, text: &str) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Flat(index) => index.to_string(),
        Cell::Coordinates(parts) => cell_text(parts),
    };
    let cells = cells.iter().map(cell).collect::<Vec<_>>().join(" ");
    if matches!(notation, Notation::Plain | Notation::CellByCell) && !cells.is_empty() {
        return cells;
    }
    let values: Vec<&str> = entry.atoms.iter().map(|atom| &text[atom.span.clone()]).collect();
    let spelling = format!("`{}`", excerpt(&values.join(" ")));
    if cells.is_empty() { spelling } else { format!("{spelling} = {cells}") }
}
