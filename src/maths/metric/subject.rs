//! A board about to be measured, and the slow work that its metrics share.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::diagnostic::{Error, Result};
use crate::base::memo::Memo;
use crate::maths::any_board::{AnyBoard, OwnBoard};
use crate::maths::board::Board;
use crate::maths::count::Counts;
use crate::maths::game::Solver;
use crate::maths::game::{GameKind, Reason, Setup};
use crate::maths::positions::{self, Census};

/// About five milliseconds.
const STEPS_WORTH_KEEPING: u64 = 5_000_000;

pub struct Subject<'a> {
    pub(super) source: Source<'a>,
    game: GameKind,
    solver: Option<&'a Solver>,
    census: OnceCell<Option<Arc<Census>>>,
    memory: Option<&'a Memory>,
    /// Why the latest value could not be had, where only doing the work can tell.
    pub(super) failure: Cell<Option<Error>>,
}

/// Where a board's counts come from.
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each board")]
pub(super) enum Source<'a> {
    Formulas(Counts<'a>),
    Lines(&'a Arc<OwnBoard>),
}

/// The slow work that a run has done, so that no later question about a board repeats it.
#[derive(Debug, Default)]
pub struct Memory {
    censuses: Memo<AnyBoard, Option<Arc<Census>>>,
    distinct_positions: Memo<Board, Option<u64>>,
}

impl<'a> Subject<'a> {
    /// A board with the ordinary game, the default budget and no memory.
    pub fn new(board: &'a Board) -> Self {
        let source = Source::Formulas(Counts::of(board));
        Self {
            source,
            game: GameKind::Ordinary,
            solver: None,
            census: OnceCell::new(),
            failure: Cell::default(),
            memory: None,
        }
    }

    pub fn of(board: &'a AnyBoard, game: GameKind, solver: &'a Solver, memory: &'a Memory) -> Self {
        let source = match board {
            AnyBoard::Regular(board) => Source::Formulas(Counts::of(board)),
            AnyBoard::Own(own) => Source::Lines(own),
        };
        Self {
            source,
            game,
            solver: Some(solver),
            census: OnceCell::new(),
            failure: Cell::default(),
            memory: Some(memory),
        }
    }

    /// `None` on a user's own board, where no formula holds.
    pub(super) fn counts(&self) -> Option<&Counts<'a>> {
        if let Source::Formulas(counts) = &self.source { Some(counts) } else { None }
    }

    pub(super) fn board(&self) -> Option<&'a Board> {
        Some(self.counts()?.board)
    }

    pub(super) fn cells(&self) -> BigUint {
        match &self.source {
            Source::Formulas(counts) => counts.cells(),
            Source::Lines(own) => own.cells().len().into(),
        }
    }

    pub(super) fn lines(&self) -> BigUint {
        match &self.source {
            Source::Formulas(counts) => counts.lines(),
            Source::Lines(own) => own.lines().len().into(),
        }
    }

    fn any_board(&self) -> AnyBoard {
        match self.source {
            Source::Formulas(ref counts) => counts.board.clone().into(),
            Source::Lines(own) => AnyBoard::Own(own.clone()),
        }
    }

    /// The memory, for work of this many steps. Quick work is not kept, since a sweep may have
    /// millions of boards.
    fn memory_for(&self, steps: u64) -> Option<&'a Memory> {
        self.memory.filter(|_| steps >= STEPS_WORTH_KEEPING)
    }

    /// `None` in Maker-Breaker, since the census stops play at either player's line.
    pub(super) fn census(&self) -> Option<&Census> {
        let recall = || {
            let board = Some(self.any_board()).filter(|_| self.game.has_census())?;
            let count = || positions::census(&board).map(Arc::new);
            match self.memory_for(positions::steps(&board)?) {
                Some(memory) => memory.censuses.get_or(&board, count),
                None => count(),
            }
        };
        self.census.get_or_init(recall).as_deref()
    }

    pub(super) fn outcome(&self) -> Option<Reason> {
        let setup = Setup { board: self.any_board(), game: self.game };
        self.or_fail(self.solver.unwrap_or(&Solver::default()).outcome(&setup))
    }

    fn or_fail<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.failure.set(Some(error))).ok()
    }

    pub(super) fn distinct_positions(&self) -> Option<u64> {
        let (board, census) = (self.board()?, self.census()?);
        let count = || positions::distinct_positions(board, census);
        match self.memory_for(positions::steps(&self.any_board())?) {
            Some(memory) => memory.distinct_positions.get_or(board, count),
            None => count(),
        }
    }
}
