//! Tries each layout and notation on a table, and takes the one under which it has most lines.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::layout::Layout;
use super::notation::{Cell, Entry, Notation};
use super::table::Table;
use crate::base::diagnostic::Result;
use crate::maths::board::Wrap;
use crate::maths::enumerate::{Grid, Selection, Walk};

/// A long table is tried in full only if a fair share of this many entries are lines.
const SAMPLE: usize = 200;

/// How cells are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention {
    pub origin: u64,
    /// Whether the last axis comes first.
    pub is_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Duplicate {
        of_entry: usize,
    },
    WrongLength {
        cells: usize,
    },
    OffTheBoard,
    NotStraight,
    /// It is not in the notation of the other entries.
    Unreadable,
}

#[derive(Clone)]
pub struct Reading<'a> {
    pub table: &'a Table<'a>,
    pub layout: Layout<'a>,
    pub notation: Notation,
    pub convention: Convention,
    /// Whether the layout's first entry only fills slot 0.
    pub is_padded: bool,
    /// Whether its last entry only marks the end.
    pub is_terminated: bool,
    /// Entries that are lines, with any duplicates.
    pub lines: usize,
    distinct: usize,
    /// Whether it finds every line of the board.
    is_complete: bool,
}

impl<'a> Reading<'a> {
    pub fn entries(&self) -> &[Entry<'a>] {
        let entries = &self.layout.entries;
        &entries[usize::from(self.is_padded)..entries.len() - usize::from(self.is_terminated)]
    }

    /// Some notation makes a line of almost any one number, so one line alone is no evidence.
    pub fn is_convincing(&self) -> bool {
        let entries = self.entries().len();
        let is_evidence = matches!(self.notation, Notation::Plain | Notation::CellByCell)
            || self.distinct > 1
            || self.is_complete;
        self.lines > 0 && 2 * self.lines >= entries && is_evidence
    }

    fn rank(&self) -> impl Ord + use<> {
        (self.is_convincing(), self.distinct, Reverse(self.entries().len()))
    }
}

/// Every line of a board, and its place in the walk by its sorted cells.
pub struct BoardLines {
    pub grid: Grid,
    pub lines: Vec<Vec<u64>>,
    places: HashMap<Vec<u64>, usize>,
}

impl BoardLines {
    pub fn of(grid: Grid) -> Result<Self> {
        let lines = Walk::new(grid.clone(), Selection::default())?.lines();
        Ok(Self { grid, places: lines.iter().cloned().map(sorted).zip(0..).collect(), lines })
    }

    /// The reading that finds the most lines. A tie goes to the user's own `origin`.
    pub fn best_reading<'a>(&self, tables: &'a [Table<'a>], origin: u64) -> Option<Reading<'a>> {
        let board = &self.grid.board;
        let order_matters = board.side().is_none() || matches!(board.wrap(), Wrap::Axes(_));
        let conventions =
            [(origin, false), (1 - origin, false), (origin, true), (1 - origin, true)]
                .map(|(origin, is_reversed)| Convention { origin, is_reversed });
        let written: Vec<Vec<Layout>> = tables.iter().map(Layout::written).collect();
        let mut best: Option<Reading> = None;
        for convention in conventions.into_iter().filter(|c| order_matters || !c.is_reversed) {
            for notation in Notation::ALL {
                for (table, written) in tables.iter().zip(&written) {
                    if !suits(notation, table, &self.grid) {
                        continue;
                    }
                    let length = self.grid.length() as usize;
                    let run = Layout::run(table, notation.size(&self.grid), length);
                    for layout in written.iter().chain(&run) {
                        let Some(reading) = self.read(table, layout, notation, convention) else {
                            continue;
                        };
                        if reading.is_complete
                            && reading.distinct == reading.entries().len()
                            && reading.layout.strays.is_empty()
                            && table.computed.is_none()
                        {
                            return Some(reading);
                        }
                        if best.as_ref().is_none_or(|best| reading.rank() > best.rank()) {
                            best = Some(reading);
                        }
                    }
                }
            }
        }
        best
    }

    /// `None` if next to no entries are lines.
    fn read<'a>(
        &self,
        table: &'a Table<'a>,
        layout: &Layout<'a>,
        notation: Notation,
        convention: Convention,
    ) -> Option<Reading<'a>> {
        let size = notation.size(&self.grid);
        let line = |entry: &Entry| {
            let most = size.saturating_mul(self.grid.axes.len());
            let may_fit = (size..=most).contains(&entry.atoms.len());
            may_fit.then(|| self.find(entry, notation, convention).ok())?
        };
        let entries = &layout.entries;
        // Seeded draws, since a fixed stride could fall in step with a pattern of faults.
        let mut random = fastrand::Rng::with_seed(0);
        let sample = (0..SAMPLE).map(|_| &entries[random.usize(..entries.len())]);
        if entries.len() > SAMPLE && sample.filter_map(line).count() < SAMPLE / 5 {
            return None;
        }
        let found: Vec<usize> = entries.iter().filter_map(line).collect();
        let first = entries.first().filter(|_| !found.is_empty())?;
        let distinct = found.iter().collect::<HashSet<_>>().len();
        let numbers = || first.atoms.iter().map(|atom| atom.value.number());
        // Where cells count from 0, `0 0 0` is more likely a slip than padding.
        let is_numbering =
            matches!(notation, Notation::Plain | Notation::CellByCell | Notation::AxisByAxis);
        let can_be_zeros = convention.origin == 1 || !is_numbering;
        let is_heading = first.atoms.len() > self.grid.length() as usize
            && notation != Notation::Plain
            && [0, 1].into_iter().any(|first| numbers().eq((first..).take(numbers().len())));
        let is_blank = first.atoms.is_empty() || can_be_zeros && numbers().all(|x| x == 0);
        let last = entries.last()?;
        let is_all = |mark| last.atoms.iter().all(|atom| atom.value.number() == mark);
        let is_marker = !last.atoms.is_empty() && (is_all(-1) || can_be_zeros && is_all(0));
        Some(Reading {
            table,
            layout: layout.clone(),
            notation,
            convention,
            is_padded: (is_blank || is_heading) && line(first).is_none(),
            is_terminated: is_marker && line(last).is_none(),
            lines: found.len(),
            distinct,
            is_complete: distinct == self.lines.len(),
        })
    }

    /// The entry's place among the lines.
    pub fn find(
        &self,
        entry: &Entry,
        notation: Notation,
        convention: Convention,
    ) -> Result<usize, Problem> {
        let cells = notation
            .cells(entry, &self.grid, convention.origin as i64)
            .ok_or(Problem::Unreadable)?;
        if cells.len() as u64 != self.grid.length() {
            return Err(Problem::WrongLength { cells: cells.len() });
        }
        let cells: Option<Vec<u64>> =
            cells.iter().map(|cell| self.index(cell, convention)).collect();
        let place = self.places.get(&sorted(cells.ok_or(Problem::OffTheBoard)?));
        place.copied().ok_or(Problem::NotStraight)
    }

    pub fn index(&self, cell: &Cell, convention: Convention) -> Option<u64> {
        let Grid { axes, strides, cells, .. } = &self.grid;
        let below = |number: i64, end: u64| {
            u64::try_from(number).ok()?.checked_sub(convention.origin).filter(|&x| x < end)
        };
        let in_order =
            (0..axes.len()).map(|n| if convention.is_reversed { axes.len() - 1 - n } else { n });
        match cell {
            Cell::Flat(index) => {
                let mut rest = below(*index, *cells)?;
                let along = |axis: usize| {
                    let x = rest % axes[axis].side;
                    rest /= axes[axis].side;
                    x * strides[axis]
                };
                Some(in_order.map(along).sum())
            }
            Cell::Coordinates(coordinates) if coordinates.len() == axes.len() => {
                let along =
                    |(axis, &x): (usize, _)| Some(below(x, axes[axis].side)? * strides[axis]);
                in_order.zip(coordinates).map(along).sum()
            }
            Cell::Coordinates(_) => None,
        }
    }
}

fn suits(notation: Notation, table: &Table, grid: &Grid) -> bool {
    let mut starts = table.atoms.iter().map(|atom| atom.value.letters);
    let Some(first) = starts.next() else { return false };
    // Names stand for their numbers only if they start alike, as `button1` and `button2` do.
    let mut are_numbers = || first.is_empty() || starts.all(|letters| letters == first);
    let values = || table.atoms.iter().map(|atom| atom.value);
    let is_one_width =
        || table.atoms.iter().all(|atom| atom.span.len() == table.atoms[0].span.len());
    match notation {
        Notation::Lettered { .. } => !first.is_empty(),
        Notation::Plain => are_numbers(),
        Notation::CellByCell | Notation::AxisByAxis => grid.axes.len() > 1 && are_numbers(),
        // Beside `0x49` or `0111`, a number without the mark is decimal.
        Notation::Mask { radix: 2 | 8 | 16 } if values().any(|value| value.states_radix) => false,
        Notation::Mask { radix: 8 }
            if values().any(|value| value.has_leading_zero()) && !is_one_width() =>
        {
            false
        }
        // At length 1 every cell is a line, so a wrong notation would fit as well as the right one.
        _ => grid.length() > 1 && are_numbers(),
    }
}

pub fn sorted(mut cells: Vec<u64>) -> Vec<u64> {
    cells.sort_unstable();
    cells
}
