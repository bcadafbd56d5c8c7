//! A board about to be measured, and the slow work that its metrics share.

use std::cell::{Cell, OnceCell};
use std::hash::Hash;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::diagnostic::{Error, Result};
use crate::base::memo::{Memo, STEPS_WORTH_KEEPING};
use crate::maths::any_board::{AnyBoard, OwnBoard};
use crate::maths::board::Board;
use crate::maths::count::Counts;
use crate::maths::frontier::{self, Marking};
use crate::maths::game::Solver;
use crate::maths::game::{GameKind, Reason, Setup};
use crate::maths::positions::{self, Census, Classes, Start};

pub struct Subject<'a> {
    pub(super) source: Source<'a>,
    game: GameKind,
    solver: Option<&'a Solver>,
    /// Where play starts, if not from the empty board.
    start: Option<&'a Start>,
    census: OnceCell<Option<Arc<Census>>>,
    classes: OnceCell<Option<Classes>>,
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
    censuses: Memo<Start, Arc<Census>>,
    classes: Memo<Board, Option<Classes>>,
    markings: Memo<(AnyBoard, Marking), Result<Vec<BigUint>>>,
}

impl<'a> Subject<'a> {
    /// A board with the ordinary game, the default budget and no memory.
    pub fn new(board: &'a Board) -> Self {
        Self::from_source(Source::Formulas(Counts::of(board)))
    }

    fn from_source(source: Source<'a>) -> Self {
        let (census, classes, failure) = Default::default();
        Self {
            source,
            game: GameKind::Ordinary,
            solver: None,
            start: None,
            census,
            classes,
            failure,
            memory: None,
        }
    }

    pub fn of(board: &'a AnyBoard, game: GameKind, solver: &'a Solver, memory: &'a Memory) -> Self {
        let source = match board {
            AnyBoard::Regular(board) => Source::Formulas(Counts::of(board)),
            AnyBoard::Own(own) => Source::Lines(own),
        };
        Self { game, solver: Some(solver), memory: Some(memory), ..Self::from_source(source) }
    }

    pub fn starting(self, start: Option<&'a Start>) -> Self {
        Self { start, ..self }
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

    /// The result of some work, from the memory if it is there. Quick work is not kept, since a sweep
    /// may have millions of boards.
    fn recall<K: Clone + Eq + Hash, V: Clone>(
        &self,
        memo: fn(&Memory) -> &Memo<K, V>,
        key: &K,
        steps: u64,
        work: impl FnOnce() -> V,
    ) -> V {
        match self.memory.filter(|_| steps >= STEPS_WORTH_KEEPING) {
            Some(memory) => memo(memory).get_or(key, work),
            None => work(),
        }
    }

    /// `None` in Maker-Breaker, since the census stops play at either player's line.
    pub(super) fn census(&self) -> Option<&Census> {
        let count = || {
            let board = Some(self.any_board()).filter(|_| self.game.has_census())?;
            let start = self.start.cloned().or_else(|| Start::of_board(&board))?;
            Some(self.recall(|it| &it.censuses, &start, start.steps(), || Arc::new(start.census())))
        };
        self.census.get_or_init(count).as_deref()
    }

    pub(super) fn outcome(&self) -> Option<Reason> {
        let setup = Setup { board: self.any_board(), game: self.game };
        self.or_fail(self.solver.unwrap_or(&Solver::default()).outcome(&setup))
    }

    fn or_fail<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.failure.set(Some(error))).ok()
    }

    pub(super) fn classes(&self) -> Option<&Classes> {
        let count = || {
            let (board, census, steps) =
                (self.board()?, self.census()?, positions::steps(&self.any_board())?);
            self.recall(|it| &it.classes, board, steps, || positions::classes(board, census))
        };
        self.classes.get_or_init(count).as_ref()
    }

    pub(super) fn markings(&self, marking: Marking) -> Option<Vec<BigUint>> {
        let key = (self.any_board(), marking);
        let steps = self.or_fail(frontier::steps(&key.0, marking))?;
        self.or_fail(self.recall(
            |it| &it.markings,
            &key,
            steps,
            || frontier::counts(&key.0, marking),
        ))
    }
}
