//! Plays the strategy in a verified certificate.

use super::cover::answers_due;
use super::replay::Replay;
use super::table::{Side, Table};
use super::{Proof, Verified};
use crate::maths::game::lines::{Cell, Lines};
use crate::maths::game::play::{Game, Player};
use crate::maths::game::strategy::{Block, Pair};

pub struct Guide<'a> {
    /// The first player in a win, and the second in a draw.
    pub owner: Player,
    lines: &'a Lines,
    method: Method<'a>,
}

enum Method<'a> {
    /// The cell on which the opponent's lines weigh most. It is Erdős and Selfridge's rule, and on
    /// lines of two cells it starts at a cell with the most lines.
    Heaviest,
    Cover(&'a [Pair], &'a [Block]),
    Entries(Replay<'a>),
}

impl Verified<'_> {
    /// The player whose strategy this holds. `None` if the proof names no moves.
    pub fn owner(&self) -> Option<Player> {
        let has_moves = !matches!(self.certificate.proof, Proof::NoDrawnFilling { .. });
        has_moves.then(|| self.certificate.aim().0)
    }

    /// The owner's move, in an unfinished game in which the owner has taken this advice so far.
    pub fn advise(&self, game: &Game) -> Option<Cell> {
        Guide::new(self, &game.lines)?.next(&game.moves)
    }
}

impl<'a> Guide<'a> {
    /// `None` if the proof names no moves, or is for another board.
    pub fn new(verified: &Verified<'a>, lines: &'a Lines) -> Option<Self> {
        let (owner, goal) = verified.certificate.aim();
        let method = match verified.proof_on(lines)? {
            Proof::NoLines | Proof::ShortLines | Proof::ErdosSelfridge => Method::Heaviest,
            Proof::Pairing(pairs) => Method::Cover(pairs, &[]),
            Proof::Cover(cover) => Method::Cover(&cover.pairs, &cover.blocks),
            Proof::Strategy(strategy) => Method::Entries(Replay::new(lines, strategy, goal)),
            Proof::NoDrawnFilling { .. } => return None,
        };
        Some(Self { owner, lines, method })
    }

    /// As [`Verified::advise`].
    pub fn next(&self, moves: &[Cell]) -> Option<Cell> {
        let table = Table::after(self.lines, self.owner, moves);
        let at_once = table.winning_cells(Side::Own).next();
        at_once.or_else(|| match &self.method {
            Method::Heaviest => table.heaviest_cell(),
            Method::Cover(pairs, blocks) => {
                answers_due(&table, pairs, blocks)?.pop().or_else(|| table.heaviest_cell())
            }
            Method::Entries(replay) => replay.follow(self.owner, moves).ok()?,
        })
    }
}
