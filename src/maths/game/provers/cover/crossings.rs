//! Random blocks: three lines that each cross three others. It needs no geometry, only the lines.

use fastrand::Rng;

use super::layout::{Block, CellUse, Layout};
use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;

pub struct Crossings<'a> {
    lines: &'a Lines,
    /// Scratch space, all false between calls.
    is_listed: Vec<bool>,
    /// The lines that a block may have.
    is_allowed: Vec<bool>,
    /// For each line, the fewest lines through any of its cells.
    least_crowding: Vec<usize>,
    prefers_uncrowded: bool,
    pub steps: u64,
}

/// Most lines across a column lie in other planes, so this many are tried as the second row.
const SECOND_ROWS: usize = 6;

impl<'a> Crossings<'a> {
    pub fn new(lines: &'a Lines) -> Self {
        let least = |line: &Vec<Cell>| line.iter().map(|&cell| lines.through[cell].len()).min();
        Self {
            lines,
            is_listed: vec![false; lines.all.len()],
            is_allowed: vec![true; lines.all.len()],
            least_crowding: lines.all.iter().map(|line| least(line).unwrap_or(0)).collect(),
            prefers_uncrowded: false,
            steps: 0,
        }
    }

    /// From now on blocks have only these lines, and follow each through its least crowded cells.
    /// The crowded cells are wanted by lines that have no others.
    pub fn keep_to(&mut self, lines: &[usize]) {
        self.is_allowed.fill(false);
        lines.iter().for_each(|&line| self.is_allowed[line] = true);
        self.prefers_uncrowded = true;
    }

    pub fn allow_all(&mut self) {
        self.is_allowed.fill(true);
        self.prefers_uncrowded = false;
    }

    /// One try at a block with this row, from the lines and cells that no block has.
    pub fn block_on(&mut self, row: usize, layout: &Layout, random: &mut Rng) -> Option<Block> {
        if !layout.is_open(row) {
            return None;
        }
        let mut columns = self.across(row, layout);
        let column = take(random, &mut columns)?;
        let mut rows = self.across(column, layout);
        rows.retain(|&other| other != row);
        let (second_row, mut columns) = (0..SECOND_ROWS).find_map(|_| {
            let second_row = take(random, &mut rows)?;
            let shared = self.also_across(&columns, second_row, layout);
            (shared.len() >= 2).then_some((second_row, shared))
        })?;
        let columns = [column, take(random, &mut columns)?, take(random, &mut columns)?];
        for &column in &columns[1..] {
            rows = self.also_across(&rows, column, layout);
        }
        self.block([row, second_row, random.choice(rows)?], columns, layout)
    }

    /// Whether each other open line through the block's cells would still have a choice of pairs.
    pub fn leaves_room(&mut self, block: &Block, layout: &Layout) -> bool {
        let crossing = block.cells.iter().flat_map(|&cell| &self.lines.through[cell]);
        crossing.filter(|&&line| layout.is_open(line) && !block.lines.contains(&line)).all(
            |&line| {
                self.steps += 5;
                let mut usable =
                    self.lines.all[line].iter().filter(|&&cell| is_usable(cell, layout));
                usable.nth(3).is_some()
            },
        )
    }

    /// The open lines that meet this one at a cell outside all blocks.
    fn across(&mut self, line: usize, layout: &Layout) -> Vec<usize> {
        let mut found = Vec::with_capacity(64);
        for &cell in self.lines.all[line].iter().filter(|&&cell| is_usable(cell, layout)) {
            let through = &self.lines.through[cell];
            if self.prefers_uncrowded && through.len() > self.least_crowding[line] {
                continue;
            }
            found.extend(through.iter().filter(|&&other| {
                other != line && self.is_allowed[other] && layout.is_open(other)
            }));
            self.steps += through.len() as u64;
        }
        self.steps += self.lines.length() as u64;
        found
    }

    fn also_across(&mut self, known: &[usize], line: usize, layout: &Layout) -> Vec<usize> {
        let mut found = self.across(line, layout);
        known.iter().for_each(|&other| self.is_listed[other] = true);
        found.retain(|&other| self.is_listed[other]);
        known.iter().for_each(|&other| self.is_listed[other] = false);
        found
    }

    /// `None` unless six different lines cross at nine different cells.
    fn block(&self, rows: [usize; 3], columns: [usize; 3], layout: &Layout) -> Option<Block> {
        let mut cells = [0; 9];
        for (place, cell) in cells.iter_mut().enumerate() {
            let [row, column] = [rows[place / 3], columns[place % 3]].map(|l| &self.lines.all[l]);
            *cell = *row.iter().find(|&&cell| column.contains(&cell) && is_usable(cell, layout))?;
        }
        let lines = [rows[0], rows[1], rows[2], columns[0], columns[1], columns[2]];
        (are_distinct(&cells) && are_distinct(&lines)).then_some(Block { lines, cells })
    }
}

fn is_usable(cell: Cell, layout: &Layout) -> bool {
    !matches!(layout.use_of(cell), CellUse::Block(_))
}

fn are_distinct(items: &[usize]) -> bool {
    (1..items.len()).all(|place| !items[..place].contains(&items[place]))
}

fn take(random: &mut Rng, items: &mut Vec<usize>) -> Option<usize> {
    (!items.is_empty()).then(|| items.swap_remove(random.usize(..items.len())))
}
