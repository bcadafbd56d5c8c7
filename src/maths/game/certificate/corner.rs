//! Checks that a corner of the board has no drawn filling, by trying them all with backtracking.
//!
//! A corner is an unwrapped box with the board's length and rule.

use std::iter::repeat_n;

use super::{Flaw, require};
use crate::maths::board::{Board, Rule, Shape};
use crate::maths::game::lines::Lines;

/// A set of the corner's cells, as bits.
type Cells = u128;

pub const MAX_CORNER_CELLS: u64 = 100;
/// Later releases may raise this limit, but never lower it.
const MAX_GUESSES: u32 = 20_000;

pub fn check_corner(board: &Board, corner: &Shape) -> Result<(), Flaw> {
    match board.rule() {
        // These treat all axes alike and let a coordinate stand still. So wherever the corner fits,
        // its lines are lines of the board.
        Rule::TicTacToe | Rule::HalesJewett | Rule::Progression => {}
    }
    let cells = corner.sides().try_fold(1, u64::checked_mul);
    require(cells.is_some_and(|cells| cells <= MAX_CORNER_CELLS), || {
        format!("the corner {corner} has over {MAX_CORNER_CELLS} cells")
    })?;
    let mut sides: Vec<u64> = corner.sides().collect();
    sides.sort_unstable_by(|a, b| b.cmp(a));
    let room = longest_sides(board, sides.len());
    require(room.len() == sides.len() && sides.iter().zip(room).all(|(&s, r)| s <= r), || {
        format!("the board has no corner {corner}")
    })?;
    let lines = Board::new(corner.clone(), board.length())
        .and_then(|corner| Lines::of(&corner.with_rule(board.rule())?))
        .map_err(|error| Flaw(error.message().to_owned()))?;
    let bits = |line: &Vec<usize>| line.iter().map(|cell| 1 << cell).sum();
    let lines: Vec<Cells> = lines.all.iter().map(bits).collect();
    match can_draw(&lines, [0, 0], &mut { MAX_GUESSES }) {
        Some(false) => Ok(()),
        Some(true) => Err(Flaw(format!("{corner} can be filled with no line complete"))),
        None => Err(Flaw(format!("{corner} has too many fillings to try"))),
    }
}

/// Up to this many of the board's sides, longest first.
pub fn longest_sides(board: &Board, most: usize) -> Vec<u64> {
    let groups = board.axis_groups().into_iter();
    let mut sides: Vec<u64> =
        groups.flat_map(|(axis, count)| repeat_n(axis.side, most.min(count as usize))).collect();
    sides.sort_unstable_by(|a, b| b.cmp(a));
    sides.truncate(most);
    sides
}

/// Whether the two players' marks extend to a filling with no line. `None` if the guesses run out.
fn can_draw(lines: &[Cells], marks: [Cells; 2], guesses: &mut u32) -> Option<bool> {
    // The line nearest to being one player's, and the cells that it lacks.
    let open = |player: usize| {
        let unblocked = lines.iter().filter(move |&line| line & marks[1 - player] == 0);
        unblocked.map(move |line| (player, line & !marks[player]))
    };
    let Some((player, lacking)) = open(0).chain(open(1)).min_by_key(|(_, c)| c.count_ones()) else {
        return Some(true);
    };
    if lacking == 0 {
        return Some(false);
    }
    let cell = 1 << lacking.trailing_zeros();
    let with_cell = |player: usize| {
        let mut marks = marks;
        marks[player] |= cell;
        marks
    };
    if lacking == cell {
        return can_draw(lines, with_cell(1 - player), guesses);
    }
    *guesses = guesses.checked_sub(1)?;
    Some(
        can_draw(lines, with_cell(1 - player), guesses)?
            || can_draw(lines, with_cell(player), guesses)?,
    )
}
