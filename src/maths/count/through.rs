//! Lines through a cell, and how many cells lie on how many lines.
//!
//! Put the cell at place p of the line. Each unwrapped axis then offers some steps, counting the
//! step 0; the product of the offers, less 1, is summed over p. Cells whose axes make the same
//! offers lie on equally many lines, so only one of each class is worked out.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{cells, lines, orientations, steps};
use crate::base::exact::{binomials, power};
use crate::maths::board::{Axis, Board, Rule};

/// Cells by the number of lines through them.
pub type Distribution = BTreeMap<BigUint, BigUint>;

/// The lines through the cell with these coordinates, which must be on the board.
pub fn lines_through_cell(board: &Board, cell: &[u64]) -> BigUint {
    if board.length() == 1 {
        return BigUint::one();
    }
    let mut alike = BTreeMap::new();
    for (axis, &x) in board.axes().zip(cell).filter(|(axis, _)| is_active(*axis, board)) {
        *alike.entry((axis.side, x)).or_insert(0) += 1;
    }
    let at_place = |place| -> BigUint {
        alike
            .iter()
            .map(|(&(side, x), &count)| power(offer(board, side, x, place), count))
            .product()
    };
    let walks = (0..places(board)).map(at_place).sum();
    Rest::of(board).lines(walks)
}

pub fn cells_by_lines_through(board: &Board) -> Distribution {
    if board.length() == 1 {
        return [(BigUint::one(), cells(board))].into();
    }
    if let Some(side) = spanned_side(board) {
        return on_spanned_cube(side, board.dimension());
    }
    let groups: Vec<(Vec<Class>, u64)> =
        active_groups(board).map(|(axis, count)| (classes(board, axis.side), count)).collect();
    let rest = Rest::of(board);
    let mut distribution = Distribution::new();
    let start =
        Class { offers: vec![BigUint::one(); places(board) as usize], cells: rest.cells.clone() };
    share_out(&start, &[], 0, &groups, &mut |class| {
        *distribution.entry(rest.lines(class.offers.iter().sum())).or_default() += &class.cells;
    });
    distribution
}

/// The classes of cells that [`cells_by_lines_through`] visits, and the products it keeps for each.
pub fn through_classes(board: &Board) -> (u64, u64) {
    if board.length() == 1 {
        return (1, 1);
    }
    if let Some(side) = spanned_side(board) {
        return (spanned_classes(side, board.dimension()), 1);
    }
    let of_group =
        |(axis, count): (Axis, u64)| multisets(coordinate_classes(board, axis.side), count);
    (active_groups(board).map(of_group).fold(1, u64::saturating_mul), places(board).max(1))
}

/// Whether the axis is unwrapped and long enough to move along.
fn is_active(axis: Axis, board: &Board) -> bool {
    !axis.wraps && axis.side >= board.length()
}

fn active_groups(board: &Board) -> impl Iterator<Item = (Axis, u64)> {
    board.axis_groups().into_iter().filter(|(axis, _)| is_active(*axis, board))
}

/// The places in a line that need a product each: none, if no axis is active.
fn places(board: &Board) -> u64 {
    active_groups(board).next().map_or(0, |_| board.length())
}

/// The steps, 0 among them, that keep a line on an axis when its cell at `place` is at `x`.
fn offer(board: &Board, side: u64, x: u64, place: u64) -> u64 {
    let (before, after) = (place, board.length() - 1 - place);
    let room = |cells: u64, gaps: u64| cells.checked_div(gaps).unwrap_or(u64::MAX);
    let forwards = room(x, before).min(room(side - 1 - x, after));
    let backwards = room(x, after).min(room(side - 1 - x, before));
    1 + match board.rule() {
        Rule::TicTacToe => forwards.min(1) + backwards.min(1),
        Rule::HalesJewett => forwards.min(1),
        Rule::Progression => forwards + backwards,
    }
}

/// What the other axes add. It is the same for every cell.
struct Rest {
    cells: BigUint,
    places: u64,
    orientations: u128,
    wrapped_steps: BigUint,
    wrapped_lines: BigUint,
}

impl Rest {
    fn of(board: &Board) -> Self {
        let others =
            || board.axis_groups().into_iter().filter(|(axis, _)| !is_active(*axis, board));
        Self {
            cells: others().map(|(axis, count)| power(axis.side, count)).product(),
            places: places(board),
            orientations: orientations(board.rule()),
            wrapped_steps: others()
                .map(|(axis, count)| power(1 + steps(axis, board), count))
                .product(),
            // On a torus all cells are alike, so each lies on the mean number of lines.
            wrapped_lines: board
                .wrapped_part()
                .map_or_else(BigUint::zero, |torus| lines(&torus) * torus.length() / cells(&torus)),
        }
    }

    fn lines(&self, walks: BigUint) -> BigUint {
        (walks - self.places) * &self.wrapped_steps / self.orientations + &self.wrapped_lines
    }
}

/// Cells, or coordinates, that allow the same steps at each place along a line.
#[derive(Clone)]
struct Class {
    offers: Vec<BigUint>,
    cells: BigUint,
}

fn coordinate_classes(board: &Board, side: u64) -> u64 {
    match board.rule() {
        Rule::TicTacToe => side.div_ceil(2).min(board.length()),
        Rule::HalesJewett => side.min(2 * board.length() - 1),
        Rule::Progression => side.div_ceil(2),
    }
}

/// Groups the coordinates of an axis. Mirror images share a class if steps can be reversed. With
/// unit steps, so do all coordinates that are far from both ends.
fn classes(board: &Board, side: u64) -> Vec<Class> {
    let count = coordinate_classes(board, side);
    let class = |index: u64| {
        let middle = count / 2;
        let (x, cells) = match board.rule() {
            Rule::HalesJewett if index < middle => (index, 1),
            Rule::HalesJewett if index == middle => (index, side - (count - 1)),
            Rule::HalesJewett => (side - (count - index), 1),
            Rule::TicTacToe | Rule::Progression if index + 1 < count => (index, 2),
            Rule::TicTacToe | Rule::Progression => (index, side - 2 * index),
        };
        let offers = (0..board.length()).map(|place| offer(board, side, x, place).into()).collect();
        Class { offers, cells: cells.into() }
    };
    (0..count).map(class).collect()
}

/// Visits each way to share `axes` equal axes among `classes`, and then the `later` groups.
fn share_out(
    so_far: &Class,
    classes: &[Class],
    axes: u64,
    later: &[(Vec<Class>, u64)],
    visit: &mut impl FnMut(&Class),
) {
    if axes == 0 {
        return match later.split_first() {
            Some(((classes, axes), later)) => share_out(so_far, classes, *axes, later, visit),
            None => visit(so_far),
        };
    }
    for (index, class) in classes.iter().enumerate() {
        let following = &classes[index + 1..];
        let take = |taken: u64, ways: BigUint| Class {
            offers: so_far
                .offers
                .iter()
                .zip(&class.offers)
                .map(|(a, b)| a * power(b.clone(), taken))
                .collect(),
            cells: &so_far.cells * ways * power(class.cells.clone(), taken),
        };
        if following.is_empty() {
            share_out(&take(axes, BigUint::one()), following, 0, later, visit);
            continue;
        }
        for (taken, ways) in (0..).zip(binomials(axes)).skip(1) {
            share_out(&take(taken, ways), following, axes - taken, later, visit);
        }
    }
}

/// C(kinds + count − 1, count), or the largest number if that overflows.
fn multisets(kinds: u64, count: u64) -> u64 {
    let (few, many) = ((kinds - 1).min(count), (kinds - 1).max(count));
    (1..=few)
        .try_fold(1u64, |ways, i| {
            u64::try_from(u128::from(ways) * u128::from(many + i) / u128::from(i)).ok()
        })
        .unwrap_or(u64::MAX)
}

fn spanned_side(board: &Board) -> Option<u64> {
    board.side().filter(|&side| board.is_plain_cube() && side == board.length())
}

/// Where lines span the cube, a line through a cell moves only along axes whose coordinates are
/// equal or mirrored. So j axes in one mirror pair give 2ʲ − 1 lines, j axes at the centre give
/// (3ʲ − 1)/2, and which pair is which does not matter.
fn on_spanned_cube(side: u64, dimension: u64) -> Distribution {
    let mut distribution = Distribution::new();
    let most_central = if side % 2 == 1 { dimension } else { 0 };
    for (central, ways) in (0..=most_central).zip(binomials(dimension)) {
        let (axes, lines) = (dimension - central, power(3u8, central) >> 1u8);
        let so_far =
            Partition { lines, cells: ways << axes, pairs: side / 2, largest: axes, ties: 0 };
        so_far.complete(axes, &mut distribution);
    }
    distribution
}

/// Axes given to mirror pairs so far, in parts that never grow.
struct Partition {
    lines: BigUint,
    cells: BigUint,
    pairs: u64,
    largest: u64,
    ties: u64,
}

impl Partition {
    fn complete(self, axes: u64, distribution: &mut Distribution) {
        if axes == 0 {
            *distribution.entry(self.lines).or_default() += self.cells;
            return;
        }
        // C(axes, part) is C(axes, axes − part), so large parts come first and cheaply.
        let parts = (axes.div_ceil(self.pairs)..=axes).rev().zip(binomials(axes));
        for (part, ways) in parts.filter(|(part, _)| *part <= self.largest) {
            let ties = if part == self.largest { self.ties + 1 } else { 1 };
            let next = Self {
                lines: &self.lines + (BigUint::one() << part) - 1u8,
                cells: &self.cells * ways * self.pairs / ties,
                pairs: self.pairs - 1,
                largest: part,
                ties,
            };
            next.complete(axes - part, distribution);
        }
    }
}

/// The partitions that [`on_spanned_cube`] visits.
fn spanned_classes(side: u64, dimension: u64) -> u64 {
    let odd = side % 2 == 1;
    if side <= 3 {
        return if odd { dimension + 1 } else { 1 };
    }
    let mut partitions = vec![1u64; dimension as usize + 1];
    for part in 2..=(side / 2).min(dimension).min(64) as usize {
        for total in part..partitions.len() {
            partitions[total] = partitions[total].saturating_add(partitions[total - part]);
        }
    }
    let visited = if odd { &partitions[..] } else { &partitions[dimension as usize..] };
    visited.iter().copied().fold(0, u64::saturating_add)
}
