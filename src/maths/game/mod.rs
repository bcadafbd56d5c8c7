//! Who wins, with a certificate.
//!
//! Two players take cells in turn, and the first to own a whole line wins. By strategy stealing the
//! second player cannot force a win from the empty board, so stopping the first proves a draw.
//!
//! - [`solve`] settles a board by `counting`, then by a `pairing`, then by `search`. It takes any
//!   board, and gives [`Outcome::Unknown`] with the [`Reason`] where it has no proof.
//! - [`pairing()`] finds two cells for each line, whether or not counting settles the board.
//! - [`after`] settles a game in progress, where either player may be the winner.
//! - [`Certificate`] is a proof that can be saved, read back and verified.
//!
//! What the search finds is reported only once the checker has accepted it. The search runs on
//! one thread, and outcomes, position counts and certificates are the same on every run.

mod after;
mod certificate;
mod counting;
mod lines;
mod outcome;
mod pairing;
mod play;
mod search;
mod strategy;

use crate::base::progress::Progress;
use crate::maths::board::Board;
use certificate::Proof;
use lines::Lines;
use search::{Found, Search};

pub use after::{Ending, after};
pub use certificate::{Certificate, Verified};
pub use outcome::{Outcome, Reason};
pub use play::{Game, Player};

/// The positions that `toolkit solve` may search: enough for 4³.
pub const DEFAULT_BUDGET: u64 = 400_000_000;
/// The positions that one board of an experiment may search: enough for 5×5 with length 4.
pub const EXPERIMENT_BUDGET: u64 = 4_000_000;

#[derive(Clone, Debug)]
pub struct Solution {
    pub outcome: Outcome,
    pub reason: Reason,
    /// The proof, unless the outcome is unknown.
    pub certificate: Option<Certificate>,
}

/// Says who wins from the empty board, searching at most `budget` positions.
pub fn solve(board: &Board, budget: u64, progress: &Progress) -> Solution {
    let (reason, proof) = match prove(board, budget, progress) {
        Ok((reason, proof)) => (reason, Some(proof)),
        Err(reason) => (reason, None),
    };
    let outcome = reason.outcome();
    let certificate = proof.map(|proof| Certificate { board: board.clone(), outcome, proof });
    Solution { outcome, reason, certificate }
}

/// At most about how many steps [`solve`] takes, where a step is a nanosecond or so.
pub fn steps(board: &Board, budget: u64) -> u64 {
    let is_searched =
        counting::settle(board).is_none() && lines::Size::of(board).is_some_and(search::takes);
    if is_searched { budget.saturating_mul(100) } else { 0 }
}

/// Two flat indices for each line, in the enumerator's order, with no cell used twice. `None` if
/// there is no such pairing, or the board is too large to list.
pub fn pairing(board: &Board) -> Option<Vec<[u64; 2]>> {
    let pairs = pairing::find(&Lines::of(board).ok()?)?;
    Some(pairs.into_iter().map(|pair| pair.map(|cell| cell as u64)).collect())
}

fn prove(board: &Board, budget: u64, progress: &Progress) -> Result<(Reason, Proof), Reason> {
    if let Some(settled) = counting::settle(board) {
        return Ok(settled);
    }
    let size = lines::Size::of(board).ok_or(Reason::TooLarge)?;
    if !pairing::has_room(size) && !search::takes(size) {
        return Err(Reason::TooLarge);
    }
    let lines = Lines::of(board).map_err(|_| Reason::TooLarge)?;
    if let Some(pairs) = pairing::find(&lines) {
        return Ok((Reason::Pairing { pairs: pairs.len() as u64 }, Proof::Pairing(pairs)));
    }
    let mut search = Search::new(&lines, budget, progress);
    let Found { attacker_wins, strategy, .. } = search.can_win(Player::First, &[])?;
    let reason = Reason::Search { first_player_wins: attacker_wins, positions: search.positions() };
    Ok((reason, Proof::Strategy(strategy)))
}

#[cfg(test)]
mod tests;
