//! Planes and higher subspaces.
//!
//! A subspace of rank d is spanned from one cell by d steps, no two of which move the same axis. An
//! axis stays fixed in a ways, or follows one of t steps in m·t ways. Leaving no step without an axis
//! takes the d-th difference of ∏(a + m·t) at t = 0. Each subspace is then met once for every order of
//! its steps, and every end from which they can be walked.
//! Time: ranks² subtractions of long numbers.

use num_bigint::BigUint;

use super::{moves, orientations};
use crate::maths::board::{Board, Rule, Wrap};

/// On other boards the steps of a subspace are not told by its cells.
pub fn are_defined(rule: Rule, wrap: &Wrap) -> bool {
    match rule {
        Rule::TicTacToe | Rule::HalesJewett => *wrap == Wrap::None,
        Rule::Progression => false,
    }
}

/// The subspaces of each rank from 1 to `highest`.
pub fn by_rank(board: &Board, highest: u64) -> Option<Vec<BigUint>> {
    if board.length() == 1 || !are_defined(board.rule(), board.wrap()) {
        return None;
    }
    let groups = board.axis_groups();
    let with_steps = |steps: u64| -> BigUint {
        let ways = |axis| BigUint::from(moves(axis, board)) * steps;
        groups.iter().map(|&(axis, count)| (ways(axis) + axis.side).pow(count as u32)).product()
    };
    let mut differences = Vec::from_iter((0..=highest).map(with_steps));
    let of_rank = |rank: u64| {
        for place in (rank as usize..differences.len()).rev() {
            let (before, rest) = differences.split_at_mut(place);
            rest[0] -= &before[place - 1];
        }
        differences[rank as usize].clone()
    };
    let mut repeats = BigUint::from(1u8);
    let once_each = |(rank, spans): (u128, BigUint)| {
        repeats *= rank * orientations(board.rule());
        spans / &repeats
    };
    Some((1..).zip((1..=highest).map(of_rank)).map(once_each).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::maths::testing::{Cell, all_walks, seeded, small_boards};

    /// Slides each subspace along every line that starts at its first cell and moves other axes.
    fn by_brute_force(board: &Board) -> Vec<BigUint> {
        let walks = all_walks(board);
        let slid = |space: &Vec<Cell>, walk: &Vec<Cell>| -> Option<Vec<Cell>> {
            let is_held =
                |cells: &[Cell], axis: usize| cells.iter().all(|it| it[axis] == cells[0][axis]);
            let fits = walk[0] == space[0]
                && (0..walk[0].len()).all(|it| is_held(space, it) || is_held(walk, it));
            let moved = |cell: &Cell, to: &Cell| {
                Cell::from_iter((0..to.len()).map(|it| cell[it] + to[it] - walk[0][it]))
            };
            fits.then(|| {
                walk.iter().flat_map(|to| space.iter().map(|cell| moved(cell, to))).collect()
            })
        };
        let mut spaces = BTreeSet::from_iter(walks.clone());
        let mut count_and_grow = |_| {
            let count = BTreeSet::from_iter(spaces.iter().map(BTreeSet::from_iter)).len();
            spaces = spaces
                .iter()
                .flat_map(|space| walks.iter().filter_map(|walk| slid(space, walk)))
                .collect();
            count.into()
        };
        (0..board.dimension()).map(&mut count_and_grow).collect()
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn subspaces_agree_with_brute_force(board in small_boards()) {
            let is_defined = board.length() > 1 && *board.wrap() == Wrap::None && board.rule() != Rule::Progression;
            prop_assert_eq!(by_rank(&board, board.dimension()), is_defined.then(|| by_brute_force(&board)));
        }
    }
}
