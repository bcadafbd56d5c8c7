//! A proof of a board's outcome, and its checker.
//!
//! The checker takes nothing from the provers. It reads the enumerator's lines, and
//! turns to the formulas only for a counting argument about a board too large to list.

mod block;
mod corner;
mod cover;
mod guide;
mod json;
mod offers;
mod replay;
mod table;
mod verified;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::lines::{Cell, Lines};
use super::play::Player;
use super::strategy::{Cover, Goal, Pair, Strategy};
use super::{Outcome, counting};
use crate::base::diagnostic::Result;
use crate::base::progress::Progress;
use crate::maths::board::{Board, Shape};
use replay::Replay;

pub(super) use corner::{MAX_CORNER_CELLS, check_corner, longest_sides};
pub(super) use cover::{answers_due, check_cover};
pub(super) use guide::Guide;
pub(super) use table::{Side, Table};
pub use verified::Verified;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub board: Board,
    pub outcome: Outcome,
    pub(super) proof: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Proof {
    NoLines,
    ShortLines,
    ErdosSelfridge,
    Pairing(Vec<Pair>),
    Cover(Cover),
    NoDrawnFilling {
        #[serde(with = "json::shape")]
        corner: Shape,
    },
    /// The first player's for a win, and the second's for a draw.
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
    /// The name of the argument, as [`Reason::name`](super::Reason::name) gives it.
    pub fn reason(&self) -> &'static str {
        match self.proof {
            Proof::NoLines => "no-lines",
            Proof::ShortLines => "short-lines",
            Proof::ErdosSelfridge => "erdos-selfridge",
            Proof::Pairing(_) => "pairing",
            Proof::Cover(_) => "cover",
            Proof::NoDrawnFilling { .. } => "no-drawn-filling",
            Proof::Strategy(_) => "search",
        }
    }

    /// Checks that this proves its outcome on `board`. It is an error, and no verdict, if a pairing,
    /// a cover or a strategy is for a board too large to list.
    pub fn verify(&self, board: &Board, progress: &Progress) -> Result<Result<Verified<'_>, Flaw>> {
        if *board != self.board {
            return Ok(Err(Flaw(format!("it is for the board {}, not {board}", self.board))));
        }
        if let (Proof::NoDrawnFilling { corner }, Outcome::FirstPlayerWin) =
            (&self.proof, self.outcome)
        {
            return Ok(check_corner(board, corner).map(|()| Verified::new(self, None)));
        }
        Ok(match (Lines::of(board), &self.proof) {
            (Ok(lines), _) => {
                self.check(&lines, progress).map(|()| Verified::new(self, Some(&lines)))
            }
            (Err(error), Proof::Pairing(_) | Proof::Cover(_) | Proof::Strategy(_)) => {
                return Err(error);
            }
            (Err(_), _) => self.check_by_formula().map(|()| Verified::new(self, None)),
        })
    }

    fn check(&self, lines: &Lines, progress: &Progress) -> Result<(), Flaw> {
        let (count, length) = (lines.all.len(), lines.length());
        let most = lines.through.iter().map(Vec::len).max().unwrap_or(0);
        match (&self.proof, self.outcome) {
            (Proof::NoLines, Outcome::Draw) => {
                require(count == 0, || "the board has lines".to_owned())
            }
            (Proof::ShortLines, Outcome::FirstPlayerWin) => {
                require(length <= 2 && most >= length, || {
                    "no cell is a line, or lies on two lines of two cells".to_owned()
                })
            }
            (Proof::ErdosSelfridge, Outcome::Draw) => {
                require(length >= 64 || ((count + most) as u64) < 1 << length, || {
                    format!("{count} lines, plus {most} through one cell, is not under 2^{length}")
                })
            }
            (Proof::Pairing(pairs), Outcome::Draw) => check_cover(lines, pairs, &[]),
            (Proof::Cover(cover), Outcome::Draw) => check_cover(lines, &cover.pairs, &cover.blocks),
            (Proof::Strategy(strategy), Outcome::FirstPlayerWin | Outcome::Draw) => {
                let (owner, goal) = self.aim();
                check_strategy(lines, strategy, owner, goal, &[], progress).map(drop)
            }
            _ => Err(self.mismatch()),
        }
    }

    fn check_by_formula(&self) -> Result<(), Flaw> {
        match counting::settle(&self.board) {
            Some((reason, proof)) if proof == self.proof && reason.outcome() == self.outcome => {
                Ok(())
            }
            _ => Err(self.mismatch()),
        }
    }

    fn mismatch(&self) -> Flaw {
        let (reason, outcome) = (self.reason(), self.outcome.name());
        Flaw(format!("the argument `{reason}` does not show the outcome `{outcome}` on this board"))
    }

    fn aim(&self) -> (Player, Goal) {
        match self.outcome {
            Outcome::FirstPlayerWin => (Player::First, Goal::Win),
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
    progress: &Progress,
) -> Result<Option<Cell>, Flaw> {
    let replay = Replay::new(lines, strategy, goal);
    replay.check_entries(progress)?;
    replay.follow(owner, moves)
}

#[cfg(test)]
mod tests;
