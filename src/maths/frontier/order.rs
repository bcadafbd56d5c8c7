//! Chooses an order of the cells in which few lines are open at once.

use crate::maths::any_board::lines_through;
use crate::maths::any_board::{AnyBoard, Cell};

/// Estimates stop at 2⁶⁴ states a turn, which is far past the limit.
const MOST_BITS: i64 = 64;

pub struct Order {
    /// The cell that is decided at each turn.
    pub cells: Vec<Cell>,
    /// The turns of each line's cells, rising.
    pub lines: Vec<Vec<usize>>,
    /// A rough estimate of the states of all the turns together.
    pub states: u128,
}

impl Order {
    /// The best of: the board's own order, each axis taken last, and outwards along the lines.
    pub fn best(count: usize, lines: &[Vec<Cell>], board: &AnyBoard) -> Self {
        let through = lines_through(count, lines);
        let farthest = outwards(0, lines, &through).pop().unwrap_or(0);
        let others =
            along_axes(count, board).into_iter().chain([outwards(farthest, lines, &through)]);
        others.map(|cells| Self::of(cells, lines)).fold(
            Self::of((0..count).collect(), lines),
            |best, next| {
                if next.states < best.states { next } else { best }
            },
        )
    }

    fn of(cells: Vec<Cell>, lines: &[Vec<Cell>]) -> Self {
        let mut turn_of = vec![0; cells.len()];
        cells.iter().enumerate().for_each(|(turn, &cell)| turn_of[cell] = turn);
        let turns = |line: &Vec<Cell>| {
            let mut turns = Vec::from_iter(line.iter().map(|&cell| turn_of[cell]));
            turns.sort_unstable();
            turns
        };
        let lines = Vec::from_iter(lines.iter().map(turns));
        Self { states: estimate(cells.len(), &lines), cells, lines }
    }
}

/// An open line is all X, all O or mixed, which is about 8/5 of a bit. A decided cell on an open line
/// is at most one bit, and in practice about 3/4. The lesser total is taken.
fn estimate(turns: usize, lines: &[Vec<usize>]) -> u128 {
    let (mut opened, mut needed_until) = (vec![0; turns], Vec::from_iter(0..turns));
    for line in lines {
        let (first, last) = (line[0], line[line.len() - 1]);
        opened[first] += 1;
        opened[last] -= 1;
        line.iter().for_each(|&turn| needed_until[turn] = needed_until[turn].max(last));
    }
    let mut released = vec![0; turns];
    needed_until.into_iter().for_each(|turn| released[turn] += 1);
    let (mut open, mut needed) = (0, 0);
    let states = |turn: usize| {
        (open, needed) = (open + opened[turn], needed + 1 - released[turn]);
        1u128 << MOST_BITS.min(open * 8 / 5).min(needed * 3 / 4)
    };
    (0..turns).map(states).sum()
}

/// For each axis, the order in which it runs slowest. Of the others, the longer runs slower.
fn along_axes(count: usize, board: &AnyBoard) -> Vec<Vec<Cell>> {
    let Some(bounds) = board.bounds() else { return Vec::new() };
    let mut axes = Vec::from_iter((0..bounds.sides.len()).filter(|&axis| bounds.sides[axis] > 1));
    axes.sort_by_key(|&axis| std::cmp::Reverse(bounds.sides[axis]));
    let points =
        Vec::from_iter((0..count).map(|cell| bounds.point(board.place(cell).unwrap_or(0))));
    let with_slowest = |slowest: &usize| {
        let mut cells = Vec::from_iter(0..count);
        let coordinates = |cell: &Cell| {
            Vec::from_iter([slowest].into_iter().chain(&axes).map(|&axis| points[*cell][axis]))
        };
        cells.sort_by_cached_key(coordinates);
        cells
    };
    axes.iter().map(with_slowest).collect()
}

/// Breadth first along the lines, which needs no coordinates.
fn outwards(start: Cell, lines: &[Vec<Cell>], through: &[Vec<usize>]) -> Vec<Cell> {
    let (mut cells, mut is_seen) = (Vec::new(), vec![false; through.len()]);
    let mut unwalked = Vec::from_iter(lines.iter().map(Some));
    let mut starts = (start..through.len()).chain(0..start);
    for done in 0..through.len() {
        if done == cells.len() {
            cells.extend(starts.find(|&cell| !std::mem::replace(&mut is_seen[cell], true)));
        }
        let near = through[cells[done]].iter().filter_map(|&line| unwalked[line].take()).flatten();
        cells.extend(near.filter(|&&cell| !std::mem::replace(&mut is_seen[cell], true)));
    }
    cells
}
