//! Counts on a user's own board, made from its list of lines.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Key, Parts};
use crate::maths::any_board::{Cell, OwnBoard};

/// The number of coordinates that vary along a line. `None` if the cells have no coordinates.
pub fn delta(board: &OwnBoard, line: &[Cell]) -> Option<u64> {
    let points: Vec<&[i64]> =
        line.iter().map(|&cell| board.cells()[cell].coordinates()).collect::<Option<_>>()?;
    let first = points.first()?;
    let varies = |&axis: &usize| points.iter().any(|point| point[axis] != first[axis]);
    Some((0..first.len()).filter(varies).count() as u64)
}

/// The number of coordinates that each cell has, if the cells have any.
pub fn axes(board: &OwnBoard) -> Option<u64> {
    Some(board.cells().first()?.coordinates()?.len() as u64)
}

pub(super) fn by_delta(board: &OwnBoard) -> Option<Parts> {
    let mut counts = vec![0u64; axes(board)? as usize + 1];
    for line in board.lines() {
        counts[delta(board, line)? as usize] += 1;
    }
    let first = u8::from(board.length() > 1);
    Some(Parts::run(first, counts.into_iter().skip(first.into()).map(BigUint::from)))
}

/// The Δ that most lines have; the greater, at a tie.
pub(super) fn commonest_delta(board: &OwnBoard) -> Option<u64> {
    let parts = by_delta(board).filter(|_| !board.lines().is_empty())?;
    parts.iter().max_by_key(|(_, lines)| lines.number())?.0.number()?.to_integer().try_into().ok()
}

/// The number of lines through each cell.
pub fn lines_through(board: &OwnBoard) -> Vec<u64> {
    let mut through = vec![0; board.cells().len()];
    board.lines().iter().flatten().for_each(|&cell| through[cell] += 1);
    through
}

pub(super) fn cells_by_lines_through(board: &OwnBoard) -> Parts {
    let mut cells = BTreeMap::<u64, u64>::new();
    lines_through(board).into_iter().for_each(|lines| *cells.entry(lines).or_default() += 1);
    Parts::keyed(cells.into_iter().map(|(lines, cells)| (Key::Number(lines), BigUint::from(cells))))
}
