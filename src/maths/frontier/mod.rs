//! Counts the ways to mark every cell, by deciding the cells in turn and merging equal states.
//!
//! A *state* says which of the lines that are begun and not ended are still all X, and which all O.
//! It holds a count for each number of X so far. The `graph` of states is found first, so that the
//! cost of the `sums` is known before they start. Time and memory follow the number of states, which
//! depends on the `order` of the cells and not on how many there are.

mod example;
mod graph;
mod order;
mod sums;
mod turn;

use num_bigint::BigUint;

use self::graph::Graph;
use self::order::Order;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::base::pipeline::one_at_a_time;
use crate::maths::any_board::AnyBoard;

const MAX_CELLS: u64 = 10_000;
const MAX_CELLS_ALONG_LINES: u64 = 500_000;
/// The estimate of the states is rough, so above this many nanoseconds it says only "slow".
const SLOW_STEPS: u64 = 900_000_000;
/// Work below this takes a few megabytes, and any number of boards may be counted at once.
const LIGHT_STEPS: u64 = 50_000_000;

/// What is counted. On a full board, X has the odd cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking {
    /// Full boards with no line: one count.
    Drawn,
    /// Full boards on which a line is held by neither player, by X alone, by O alone and by both.
    ByWinner,
    /// Full boards with 0, 1, 2, … complete lines.
    ByLines,
    /// Sets of 0, 1, 2, … cells that hold no line.
    LineFree,
    /// The size of the largest such set, which needs no sums.
    Largest,
}

impl Marking {
    /// Whether O has lines too, and half of the cells.
    fn has_two_players(self) -> bool {
        !matches!(self, Self::LineFree | Self::Largest)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Drawn => "drawn boards",
            Self::ByWinner | Self::ByLines => "full boards",
            Self::LineFree | Self::Largest => "line-free sets",
        }
    }

    fn refusal(self, board: &AnyBoard, why: &str) -> Error {
        Error::new(format!("the {} of {board} are past the limit: {why}", self.name()))
            .help("choose a smaller board; a long and narrow one costs far less than a wide one")
    }
}

/// The counts that the marking lists, as far as the last that is not 0.
pub fn counts(board: &AnyBoard, marking: Marking) -> Result<Vec<BigUint>> {
    let order = order(board, marking)?;
    one_at_a_time(steps_in(&order, marking) > LIGHT_STEPS, || {
        let graph = Graph::of(&order, marking, board)?;
        if marking == Marking::Largest {
            return Ok(Vec::from_iter(graph.most_xs().map(BigUint::from)));
        }
        sums::counts(graph, format!("counting the {} of {board}", marking.name()))
            .map_err(|why| marking.refusal(board, &why))
    })
}

/// Whether X has each cell: of a largest line-free set, or of a full board with the fewest lines.
pub fn example(board: &AnyBoard, marking: Marking) -> Result<Vec<bool>> {
    let order = order(board, marking)?;
    let find = || Graph::of(&order, marking, board).map(|graph| example::find(&graph));
    let by_turn = one_at_a_time(steps_in(&order, marking) > LIGHT_STEPS, find)?.unwrap_or_default();
    let mut marks = vec![false; order.cells.len()];
    order.cells.iter().zip(by_turn).for_each(|(&cell, is_x)| marks[cell] = is_x);
    Ok(marks)
}

/// About how many nanoseconds the counts take, or a limit that is plain without starting.
pub fn steps(board: &AnyBoard, marking: Marking) -> Result<u64> {
    Ok(steps_in(&order(board, marking)?, marking))
}

fn order(board: &AnyBoard, marking: Marking) -> Result<Order> {
    match board.size() {
        Ok(size) if size.cells <= MAX_CELLS && size.cells_along_lines <= MAX_CELLS_ALONG_LINES => {
            Ok(Order::best(size.cells as usize, &board.lines()?, board))
        }
        _ => {
            let [cells, along] = [MAX_CELLS, MAX_CELLS_ALONG_LINES].map(grouped);
            Err(marking.refusal(board, &format!("{cells} cells, and {along} along all the lines")))
        }
    }
}

fn steps_in(order: &Order, marking: Marking) -> u64 {
    let cells = order.cells.len() as u128;
    let tallies = if marking == Marking::ByLines { 1 + order.lines.len() as u128 / 8 } else { 1 };
    let each_state = 60 + cells / 4 * cells.div_ceil(128);
    let steps = (order.states * tallies).saturating_mul(each_state) + 2000 * cells;
    steps.min(SLOW_STEPS.into()) as u64
}

#[cfg(test)]
mod tests;
