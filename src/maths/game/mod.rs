//! Who wins, with a certificate.
//!
//! Two players take cells in turn. In the ordinary game the first to own a whole line wins, and by
//! strategy stealing the second player cannot force that from the empty board. In the Maker-Breaker
//! game only the first player's lines count. So in both, the question is whether the first player
//! can force a line.
//!
//! - A [`Setup`] names the game and the board.
//! - [`solve`] settles it by counting, a `pairing`, `shared_pairs`, a `cover`, `search` or the lack
//!   of a drawn `filling`. It gives [`Outcome::Unknown`] where it has no proof.
//! - [`pairing()`] finds two cells for each line, whether or not counting settles the board.
//! - [`after`] settles a [`Game`] in progress, where either player may be the winner.
//! - [`Certificate`] is a proof that can be saved, read back and verified. Once [`Verified`], it
//!   can `explain` its strategy, and `guide` play.
//!
//! What a prover finds is reported only once the checker has accepted it. The provers run on
//! one thread, and outcomes, position counts and certificates are the same on every run.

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

mod after;
mod explain;

use crate::base::progress::Progress;
use crate::maths::any_board::{AnyBoard, Size};
use certificate::{COUNTING_PROOFS, Formulas, Proof, by_listing, check_cover};
use provers::search::{self, Search, SearchResult};
use provers::{cover, filling, pairing, shared_pairs};

pub use after::{Analysis, after};
pub use certificate::{Certificate, Flaw, Verified};
pub use explain::{MainLine, Opening};
pub use guide::Playbook;
pub use lines::Lines;
pub use outcome::{Basis, Outcome, Reason};
pub use play::Game;
pub use setup::{GameKind, Player, Setup};
pub use strategy::Cover;

/// The positions that `toolkit solve` may search: enough for 4⁴.
pub const DEFAULT_BUDGET: u64 = 400_000_000;
/// The positions that one board of an experiment may search: enough for 7×7 with length 5.
pub const EXPERIMENT_BUDGET: u64 = 1_000_000;

/// The time to list one cell of one line, and then to pair it or to set up a search.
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
pub fn solve(setup: impl Into<Setup>, budget: u64, progress: &Progress) -> Solution {
    let setup = setup.into();
    let (basis, proof) = match prove(&setup, budget, progress) {
        Ok((basis, proof)) => (basis, Some(proof)),
        Err(basis) => (basis, None),
    };
    let reason = Reason { game: setup.game, basis };
    let outcome = reason.outcome();
    let certificate = proof.map(|proof| Certificate { setup, outcome, proof });
    Solution { outcome, reason, certificate }
}

/// About how many nanoseconds [`solve`] takes, if it is not settled before its budget runs out.
pub fn steps(setup: impl Into<Setup>, budget: u64) -> u64 {
    let Setup { board, game } = &setup.into();
    // Erdős–Selfridge, without the costly count of the lines through a cell.
    let is_hard = |size: &Size| board.length() > 2 && size.lines >> board.length().min(63) > 0;
    let Some(size) = board.size().ok().filter(is_hard) else { return 0 };
    let beck = board.regular().and_then(|board| Formulas::of(board).check(&Proof::Beck));
    if beck.is_some_and(|basis| basis.outcome(*game) != Outcome::Unknown) {
        return 0;
    }
    let listing = size.cells_along_lines * NANOSECONDS_TO_LIST;
    if may_have_pairing(board, size) {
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
pub fn pairing(board: impl Into<Setup>) -> Option<Vec<[u64; 2]>> {
    let pairs = pairing::find(&Lines::of(board).ok()?)?;
    Some(pairs.into_iter().map(|pair| pair.map(|cell| cell as u64)).collect())
}

/// A checked cover, which has no blocks if pairs are enough. `None` if none is found in the budget.
pub fn cover(board: impl Into<Setup>, budget: u64) -> Option<Cover> {
    find_cover(&Lines::of(board).ok()?, budget, &Progress::default()).ok()
}

fn prove(setup: &Setup, budget: u64, progress: &Progress) -> Result<(Basis, Proof), Basis> {
    let Some(board) = setup.board.regular() else {
        return prove_from_lines(setup, budget, progress);
    };
    let formulas = Formulas::of(board);
    if let Some(settled) = by_counting(setup.game, |proof| formulas.check(proof)) {
        return Ok(settled);
    }
    // The argument from fillings comes last, because it gives no strategy to play.
    prove_from_lines(setup, budget, progress).or_else(|why_not| {
        let corner = filling::find(board).ok_or(why_not)?;
        Ok((Basis::NoDrawnFilling { corner: corner.clone() }, Proof::NoDrawnFilling { corner }))
    })
}

/// The first counting argument that holds, and that settles this game.
fn by_counting(game: GameKind, check: impl Fn(&Proof) -> Option<Basis>) -> Option<(Basis, Proof)> {
    let applies = |proof: &Proof| *proof != Proof::Beck || game.obeys_beck();
    COUNTING_PROOFS.into_iter().filter(applies).find_map(|proof| Some((check(&proof)?, proof)))
}

fn may_have_pairing(board: &AnyBoard, size: Size) -> bool {
    pairing::has_room(size) || board.regular().and_then(shared_pairs::period).is_some()
}

fn prove_from_lines(
    setup: &Setup,
    budget: u64,
    progress: &Progress,
) -> Result<(Basis, Proof), Basis> {
    let size = setup.board.size().map_err(|_| Basis::TooLarge)?;
    // The formulas give only a bound for Beck's criterion, and nothing for an own board.
    let has_room_for_beck = setup.game.obeys_beck() && size.lines > size.cells;
    let may_count = setup.board.own().is_some() || has_room_for_beck;
    if !may_count && !search::takes(size) && !may_have_pairing(&setup.board, size) {
        can_try_blocks(size, budget)?;
    }
    let lines = Lines::of(setup).map_err(|_| Basis::TooLarge)?;
    if let Some(settled) = by_counting(setup.game, |proof| by_listing(&lines, proof)) {
        return Ok(settled);
    }
    match find_cover(&lines, budget, progress) {
        Ok(Cover { pairs, blocks }) if blocks.is_empty() => {
            return Ok((Basis::of_pairing(&pairs, lines.all.len()), Proof::Pairing(pairs)));
        }
        Ok(cover) => return Ok((Basis::of_cover(&cover), Proof::Cover(cover))),
        Err(why_not) if !search::takes(size) => return Err(why_not),
        Err(_) => {}
    }
    let mut search = Search::new(&lines, budget, progress);
    let SearchResult { attacker_wins, strategy, .. } = search.can_win(Player::First, &[])?;
    let basis = Basis::Search { first_player_wins: attacker_wins, positions: search.positions() };
    Ok((basis, Proof::Strategy(strategy)))
}

fn can_try_blocks(size: Size, budget: u64) -> Result<(), Basis> {
    match cover::has_room(size) {
        true if cover::least_budget(size) <= budget => Ok(()),
        true => Err(Basis::Budget { positions: budget }),
        false => Err(Basis::TooLarge),
    }
}

/// Pairs, shared pairs, or pairs and blocks. The error says why none was found.
fn find_cover(lines: &Lines, budget: u64, progress: &Progress) -> Result<Cover, Basis> {
    let is_sound = |pairs: &Vec<_>| check_cover(lines, pairs, &[]).is_ok();
    if let Some(pairs) = pairing::find(lines).or_else(|| shared_pairs::find(lines)).filter(is_sound)
    {
        return Ok(Cover { pairs, blocks: Vec::new() });
    }
    can_try_blocks(lines.size, budget)?;
    let cover = cover::find(lines, budget, progress).map_err(|failure| match failure {
        cover::Failure::OutOfBudget => Basis::Budget { positions: budget },
        cover::Failure::Stalled => Basis::TooLarge,
    })?;
    check_cover(lines, &cover.pairs, &cover.blocks).map_err(|_| Basis::Unconfirmed)?;
    Ok(cover)
}

#[cfg(test)]
mod tests;
