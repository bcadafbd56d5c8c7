//! A board about to be measured, and the slow work that its metrics share.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::base::memo::Memo;
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::count::Counts;
use crate::maths::game::{self, Reason};
use crate::maths::positions::{self, Census};

/// About five milliseconds.
const STEPS_WORTH_KEEPING: u64 = 5_000_000;

pub struct Subject<'a> {
    pub(super) counts: Counts<'a>,
    budget: u64,
    proved: Option<Reason>,
    census: OnceCell<Option<Arc<Census>>>,
    memory: Option<&'a Memory>,
}

/// The slow work that a run has done, so that no later question about a board repeats it.
#[derive(Debug, Default)]
pub struct Memory {
    censuses: Memo<Board, Option<Arc<Census>>>,
    distinct_positions: Memo<Board, Option<u64>>,
    /// By board and budget.
    outcomes: Memo<(Board, u64), Reason>,
}

impl<'a> Subject<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            counts: Counts::of(board),
            budget: game::EXPERIMENT_BUDGET,
            proved: None,
            census: OnceCell::new(),
            memory: None,
        }
    }

    /// Sets how many positions may be searched for the outcome.
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Gives the outcome, where a certificate has proved it already.
    pub fn with_outcome(self, proved: Option<Reason>) -> Self {
        Self { proved, ..self }
    }

    pub fn with_memory(self, memory: &'a Memory) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// The memory, for work of this many steps. Quick work is not kept, since a sweep may have
    /// millions of boards.
    fn memory_for(&self, steps: u64) -> Option<&'a Memory> {
        self.memory.filter(|_| steps >= STEPS_WORTH_KEEPING)
    }

    pub(super) fn census(&self) -> Option<&Census> {
        let board = self.board();
        let count = || positions::census(board).map(Arc::new);
        let recall = || match self.memory_for(positions::steps(board)?) {
            Some(memory) => memory.censuses.get_or(board, count),
            None => count(),
        };
        self.census.get_or_init(recall).as_deref()
    }

    pub(super) fn distinct_positions(&self) -> Option<u64> {
        let board = self.board();
        let count = || positions::distinct_positions(board, self.census()?);
        match self.memory_for(positions::steps(board)?) {
            Some(memory) => memory.distinct_positions.get_or(board, count),
            None => count(),
        }
    }

    pub(super) fn outcome(&self) -> Reason {
        let (board, budget) = (self.board(), self.budget);
        let solve = || game::solve(board, budget, &Progress::default()).reason;
        match (&self.proved, self.memory_for(game::steps(board, budget))) {
            (Some(proved), _) => proved.clone(),
            (None, Some(memory)) => memory.outcomes.get_or(&(board.clone(), budget), solve),
            (None, None) => solve(),
        }
    }

    pub fn board(&self) -> &'a Board {
        self.counts.board
    }
}
