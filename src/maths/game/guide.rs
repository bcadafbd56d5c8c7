//! Plays the strategy in a verified certificate.

use serde::Serialize;

use super::certificate::{MarkedBoard, Method, Replay, Side, Verified, answers_due};
use super::lines::Lines;
use super::play::Game;
use super::setup::{GameKind, Player};
use crate::maths::any_board::Cell;

/// All that a page's script needs to play a verified proof as [`Guide`] does.
#[derive(Clone, Serialize)]
pub struct Playbook<'a> {
    pub owner: Player,
    pub game: GameKind,
    /// The cells of each line, in rising order.
    pub lines: Vec<Vec<Cell>>,
    pub method: Method<'a>,
}

pub struct Guide<'a> {
    /// The player whose strategy it is.
    pub owner: Player,
    lines: &'a Lines,
    method: Method<'a>,
    /// For a method with entries.
    replay: Option<Replay<'a>>,
}

impl Verified {
    /// `None` if the proof names no moves, or the board is too large to list.
    pub fn playbook(&self) -> Option<Playbook<'_>> {
        let (owner, method) = (self.owner()?, self.method()?);
        let lines = Lines::of(self.setup()).ok()?.all;
        Some(Playbook { owner, game: self.setup().game, lines, method })
    }

    /// The owner's move, in an unfinished game in which the owner has taken this advice so far.
    pub fn advise(&self, game: &Game) -> Option<Cell> {
        Guide::new(self, &game.lines)?.next(&game.moves)
    }
}

impl<'a> Guide<'a> {
    /// `None` if the proof names no moves, or is for another board or game.
    pub fn new(verified: &'a Verified, lines: &'a Lines) -> Option<Self> {
        let method = verified.method().filter(|_| *verified.setup() == lines.setup)?;
        Some(Self { owner: verified.owner()?, lines, method, replay: verified.replay(lines) })
    }

    /// As [`Verified::advise`]. The page that `play --to` writes chooses its moves in the same way.
    pub fn next(&self, moves: &[Cell]) -> Option<Cell> {
        let table = MarkedBoard::after(self.lines, self.owner, moves);
        let at_once = table.winning_cells(Side::Own).min();
        at_once.or_else(|| match self.method {
            Method::Heaviest => {
                MarkedBoard::after(self.lines, Player::Second, moves).heaviest_cell()
            }
            Method::Cover { pairs, blocks } => {
                answers_due(&table, pairs, blocks)?.pop().or_else(|| table.heaviest_cell())
            }
            Method::Strategy(_) => self.replay.as_ref()?.follow(moves).ok()?,
        })
    }
}
