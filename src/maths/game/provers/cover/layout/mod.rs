//! Blocks, and a matching of up to two cells to each line without one. Changes can be undone.

mod matching;

use fastrand::Rng;

use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;
use crate::maths::game::strategy::Cover;
use matching::Visit;

/// Three rows and then three columns, and the cells at which they cross, row by row.
#[derive(Clone, Copy)]
pub struct Block {
    pub lines: [usize; 6],
    pub cells: [Cell; 9],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellUse {
    Spare,
    /// In the pair of this line.
    Pair(u32),
    /// In the block whose first row is this line.
    Block(u32),
}

enum Change {
    Cell { cell: Cell, was: CellUse },
    Added(Block),
    Removed(Block),
}

pub struct Layout<'a> {
    lines: &'a Lines,
    uses: Vec<CellUse>,
    /// The cells in each line's pair.
    held: Vec<u8>,
    is_open: Vec<bool>,
    /// Each block is kept at its first row.
    blocks: Vec<Option<Block>>,
    shortfall: isize,
    /// Every line that is short, and some that have been.
    short: Vec<usize>,
    changes: Vec<Change>,
    visits: Vec<Visit>,
    searches: u64,
    queue: Vec<usize>,
    pub steps: u64,
}

impl<'a> Layout<'a> {
    pub fn new(lines: &'a Lines) -> Self {
        let count = lines.all.len();
        Self {
            lines,
            uses: vec![CellUse::Spare; lines.cells()],
            held: vec![0; count],
            is_open: vec![true; count],
            blocks: vec![None; count],
            shortfall: 2 * count as isize,
            short: Vec::new(),
            changes: Vec::new(),
            visits: vec![Visit::default(); count],
            searches: 0,
            queue: Vec::new(),
            steps: 0,
        }
    }

    pub fn shortfall(&self) -> usize {
        self.shortfall as usize
    }

    pub fn use_of(&self, cell: Cell) -> CellUse {
        self.uses[cell]
    }

    /// Whether the line is in no block.
    pub fn is_open(&self, line: usize) -> bool {
        self.is_open[line]
    }

    fn is_short(&self, line: usize) -> bool {
        self.is_open[line] && self.held[line] < 2
    }

    /// A random line that is short, unless none is.
    pub fn short_line(&mut self, random: &mut Rng) -> Option<usize> {
        loop {
            let place = random.choice(0..self.short.len())?;
            if self.is_short(self.short[place]) {
                return Some(self.short[place]);
            }
            self.short.swap_remove(place);
        }
    }

    /// The lines that have lost a cell or a block in the changes not yet kept.
    fn lines_set_back(&self) -> impl Iterator<Item = usize> {
        self.changes.iter().flat_map(|change| {
            let (line, lines) = match change {
                Change::Cell { was: CellUse::Pair(line), .. } => (Some(*line as usize), &[][..]),
                Change::Removed(block) => (None, &block.lines[..]),
                Change::Cell { .. } | Change::Added(_) => (None, &[][..]),
            };
            line.into_iter().chain(lines.iter().copied())
        })
    }

    fn pair_of(&self, line: usize) -> impl Iterator<Item = Cell> {
        let is_held = move |&cell: &Cell| self.uses[cell] == CellUse::Pair(line as u32);
        self.lines.all[line].iter().copied().filter(is_held)
    }

    /// The cover, once the shortfall is 0.
    pub fn cover(&self) -> Cover {
        let pair = |line| self.pair_of(line).collect::<Vec<_>>().try_into().ok();
        let segments = |Block { cells, .. }: &Block| {
            let columns = (0..3).map(|first| cells[first..].iter().copied().step_by(3).collect());
            cells.chunks(3).map(<[Cell]>::to_vec).chain(columns).collect()
        };
        Cover {
            pairs: (0..self.held.len()).filter_map(pair).collect(),
            blocks: self.blocks.iter().flatten().map(segments).collect(),
        }
    }

    pub fn add_block(&mut self, block: Block) {
        for line in block.lines {
            for &cell in &self.lines.all[line] {
                if self.uses[cell] == CellUse::Pair(line as u32) {
                    self.give(cell, CellUse::Spare);
                }
            }
        }
        block.cells.iter().for_each(|&cell| self.give(cell, CellUse::Block(block.lines[0] as u32)));
        self.set_block(block, true);
        self.changes.push(Change::Added(block));
    }

    pub fn remove_block(&mut self, first_row: usize) -> Option<Block> {
        let block = self.blocks[first_row]?;
        block.cells.iter().for_each(|&cell| self.give(cell, CellUse::Spare));
        self.set_block(block, false);
        self.changes.push(Change::Removed(block));
        Some(block)
    }

    pub fn keep(&mut self) {
        let lines = self.lines_set_back().filter(|&line| self.is_short(line));
        self.short.extend(lines.collect::<Vec<_>>());
        self.changes.clear();
    }

    pub fn undo(&mut self) {
        while let Some(change) = self.changes.pop() {
            match change {
                Change::Cell { cell, was } => self.set_use(cell, was),
                Change::Added(block) => self.set_block(block, false),
                Change::Removed(block) => self.set_block(block, true),
            }
        }
    }

    fn set_block(&mut self, block: Block, is_there: bool) {
        block.lines.iter().for_each(|&line| self.is_open[line] = !is_there);
        self.blocks[block.lines[0]] = is_there.then_some(block);
        self.shortfall += if is_there { -12 } else { 12 };
    }

    fn give(&mut self, cell: Cell, to: CellUse) {
        self.changes.push(Change::Cell { cell, was: self.uses[cell] });
        self.set_use(cell, to);
    }

    fn set_use(&mut self, cell: Cell, to: CellUse) {
        self.steps += 1;
        if let CellUse::Pair(line) = std::mem::replace(&mut self.uses[cell], to) {
            self.held[line as usize] -= 1;
            self.shortfall += 1;
        }
        if let CellUse::Pair(line) = to {
            self.held[line as usize] += 1;
            self.shortfall -= 1;
        }
    }
}
