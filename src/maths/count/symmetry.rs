//! The permutations of cells that map lines to lines, and the orbits of cells under them.
//!
//! There are formulas for the unwrapped tic-tac-toe cube whose lines span it, from side 3 and
//! dimension 2. Its coordinates fall into h = ⌊a/2⌋ mirror pairs {x, a − 1 − x}. A symmetry permutes
//! and reflects the axes, and permutes and flips those pairs in the same way on every axis.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::collinear::product_steps;
use crate::base::exact::digits_of_power;
use crate::maths::board::{Board, Rule, Wrap};

/// What a count will cost, known without computing it. Zero where the count is undefined.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// An upper bound on its decimal digits.
    pub digits: u64,
    /// About how many nanoseconds it takes. It needs fewer bytes than that.
    pub steps: u64,
}

struct Cube {
    dimension: u64,
    mirror_pairs: u64,
    has_centre: bool,
}

impl Cube {
    fn of(board: &Board) -> Option<Self> {
        let (side, dimension) = (board.side()?, board.dimension());
        let has_formulas = match board.rule() {
            Rule::TicTacToe => *board.wrap() == Wrap::None && board.length() == side,
            Rule::HalesJewett | Rule::Progression => false,
        };
        let cube = Self { dimension, mirror_pairs: side / 2, has_centre: side % 2 == 1 };
        (has_formulas && side >= 3 && dimension >= 2).then_some(cube)
    }

    /// No cell's coordinates use more mirror pairs than this.
    fn most_parts(&self) -> u64 {
        self.mirror_pairs.min(self.dimension)
    }
}

/// 2^(n − 1 + h)·n!·h!, or `None` on a board that has no formula.
pub fn symmetries(board: &Board) -> Option<BigUint> {
    let Cube { dimension, mirror_pairs, .. } = Cube::of(board)?;
    let orders = product(1..dimension + 1) * product(1..mirror_pairs + 1);
    Some(orders << (dimension - 1 + mirror_pairs))
}

pub fn symmetries_estimate(board: &Board) -> Estimate {
    let Some(cube) = Cube::of(board) else { return Estimate::default() };
    // 2ᵐ·m! ≤ (m + 1)ᵐ, by the inequality of the means.
    let signed_orders = |count: u64| match count {
        0..1_000_000_000 => digits_of_power(u128::from(count) + 1, count),
        _ => count.saturating_mul(u64::from(count.ilog10()) + 1),
    };
    let digits = signed_orders(cube.dimension).saturating_add(signed_orders(cube.mirror_pairs));
    Estimate { digits, steps: product_steps(digits).saturating_mul(2) }
}

/// The number of different first moves, or `None` on a board that has no formula.
///
/// An orbit is fixed by how many of a cell's coordinates lie in each mirror pair, in any order: a
/// partition into at most h parts. On an odd side, any number of coordinates may be central instead.
pub fn cell_orbits(board: &Board) -> Option<BigUint> {
    let cube = Cube::of(board)?;
    let mut partitions = vec![BigUint::zero(); cube.dimension as usize + 1];
    partitions[0] = BigUint::one();
    // Partitions into at most h parts are as many as those into parts of at most h.
    for part in 1..=cube.most_parts() as usize {
        for total in part..partitions.len() {
            let (smaller, rest) = partitions.split_at_mut(total);
            rest[0] += &smaller[total - part];
        }
    }
    if cube.has_centre { Some(partitions.iter().sum()) } else { partitions.pop() }
}

pub fn cell_orbits_estimate(board: &Board) -> Estimate {
    let Some(cube) = Cube::of(board) else { return Estimate::default() };
    // Each part is at most n, and all the partitions of n are fewer than 10^(1.12·√n).
    let by_parts = digits_of_power(u128::from(cube.dimension) + 1, cube.most_parts());
    let digits = by_parts.min(cube.dimension.isqrt() * 9 / 8 + 10);
    Estimate { digits, steps: cube.dimension * (100 + cube.most_parts() * (8 + digits / 20)) }
}

/// By halves, so that the long multiplications are few and balanced.
fn product(factors: Range<u64>) -> BigUint {
    if factors.end - factors.start <= 16 {
        return factors.product();
    }
    let middle = factors.start.midpoint(factors.end);
    product(factors.start..middle) * product(middle..factors.end)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::maths::testing::{all_cells, all_lines};

    /// Every permutation of cells that maps lines to lines, by backtracking.
    fn automorphisms(board: &Board) -> Vec<Vec<usize>> {
        let cells = all_cells(board);
        let mut through = vec![0u128; cells.len()];
        for (number, line) in all_lines(board).iter().enumerate() {
            line.iter().for_each(|cell| through[cells.binary_search(cell).unwrap()] |= 1 << number);
        }
        // Cells on the most lines go first, since they have the fewest possible images.
        through.sort_by_key(|lines| lines.count_zeros());
        let mut maps = vec![Vec::<usize>::new()];
        for &lines in &through {
            let fits = |map: &[usize], image: usize| {
                let shared = |i: usize| (lines & through[i], through[image] & through[map[i]]);
                let keeps_line = |i| match shared(i) {
                    (0, after) => after == 0,
                    (_, 0) => false,
                    (before, after) => {
                        (0..i).all(|j| (before & through[j] == 0) == (after & through[map[j]] == 0))
                    }
                };
                lines.count_ones() == through[image].count_ones()
                    && !map.contains(&image)
                    && (0..map.len()).all(keeps_line)
            };
            let longer = |map: &Vec<usize>| {
                let images = (0..cells.len()).filter(|&image| fits(map, image));
                images.map(|image| [&map[..], &[image]].concat()).collect::<Vec<_>>()
            };
            maps = maps.iter().flat_map(longer).collect();
        }
        maps
    }

    #[test]
    fn formulas_agree_with_a_search() {
        for (side, dimension) in [(3, 2), (4, 2), (5, 2), (3, 3)] {
            let board = Board::cube(side, dimension).unwrap();
            let maps = automorphisms(&board);
            let least_image = |cell: usize| maps.iter().map(|map| map[cell]).min();
            let orbits: BTreeSet<_> = (0..maps[0].len()).map(least_image).collect();
            assert_eq!(symmetries(&board), Some(maps.len().into()), "{board}");
            assert_eq!(cell_orbits(&board), Some(orbits.len().into()), "{board}");
        }
    }

    #[test]
    fn other_boards_have_no_formula() {
        let cube = || Board::cube(4, 2).unwrap();
        for board in [
            Board::cube(2, 3),
            Board::cube(5, 1),
            Board::new("4x4".parse().unwrap(), 3),
            Board::new("4x5".parse().unwrap(), 4),
            cube().with_wrap(Wrap::All),
            cube().with_rule(Rule::HalesJewett),
        ] {
            let board = board.unwrap();
            assert_eq!((symmetries(&board), cell_orbits(&board)), (None, None), "{board}");
        }
    }

    #[test]
    fn estimates_bound_the_digits_and_never_overflow() {
        for (side, dimension) in [(3, 2), (3, 500), (9, 40), (1001, 300), (1000, 2)] {
            let board = Board::cube(side, dimension).unwrap();
            let digits = |count: Option<BigUint>| count.unwrap().to_string().len() as u64;
            assert!(digits(symmetries(&board)) <= symmetries_estimate(&board).digits, "{board}");
            assert!(digits(cell_orbits(&board)) <= cell_orbits_estimate(&board).digits, "{board}");
        }
        let largest = Board::cube(1_000_000_000_000_000_000, 10_000_000).unwrap();
        assert_eq!(symmetries_estimate(&largest).steps, u64::MAX);
        assert!(cell_orbits_estimate(&largest).steps > 1_000_000_000_000);
    }
}
