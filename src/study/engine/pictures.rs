//! Works out what each picture of a board shows: its cells and lines, and any game or cover.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::next_moves::{self, Worth};
use crate::base::diagnostic::{Error, Result};
use crate::maths::any_board::Cell;
use crate::maths::frontier::{self, Marking};
use crate::maths::game::Game;
use crate::maths::game::{self, Cover, Player, Setup, Solver, Verified};
use crate::study::plan::Games;
use crate::study::plan::Plan;
use crate::study::plan::chart::{Chart, Content};
use crate::study::plan::picture::{Lines, MOST_LISTED, Picture, Pieces, Subject, WalkedLine};
use crate::study::plan::placed::delta_of;

/// Examples are picked from among at most this many lines of each Δ.
const MOST_CANDIDATES: usize = 4000;

#[derive(Default)]
pub struct PictureFacts {
    /// The number of lines through each cell.
    pub lines_through: Vec<u64>,
    /// Every line of the board, or none if there are too many to list.
    pub lines: Vec<Vec<Cell>>,
    /// The lines to draw, or to pick examples from, by Δ.
    pub selected: Vec<WalkedLine>,
    /// Empty unless the picture is of a pairing or a cover.
    pub cover: Cover,
    /// What a game's page plays. It names its moves.
    pub proof: Option<Arc<Verified>>,
    pub moves: Vec<Cell>,
    /// Who holds each cell.
    pub holders: Vec<Option<Player>>,
    /// The lines with which a player has won. At the end of a main line, those that lack one cell.
    pub winning_lines: Vec<WalkedLine>,
    /// Whether play can reach the position.
    pub is_reachable: bool,
    /// What each free cell gives as the next move, if the picture asks.
    pub worth: Vec<(Cell, Worth)>,
}

/// By the name of the chart.
pub fn of_plan(plan: &Plan) -> Result<BTreeMap<String, PictureFacts>> {
    let of_chart = |chart: &Chart| {
        let Content::Picture(picture) = &chart.content else { return None };
        let facts = of_picture(picture, &plan.games).map_err(|error| chart.origin.blame(error));
        Some(facts.map(|facts| (chart.name.clone(), facts)))
    };
    Vec::from_iter(plan.single_charts())
        .into_par_iter()
        .filter_map(of_chart)
        .collect::<Vec<_>>()
        .into_iter()
        .collect()
}

fn of_picture(picture: &Picture, games: &Games) -> Result<PictureFacts> {
    let solver = &games.solver.for_a_sweep();
    let (setup, cells) = (&picture.board.setup, picture.board.cells.len());
    let mut facts = PictureFacts {
        lines_through: vec![0; cells],
        holders: vec![None; cells],
        ..PictureFacts::default()
    };
    match &picture.subject {
        Subject::Pairing => facts.cover = pairing(setup)?,
        Subject::Cover => facts.cover = cover(setup, solver)?,
        Subject::Game(given) => {
            facts.proof = Some(given.clone().map_or_else(|| strategy(setup, solver), Ok)?)
        }
        Subject::Marks(_) | Subject::LinesThrough | Subject::Shell => {}
    }
    match &picture.pieces {
        Pieces::Moves(moves) => facts.moves.clone_from(moves),
        Pieces::MainLine => facts.moves = main_line(setup, solver)?,
        Pieces::Position(holders) => facts.holders.clone_from(holders),
        &Pieces::Example(marking) => {
            let other = (marking != Marking::LineFree).then_some(Player::Second);
            let holder = |is_x| if is_x { Some(Player::First) } else { other };
            facts.holders =
                frontier::example(&setup.board, marking)?.into_iter().map(holder).collect();
        }
    }
    for (made, &cell) in facts.moves.iter().enumerate() {
        facts.holders[cell] = Some(Player::after(made));
    }
    let game = || Game::new(setup)?.reaching(&facts.holders);
    let is_reachable =
        !matches!(picture.pieces, Pieces::Position(_) | Pieces::Example(_)) || game().is_ok();
    let worth =
        picture.value().map(|column| next_moves::worth(column, game()?, games)).transpose()?;
    (facts.is_reachable, facts.worth) = (is_reachable, worth.unwrap_or_default());
    facts.read_lines(picture)?;
    Ok(facts)
}

impl PictureFacts {
    /// Fills in all that depends on the lines, in one walk over them.
    fn read_lines(&mut self, picture: &Picture) -> Result<()> {
        let is_selected = |cells: &[Cell], step: &[i64]| match &picture.subject {
            Subject::Marks(marks) => {
                matches!(marks.lines, Lines::All | Lines::Examples) && marks.selects(cells, step)
            }
            subject => matches!(subject, Subject::Shell),
        };
        let mut by_delta: BTreeMap<usize, Vec<WalkedLine>> = BTreeMap::new();
        let (mut threats, mut listed) = (Vec::new(), 0);
        picture.board.each_line(None, |cells, step| {
            cells.iter().for_each(|&cell| self.lines_through[cell] += 1);
            let line = || WalkedLine { cells: cells.to_vec(), step: step.to_vec() };
            let selected = by_delta.entry(delta_of(step)).or_default();
            if selected.len() < MOST_CANDIDATES && is_selected(cells, step) {
                selected.push(line());
            }
            let held =
                |player| cells.iter().filter(|&&cell| self.holders[cell] == Some(player)).count();
            let wins = |player| {
                held(player) == cells.len()
                    && (picture.board.setup.game.counts_lines_of(player)
                        || matches!(picture.pieces, Pieces::Example(_)))
            };
            if wins(Player::First) || wins(Player::Second) {
                self.winning_lines.push(line());
            } else if (held(Player::First) + 1, held(Player::Second)) == (cells.len(), 0) {
                threats.push(line());
            }
            listed += cells.len();
            self.lines.extend((listed <= MOST_LISTED).then(|| cells.to_vec()));
        })?;
        if listed > MOST_LISTED {
            self.lines.clear();
        }
        if matches!(picture.pieces, Pieces::MainLine) && self.winning_lines.is_empty() {
            self.winning_lines = threats;
        }
        self.selected = by_delta.into_values().flatten().collect();
        Ok(())
    }
}

fn pairing(setup: &Setup) -> Result<Cover> {
    let pairs = game::pairing(setup).ok_or_else(|| {
        Error::new(format!(
            "{setup} has no pairing: its lines cannot each have two cells of their own"
        ))
        .help("choose a board with one, such as `5x5`")
    })?;

    Ok(Cover { pairs, blocks: Vec::new() })
}

fn cover(setup: &Setup, solver: &Solver) -> Result<Cover> {
    solver.cover(setup)?.ok_or_else(|| {
        Error::new(format!("no cover of {setup} was found"))
            .help("choose a board with one, such as `7^3`, or raise the `budget`")
    })
}

fn strategy(setup: &Setup, solver: &Solver) -> Result<Arc<Verified>> {
    solver.strategy(setup)?.map_err(|reason| {
        Error::new(format!("there is no strategy to play on {setup}")).help(format!(
            "{reason} Raise the `budget`, name a proof under `certificates`, or try a smaller board."
        ))
    })
}

fn main_line(setup: &Setup, solver: &Solver) -> Result<Vec<Cell>> {
    let line = solver.strategy(setup)?.ok().and_then(|proof| proof.main_line());
    line.map(|line| line.moves).ok_or_else(|| {
        Error::new(format!("there is no winning strategy for {setup} to show"))
            .help("if it is a win, raise the `budget` or name its proof under `certificates`")
    })
}
