//! A proof of a board's outcome, and its checker.
//!
//! The checker calls none of the provers. It reads the listed lines, and turns to the formulas only
//! for a counting argument about a board too large to list.

mod block;
mod corner;
mod counts;
mod cover;
mod json;
mod name;
mod offers;
mod replay;
mod table;
mod verified;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::lines::Lines;
use super::outcome::{Basis, Outcome};
use super::setup::{Player, Setup};
use super::strategy::{Cover, Goal, Pair, Strategy};
use crate::base::diagnostic::Result;
use crate::maths::any_board::Cell;
use crate::maths::board::Shape;

pub(super) use corner::{MAX_CORNER_CELLS, check_corner, longest_sides};
pub(super) use counts::{COUNTING_PROOFS, Formulas, by_listing, most_through_two_cells};
pub(super) use cover::{answers_due, check_cover};
pub(super) use replay::Replay;
pub(super) use table::{MarkedBoard, Side, WHOLE};
pub use verified::{Method, Verified};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub setup: Setup,
    pub outcome: Outcome,
    pub(super) proof: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Proof {
    NoLines,
    ShortLines,
    ErdosSelfridge,
    Beck,
    Pairing(Vec<Pair>),
    Cover(Cover),
    NoDrawnFilling {
        #[serde(with = "json::shape")]
        corner: Shape,
    },
    /// The first player's if that player wins, and otherwise the second's.
    Strategy(Strategy),
}

/// Why a certificate does not prove what it claims.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw(String);

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn require(holds: bool, flaw: impl FnOnce() -> String) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw(flaw())) }
}

impl Certificate {
    /// Checks that this proves its outcome for `setup`. It is an error, and no verdict, if the check
    /// needs the lines of a board too large to list.
    pub fn verify(&self, setup: impl Into<Setup>) -> Result<Result<Verified, Flaw>> {
        let setup = setup.into();
        if setup != self.setup {
            let (stated, asked) = (self.setup.to_string(), setup.to_string());
            return Ok(Err(Flaw(match stated == asked {
                true => format!("it is for other lines than those of {asked}"),
                false => format!("it is for the board {stated}, not {asked}"),
            })));
        }
        if let Some(Err(flaw)) = self.setup.board.own().map(name::check) {
            return Ok(Err(flaw));
        }
        let regular = setup.board.regular();
        let (shown, is_listed) = match (&self.proof, regular) {
            (Proof::NoDrawnFilling { corner }, Some(board)) => {
                let basis = Basis::NoDrawnFilling { corner: corner.clone() };
                (check_corner(board, corner).map(|()| basis), false)
            }
            (proof, _) => match (Lines::of(&self.setup), regular) {
                (Ok(lines), _) => (self.check(&lines), true),
                (Err(_), Some(board)) if COUNTING_PROOFS.contains(proof) => {
                    (Formulas::of(board).check(proof).ok_or_else(|| self.mismatch()), false)
                }
                (Err(error), _) => return Err(error),
            },
        };
        Ok(shown.and_then(|basis| {
            let outcome = basis.outcome(setup.game);
            require(outcome == self.outcome && outcome != Outcome::Unknown, || self.mismatch().0)?;
            Ok(Verified { certificate: self.clone(), basis, is_listed })
        }))
    }

    /// What the proof shows about these lines, which the caller compares with the stated outcome.
    fn check(&self, lines: &Lines) -> Result<Basis, Flaw> {
        match &self.proof {
            Proof::NoLines | Proof::ShortLines | Proof::ErdosSelfridge | Proof::Beck => {
                by_listing(lines, &self.proof).ok_or_else(|| self.mismatch())
            }
            Proof::Pairing(pairs) => {
                check_cover(lines, pairs, &[]).map(|()| Basis::of_pairing(pairs, lines.all.len()))
            }
            Proof::Cover(cover) => {
                check_cover(lines, &cover.pairs, &cover.blocks).map(|()| Basis::of_cover(cover))
            }
            Proof::NoDrawnFilling { .. } => Err(Flaw("a board of own lines has no corner".into())),
            Proof::Strategy(strategy) => {
                let (owner, goal) = self.aim();
                check_strategy(lines, strategy, owner, goal, &[])?;
                let entries = strategy.entries.len() as u64;
                Ok(Basis::SavedSearch { first_player_wins: goal == Goal::Win, entries })
            }
        }
    }

    fn mismatch(&self) -> Flaw {
        let outcome = self.outcome.name();
        Flaw(format!("its argument does not show the outcome `{outcome}` on {}", self.setup))
    }

    fn aim(&self) -> (Player, Goal) {
        match self.outcome.winner() {
            Some(Player::First) => (Player::First, Goal::Win),
            _ => (Player::Second, Goal::Hold),
        }
    }
}

/// Checks that a strategy reaches its goal after these moves, and gives the owner's next move.
pub(super) fn check_strategy(
    lines: &Lines,
    strategy: &Strategy,
    owner: Player,
    goal: Goal,
    moves: &[Cell],
) -> Result<Option<Cell>, Flaw> {
    let replay = Replay::new(lines, strategy, owner, goal);
    replay.check_entries()?;
    replay.follow(moves)
}

#[cfg(test)]
mod tests;
