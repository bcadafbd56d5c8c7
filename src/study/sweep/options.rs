//! The lengths, wraps, rules and games that a sweep takes on each shape.

use super::variable::{Case, Setting, Variable};
use crate::base::diagnostic::{Error, Result, listed};
use crate::base::exact::grouped;
use crate::maths::any_board::AnyBoard;
use crate::maths::board::{Board, Rule, Shape, Wrap};
use crate::maths::game::GameKind;
use crate::maths::range::Values;

pub(super) const MAX_BOARDS: u64 = 2_000_000;

/// Every combination of these is taken on each shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub lengths: Values,
    pub wraps: Vec<Wrap>,
    pub rules: Vec<Rule>,
    pub games: Vec<GameKind>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lengths: Values::side(),
            wraps: vec![Wrap::None],
            rules: vec![Rule::TicTacToe],
            games: vec![GameKind::Ordinary],
        }
    }
}

impl Options {
    /// The boards of one shape: at least one.
    pub fn cases(&self, shape: &Shape) -> Result<Vec<Case>> {
        if shape.side().is_none() && self.lengths.uses_side() {
            return Err(Error::new(format!("{shape} has unequal sides, so it needs a length"))
                .help("give the marks in a row, as `--length 4` or `length: 4`"));
        }
        check_size(self.count(shape.side().unwrap_or(0)))?;
        let lengths = self.lengths.list(shape.side().unwrap_or(0));
        let on = |variant| lengths.iter().map(move |&length| build(shape.clone(), length, variant));
        self.variants().flat_map(on).collect()
    }

    /// The board of one shape, where a sweep would make no sense.
    pub fn board(&self, shape: &Shape) -> Result<Board> {
        let cases = Self { games: vec![GameKind::Ordinary], ..self.clone() }.cases(shape)?;
        match <[Case; 1]>::try_from(cases) {
            Ok([Case { board: AnyBoard::Regular(board), .. }]) => Ok(board),
            _ => Err(Error::new("this takes one board, not a sweep")
                .help("give one length, one wrap and one rule")),
        }
    }

    pub(super) fn has_other_game(&self) -> bool {
        self.games.iter().any(|game| game.unless_ordinary().is_some())
    }

    pub(super) fn describe(&self) -> String {
        let mut parts = vec![match self.lengths == Values::side() {
            true => "lines as long as the side".to_owned(),
            false => format!("length {}", self.lengths),
        }];
        if self.wraps != [Wrap::None] {
            parts.push(listed(self.wraps.iter().map(Wrap::describe)));
        }
        if self.rules != [Rule::TicTacToe] {
            parts.push(format!(
                "the {} {}",
                if self.rules.len() == 1 { "rule" } else { "rules" },
                listed(&self.rules)
            ));
        }
        if self.has_other_game() {
            let game = |&game: &GameKind| Variable::Game.describe(&Setting::Game(game));
            parts.push(listed(self.games.iter().map(game)));
        }
        parts.join("; ")
    }

    pub(super) fn variants(&self) -> impl Iterator<Item = (GameKind, Rule, &Wrap)> {
        let of_game = move |&game| {
            self.rules
                .iter()
                .flat_map(move |&rule| self.wraps.iter().map(move |wrap| (game, rule, wrap)))
        };
        self.games.iter().flat_map(of_game)
    }

    pub(super) fn count(&self, side: u64) -> u64 {
        let variants = self.games.len() * self.rules.len() * self.wraps.len();
        self.lengths.count(side).saturating_mul(variants as u64)
    }

    pub(super) fn varies(&self, variable: &Variable, sides: &[u64]) -> bool {
        match variable {
            Variable::Length => sides.iter().any(|&side| self.lengths.list(side).len() > 1),
            Variable::Wrap => self.wraps.len() > 1,
            Variable::Rule => self.rules.len() > 1,
            Variable::Game => self.games.len() > 1,
            _ => false,
        }
    }
}

pub(super) fn build(
    shape: Shape,
    length: u64,
    (game, rule, wrap): (GameKind, Rule, &Wrap),
) -> Result<Case> {
    let board = Board::new(shape, length)?.with_rule(rule)?.with_wrap(wrap.clone())?;
    let asked_wrap = (board.wrap() != wrap).then(|| Box::new(wrap.clone()));
    Ok(Case { asked_wrap, ..Case::new(board.into(), game) })
}

pub fn check_size(boards: u64) -> Result<()> {
    match boards {
        0 => Err(Error::new("no board has a length in this range")
            .help("lower the length, or raise the side")),
        1..=MAX_BOARDS => Ok(()),
        _ => Err(Error::new(format!(
            "this sweep passes the limit of {} boards",
            grouped(MAX_BOARDS)
        ))
        .help("narrow a range, or thin it out as in `1..1000 step 10`")),
    }
}
