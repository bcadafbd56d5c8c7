//! What can be read from a certificate once the checker has accepted it.

use std::fmt;

use serde::Serialize;

use super::replay::Replay;
use super::{Certificate, Proof};
use crate::base::diagnostic::counted;
use crate::base::exact::grouped;
use crate::maths::game::lines::Lines;
use crate::maths::game::outcome::{Basis, Reason};
use crate::maths::game::setup::{Player, Setup};
use crate::maths::game::strategy::{Block, Cover, Pair, Strategy};

/// A certificate that the checker has accepted. It displays as a sentence on what was checked.
#[derive(Debug)]
pub struct Verified {
    pub(super) certificate: Certificate,
    pub(super) basis: Basis,
    /// Whether the board's lines were listed for the check.
    pub(super) is_listed: bool,
}

/// How the owner of a proof chooses a move, when no move wins at once.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method<'a> {
    /// Take the cell at which the first player's unblocked lines weigh most, and the first of a tie.
    /// A line's weight doubles with each of that player's marks on it.
    Heaviest,
    /// Answer inside the pair or block. If none calls for it, take the heaviest cell.
    Cover {
        pairs: &'a [Pair],
        blocks: &'a [Block],
    },
    Strategy(&'a Strategy),
}

impl Verified {
    pub fn setup(&self) -> &Setup {
        &self.certificate.setup
    }

    /// The reason that the solver gives with such a proof. A strategy has
    /// its count of entries in place of the positions searched, which cannot be checked.
    pub fn reason(&self) -> Reason {
        Reason { game: self.setup().game, basis: self.basis.clone() }
    }

    /// The player whose strategy this holds. `None` if the proof names no moves.
    pub fn owner(&self) -> Option<Player> {
        self.method().map(|_| self.certificate.aim().0)
    }

    /// `None` if the proof names no moves.
    pub fn method(&self) -> Option<Method<'_>> {
        Some(match &self.certificate.proof {
            // With lines of two cells, the first player starts at a cell with the most lines.
            Proof::NoLines | Proof::ShortLines | Proof::ErdosSelfridge | Proof::Beck => {
                Method::Heaviest
            }
            Proof::Pairing(pairs) => Method::Cover { pairs, blocks: &[] },
            Proof::Cover(Cover { pairs, blocks }) => Method::Cover { pairs, blocks },
            Proof::Strategy(strategy) => Method::Strategy(strategy),
            Proof::NoDrawnFilling { .. } => return None,
        })
    }

    /// The cover, if the proof is one. A pairing is a cover with no blocks.
    pub fn cover(&self) -> Option<Cover> {
        let Method::Cover { pairs, blocks } = self.method()? else { return None };
        Some(Cover { pairs: pairs.to_vec(), blocks: blocks.to_vec() })
    }

    /// The strategy, ready to be followed, if the proof is one.
    pub(in crate::maths::game) fn replay<'a>(&'a self, lines: &'a Lines) -> Option<Replay<'a>> {
        let Method::Strategy(strategy) = self.method()? else { return None };
        let (owner, goal) = self.certificate.aim();
        Some(Replay::new(lines, strategy, owner, goal))
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match &self.certificate.proof {
            Proof::Pairing(pairs) => {
                format!(
                    "Its {} pairs share no cell, and every line holds one.",
                    grouped(pairs.len())
                )
            }
            Proof::Cover(Cover { pairs, blocks }) => format!(
                "Its {} pairs and {} blocks share no cell, the second player holds each block, and \
                 every line has a pair or a segment of a block.",
                grouped(pairs.len()),
                grouped(blocks.len())
            ),
            Proof::NoDrawnFilling { corner } => {
                format!("The board contains {corner}, and every filling of that makes a line.")
            }
            Proof::Strategy(strategy) => format!(
                "The {}'s strategy meets every reply. Entries checked: {}.",
                self.certificate.aim().0,
                grouped(strategy.entries.len())
            ),
            _ if self.is_listed => {
                "Its counting argument holds for the lines found by walking the board.".to_owned()
            }
            _ => {
                "Its counting argument holds by formula; the board is too large to list its lines."
                    .to_owned()
            }
        };
        f.write_str(&self.setup().game.with_player_names(&text))?;
        let Some(own) = self.setup().board.own() else { return Ok(()) };
        let [cells, lines] = [(own.cells().len(), "cell"), (own.lines().len(), "line")]
            .map(|(count, noun)| counted(grouped(count), noun));
        write!(f, " It speaks for the {cells} and {lines} that it lists.")
    }
}
