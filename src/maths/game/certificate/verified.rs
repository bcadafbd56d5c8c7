//! What can be read from a certificate once the checker has accepted it.

use std::fmt;

use super::replay::Replay;
use super::{Certificate, Proof};
use crate::base::exact::grouped;
use crate::maths::board::Board;
use crate::maths::game::lines::{Cell, Lines};
use crate::maths::game::play::Player;
use crate::maths::game::strategy::{Block, Cover, Goal, Pair};
use crate::maths::game::{Outcome, Reason};

/// A certificate that the checker has accepted. It displays as a sentence on what was checked.
#[derive(Debug)]
pub struct Verified<'a> {
    pub(super) certificate: &'a Certificate,
    /// `None` if the board's lines were not listed.
    walked: Option<Walked>,
}

#[derive(Clone, Copy, Debug)]
struct Walked {
    lines: usize,
    most_through_cell: usize,
}

impl<'a> Verified<'a> {
    pub(super) fn new(certificate: &'a Certificate, lines: Option<&Lines>) -> Self {
        let walked = lines.map(|lines| Walked {
            lines: lines.all.len(),
            most_through_cell: lines.through.iter().map(Vec::len).max().unwrap_or(0),
        });
        Self { certificate, walked }
    }

    pub fn board(&self) -> &'a Board {
        &self.certificate.board
    }

    /// The reason that [`solve`](crate::maths::game::solve) gives with such a proof. A strategy has
    /// its count of entries in place of the positions searched, which cannot be checked.
    pub fn reason(&self) -> Reason {
        let length = self.board().length();
        match (&self.certificate.proof, self.walked) {
            (Proof::Cover(cover), _) => Reason::of_cover(cover),
            (Proof::NoDrawnFilling { corner }, _) => {
                Reason::NoDrawnFilling { corner: corner.clone() }
            }
            (Proof::Strategy(strategy), _) => Reason::SavedSearch {
                first_player_wins: self.certificate.outcome == Outcome::FirstPlayerWin,
                entries: strategy.entries.len() as u64,
            },
            (Proof::NoLines, _) => Reason::NoLines,
            (Proof::ShortLines, _) => Reason::ShortLines { length },
            (Proof::Pairing(pairs), Some(walked)) => Reason::of_pairing(pairs, walked.lines),
            (Proof::ErdosSelfridge, Some(walked)) => Reason::ErdosSelfridge {
                lines: walked.lines.into(),
                most_through_cell: walked.most_through_cell.into(),
                is_exact: true,
                length,
            },
            (Proof::Pairing(_) | Proof::ErdosSelfridge, None) => {
                super::counting::settle(self.board()).map_or(Reason::Unconfirmed, |found| found.0)
            }
        }
    }

    /// The cover, if the proof is one. A pairing is a cover with no blocks.
    pub fn cover(&self) -> Option<Cover> {
        let (pairs, blocks) = self.pairs_and_blocks()?;
        Some(Cover { pairs: pairs.to_vec(), blocks: blocks.to_vec() })
    }

    pub(in crate::maths::game) fn pairs_and_blocks(&self) -> Option<(&'a [Pair], &'a [Block])> {
        match &self.certificate.proof {
            Proof::Pairing(pairs) => Some((pairs, &[])),
            Proof::Cover(cover) => Some((&cover.pairs, &cover.blocks)),
            _ => None,
        }
    }

    /// Whether `attacker` wins after these moves, and the strategy's next move, if it says.
    pub(in crate::maths::game) fn consult(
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

    pub(super) fn proof_on(&self, lines: &Lines) -> Option<&'a Proof> {
        (lines.grid.board == *self.board()).then_some(&self.certificate.proof)
    }
}

impl fmt::Display for Verified<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.certificate.proof {
            Proof::Pairing(pairs) => {
                let pairs = grouped(pairs.len());
                write!(f, "Its {pairs} pairs share no cell, and every line holds one.")
            }
            Proof::Cover(Cover { pairs, blocks }) => write!(
                f,
                "Its {} pairs and {} blocks share no cell, the second player holds each block, and \
                 every line has a pair or a segment of a block.",
                grouped(pairs.len()),
                grouped(blocks.len())
            ),
            Proof::NoDrawnFilling { corner } => {
                write!(f, "The board contains {corner}, and every filling of that makes a line.")
            }
            Proof::Strategy(strategy) => write!(
                f,
                "The {}'s strategy meets every reply. Entries checked: {}.",
                self.certificate.aim().0,
                grouped(strategy.entries.len())
            ),
            _ if self.walked.is_none() => f.write_str(
                "Its counting argument holds by formula; the board is too large to list its lines.",
            ),
            _ => {
                f.write_str("Its counting argument holds for the lines found by walking the board.")
            }
        }
    }
}
