//! Who wins, with a certificate.
//!
//! Two players take cells in turn, and the first to own a whole line wins. By strategy stealing the
//! second player cannot force a win from the empty board, so stopping the first proves a draw.
//!
//! - [`solve`] settles a board by `counting`, a `pairing`, `shared_pairs`, a `cover`, `search` or
//!   the lack of a drawn `filling`. It gives [`Outcome::Unknown`] where it has no proof.
//! - [`pairing()`] finds two cells for each line, whether or not counting settles the board.
//! - [`after`] settles a game in progress, where either player may be the winner.
//! - [`Certificate`] is a proof that can be saved, read back and verified. Once [`Verified`], it
//!   can `explain` its strategy, and play it.
//!
//! What a prover finds is reported only once the checker has accepted it. The provers run on
//! one thread, and outcomes, position counts and certificates are the same on every run.

mod after;
mod certificate;
mod counting;
mod cover;
mod explain;
mod filling;
mod lines;
mod outcome;
mod pairing;
mod play;
mod search;
mod shared_pairs;
mod strategy;
mod wording;

use crate::base::progress::Progress;
use crate::maths::board::Board;
use certificate::{Proof, check_cover};
use lines::{Lines, Size};
use search::{Found, Search};

pub use after::{Ending, after};
pub use certificate::{Certificate, Flaw, Verified};
pub use explain::{MainLine, Opening};
pub use lines::Cell;
pub use outcome::{Outcome, Reason};
pub use play::{Game, Player};
pub use strategy::Cover;

/// The positions that `toolkit solve` may search: enough for 4³.
pub const DEFAULT_BUDGET: u64 = 400_000_000;
/// The positions that one board of an experiment may search: enough for 7×7 with length 5.
pub const EXPERIMENT_BUDGET: u64 = 1_000_000;

/// For each cell along a line: to list it, and to pair or set up a search.
const NANOSECONDS_TO_LIST: u64 = 250;
const NANOSECONDS_A_POSITION: u64 = 150;

#[derive(Clone, Debug)]
pub struct Solution {
    pub outcome: Outcome,
    pub reason: Reason,
    /// The proof, unless the outcome is unknown.
    pub certificate: Option<Certificate>,
}

/// Says who wins from the empty board, with `budget` positions for a cover and for a search.
pub fn solve(board: &Board, budget: u64, progress: &Progress) -> Solution {
    let (reason, proof) = match prove(board, budget, progress) {
        Ok((reason, proof)) => (reason, Some(proof)),
        Err(reason) => (reason, None),
    };
    let outcome = reason.outcome();
    let certificate = proof.map(|proof| Certificate { board: board.clone(), outcome, proof });
    Solution { outcome, reason, certificate }
}

/// About how many nanoseconds [`solve`] takes, if it is not settled before its budget runs out.
pub fn steps(board: &Board, budget: u64) -> u64 {
    // Erdős–Selfridge, without the costly count of the lines through a cell.
    let is_hard = |size: &Size| board.length() > 2 && size.lines >> board.length().min(63) > 0;
    let Some(size) = Size::of(board).filter(is_hard) else { return 0 };
    let listing = size.cells_along_lines * NANOSECONDS_TO_LIST;
    if pairing::has_room(size) || shared_pairs::period(board).is_some() {
        return listing;
    }
    let to_cover =
        if can_try_blocks(size, budget).is_ok() { cover::likely_positions(size) } else { 0 };
    let is_covered = (1..=budget).contains(&to_cover);
    let to_search = if search::takes(size) && !is_covered { budget } else { 0 };
    match to_cover.min(budget).saturating_add(to_search) {
        0 => 0,
        positions => positions.saturating_mul(NANOSECONDS_A_POSITION).saturating_add(listing),
    }
}

/// Two flat indices for each line, in the enumerator's order, with no cell used twice. `None` if
/// there is no such pairing, or the board is too large to list.
pub fn pairing(board: &Board) -> Option<Vec<[u64; 2]>> {
    let pairs = pairing::find(&Lines::of(board).ok()?)?;
    Some(pairs.into_iter().map(|pair| pair.map(|cell| cell as u64)).collect())
}

/// A checked cover, which has no blocks if pairs are enough. `None` if none is found in the budget.
pub fn cover(board: &Board, budget: u64) -> Option<Cover> {
    find_cover(&Lines::of(board).ok()?, budget, &Progress::default()).ok()
}

fn prove(board: &Board, budget: u64, progress: &Progress) -> Result<(Reason, Proof), Reason> {
    if let Some(settled) = counting::settle(board) {
        return Ok(settled);
    }
    // The argument from fillings comes last, because it gives no strategy to play.
    prove_from_lines(board, budget, progress).or_else(|why_not| {
        let corner = filling::find(board).ok_or(why_not)?;
        Ok((Reason::NoDrawnFilling { corner: corner.clone() }, Proof::NoDrawnFilling { corner }))
    })
}

fn prove_from_lines(
    board: &Board,
    budget: u64,
    progress: &Progress,
) -> Result<(Reason, Proof), Reason> {
    let size = Size::of(board).ok_or(Reason::TooLarge)?;
    if !search::takes(size) && !pairing::has_room(size) && shared_pairs::period(board).is_none() {
        can_try_blocks(size, budget)?;
    }
    let lines = Lines::of(board).map_err(|_| Reason::TooLarge)?;
    match find_cover(&lines, budget, progress) {
        Ok(Cover { pairs, blocks }) if blocks.is_empty() => {
            return Ok((Reason::of_pairing(&pairs, lines.all.len()), Proof::Pairing(pairs)));
        }
        Ok(cover) => return Ok((Reason::of_cover(&cover), Proof::Cover(cover))),
        Err(why_not) if !search::takes(size) => return Err(why_not),
        Err(_) => {}
    }
    let mut search = Search::new(&lines, budget, progress);
    let Found { attacker_wins, strategy, .. } = search.can_win(Player::First, &[])?;
    let reason = Reason::Search { first_player_wins: attacker_wins, positions: search.positions() };
    Ok((reason, Proof::Strategy(strategy)))
}

fn can_try_blocks(size: Size, budget: u64) -> Result<(), Reason> {
    match cover::has_room(size) {
        true if cover::least_budget(size) <= budget => Ok(()),
        true => Err(Reason::Budget { positions: budget }),
        false => Err(Reason::TooLarge),
    }
}

/// Pairs, shared pairs, or pairs and blocks. The error is the reason if no search can follow.
fn find_cover(lines: &Lines, budget: u64, progress: &Progress) -> Result<Cover, Reason> {
    let is_sound = |pairs: &Vec<_>| check_cover(lines, pairs, &[]).is_ok();
    if let Some(pairs) = pairing::find(lines).or_else(|| shared_pairs::find(lines)).filter(is_sound)
    {
        return Ok(Cover { pairs, blocks: Vec::new() });
    }
    can_try_blocks(lines.size, budget)?;
    let cover = cover::find(lines, budget, progress).map_err(|failure| match failure {
        cover::Failure::OutOfBudget => Reason::Budget { positions: budget },
        cover::Failure::Stalled => Reason::TooLarge,
    })?;
    check_cover(lines, &cover.pairs, &cover.blocks).map_err(|_| Reason::Unconfirmed)?;
    Ok(cover)
}

#[cfg(test)]
mod tests;
