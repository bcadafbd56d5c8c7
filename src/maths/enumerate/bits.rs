//! The tuned count: the board as a bit set, shifted and ANDed along each direction.
//!
//! Every row ends in a guard cell that is never set, so a walk that leaves the board meets a zero
//! before it could re-enter. A bit that survives all the shifts is the start of a line.
//! Time: directions × length × bits / vector width. Memory: one bit a cell, guards included.

use multiversion::multiversion;
use rayon::prelude::*;

use super::Tally;
use super::grid::Grid;
use crate::base::progress::Progress;
use crate::maths::board::{Rule, Wrap};

/// Words worked on at a time: few enough to stay in the fastest cache.
const BLOCK: usize = 512;
const MAX_BITS: u128 = 4_000_000_000;
const MAX_WORD_OPERATIONS: u128 = 400_000_000_000;
/// Work below this takes a moment, so there is no need to weigh the plain walk against it.
const QUICK_WORD_OPERATIONS: u128 = 1_000_000_000;
/// About how many words are shifted in the time that the plain walk visits one cell.
const WORDS_PER_VISIT: u128 = 20;

pub struct BitBoard<'a> {
    grid: &'a Grid,
    strides: Vec<u64>,
    /// The cells, then a block of zeros for shifted reads to run into.
    words: Vec<u64>,
    used_words: usize,
}

impl<'a> BitBoard<'a> {
    /// `None` where lines wrap or skip cells, or where guards would swamp the board.
    pub fn of(grid: &'a Grid) -> Option<Self> {
        let board = &grid.board;
        let skips_cells = match board.rule() {
            Rule::TicTacToe | Rule::HalesJewett => false,
            Rule::Progression => true,
        };
        if *board.wrap() != Wrap::None || skips_cells || board.length() == 1 {
            return None;
        }
        let mut strides = Vec::new();
        let mut bits = 1u128;
        for (number, axis) in (1..).zip(&grid.axes) {
            strides.push(bits as u64);
            let guard = number < grid.axes.len() && axis.side >= board.length();
            bits = Some(bits * u128::from(axis.side + u64::from(guard)))
                .filter(|&bits| bits <= MAX_BITS)?;
        }
        let used_words = bits.div_ceil(64);
        let work =
            grid.step_count().saturating_mul(used_words).saturating_mul(board.length().into()) / 2;
        let plain_work = grid.visits().saturating_mul(WORDS_PER_VISIT);
        if work > MAX_WORD_OPERATIONS || work > plain_work.max(QUICK_WORD_OPERATIONS) {
            return None;
        }
        let used_words = used_words as usize;
        let mut bits = Self { grid, strides, words: vec![0; used_words + BLOCK + 1], used_words };
        bits.set_cells(grid.axes.len() - 1, 0);
        Some(bits)
    }

    fn set_cells(&mut self, axis: usize, origin: u64) {
        let side = self.grid.axes[axis].side;
        if axis > 0 {
            return (0..side)
                .for_each(|x| self.set_cells(axis - 1, origin + x * self.strides[axis]));
        }
        let (mut bit, end) = (origin, origin + side);
        while bit < end {
            let run = (end - bit).min(64 - bit % 64);
            self.words[(bit / 64) as usize] |= (u64::MAX >> (64 - run)) << (bit % 64);
            bit += run;
        }
    }

    pub fn count(&self, progress: &Progress) -> Tally {
        let steps = self.grid.step_count() as u64;
        progress.start(steps);
        let empty = || Tally(vec![0; self.strides.len() + 1]);
        let add = |mut tally: Tally, number| {
            if let Some(step) = self.grid.step(number) {
                let delta = step.iter().filter(|&&component| component != 0).count();
                tally.0[delta] += self.lines_along(&step);
            }
            progress.advance(1);
            tally
        };
        (0..steps).into_par_iter().fold(empty, add).reduce(empty, Tally::merged)
    }

    fn lines_along(&self, step: &[i64]) -> u64 {
        let shift: i64 = step
            .iter()
            .zip(&self.strides)
            .map(|(component, &stride)| component * stride as i64)
            .sum();
        let blocks = (0..self.used_words.div_ceil(BLOCK)).into_par_iter().with_min_len(256);
        blocks
            .map(|block| {
                survivors(&self.words, block * BLOCK, shift.unsigned_abs(), self.grid.length())
            })
            .sum()
    }
}

/// The cells of one block that are followed by `length` − 1 more, each `shift` bits on.
#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2+popcnt", "x86_64+popcnt"))]
fn survivors(words: &[u64], first: usize, shift: u64, length: u64) -> u64 {
    let size = BLOCK.min(words.len() - BLOCK - 1 - first);
    let mut alive = [0; BLOCK];
    let alive = &mut alive[..size];
    alive.copy_from_slice(&words[first..first + size]);
    // The far end is the likeliest to be off the board, so it goes first.
    for place in (1..length).rev() {
        let (from, bit) = (first + (place * shift / 64) as usize, place * shift % 64);
        let Some(ahead) = words.get(from..=from + size) else { return 0 };
        let mut any = 0;
        for ((word, low), high) in alive.iter_mut().zip(ahead).zip(&ahead[1..]) {
            *word &= (low >> bit) | (high << 1 << (63 - bit));
            any |= *word;
        }
        if any == 0 {
            return 0;
        }
    }
    alive.iter().map(|word| u64::from(word.count_ones())).sum()
}
