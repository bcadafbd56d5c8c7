use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;
use proptest::prelude::*;

use super::*;
use crate::base::exact::{Factors, power, whole};
use crate::maths::board::Board;
use crate::maths::board::{Shape, Wrap};
use crate::maths::count;
use crate::maths::count::Counts;
use crate::maths::testing::{self, seeded, small_boards};

fn value(metric: &Metric, board: &Board) -> Option<Value> {
    metric.digits(Size::of(board).unwrap()).unwrap();
    metric.compute(&Subject::new(board)).unwrap()
}

fn board(shape: &str, length: u64) -> Board {
    Board::new(shape.parse().unwrap(), length).unwrap()
}

fn count_of(number: usize) -> Option<Value> {
    Some(Value::Count(number.into()))
}

/// `counts` run from Δ = 0, which is a key only where lines are single cells.
fn by_delta_of(board: &Board, counts: impl Iterator<Item = BigUint>) -> Option<Value> {
    let first = u8::from(board.length() > 1);
    Some(Value::Parts(Parts::run(first, counts.skip(first.into()))))
}

fn keyed(counts: BTreeMap<BigUint, BigUint>) -> Value {
    Value::Parts(Parts::keyed(counts.into_iter().map(|(key, count)| (key.into(), count))))
}

/// Numerator and denominator, since equality of fractions would not notice one left unreduced.
fn terms(ratio: Option<BigRational>) -> Option<(num_bigint::BigInt, num_bigint::BigInt)> {
    ratio.map(BigRational::into_raw)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn counts_agree_with_brute_force(board in small_boards()) {
        let by_delta = testing::lines_by_delta(&board);
        let lines: u64 = by_delta.iter().sum();
        prop_assert_eq!(value(&CELLS, &board), count_of(testing::all_cells(&board).len()));
        prop_assert_eq!(value(&LINES, &board), count_of(lines as usize));
        prop_assert_eq!(count::lines(&board), lines.into());
        prop_assert_eq!(value(&BY_DELTA, &board), by_delta_of(&board, by_delta.iter().map(|&n| n.into())));

        let commonest = (0..).zip(&by_delta).max_by_key(|(_, lines)| **lines).filter(|_| lines > 0);
        prop_assert_eq!(value(&COMMONEST_DELTA, &board), commonest.map(|(delta, _)| Value::Index(delta)));

        let (mut rest, mut factors) = (lines, Factors::default());
        for prime in 2..=lines {
            while rest % prime == 0 {
                rest /= prime;
                *factors.primes.entry(prime.into()).or_default() += 1;
            }
        }
        prop_assert_eq!(value(&FACTORS, &board), (lines > 0).then(|| Value::Factors(Box::new(factors))));
    }

    #[test]
    fn ratios_agree_with_brute_force(board in small_boards()) {
        let per_cell = |board: &Board| whole(testing::all_lines(board).len()) / whole(testing::all_cells(board).len());
        let number = |metric| terms(value(metric, &board).and_then(|value| value.number()));
        prop_assert_eq!(number(&LINES_PER_CELL), terms(Some(per_cell(&board))));

        let below = board.dimension_below().filter(|below| !testing::all_lines(below).is_empty());
        let growth = |below: &Board| whole(testing::all_lines(&board).len()) / whole(testing::all_lines(below).len());
        prop_assert_eq!(number(&GROWTH), terms(below.as_ref().map(growth)));
        prop_assert_eq!(number(&LINES_PER_CELL_GROWTH), terms(below.map(|below| per_cell(&board) / per_cell(&below))));
    }

    #[test]
    fn directions_agree_with_brute_force(board in small_boards()) {
        let step = |from: &[u64], to: &[u64]| -> Vec<i64> {
            let component = |(axis, (&from, &to)): (crate::maths::board::Axis, (&u64, &u64))| match to as i64 - from as i64 {
                change if axis.wraps => change.rem_euclid(axis.side as i64),
                change => change,
            };
            board.axes().zip(from.iter().zip(to)).map(component).collect()
        };
        let walks = testing::all_walks(&board).into_iter().filter(|walk| walk.len() > 1);
        let directions: BTreeSet<_> = walks.map(|walk| step(&walk[0], &walk[1]).max(step(&walk[1], &walk[0]))).collect();
        prop_assert_eq!(value(&DIRECTIONS, &board), count_of(directions.len()));
    }

    #[test]
    fn lines_through_agree_with_brute_force(board in small_boards()) {
        let lines = testing::all_lines(&board);
        let mut expected: BTreeMap<BigUint, BigUint> = BTreeMap::new();
        for cell in testing::all_cells(&board) {
            let through = BigUint::from(lines.iter().filter(|line| line.contains(&cell)).count());
            prop_assert_eq!(&count::lines_through_cell(&board, &cell), &through, "cell {:?}", cell);
            *expected.entry(through).or_default() += 1u8;
        }
        prop_assert!(count::through_classes(&board).0 >= expected.len() as u64);
        prop_assert_eq!(value(&LINES_THROUGH, &board), Some(keyed(expected)));
    }
}

#[test]
fn recorded_brute_force_counts() {
    for row in include_str!("../../../tests/data/counts.csv").lines().skip(1) {
        let [shape, length, wrap, rule, lines, by_delta, through] =
            row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let board = board(shape, length.parse().unwrap()).with_rule(rule.parse().unwrap()).unwrap();
        let board = board.with_wrap(wrap.parse().unwrap_or(Wrap::None)).unwrap();
        let number = |text: &str| text.parse::<BigUint>().unwrap();
        let pair = |text: &str| {
            text.split_once(':').map(|(lines, cells)| (number(lines), number(cells))).unwrap()
        };
        assert_eq!(value(&LINES, &board), Some(Value::Count(number(lines))), "{row}");
        assert_eq!(
            value(&BY_DELTA, &board),
            by_delta_of(&board, [number(lines)].into_iter().chain(by_delta.split(' ').map(number))),
            "{row}"
        );
        let through = keyed(through.split(' ').map(pair).collect());
        assert_eq!(value(&LINES_THROUGH, &board), Some(through), "{row}");
        let walked = crate::maths::enumerate::count(&board, &Default::default()).unwrap();
        assert_eq!(walked.total().to_string(), lines, "{row}");
    }
}

#[test]
fn published_values() {
    // OEIS A005059 and A081199.
    for (side, counts) in [(3, [1, 8, 49, 272, 1441, 7448]), (4, [1, 10, 76, 520, 3376, 21280])] {
        for (dimension, lines) in (1..).zip(counts) {
            assert_eq!(value(&LINES, &Board::cube(side, dimension).unwrap()), count_of(lines));
        }
    }
    assert_eq!(value(&LINES, &board("10^6", 6)), count_of(31_500_000));
    assert_eq!(count::lines(&board("3^30", 3)).to_string(), "465661184362173210488");
    assert_eq!(value(&COMMONEST_DELTA, &board("3^30", 3)), Some(Value::Index(12)));
    assert_eq!(
        count::lines_by_delta(&board("3^5", 3)),
        [405u16, 540, 360, 120, 16].map(Into::into)
    );
    assert_eq!(Counts::of(&board("12^6", 5)).factors().unwrap().typeset(30), "2¹⁴·5·37·79");
}

#[test]
fn a_huge_count_is_right_modulo_a_prime() {
    const PRIME: u64 = 1_000_000_007;
    // Stack three copies of the board: its lines appear in each, and across them run a column for
    // each cell and two diagonals for each line.
    let (mut lines, mut cells) = (0, 1);
    for _ in 0..100_000 {
        (lines, cells) = ((5 * lines + cells) % PRIME, 3 * cells % PRIME);
    }
    let board = board("3^100000", 3);
    assert_eq!(Counts::of(&board).lines() % PRIME, lines.into());
    assert_eq!(count::lines(&board) % PRIME, lines.into());
}

#[test]
fn large_ratios_are_in_lowest_terms() {
    for (side, length, dimension) in [(4, 4, 60), (12, 5, 41), (6, 4, 90), (9, 4, 33), (10, 6, 64)]
    {
        let board = Board::new(Shape::cube(side, dimension).unwrap(), length).unwrap();
        let lines = |n| (power(3 * side - 2 * length + 2, n) - power(side, n)) / 2u8;
        let growth = Counts::of(&board).growth().unwrap();
        assert_eq!(growth, whole(lines(dimension)) / whole(lines(dimension - 1)));
        for ratio in [growth, Counts::of(&board).lines_per_cell().unwrap()] {
            assert!(ratio.numer().gcd(ratio.denom()).is_one(), "{board}");
        }
    }
}

#[test]
fn lines_through_large_boards_add_up() {
    for board in [board("3^30", 3), board("8^12", 8), board("9^11", 9), board("1000000000^5", 4)] {
        let distribution = count::cells_by_lines_through(&board);
        assert_eq!(distribution.values().sum::<BigUint>(), count::cells(&board));
        let incidences: BigUint = distribution.iter().map(|(lines, cells)| lines * cells).sum();
        assert_eq!(incidences, count::lines(&board) * board.length(), "{board}");
    }
}
