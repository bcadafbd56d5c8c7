//! Works out what each picture of a board shows: its cells and lines, and any game or cover.

use std::collections::BTreeMap;
use std::convert::Infallible;

use rayon::prelude::*;

use crate::base::diagnostic::{Error, Result};
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::game::{self, Cell, Cover, Player};
use crate::study::plan::chart::{Chart, Content};
use crate::study::plan::picture::{Lines, Picture, Pieces, Subject, WalkedLine};
use crate::study::plan::{Games, Plan};

/// Examples are picked from among at most this many lines of each Δ.
const MOST_CANDIDATES: usize = 4000;
/// A page is given every line of a board, up to this many cells along them all.
const MOST_LISTED: usize = 150_000;

#[derive(Default)]
pub struct PictureFacts {
    pub sides: Vec<u64>,
    /// The coordinates of each cell, in flat order.
    pub cells: Vec<Vec<u64>>,
    /// The number of lines through each cell.
    pub lines_through: Vec<u64>,
    /// Every line of the board, or none if there are too many to list.
    pub lines: Vec<Vec<Cell>>,
    /// The lines to draw, or to pick examples from, by Δ.
    pub selected: Vec<WalkedLine>,
    /// Empty unless the picture is of a pairing or a cover.
    pub cover: Cover,
    pub moves: Vec<Cell>,
    /// Who holds each cell.
    pub holders: Vec<Option<Player>>,
    /// The lines that a player has completed. At the end of a main line, those that lack one cell.
    pub winning_lines: Vec<Vec<Cell>>,
}

/// By the name of the chart.
pub fn of_plan(plan: &Plan) -> Result<BTreeMap<String, PictureFacts>> {
    let of_chart = |chart: &Chart| {
        let Content::Picture(picture) = &chart.content else { return None };
        let facts = of_picture(picture, &plan.games).map_err(|error| chart.origin.blame(error));
        Some(facts.map(|facts| (chart.name.clone(), facts)))
    };
    plan.charts.par_iter().filter_map(of_chart).collect::<Vec<_>>().into_iter().collect()
}

fn of_picture(picture: &Picture, games: &Games) -> Result<PictureFacts> {
    let board = &picture.case.board;
    let walk = Walk::new(Grid::of(board)?, Selection::default())?;
    let cells = Vec::from_iter((0..walk.grid.cells).map(|at| walk.grid.coordinates(at).collect()));
    let mut facts = PictureFacts {
        sides: board.shape().sides().collect(),
        lines_through: vec![0; cells.len()],
        holders: vec![None; cells.len()],
        cells,
        ..PictureFacts::default()
    };
    match picture.subject {
        Subject::Pairing => facts.cover = pairing(board)?,
        Subject::Cover => facts.cover = cover(board, games)?,
        Subject::Marks(_) | Subject::LinesThrough | Subject::Shell => {}
    }
    match &picture.pieces {
        Pieces::Moves(moves) => facts.moves.clone_from(moves),
        Pieces::MainLine => facts.moves = main_line(board, games)?,
        Pieces::Position(holders) => facts.holders.clone_from(holders),
    }
    for (made, &cell) in facts.moves.iter().enumerate() {
        facts.holders[cell] = Some(Player::after(made));
    }

    let mut by_delta: BTreeMap<usize, Vec<WalkedLine>> = BTreeMap::new();
    let mut threats = Vec::new();
    let Ok(()) = walk.each::<Infallible>(&Progress::default(), |line| {
        let cells: Vec<Cell> = line.cells.iter().map(|&cell| cell as Cell).collect();
        cells.iter().for_each(|&cell| facts.lines_through[cell] += 1);
        let delta = line.step.iter().filter(|&&component| component != 0).count();
        let selected = by_delta.entry(delta).or_default();
        if selected.len() < MOST_CANDIDATES && facts.is_selected(&cells, delta, &picture.subject) {
            selected.push(WalkedLine { cells: line.cells.to_vec(), step: line.step.to_vec() });
        }
        let held = |holder| cells.iter().filter(|&&cell| facts.holders[cell] == holder).count();
        let (first, second) = (held(Some(Player::First)), held(Some(Player::Second)));
        if first.max(second) == cells.len() {
            facts.winning_lines.push(cells.clone());
        } else if (first + 1, second) == (cells.len(), 0) {
            threats.push(cells.clone());
        }
        if facts.lines.len() * cells.len() <= MOST_LISTED {
            facts.lines.push(cells);
        }
        Ok(())
    });
    if facts.lines.iter().map(Vec::len).sum::<usize>() > MOST_LISTED {
        facts.lines.clear();
    }
    if matches!(picture.pieces, Pieces::MainLine) && facts.winning_lines.is_empty() {
        facts.winning_lines = threats;
    }
    facts.selected = by_delta.into_values().flatten().collect();
    Ok(facts)
}

impl PictureFacts {
    fn is_selected(&self, line: &[Cell], delta: usize, subject: &Subject) -> bool {
        let Subject::Marks(marks) = subject else { return matches!(subject, Subject::Shell) };
        let passes = |through: &Vec<u64>| line.iter().any(|&cell| self.cells[cell] == *through);
        matches!(marks.lines, Lines::All | Lines::Examples)
            && marks.delta.as_ref().is_none_or(|wanted| wanted.contains(&(delta as u64)))
            && marks.through.as_ref().is_none_or(passes)
    }
}

fn pairing(board: &Board) -> Result<Cover> {
    let pairs = game::pairing(board).ok_or_else(|| {
        Error::new(format!(
            "{board} has no pairing: its lines cannot each have two cells of their own"
        ))
        .help("choose a board with one, such as `5x5`")
    })?;
    let pairs = pairs.into_iter().map(|pair| pair.map(|cell| cell as Cell)).collect();
    Ok(Cover { pairs, blocks: Vec::new() })
}

fn cover(board: &Board, games: &Games) -> Result<Cover> {
    let saved = games.proof(board).and_then(|proof| proof.cover.clone());
    saved.or_else(|| game::cover(board, games.budget)).ok_or_else(|| {
        Error::new(format!("no cover of {board} was found"))
            .help("choose a board with one, such as `7^3`, or raise the `budget`")
    })
}

fn main_line(board: &Board, games: &Games) -> Result<Vec<Cell>> {
    let progress = &Progress::default();
    let searched = || {
        let certificate = game::solve(board, games.budget, progress).certificate?;
        certificate.verify(board, progress).ok()?.ok()?.main_line()
    };
    let line = games.proof(board).and_then(|proof| proof.main_line.clone()).or_else(searched);
    line.map(|line| line.moves).ok_or_else(|| {
        Error::new(format!("there is no winning strategy for {board} to show"))
            .help("if it is a win, raise the `budget` or name its proof under `certificates`")
    })
}
