//! Counts of positions and games, with no game tree.
//!
//! A set of cells is *free* if it holds no line. Play can reach a position exactly when the waiting
//! player's set is free, and the last mover's set was free before one of its cells was added.
//! Time: cells² × 2^cells / vector width. Memory: 3 × 2^cells bytes.

mod layout;
mod subsets;

use num_rational::BigRational;
use rayon::prelude::*;

use crate::base::pipeline::one_at_a_time;
use crate::maths::any_board::AnyBoard;
use crate::maths::board::Board;
use crate::maths::game::{Game, Player};
use layout::Layout;
use subsets::Stage;

pub use layout::cells;

pub const MAX_CELLS: u32 = 27;
/// Up to this size a census takes a few megabytes, and any number may run at once.
const LIGHT_CELLS: u32 = 20;

/// What play can reach from a start. It stops at a line, or when the board is full.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Positions after 0, 1, 2, … further moves, as far as the longest game.
    pub positions_by_move: Vec<u64>,
    /// The positions at which play stops.
    pub final_positions: ByResult,
    /// Sequences of moves from the start to a stop, by the number of the last move.
    pub games_by_move: Vec<(u64, ByResult)>,
    /// Sequences of moves from the start, finished or not, the empty one among them.
    pub tree_nodes: u128,
    /// The moves made before the start, and the cells that are then free.
    played: u64,
    free: u64,
}

/// A count, split by who has won. Games number at most 27!, which is under 2⁹⁴.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByResult {
    pub first: u128,
    pub second: u128,
    pub draw: u128,
}

/// A position from which games are counted, in terms of its free cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Start {
    played: u64,
    free: u32,
    /// What is left of the lines that are open to the player on move, and to the other.
    lines: [Vec<u32>; 2],
    is_won: bool,
}

/// Positions, counting as one those that a symmetry maps to one another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Classes {
    pub by_move: Vec<u64>,
    pub final_positions: u64,
}

impl Census {
    pub fn positions(&self) -> u64 {
        self.positions_by_move.iter().sum()
    }

    pub fn games(&self) -> ByResult {
        self.games_by_move.iter().fold(ByResult::default(), |sum, &(_, games)| sum + games)
    }

    /// The chance of some games, if each player takes any free cell with equal chance. `games` says
    /// how many of those that end at each move are meant.
    pub fn chance(&self, games: impl Fn(u64, ByResult) -> u128) -> BigRational {
        // A game that leaves r cells free is the start of r! orders of all the free cells.
        let orders = |&(last, ended): &(u64, ByResult)| {
            games(last, ended) * factorial(self.played + self.free - last)
        };
        let orders: u128 = self.games_by_move.iter().map(orders).sum();
        BigRational::new(orders.into(), factorial(self.free).into())
    }
}

impl ByResult {
    pub fn total(self) -> u128 {
        self.first + self.second + self.draw
    }

    /// The wins go to the player who makes the move with this number.
    fn at(last: u64, won: u128, draw: u128) -> Self {
        let (first, second) = if last % 2 == 1 { (won, 0) } else { (0, won) };
        Self { first, second, draw }
    }
}

impl std::ops::Add for ByResult {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            first: self.first + other.first,
            second: self.second + other.second,
            draw: self.draw + other.draw,
        }
    }
}

impl Start {
    /// The empty board. `None` past `MAX_CELLS`.
    pub fn of_board(board: &AnyBoard) -> Option<Self> {
        let (free, lines) = (layout::cells(board)?, layout::lines(board)?);
        Some(Self { played: 0, free, lines: [lines.clone(), lines], is_won: false })
    }

    /// `None` if the game goes on with more than `MAX_CELLS` free cells.
    pub fn of_game(game: &Game) -> Option<Self> {
        let (holders, is_won) = (game.holders(), game.won_line().is_some());
        let free =
            Vec::from_iter((0..holders.len()).filter(|&cell| holders[cell].is_none() && !is_won));
        let count = u32::try_from(free.len()).ok().filter(|&count| count <= MAX_CELLS)?;
        let left_to = |player: Player| {
            let open = game
                .all_lines()
                .iter()
                .filter(|line| line.iter().all(|&cell| holders[cell] != Some(player.other())));
            let bit = |cell| free.binary_search(cell).map_or(0, |place| 1 << place);
            open.map(|line| line.iter().map(bit).sum()).collect()
        };
        let lines = [game.to_move(), game.to_move().other()].map(left_to);
        Some(Self { played: game.cells_taken().len() as u64, free: count, lines, is_won })
    }

    /// About how many nanoseconds of one core its census takes.
    pub fn steps(&self) -> u64 {
        2 * steps_for(self.free)
    }

    pub fn census(&self) -> Census {
        let (played, free) = (self.played, u64::from(self.free));
        let mut census =
            Census { positions_by_move: vec![1], tree_nodes: 1, played, free, ..Census::default() };
        if free == 0 {
            census.final_positions =
                ByResult::at(played, self.is_won.into(), (!self.is_won).into());
            census.games_by_move.push((played, census.final_positions));
            return census;
        }
        let cells: Vec<u32> = (0..self.free).map(|cell| 1 << cell).collect();
        let lines = [&self.lines[0][..], &self.lines[1]];
        let stages = one_at_a_time(self.free > LIGHT_CELLS, || subsets::stages(&cells, lines));
        for (moves, stage) in (0..).zip(stages).skip(1).take_while(|(_, it)| it.positions() > 0) {
            let (mover, waiting) = (u64::div_ceil(moves, 2), moves / 2);
            let won = u128::from(stage.winning_moves) * factorial(mover - 1) * factorial(waiting);
            // With no line on the board, each player may have taken their cells in any order.
            let open = u128::from(stage.open) * factorial(mover) * factorial(waiting);
            let ended =
                |won, open| ByResult::at(played + moves, won, if moves == free { open } else { 0 });
            census.positions_by_move.push(stage.positions());
            census.final_positions =
                census.final_positions + ended(stage.won.into(), stage.open.into());
            census.games_by_move.push((played + moves, ended(won, open)));
            census.tree_nodes += won + open;
        }
        census
    }
}

fn factorial(count: u64) -> u128 {
    (1..=u128::from(count)).product()
}

/// Positions up to the rotations and reflections that map lines to lines, and the shifts of a board
/// that wraps.
///
/// By Burnside's lemma that is the mean number of positions that such a symmetry leaves unchanged.
/// The board's `census` has the numbers for the identity, which are nearly all of the work.
pub fn classes(board: &Board, census: &Census) -> Option<Classes> {
    let layout = Layout::of(board)?;
    let others = layout.symmetries();
    let stages =
        |(cycles, _): &(Vec<u32>, u64)| subsets::stages(cycles, [&layout.lines, &layout.lines]);
    let stages: Vec<Vec<Stage>> =
        one_at_a_time(layout.cells > LIGHT_CELLS, || others.par_iter().map(stages).collect());
    let mean = |of_identity: u64, unchanged: &dyn Fn(&[Stage]) -> u64| {
        let each = stages.iter().zip(&others).map(|(stages, (_, alike))| alike * unchanged(stages));
        (of_identity + each.sum::<u64>()) / (1 + others.iter().map(|it| it.1).sum::<u64>())
    };
    let at_move = |(moves, &all): (usize, &u64)| mean(all, &|stages| stages[moves].positions());
    let ended = |stages: &[Stage]| {
        stages.iter().map(|it| it.won).sum::<u64>() + stages[stages.len() - 1].open
    };
    Some(Classes {
        by_move: census.positions_by_move.iter().enumerate().map(at_move).collect(),
        final_positions: mean(census.final_positions.total() as u64, &ended),
    })
}

/// About how many nanoseconds of one core a census takes, with its classes. `None` past `MAX_CELLS`.
pub fn steps(board: &AnyBoard) -> Option<u64> {
    Some(steps_for(layout::cells(board)?) + board.dimension().unwrap_or(0))
}

fn steps_for(cells: u32) -> u64 {
    (u64::from(3 * cells) << cells) + 10_000 * u64::from(cells * cells)
}

#[cfg(test)]
mod tests;
