//! Looks for a small corner of the board that cannot be filled without making a line.
//!
//! No game on such a board is drawn, so the first player wins, by strategy stealing.

use crate::maths::board::{Board, Shape};
use crate::maths::game::certificate::{MAX_CORNER_CELLS, check_corner, longest_sides};

/// Lines of three cells need a side of 3, and 3⁵ is over the limit on cells.
const MAX_AXES: usize = 4;

/// A corner that the checker accepts, with as few axes as may be, and then as short a side.
pub fn find(board: &Board) -> Option<Shape> {
    let sides = longest_sides(board, MAX_AXES);
    (1..=sides.len()).find_map(|axes| {
        let fits = |&side: &u64| side.pow(axes as u32) <= MAX_CORNER_CELLS;
        let widest = (1..=sides[0]).take_while(fits).last()?;
        let corner = |limit: u64| {
            let shape = Shape::new(sides[..axes].iter().map(|&side| side.min(limit))).ok()?;
            check_corner(board, &shape).is_ok().then_some(shape)
        };
        (board.length()..=widest).rev().map_while(corner).last()
    })
}
