//! The parts of a strategy that a person can read: its openings, and one line of play.

use std::cmp::Reverse;

use super::certificate::{MarkedBoard, Side, Verified};
use super::guide::Guide;
use super::lines::Lines;
use super::provers::search;
use super::setup::Player;
use crate::maths::any_board::Cell;

/// How many of the opponent's likeliest moves are played out at each turn of a main line.
const DEFENCES_TRIED: usize = 8;

/// The strategy against one first move of the opponent, and against the moves that are like it.
pub struct Opening {
    pub reply: Cell,
    pub answer: Cell,
    /// The whole game, if from the answer on the opponent can only block.
    pub forced_win: Option<MainLine>,
    /// How many first moves of the opponent a symmetry of the position makes alike.
    pub alike: usize,
}

/// A won game, up to the winner's double threat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MainLine {
    /// From the empty board. The last is the winner's, and makes the threats.
    pub moves: Vec<Cell>,
    /// How many moves come before the last run of threats.
    pub quiet_moves: usize,
    /// Each cell that would now complete a line. There is none if the last move has completed one.
    pub threats: Vec<Cell>,
}

pub struct Explanation {
    pub openings: Vec<Opening>,
    /// How many different first moves of the opponent are left out of `openings`.
    pub other_openings: usize,
    /// `None` in a draw.
    pub main_line: Option<MainLine>,
}

impl Verified {
    /// `None` unless this is a win with a strategy, on a board that a search could take.
    pub fn main_line(&self) -> Option<MainLine> {
        let lines = self.lines_to_explain()?;
        let guide = Guide::new(self, &lines).filter(|guide| guide.owner == Player::First)?;
        Explainer { lines: &lines, guide }.main_line()
    }

    /// `None` if the proof names no moves, or the board is too large for a search.
    pub fn explain(&self, most_openings: usize) -> Option<Explanation> {
        let lines = self.lines_to_explain()?;
        let explainer = Explainer { lines: &lines, guide: Guide::new(self, &lines)? };
        let main_line = match explainer.guide.owner {
            Player::First => Some(explainer.main_line()?),
            Player::Second => None,
        };
        let start = main_line.as_ref().map_or(&[][..], |line| &line.moves[..1]);
        let replies = explainer.different_replies(start);
        let openings =
            replies.iter().take(most_openings).map(|alike| explainer.opening(start, alike));
        let openings = openings.collect::<Option<Vec<_>>>()?;
        let other_openings = replies.len() - openings.len();
        Some(Explanation { openings, other_openings, main_line })
    }

    fn lines_to_explain(&self) -> Option<Lines> {
        Lines::of(self.setup()).ok().filter(|lines| search::takes(lines.size))
    }
}

struct Explainer<'a> {
    lines: &'a Lines,
    guide: Guide<'a>,
}

impl Explainer<'_> {
    /// Classes of symmetric moves, those on the most lines first. None if one move ends the game.
    fn different_replies(&self, start: &[Cell]) -> Vec<Vec<Cell>> {
        if self.lines.length() == 1 || self.lines.cells() == 1 {
            return Vec::new();
        }
        let mut orbits = search::orbits(self.lines, start.first().copied());
        orbits.sort_by_key(|orbit| Reverse(self.lines.through[orbit[0]].len()));
        orbits
    }

    fn opening(&self, start: &[Cell], alike: &[Cell]) -> Option<Opening> {
        let moves = [start, &alike[..1]].concat();
        let answer = self.guide.next(&moves)?;
        let forced_win = match self.guide.owner {
            Player::First => self.play_out(moves, 1).filter(|line| line.quiet_moves <= 2),
            Player::Second => None,
        };
        Some(Opening { reply: alike[0], answer, forced_win, alike: alike.len() })
    }

    /// The main line starts with one of the openings, so that the two can be read together.
    fn main_line(&self) -> Option<MainLine> {
        if self.lines.length() <= 2 {
            // The first move already wins, or threatens twice.
            return self.play_out(Vec::new(), 1);
        }
        let first = self.guide.next(&[])?;
        let classes = self.different_replies(&[first]).into_iter().take(DEFENCES_TRIED);
        let replies: Vec<Cell> = classes.map(|alike| alike[0]).collect();
        self.play_out(vec![first, self.longest_defence(&[first], &replies)?], DEFENCES_TRIED)
    }

    fn longest_defence(&self, moves: &[Cell], replies: &[Cell]) -> Option<Cell> {
        if let [only] = *replies {
            return Some(only);
        }
        let length = |reply: Cell| Some(self.play_out([moves, &[reply]].concat(), 1)?.moves.len());
        replies.iter().copied().min_by_key(|&reply| Reverse(length(reply)))
    }

    /// Plays on from these moves. The loser blocks each threat, and otherwise picks, of so many of
    /// the likeliest defences, the one that lasts longest.
    fn play_out(&self, mut moves: Vec<Cell>, defences: usize) -> Option<MainLine> {
        let mut quiet_moves = moves.len();
        loop {
            if Player::after(moves.len()) == Player::First {
                let is_last = !self.threats(&moves).is_empty();
                moves.push(self.guide.next(&moves)?);
                if is_last {
                    return Some(MainLine { moves, quiet_moves, threats: Vec::new() });
                }
            }
            let threats = self.threats(&moves);
            let replies = match threats.len() {
                0 => {
                    quiet_moves = moves.len() + 1;
                    MarkedBoard::after(self.lines, Player::Second, &moves).heaviest_cells(defences)
                }
                1 => threats,
                _ => return Some(MainLine { moves, quiet_moves, threats }),
            };
            moves.push(self.longest_defence(&moves, &replies)?);
        }
    }

    fn threats(&self, moves: &[Cell]) -> Vec<Cell> {
        MarkedBoard::after(self.lines, Player::First, moves).threats(Side::Own)
    }
}
