//! The arguments that need only the counts, and so reach boards of any size.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Reason;
use super::certificate::Proof;
use crate::maths::board::Board;
use crate::maths::count;

/// Counting takes some tens of milliseconds at this size. Only a cube can be larger.
const MAX_DIGITS: u64 = 500_000;
/// Digits multiplied in finding the most lines through a cell. Past it, a bound has to do.
const MAX_THROUGH_WORK: u64 = 5_000_000;

pub fn settle(board: &Board) -> Option<(Reason, Proof)> {
    let length = board.length();
    if length == 1 || (length == 2 && has_three_cells(board)) {
        return Some((Reason::ShortLines { length }, Proof::ShortLines));
    }
    if board.side().is_some_and(|side| side < length) {
        return Some((Reason::NoLines, Proof::NoLines));
    }
    let digits = count::digits(board);
    if digits > MAX_DIGITS {
        // No cell lies on more lines than there are, and log₂ 10 < 3.322.
        let bits = (u128::from(digits) * 3322).div_ceil(1000) + 1;
        let reason = Reason::ErdosSelfridgeByDigits { digits, length };
        return (bits <= length.into()).then_some((reason, Proof::ErdosSelfridge));
    }
    match count::lines(board) {
        lines if lines.is_zero() => Some((Reason::NoLines, Proof::NoLines)),
        lines => Some((erdos_selfridge(board, lines)?, Proof::ErdosSelfridge)),
    }
}

/// Every rule allows a step along one axis, so among three cells or more one has two neighbours.
fn has_three_cells(board: &Board) -> bool {
    let longer = board.shape().sides().filter(|&side| side > 1);
    longer.take(2).fold(1, u64::saturating_mul) >= 3
}

fn erdos_selfridge(board: &Board, lines: BigUint) -> Option<Reason> {
    let length = board.length();
    if lines.bits() > length {
        return None;
    }
    let (classes, places) = count::through_classes(board);
    let work = classes.saturating_mul(places).saturating_mul(count::digits(board));
    let is_exact = work <= MAX_THROUGH_WORK;
    let most_through_cell = match is_exact {
        true => count::cells_by_lines_through(board).into_keys().next_back()?,
        // A direction and the cell's place along it fix a line.
        false => (count::directions(board) * length).min(lines.clone()),
    };
    let holds = (&lines + &most_through_cell).bits() <= length;
    holds.then_some(Reason::ErdosSelfridge { lines, most_through_cell, is_exact, length })
}
