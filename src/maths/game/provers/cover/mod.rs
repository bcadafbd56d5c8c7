//! A cover of the lines by pairs and blocks, by local search.
//!
//! A pair spends 2 cells on a line. Three rows that cross three columns make a block, which spends
//! 9 cells on 6 lines. The `layout` matches two cells to each line that has no block, and its
//! shortfall is the number of cells that it lacks. Random blocks from `crossings` bring that to 0:
//! first in batches, and when those stop helping, one at a time in trials that can be undone.
//!
//! The idea of such blocks is from the repository dante32683/6x6x6-tic-tac-toe.

mod crossings;
mod layout;

use fastrand::Rng;

use crate::base::progress::Task;
use crate::maths::any_board::Size;
use crate::maths::game::lines::Lines;
use crate::maths::game::strategy::Cover;
use crossings::Crossings;
use layout::{Block, CellUse, Layout};

/// About how many steps, each a look at one cell or line, take as long as a position of a search.
const STEPS_PER_POSITION: u64 = 4;
/// Rounds with no new least shortfall, after which batches give way to trials.
const PATIENCE_WITH_BATCHES: usize = 10;
/// Rounds with no new least shortfall, after which the search gives up.
const PATIENCE: usize = 10_000;

// The rest were tuned on 9⁴ and 12⁵. They steer the search, and cannot make a cover unsound.

/// A block saves 3 cells, so a batch makes up three quarters of the shortfall at best.
const SHORTFALL_PER_BLOCK: usize = 4;
/// The lines that a trial may visit to rematch one cell or line.
const REACH: usize = 200;
/// The most steps from a short line to the line at which a trial starts.
const WALK: u32 = 60;
/// One trial in this many may stand though it loses a cell, which gets the search out of dead ends.
const TRIALS_PER_SETBACK: u32 = 100;

pub enum Failure {
    OutOfBudget,
    Stalled,
}

pub fn has_room(size: Size) -> bool {
    9 * size.lines <= 6 * size.cells
}

/// About the fewest positions in which a cover can be found. With fewer, the lines are not listed.
pub fn least_budget(size: Size) -> u64 {
    4 * size.cells_along_lines
}

/// About the positions that a cover takes. Past 0.6 lines for each cell, batches are not enough.
pub fn likely_positions(size: Size) -> u64 {
    if 5 * size.lines <= 3 * size.cells { 2 * least_budget(size) } else { u64::MAX }
}

pub fn find(lines: &Lines, budget: u64) -> Result<Cover, Failure> {
    let (layout, crossings) = (Layout::new(lines), Crossings::new(lines));
    let mut finder = CoverFinder { lines, layout, crossings, random: Rng::with_seed(0), budget };
    let (mut least, mut fruitless_rounds, mut shown) = (usize::MAX, 0, 0);
    let mut are_batches_helping = true;
    let progress = Task::begin(format!("covering {}; budget used", lines.setup), budget);
    finder.layout.match_greedily(&mut finder.random);
    loop {
        let tight = finder.layout.match_all();
        progress.advance(finder.positions() - std::mem::replace(&mut shown, finder.positions()));
        match finder.layout.shortfall() {
            _ if finder.positions() > budget => return Err(Failure::OutOfBudget),
            0 => return Ok(finder.layout.cover()),
            shortfall if shortfall < least => (least, fruitless_rounds) = (shortfall, 0),
            _ if fruitless_rounds == PATIENCE => return Err(Failure::Stalled),
            _ => fruitless_rounds += 1,
        }
        are_batches_helping &= fruitless_rounds <= PATIENCE_WITH_BATCHES;
        if are_batches_helping { finder.add_batch(tight) } else { finder.run_trials() }
    }
}

struct CoverFinder<'a> {
    lines: &'a Lines,
    layout: Layout<'a>,
    crossings: Crossings<'a>,
    random: Rng,
    budget: u64,
}

impl CoverFinder<'_> {
    fn positions(&self) -> u64 {
        (self.layout.steps + self.crossings.steps) / STEPS_PER_POSITION
    }

    /// Adds blocks made of tight lines, and leaves the matching to be mended.
    fn add_batch(&mut self, mut tight: Vec<usize>) {
        self.random.shuffle(&mut tight);
        self.crossings.keep_to(&tight);
        let mut wanted = self.layout.shortfall().div_ceil(SHORTFALL_PER_BLOCK);
        for &line in &tight {
            if wanted == 0 || self.positions() > self.budget {
                break;
            }
            if let Some(block) = self.crossings.block_on(line, &self.layout, &mut self.random)
                && self.crossings.leaves_room(&block, &self.layout)
            {
                self.layout.add_block(block);
                wanted -= 1;
            }
        }
        self.crossings.allow_all();
        // Where too few fit, some blocks are using cells that the tight lines need more.
        for &line in tight.iter().take(3 * wanted) {
            self.drop_block_on(line);
        }
    }

    /// Removes the block at a random cell of the line, if there is one.
    fn drop_block_on(&mut self, line: usize) -> Option<Block> {
        match self.use_of_some_cell(line)? {
            CellUse::Block(first_row) => self.layout.remove_block(first_row as usize),
            CellUse::Spare | CellUse::Pair(_) => None,
        }
    }

    fn use_of_some_cell(&mut self, line: usize) -> Option<CellUse> {
        self.layout.steps += 1;
        self.random.choice(&self.lines.all[line]).map(|&cell| self.layout.use_of(cell))
    }

    /// Enough trials to outweigh the cost of matching all the lines again.
    fn run_trials(&mut self) {
        for _ in 0..=self.lines.all.len() / 16 {
            match self.layout.short_line(&mut self.random) {
                Some(line) if self.positions() <= self.budget => self.try_near(line),
                _ => break,
            }
        }
    }

    /// Tries a new block, often in place of an old one, and keeps it if the shortfall is no worse.
    fn try_near(&mut self, short: usize) {
        let allowed =
            self.layout.shortfall() + usize::from(self.random.u32(..TRIALS_PER_SETBACK) == 0);
        let mut start = self.rival_of(short);
        let dropped = if self.random.u32(..4) > 0 { self.drop_block_on(start) } else { None };
        if let Some(block) = dropped.filter(|_| self.random.bool()) {
            start = self.random.choice(block.lines).unwrap_or(start);
        }
        let is_new = |block: &Block| {
            dropped.is_none_or(|old| block.lines.iter().any(|line| !old.lines.contains(line)))
        };
        let found = (0..4).find_map(|_| {
            self.crossings.block_on(start, &self.layout, &mut self.random).filter(is_new)
        });
        let Some(block) = found else { return self.layout.undo() };
        self.layout.add_block(block);
        self.layout.repair(REACH);
        if self.layout.shortfall() <= allowed { self.layout.keep() } else { self.layout.undo() }
    }

    /// A line that competes with this one for cells, directly or through a few others.
    fn rival_of(&mut self, mut line: usize) -> usize {
        for _ in 0..self.random.u32(..WALK) {
            if let Some(CellUse::Pair(holder)) = self.use_of_some_cell(line) {
                line = holder as usize;
            }
        }
        line
    }
}
