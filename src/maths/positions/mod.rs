//! Counts of positions and games, with no game tree.
//!
//! A set of cells is *free* if it holds no line. Play can reach a position exactly when the waiting
//! player's set is free, and the last mover's set was free before one of its cells was added.
//! Time: cells² × 2^cells / vector width. Memory: 3 × 2^cells bytes.

mod layout;
mod subsets;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::maths::any_board::AnyBoard;
use crate::maths::board::Board;
use layout::Layout;
pub use layout::cells;
use subsets::Stage;

pub const MAX_CELLS: u32 = 27;
/// Up to this size a census takes a few megabytes, and any number may run at once.
const LIGHT_CELLS: u32 = 20;

/// What play can reach on one board. It stops at a line, or when the board is full.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Positions after 0, 1, 2, … moves, as far as the longest game.
    pub positions_by_move: Vec<u64>,
    /// The positions at which play stops.
    pub final_positions: ByResult,
    /// Sequences of moves from the empty board to a stop.
    pub games: ByResult,
    /// Sequences of moves from the empty board, finished or not, the empty one among them.
    pub tree_nodes: u128,
}

/// A count, split by who has won. Games number at most 27!, which is under 2⁹⁴.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByResult {
    pub first: u128,
    pub second: u128,
    pub draw: u128,
}

impl Census {
    pub fn positions(&self) -> u64 {
        self.positions_by_move.iter().sum()
    }
}

impl ByResult {
    pub fn total(self) -> u128 {
        self.first + self.second + self.draw
    }

    /// The count of the player who makes the move with this number.
    fn won_at(&mut self, moves: usize) -> &mut u128 {
        if moves % 2 == 1 { &mut self.first } else { &mut self.second }
    }
}

/// `None` past `MAX_CELLS`.
pub fn census(board: &AnyBoard) -> Option<Census> {
    let (count, lines) = (layout::cells(board)?, layout::lines(board)?);
    let cells: Vec<u32> = (0..count).map(|cell| 1 << cell).collect();
    let stages = one_board_at_a_time(count, || subsets::stages(&cells, &lines));
    let factorial = |count: usize| (1..=count as u128).product::<u128>();
    let (mut final_positions, mut games) = (ByResult::default(), ByResult::default());
    let mut nodes_with_no_line = 1;
    for (moves, stage) in stages.iter().enumerate().skip(1) {
        let (mover, waiting) = (moves.div_ceil(2), moves / 2);
        let winning_orders = factorial(mover - 1) * factorial(waiting);
        *final_positions.won_at(moves) += u128::from(stage.won);
        *games.won_at(moves) += u128::from(stage.winning_moves) * winning_orders;
        // With no line on the board, each player may have taken their cells in any order.
        let nodes = u128::from(stage.open) * factorial(mover) * factorial(waiting);
        nodes_with_no_line += nodes;
        if moves == cells.len() {
            (final_positions.draw, games.draw) = (stage.open.into(), nodes);
        }
    }
    let positions_by_move = stages.iter().map(Stage::positions).take_while(|&n| n > 0).collect();
    let tree_nodes = nodes_with_no_line + games.first + games.second;
    Some(Census { positions_by_move, final_positions, games, tree_nodes })
}

/// Positions up to the rotations and reflections of the box that map lines to lines.
///
/// By Burnside's lemma that is the mean number of positions that such a symmetry leaves unchanged.
/// The board's `census` has the number for the identity, which is nearly all of the work.
pub fn distinct_positions(board: &Board, census: &Census) -> Option<u64> {
    let layout = Layout::of(board)?;
    let symmetries = layout.symmetries();
    let unchanged = |cycles: &Vec<u32>| match cycles.len() == layout.cells as usize {
        true => census.positions(),
        false => subsets::stages(cycles, &layout.lines).iter().map(Stage::positions).sum(),
    };
    let total: u64 =
        one_board_at_a_time(layout.cells, || symmetries.par_iter().map(unchanged).sum());
    Some(total / symmetries.len() as u64)
}

/// About how many nanoseconds of one core a census takes, with its distinct positions.
/// `None` past `MAX_CELLS`.
pub fn steps(board: &AnyBoard) -> Option<u64> {
    let cells = layout::cells(board)?;
    let axes = board.dimension().unwrap_or(0);
    Some((u64::from(3 * cells) << cells) + 10_000 * u64::from(cells * cells) + axes)
}

/// Runs heavy work on threads of its own, one piece at a time.
///
/// A rayon worker that waits for its own pool takes up other jobs meanwhile. In a sweep those are
/// other boards, whose tables would pile up in memory.
fn one_board_at_a_time<T: Send>(cells: u32, work: impl FnOnce() -> T + Send) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    if cells <= LIGHT_CELLS {
        return work();
    }
    let Ok(pool) = rayon::ThreadPoolBuilder::new().build() else { return work() };
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests;
