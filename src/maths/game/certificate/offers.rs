//! The two ways in which a strategy ends without more entries: a finish, and a pairing.

use std::mem;

use super::table::{MarkedBoard, Side};
use crate::maths::any_board::Cell;
use crate::maths::game::strategy::Pair;

/// How a pairing stops the other player, with the owner to move.
pub enum Guard {
    /// Every live line holds a free pair.
    Whole,
    /// The live lines that hold none all pass through this free cell.
    After(Cell),
}

/// Pairs that are not free, or that share a cell with an earlier one, count for nothing.
pub fn guard(table: &MarkedBoard, pairs: &[Pair]) -> Option<Guard> {
    let mut partners = vec![None; table.cells()];
    let mut is_listed = vec![false; table.cells()];
    let mut is_new = |cell: Cell| is_listed.get_mut(cell).is_some_and(|is| !mem::replace(is, true));
    for &[one, other] in pairs {
        if [one, other].map(&mut is_new) == [true; 2] && table.is_free(one) && table.is_free(other)
        {
            (partners[one], partners[other]) = (Some(other), Some(one));
        }
    }
    let has_pair =
        |line: &[Cell]| line.iter().any(|&c| partners[c].is_some_and(|p| line.contains(&p)));
    let mut exposed = table.live_lines().filter(|line| !has_pair(line));
    let Some(first) = exposed.next() else { return Some(Guard::Whole) };
    let mut common: Vec<Cell> = first.iter().copied().filter(|&c| table.is_free(c)).collect();
    for line in exposed {
        common.retain(|cell| line.contains(cell));
        common.first()?;
    }
    common.first().copied().map(Guard::After)
}

/// The first move of a finish, if it wins here. Cells that the owner already has are passed over.
pub fn start_of_win(table: &mut MarkedBoard, finish: &[Cell]) -> Option<Cell> {
    let marks = table.marks();
    let start = finish.iter().copied().find(|&cell| !table.is_own(cell))?;
    let wins = forces_win(table, finish);
    table.lift_to(marks);
    wins.then_some(start)
}

/// With the other player to move: if the finish would win after a pass, the moves that might spoil
/// it. Any other move takes no cell that the finish needs and makes no threat, so it wins as before.
pub fn spoilers(table: &mut MarkedBoard, finish: &[Cell]) -> Option<Vec<Cell>> {
    let marks = table.marks();
    let spoilers = forces_win(table, finish).then(|| {
        // Marks are only added, so the last position shows each line that mattered on the way.
        let lines =
            table.lines_nearly_held(Side::Own, 1).chain(table.lines_nearly_held(Side::Other, 2));
        lines.flatten().chain(finish).copied().collect()
    });
    table.lift_to(marks);
    spoilers
}

fn forces_win(table: &mut MarkedBoard, finish: &[Cell]) -> bool {
    for &cell in finish {
        if table.is_own(cell) {
            continue;
        }
        if !table.is_free(cell) {
            return false;
        }
        if table.place(cell, Side::Own) {
            return true;
        }
        if table.winning_cells(Side::Other).next().is_some() {
            return false;
        }
        let Some(block) = table.winning_cells(Side::Own).next() else { return false };
        table.place(block, Side::Other);
        if table.winning_cells(Side::Own).next().is_some() {
            return true;
        }
    }
    false
}
