//! Sets of k cells on one straight line, at any slope and spacing.
//!
//! Each set spans one coarsest progression, of D gaps, and can lie in it in c(D) ways. So the count
//! is Σ c(D)·P(D), where P(D) counts the progressions of D gaps. For a longest side a, adding term
//! by term takes about a products, and adding whole runs of terms about a^⅔ for each dimension.

use std::collections::{BTreeSet, HashMap};
use std::iter::successors;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::cells;
use crate::base::exact::{digits_of_power, power};
use crate::maths::board::{Board, Wrap};

/// The number of sets of `length` cells on one straight line, whatever the board's rule.
///
/// At length 1 every cell is such a set. A board that wraps has no straight lines, and gives `None`.
pub fn collinear_sets(board: &Board) -> Option<BigUint> {
    if *board.wrap() != Wrap::None {
        return None;
    }
    Some(match Method::fastest(board).0 {
        Method::AnySet => choose(cells(board), board.length()),
        Method::Terms => by_terms(board),
        Method::Runs => by_runs(board),
    })
}

/// About how many nanoseconds `collinear_sets` takes. It needs fewer bytes than that.
pub fn steps(board: &Board) -> u64 {
    if *board.wrap() == Wrap::None { Method::fastest(board).1 } else { 0 }
}

/// An upper bound on the digits of `collinear_sets`: choose two ends, then the cells between.
pub fn digits(board: &Board) -> u64 {
    let ends = board.axis_groups().into_iter();
    let ends = ends.map(|(axis, count)| digits_of_power(axis.side.into(), 2 * count));
    ends.fold(digits_of_power(longest_side(board).into(), choices(board)), u64::saturating_add)
}

/// In how many ways a set of cells can lie in its coarsest progression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weight {
    /// D. The progression has one cell more than this.
    pub gaps: u64,
    /// c(D): the subsets of {0, …, D} of the given size that hold 0 and D, and have gcd 1.
    pub sets: BigUint,
}

/// c(D) for each D from `length` − 1 to `most_gaps`. There are none at length 1.
pub fn weights(length: u64, most_gaps: u64) -> Vec<Weight> {
    let Some(inner) = length.checked_sub(2) else { return Vec::new() };
    let least_gaps = length - 1;
    let mut with_both_ends = BigUint::one();
    let mut weights = Vec::new();
    for gaps in least_gaps..=most_gaps {
        let next = &with_both_ends * gaps / (gaps - inner);
        weights.push(Weight { gaps, sets: std::mem::replace(&mut with_both_ends, next) });
    }
    // A set with gcd d is a set of D/d gaps, stretched.
    for gaps in least_gaps..=most_gaps / 2 {
        let (done, longer) = weights.split_at_mut((gaps - least_gaps + 1) as usize);
        for stretched in longer.iter_mut().skip(gaps as usize - 1).step_by(gaps as usize) {
            stretched.sets -= &done[done.len() - 1].sets;
        }
    }
    weights
}

#[derive(Clone, Copy)]
enum Method {
    /// Every set is collinear: it has at most two cells, or the board is a single row.
    AnySet,
    Terms,
    Runs,
}

impl Method {
    /// The method to use, and about how many nanoseconds it takes.
    fn fastest(board: &Board) -> (Self, u64) {
        let product = |factors: &[u64]| factors.iter().copied().fold(1, u64::saturating_mul);
        let (groups, side, digits) = (board.axis_groups(), longest_side(board), digits(board));
        let (kinds, moments) = (groups.len() as u64, board.dimension() + 1);
        let (multiply, scan) = (product_steps(digits), 100 + digits / 2);
        let binomial = product(&[choices(board), scan]);
        let long_axes = groups.iter().filter(|(axis, _)| axis.side > 1).map(|group| group.1);
        if board.length() <= 2 || long_axes.sum::<u64>() <= 1 {
            return (Self::AnySet, binomial.saturating_add(multiply));
        }
        let walk_digits = super::digits(board).saturating_mul(2);
        let term = product(&[kinds + 2, product_steps(walk_digits)])
            .saturating_add(product(&[2, scan, walk_digits / 500 + 1]).min(multiply));
        let terms = product(&[side.saturating_sub(board.length()) + 1, term]);
        let run = product(&[3, moments, moments, scan]).saturating_add(binomial);
        let runs = product(&[kinds, sieved(side), 8, moments, multiply])
            .saturating_add(product(&[kinds, 2 * side.isqrt(), run]));
        if runs < terms { (Self::Runs, runs) } else { (Self::Terms, terms) }
    }
}

/// About how many nanoseconds it takes to multiply out a number of this many digits.
pub(super) fn product_steps(digits: u64) -> u64 {
    let words = digits / 19 + 1;
    words.saturating_mul(words.isqrt()).saturating_mul(10).saturating_add(80)
}

fn longest_side(board: &Board) -> u64 {
    board.axis_groups().iter().map(|(axis, _)| axis.side).max().unwrap_or(1)
}

/// The cells of a set, or the cells of the longest row that it leaves out, whichever are fewer.
fn choices(board: &Board) -> u64 {
    board.length().min(longest_side(board).saturating_sub(board.length()))
}

fn choose(from: BigUint, count: u64) -> BigUint {
    if from < count.into() {
        return BigUint::zero();
    }
    let count = u64::try_from(&from - count).map_or(count, |left_out| left_out.min(count));
    (0..count).fold(BigUint::one(), |ways, taken| ways * (&from - taken) / (taken + 1))
}

/// On one axis, a progression of D gaps has `level` − `slope`·D choices of start and step.
/// Both numbers stay the same while the longest stride that fits does.
struct Placements {
    level: u128,
    slope: u128,
}

impl Placements {
    fn of(side: u64, gaps: u64) -> Self {
        let stride = u128::from((side - 1) / gaps);
        Self { level: (2 * stride + 1) * u128::from(side), slope: stride * (stride + 1) }
    }
}

fn by_terms(board: &Board) -> BigUint {
    let (groups, cells) = (board.axis_groups(), cells(board));
    let term = |Weight { gaps, sets }| {
        let walks = groups.iter().map(|&(axis, count)| {
            let Placements { level, slope } = Placements::of(axis.side, gaps);
            power(level - slope * u128::from(gaps), count)
        });
        (walks.product::<BigUint>() - &cells) * sets
    };
    weights(board.length(), longest_side(board) - 1).into_iter().map(term).sum::<BigUint>() / 2u8
}

/// Over a run of D in which no axis's longest stride changes, P(D) is a polynomial in D. So the
/// run adds up to a combination of the moments Σ c(D)·Dʲ.
fn by_runs(board: &Board) -> BigUint {
    let sides = board.axis_groups().into_iter().map(|(axis, _)| axis.side);
    let ends: BTreeSet<u64> = sides.flat_map(|side| run_ends(side - 1)).chain([0]).collect();
    let moments = moments(board, &ends);
    let cells = BigInt::from(cells(board));
    let mut total = BigInt::zero();
    for (before, end) in ends.iter().zip(ends.iter().skip(1)) {
        let mut polynomial = vec![BigInt::one()];
        for side in board.shape().sides() {
            let Placements { level, slope } = Placements::of(side, *end);
            polynomial.push(BigInt::zero());
            for j in (1..polynomial.len()).rev() {
                polynomial[j] = &polynomial[j] * level - &polynomial[j - 1] * slope;
            }
            polynomial[0] *= level;
        }
        polynomial[0] -= &cells;
        for (j, coefficient) in polynomial.iter().enumerate() {
            total += coefficient * BigInt::from(&moments[end][j] - &moments[before][j]);
        }
    }
    total.magnitude() / 2u8
}

/// The last d of each run over which ⌊x/d⌋ stays the same. These are also its values.
fn run_ends(x: u64) -> impl Iterator<Item = u64> {
    successors((x > 0).then_some(1), move |&end| (end < x).then(|| x / (x / (end + 1))))
}

/// About side^⅔. Sieving the weights this far costs as much as recursing for the rest.
fn sieved(side: u64) -> u64 {
    num_integer::cbrt(side).pow(2)
}

/// Σ c(D)·Dʲ over D ≤ x, for each x in `ends` and each j up to the dimension.
///
/// The sets with both ends, at any gcd d, have the moments Σ dʲ·moment(⌊x/d⌋). Those have a closed
/// form, and the term for d = 1 is the one wanted.
fn moments(board: &Board, ends: &BTreeSet<u64>) -> HashMap<u64, Vec<BigUint>> {
    let count = board.dimension() as usize + 1;
    let sieved = sieved(longest_side(board));
    let mut weights = weights(board.length(), sieved).into_iter().peekable();
    let powers: HashMap<_, _> = ends.iter().map(|&x| (x, binomial_moments(x, 0, count))).collect();
    let mut moments: HashMap<u64, Vec<BigUint>> = HashMap::new();
    let mut sums = vec![BigUint::zero(); count];
    for &x in ends {
        if x <= sieved {
            while let Some(Weight { gaps, mut sets }) = weights.next_if(|next| next.gaps <= x) {
                for sum in &mut sums {
                    *sum += &sets;
                    sets *= gaps;
                }
            }
        } else {
            sums = binomial_moments(x, board.length() - 2, count);
            let mut before = &powers[&1];
            for end in run_ends(x).skip(1) {
                let (through, shorter) = (&powers[&end], &moments[&(x / end)]);
                (0..count).for_each(|j| sums[j] -= (&through[j] - &before[j]) * &shorter[j]);
                before = through;
            }
        }
        moments.insert(x, sums.clone());
    }
    moments
}

/// Σ C(D − 1, r)·Dʲ over D from 1 to x, for each j below `count`.
///
/// At j = 0 that is C(x, r + 1), and D·C(D − 1, r) = (r + 1)·(C(D − 1, r) + C(D − 1, r + 1)).
fn binomial_moments(x: u64, r: u64, count: usize) -> Vec<BigUint> {
    let mut row = vec![choose(x.into(), r + 1)];
    for (i, taken) in (1..count).zip(r + 1..) {
        row.push(&row[i - 1] * x.saturating_sub(taken) / (taken + 1));
    }
    let next = |row: &Vec<BigUint>| {
        Some(row.windows(2).zip(r + 1..).map(|(pair, by)| (&pair[0] + &pair[1]) * by).collect())
    };
    successors(Some(row), next).take(count).map(|row| row[0].clone()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::maths::board::Shape;
    use crate::maths::testing::{Cell, all_cells, seeded, small_boards};

    fn board(shape: &str, length: u64) -> Board {
        Board::new(shape.parse().unwrap(), length).unwrap()
    }

    /// Grows every set a cell at a time, keeping those in line with its first two cells.
    fn brute_force(chosen: &[&Cell], rest: &[Cell], length: u64) -> u64 {
        if let [p, q, .., r] = chosen {
            let along = |to: &Cell, axis: usize| to[axis] as i64 - p[axis] as i64;
            let bends = |i, j| along(q, i) * along(r, j) != along(q, j) * along(r, i);
            if (0..p.len()).any(|i| (0..i).any(|j| bends(i, j))) {
                return 0;
            }
        }
        if chosen.len() as u64 == length {
            return 1;
        }
        let with = |i: usize| brute_force(&[chosen, &[&rest[i]]].concat(), &rest[i + 1..], length);
        (0..rest.len()).map(with).sum()
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn small_boards_agree_with_brute_force(board in small_boards()) {
            let cells = all_cells(&board);
            prop_assume!(cells.len() <= 50);
            let expected = (*board.wrap() == Wrap::None)
                .then(|| BigUint::from(brute_force(&[], &cells, board.length())));
            prop_assert_eq!(collinear_sets(&board), expected, "{}", board);
        }

        #[test]
        fn runs_agree_with_terms(
            sides in prop::collection::vec(prop_oneof![1..9u64, 1..900u64], 1..=4),
            length in prop_oneof![2..7u64, 2..200u64],
        ) {
            let board = Board::new(Shape::new(sides).unwrap(), length).unwrap();
            let count = by_terms(&board);
            prop_assert!(count.to_string().len() as u64 <= digits(&board), "{}", board);
            prop_assert_eq!(by_runs(&board), count, "{}", board);
        }
    }

    #[test]
    fn a_length_near_a_huge_side_is_cheap() {
        let side = 1_000_000_000_000_000_000;
        let square = Board::cube(side, 2).unwrap();
        assert!(steps(&square) < 1_000_000);
        assert_eq!(collinear_sets(&square), Some((2 * side + 2).into()));
        assert!(steps(&board(&format!("{side}^2"), 3)) > 1_000_000_000_000);
        assert_eq!(steps(&board(&format!("{side}^2"), side / 2)), u64::MAX);
    }
}
