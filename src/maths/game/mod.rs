//! Who wins, with a certificate.
//!
//! Two players take cells in turn. In the ordinary game the first to own a whole line wins, and by
//! strategy stealing the second player cannot force that from the empty board. In the Maker-Breaker
//! game only the first player's lines count. So in both, the question is whether the first player
//! can force a line.
//!
//! - A [`Setup`] names the game and the board.
//! - A [`Solver`] settles it, or a [`Game`] in progress, by counting or by one of the `provers`. It
//!   gives [`Outcome::Unknown`] where it has no proof.
//! - [`pairing()`] finds two cells for each line, whether or not counting settles the board.
//! - [`Certificate`] is a proof that can be saved, read back and verified. Once [`Verified`], it
//!   can `explain` its strategy, and `guide` play.
//!
//! What a prover finds is reported only once the checker has accepted it. The provers run on
//! one thread, and outcomes, position counts and certificates are the same on every run.

use crate::maths::any_board::Cell;
// Each group imports only from those above it.

mod setup;

mod lines;
mod strategy;

mod outcome;

mod certificate;

mod play;
mod provers;

mod guide;
mod wording;

mod explain;
mod solver;

pub use certificate::{Certificate, Verified};
pub use explain::{MainLine, Opening};
pub use guide::Playbook;
pub use outcome::{Basis, Outcome, Reason};
pub use play::{Game, read_position};
pub use setup::{GameKind, Player, Setup};
pub use solver::{SWEEP_BUDGET, SavedProof, Solution, Solver, steps};
pub use strategy::Cover;

/// It goes with every table of outcomes, for those who have Connect Four in mind.
pub const NO_GRAVITY: &str = "There is no gravity: a player may take any free cell.";

/// Two flat indices for each line, in the enumerator's order, with no cell used twice. `None` if
/// there is no such pairing, or the board is too large to list.
pub fn pairing(board: impl Into<Setup>) -> Option<Vec<[Cell; 2]>> {
    provers::pairing::find(&lines::Lines::of(board).ok()?)
}

/// For each cell, the least one at which a move would come to the same, by symmetry.
pub fn least_alike(game: &Game) -> Vec<Cell> {
    provers::search::least_alike(&game.lines, &game.holders())
}

#[cfg(test)]
mod tests;
