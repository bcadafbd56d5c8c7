//! The one way to ask who wins, from the empty board or from a position.

mod analysis;
mod ladder;
mod saved;

use std::sync::Arc;

use super::certificate::{Certificate, Verified};
use super::outcome::{Basis, Outcome, Reason};
use super::play::Game;
use super::provers::search::Search;
use super::setup::{Player, Setup};
use super::strategy::Cover;
use crate::base::diagnostic::Result;
use crate::base::memo::{Memo, STEPS_WORTH_KEEPING};
use crate::maths::any_board::Cell;
use ladder::Ladder;

pub use analysis::Analysis;
pub use ladder::steps;
pub use saved::SavedProof;

/// The positions that a question about one board may search: enough for 4⁴.
pub const BOARD_BUDGET: u64 = 400_000_000;

/// The positions that each board of a sweep, or a picture, may search: enough for 7×7 with length 5.
pub const SWEEP_BUDGET: u64 = 1_000_000;

/// The default is for a sweep, and has no certificates. Its copies share one memory.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    is_for_one_board: bool,
    /// The user's own budget, which holds for every question.
    budget: Option<u64>,
    proofs: Arc<[SavedProof]>,
    memory: Arc<Memory>,
}

/// Each answer is kept under its question and its budget.
#[derive(Debug, Default)]
struct Memory {
    outcomes: Memo<(Setup, u64), Reason>,
    analyses: Memo<(Setup, Vec<Cell>, u64, bool), Analysis>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub outcome: Outcome,
    pub reason: Reason,
    /// The proof, unless the outcome is unknown.
    pub certificate: Option<Certificate>,
}

impl Solver {
    pub fn for_one_board(&self) -> Self {
        Self { is_for_one_board: true, ..self.clone() }
    }

    pub fn for_a_sweep(&self) -> Self {
        Self { is_for_one_board: false, ..self.clone() }
    }

    /// With this many positions for a cover, and as many for a search. `None` changes nothing.
    pub fn with_budget(&self, budget: Option<u64>) -> Self {
        Self { budget: budget.or(self.budget), ..self.clone() }
    }

    pub fn with_proofs(&self, proofs: Vec<SavedProof>) -> Self {
        Self { proofs: proofs.into(), ..self.clone() }
    }

    fn budget(&self) -> u64 {
        self.budget.unwrap_or(if self.is_for_one_board { BOARD_BUDGET } else { SWEEP_BUDGET })
    }

    /// The positions to reckon with beforehand. One board seldom needs its whole budget, and its
    /// search says so itself if it may be long.
    pub fn expected_positions(&self) -> u64 {
        if self.is_for_one_board { self.budget().min(SWEEP_BUDGET) } else { self.budget() }
    }

    /// The games that it has certificates for.
    pub fn proved(&self) -> impl Iterator<Item = &Setup> {
        self.proofs.iter().map(|saved| &saved.certificate.setup)
    }

    fn proof(&self, setup: &Setup) -> Result<Option<Arc<Verified>>> {
        let saved = self.proofs.iter().find(|saved| saved.certificate.setup == *setup);
        saved.map(SavedProof::trusted).transpose()
    }

    /// Who wins from the empty board. It fails if the game's certificate is rejected.
    pub fn outcome(&self, setup: &Setup) -> Result<Reason> {
        let solve = || self.solve(setup).reason;
        Ok(match self.proof(setup)? {
            Some(proof) => proof.reason(),
            None if steps(setup, self.budget()) < STEPS_WORTH_KEEPING
                || is_costly_to_keep(setup) =>
            {
                solve()
            }
            None => self.memory.outcomes.get_or(&(setup.clone(), self.budget()), solve),
        })
    }

    /// Looks for a new proof of who wins from the empty board.
    pub fn solve(&self, setup: impl Into<Setup>) -> Solution {
        let (setup, budget) = (setup.into(), self.budget());
        let shown =
            Ladder::on_empty_board(&setup, budget).can_win(Player::First, &mut Search::new(budget));
        let (basis, proof) = match shown.and_then(|shown| shown.proof.ok_or(Basis::Unconfirmed)) {
            Ok((basis, proof)) => (basis, Some(proof)),
            Err(basis) => (basis, None),
        };
        let reason = Reason { game: setup.game, basis };
        let outcome = reason.outcome();
        let certificate = proof.map(|proof| Certificate { setup, outcome, proof });
        Solution { outcome, reason, certificate }
    }

    /// Who wins a game in progress, and with which move.
    pub fn analyse(&self, game: &Game) -> Result<Analysis> {
        let (proof, budget) = (self.proof(game.setup())?, self.budget());
        let question = (game.setup().clone(), game.cells_taken().to_vec(), budget, proof.is_some());
        Ok(self.memory.analyses.get_or(&question, || Analysis::of(game, proof.as_deref(), budget)))
    }

    /// A saved or a new proof that names its moves. If there is none, the reason says why.
    pub fn strategy(&self, setup: &Setup) -> Result<Result<Arc<Verified>, Reason>> {
        let names_moves = |proof: &Arc<Verified>| proof.owner().is_some();
        if let Some(proof) = self.proof(setup)?.filter(names_moves) {
            return Ok(Ok(proof));
        }
        let Solution { reason, certificate, .. } = self.solve(setup);
        let verified = certificate.map(|found| found.verify(setup)).transpose()?;
        Ok(verified.and_then(Result::ok).map(Arc::new).filter(names_moves).ok_or(reason))
    }

    /// A saved or a new cover, which has no blocks if pairs are enough.
    pub fn cover(&self, setup: &Setup) -> Result<Option<Cover>> {
        let saved = self.proof(setup)?.and_then(|proof| proof.cover());
        Ok(saved.or_else(|| Ladder::on_empty_board(setup, self.budget()).cover().ok().cloned()))
    }
}

/// Each cut of a large board is a copy of it, and a document may make thousands.
fn is_costly_to_keep(setup: &Setup) -> bool {
    setup.board.own().is_some_and(|own| !own.removed().is_empty() && own.lines().len() > 1000)
}
