//! Enlarges a layout's matching, by breadth-first search for chains of lines that hand a cell on.

use fastrand::Rng;

use super::{CellUse, Change, Layout};
use crate::maths::any_board::Cell;

/// How a search for a spare cell, or for a line that is short, came to a line.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    search: u64,
    /// The short line that the search came from.
    root: u32,
    by_cell: u32,
    from_line: u32,
    /// Whether this root has got its cell, so that the chains from it are out of date.
    is_served: bool,
}

impl Layout<'_> {
    /// Gives each spare cell to a line through it that is short, if there is one.
    pub fn match_greedily(&mut self, random: &mut Rng) {
        // In order, the cells would fill the lines at one end of the board, far from the rest.
        let mut cells: Vec<Cell> = (0..self.uses.len()).collect();
        random.shuffle(&mut cells);
        for cell in cells {
            if self.uses[cell] == CellUse::Spare {
                self.find_line_for(cell, 0);
            }
        }
    }

    /// Makes the matching as large as it can be, and keeps it. It gives the tight lines: those that
    /// are short, and all that could hand a cell on to one of them.
    pub fn match_all(&mut self) -> Vec<usize> {
        self.short = (0..self.held.len()).collect();
        self.steps += self.held.len() as u64;
        loop {
            let mut short = std::mem::take(&mut self.short);
            short.retain(|&line| self.is_short(line));
            let before = self.shortfall;
            self.find_cells_for(&short, usize::MAX);
            self.short = short;
            self.changes.clear();
            if self.shortfall == before {
                return self.queue.clone();
            }
        }
    }

    /// Rematches the cells and lines that the changes have set free, looking only nearby.
    pub fn repair(&mut self, reach: usize) {
        let changed = self.changes.iter().filter_map(|change| match change {
            Change::Cell { cell, .. } => Some(*cell),
            Change::Added(_) | Change::Removed(_) => None,
        });
        let (cells, lines): (Vec<_>, Vec<_>) = (changed.collect(), self.lines_set_back().collect());
        for cell in cells {
            if self.uses[cell] == CellUse::Spare {
                self.find_line_for(cell, reach);
            }
        }
        for line in lines {
            for _ in 0..2 {
                if !self.is_short(line) || !self.find_cells_for(&[line], reach) {
                    break;
                }
            }
        }
    }

    fn start_search(&mut self) {
        self.searches += 1;
        self.queue.clear();
    }

    fn visit(&mut self, line: usize, by_cell: Cell, from_line: usize, root: usize) {
        if self.visits[line].search < self.searches {
            let [by_cell, from_line, root] = [by_cell, from_line, root].map(|index| index as u32);
            self.visits[line] =
                Visit { search: self.searches, root, by_cell, from_line, is_served: false };
            self.queue.push(line);
        }
    }

    /// Searches outwards from these lines at once, and gives each that reaches a spare cell one
    /// more, by a chain of lines that each hand one on. It says whether any did.
    fn find_cells_for(&mut self, short: &[usize], reach: usize) -> bool {
        self.start_search();
        short.iter().for_each(|&line| self.visit(line, 0, line, line));
        let before = self.shortfall;
        for next in 0..reach {
            let Some(&line) = self.queue.get(next) else { break };
            let root = self.visits[line].root as usize;
            if self.visits[root].is_served {
                continue;
            }
            self.steps += self.lines.length() as u64;
            for &cell in &self.lines.all[line] {
                match self.uses[cell] {
                    CellUse::Block(_) => {}
                    CellUse::Pair(holder) => self.visit(holder as usize, cell, line, root),
                    CellUse::Spare => {
                        self.hand_on(cell, line, root);
                        self.visits[root].is_served = true;
                        break;
                    }
                }
            }
        }
        self.shortfall < before
    }

    fn hand_on(&mut self, spare: Cell, mut line: usize, root: usize) {
        self.give(spare, CellUse::Pair(line as u32));
        while line != root {
            let Visit { by_cell, from_line, .. } = self.visits[line];
            self.give(by_cell as Cell, CellUse::Pair(from_line));
            line = from_line as usize;
        }
    }

    /// Searches outwards from a spare cell, and hands it on to a line that is short.
    fn find_line_for(&mut self, spare: Cell, reach: usize) {
        self.start_search();
        let mut found = self.offer(spare);
        for next in 0..reach {
            let (None, Some(&line)) = (found, self.queue.get(next)) else { break };
            self.steps += self.lines.length() as u64;
            for &cell in &self.lines.all[line] {
                if found.is_none() && self.uses[cell] == CellUse::Pair(line as u32) {
                    found = self.offer(cell);
                }
            }
        }
        while let Some(line) = found {
            let cell = self.visits[line].by_cell as Cell;
            found = match self.uses[cell] {
                CellUse::Pair(holder) => Some(holder as usize),
                CellUse::Spare | CellUse::Block(_) => None,
            };
            self.give(cell, CellUse::Pair(line as u32));
        }
    }

    /// Visits the open lines through a cell, up to one that is short.
    fn offer(&mut self, cell: Cell) -> Option<usize> {
        for &line in &self.lines.through[cell] {
            self.steps += 1;
            if self.is_open[line] {
                self.visit(line, cell, line, line);
                if self.held[line] < 2 {
                    return Some(line);
                }
            }
        }
        None
    }
}
