//! What a run may use to say who wins.

use std::path::PathBuf;
use std::sync::Arc;

use crate::maths::board::Board;
use crate::maths::game::{self, Reason, Verified};
use crate::maths::metric::Memory;

#[derive(Clone, Debug)]
pub struct Games {
    /// Positions to search on each board that has no proof here.
    pub budget: u64,
    pub proofs: Arc<[SavedProof]>,
    pub memory: Arc<Memory>,
}

/// What a certificate was verified to prove.
#[derive(Debug)]
pub struct SavedProof {
    pub file: PathBuf,
    pub board: Board,
    pub reason: Reason,
    pub verified: Arc<Verified>,
}

impl Default for Games {
    fn default() -> Self {
        Self { budget: game::EXPERIMENT_BUDGET, proofs: Arc::default(), memory: Arc::default() }
    }
}

impl Games {
    pub fn proof(&self, board: &Board) -> Option<&SavedProof> {
        self.proofs.iter().find(|proof| proof.board == *board)
    }

    /// The positions that this board may take to settle.
    pub fn budget_for(&self, board: &Board) -> u64 {
        if self.proof(board).is_some() { 0 } else { self.budget }
    }
}
