//! A proof of a board's outcome, and its checker.
//!
//! The checker takes nothing from the search or the matching. It reads the enumerator's lines, and
//! turns to the formulas only for a counting argument about a board too large to list.

mod file;
mod replay;
mod table;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::lines::{Cell, Lines};
use super::play::Player;
use super::strategy::{Goal, Strategy};
use super::{Outcome, counting};
use crate::base::diagnostic::Result;
use crate::base::exact::grouped;
use crate::base::progress::Progress;
use crate::maths::board::Board;
use replay::Replay;

pub(super) use table::Table;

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
    Pairing(Vec<[Cell; 2]>),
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

/// A certificate that the checker has accepted. It displays as a sentence on what was checked.
#[derive(Debug)]
pub struct Verified<'a> {
    certificate: &'a Certificate,
    is_by_formula: bool,
}

impl Certificate {
    /// The name of the argument, as [`Reason::name`](super::Reason::name) gives it.
    pub fn reason(&self) -> &'static str {
        match self.proof {
            Proof::NoLines => "no-lines",
            Proof::ShortLines => "short-lines",
            Proof::ErdosSelfridge => "erdos-selfridge",
            Proof::Pairing(_) => "pairing",
            Proof::Strategy(_) => "search",
        }
    }

    /// Checks that this proves its outcome on `board`. It is an error, and no verdict, if a pairing
    /// or a strategy is for a board too large to list.
    pub fn verify(&self, board: &Board, progress: &Progress) -> Result<Result<Verified<'_>, Flaw>> {
        if *board != self.board {
            return Ok(Err(Flaw(format!("it is for the board {}, not {board}", self.board))));
        }
        let lines = Lines::of(board);
        let is_by_formula = lines.is_err();
        let checked = match (lines, &self.proof) {
            (Ok(lines), _) => self.check(&lines, progress),
            (Err(error), Proof::Pairing(_) | Proof::Strategy(_)) => return Err(error),
            (Err(_), _) => self.check_by_formula(),
        };
        Ok(checked.map(|()| Verified { certificate: self, is_by_formula }))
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
            (Proof::Pairing(pairs), Outcome::Draw) => check_pairing(lines, pairs),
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

fn check_pairing(lines: &Lines, pairs: &[[Cell; 2]]) -> Result<(), Flaw> {
    let mut partners = vec![None; lines.cells()];
    for (cell, partner) in pairs.iter().flat_map(|&[one, other]| [(one, other), (other, one)]) {
        require(cell < lines.cells(), || format!("cell {cell} is not on the board"))?;
        let is_new = partners[cell].replace(partner).is_none();
        require(is_new, || format!("the pairing uses {} twice", lines.cell_text(cell)))?;
    }
    lines.all.iter().try_for_each(|line| {
        let is_paired =
            |&cell: &Cell| partners[cell].is_some_and(|p| line.binary_search(&p).is_ok());
        require(line.iter().any(is_paired), || {
            format!("the line {} holds no pair", lines.cells_text(line))
        })
    })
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

impl Verified<'_> {
    pub(super) fn pairs(&self, lines: &Lines) -> Option<&[[Cell; 2]]> {
        match self.proof_on(lines)? {
            Proof::Pairing(pairs) => Some(pairs),
            _ => None,
        }
    }

    /// Whether `attacker` wins after these moves, and the strategy's next move, if it says.
    pub(super) fn consult(
        &self,
        lines: &Lines,
        attacker: Player,
        moves: &[Cell],
    ) -> Option<(bool, Option<Cell>)> {
        let (Proof::Strategy(strategy), Player::First) = (self.proof_on(lines)?, attacker) else {
            return None;
        };
        let (owner, goal) = self.certificate.aim();
        let next = Replay::new(lines, strategy, goal).follow(owner, moves).ok()?;
        Some((goal == Goal::Win, next))
    }

    fn proof_on(&self, lines: &Lines) -> Option<&Proof> {
        (lines.grid.board == self.certificate.board).then_some(&self.certificate.proof)
    }
}

impl fmt::Display for Verified<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.certificate.proof {
            Proof::Pairing(pairs) => {
                write!(
                    f,
                    "Its {} pairs share no cell, and every line holds one.",
                    grouped(pairs.len())
                )
            }
            Proof::Strategy(strategy) => write!(
                f,
                "The {}'s strategy meets every reply. Entries checked: {}.",
                self.certificate.aim().0,
                grouped(strategy.entries.len())
            ),
            _ if self.is_by_formula => f.write_str(
                "Its counting argument holds by formula; the board is too large to list its lines.",
            ),
            _ => {
                f.write_str("Its counting argument holds for the lines found by walking the board.")
            }
        }
    }
}

#[cfg(test)]
mod tests;
