//! What the unit tests share: the definition of a line, taken literally, and seeded small boards.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::maths::any_board::{AnyBoard, OwnBoardBuilder};
use crate::maths::board::CellName;
use crate::maths::board::{Board, Rule, Shape, Wrap};

pub type Cell = Vec<u64>;

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(49), failure_persistence: None, ..Config::default() }
}

/// Boards of up to about 150 cells, of every rule, with sides and lengths from 1 up.
pub fn small_boards() -> impl Strategy<Value = Board> {
    let sides = prop_oneof![
        prop::collection::vec(1..=12u64, 1..=2),
        prop::collection::vec(1..=5u64, 3),
        prop::collection::vec(1..=3u64, 4),
        (1..=5u64, 1..=3usize).prop_map(|(side, dimension)| vec![side; dimension]),
    ];
    let lengths = prop_oneof![3 => 1..=5u64, 1 => 1..=21u64];
    let rules = prop::sample::select(Rule::ALL.to_vec());
    // Wrapping has the most cases, so a rule that wraps is drawn more often.
    let wrapping = rules.clone().prop_filter("it wraps", |rule| rule.can_wrap());
    (sides, lengths, prop_oneof![rules, wrapping], 0..4, 0..16u64).prop_map(
        |(sides, length, rule, wrap, mask)| {
            let axes =
                (1..=sides.len() as u64).filter(|axis| mask >> (axis - 1) & 1 == 1).collect();
            let wrap = match (rule.can_wrap(), wrap) {
                (true, 0) => Wrap::All,
                (true, 1) => Wrap::Axes(axes),
                _ => Wrap::None,
            };
            let board = Board::new(Shape::new(sides).unwrap(), length).unwrap();
            board.with_rule(rule).unwrap().with_wrap(wrap).unwrap()
        },
    )
}

fn product<T: Clone>(choices: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    choices.fold(vec![Vec::new()], |tuples, choice| {
        let extend = |tuple: &Vec<T>| {
            choice.iter().map(|x| [tuple.clone(), vec![x.clone()]].concat()).collect::<Vec<_>>()
        };
        tuples.iter().flat_map(extend).collect()
    })
}

pub fn all_cells(board: &Board) -> Vec<Cell> {
    product(board.axes().map(|axis| (0..axis.side).collect()))
}

/// Every walk of `length` distinct cells that the rule allows.
pub fn all_walks(board: &Board) -> Vec<Vec<Cell>> {
    let steps = product(board.axes().map(|axis| match board.rule() {
        Rule::TicTacToe => vec![-1, 0, 1],
        Rule::HalesJewett => vec![0, 1],
        Rule::Progression => (-(axis.side as i64)..=axis.side as i64).collect(),
    }));
    let walk = |start: &Cell, step: &Vec<i64>| -> Option<Vec<Cell>> {
        let cell = |place: i64| -> Option<Cell> {
            let coordinate =
                |(axis, (&x, component)): (crate::maths::board::Axis, (&u64, &i64))| {
                    let (x, side) = (x as i64 + place * component, axis.side as i64);
                    (axis.wraps || (0..side).contains(&x)).then(|| x.rem_euclid(side) as u64)
                };
            board.axes().zip(start.iter().zip(step)).map(coordinate).collect()
        };
        let cells: Vec<Cell> = (0..board.length() as i64).map(cell).collect::<Option<_>>()?;
        (cells.iter().collect::<BTreeSet<_>>().len() == cells.len()).then_some(cells)
    };
    all_cells(board)
        .iter()
        .flat_map(|start| steps.iter().filter_map(|step| walk(start, step)))
        .collect()
}

/// Every line, as a set of cells.
pub fn all_lines(board: &Board) -> BTreeSet<BTreeSet<Cell>> {
    all_walks(board).into_iter().map(|walk| walk.into_iter().collect()).collect()
}

/// The number of lines for each Δ from 0.
pub fn lines_by_delta(board: &Board) -> Vec<u64> {
    let dimension = board.dimension() as usize;
    let mut counts = vec![0; dimension + 1];
    for line in all_lines(board) {
        let varies =
            |&axis: &usize| line.iter().map(|cell| cell[axis]).collect::<BTreeSet<_>>().len() > 1;
        counts[(0..dimension).filter(varies).count()] += 1;
    }
    counts
}

/// Random sets of lines, on cells that have no coordinates.
pub fn own_boards(most_cells: usize, most_lines: usize) -> impl Strategy<Value = AnyBoard> {
    let of_size = move |(cells, length): (usize, usize)| {
        let line = prop::sample::subsequence(Vec::from_iter(0..cells), length.min(cells));
        prop::collection::vec(line, 1..=most_lines).prop_map(move |lines| {
            let mut board = OwnBoardBuilder::new("random".into(), length.min(cells)).unwrap();
            (0..cells).for_each(|cell| board.add_cell(CellName::Number(cell as i64)).unwrap());
            BTreeSet::from_iter(lines).into_iter().for_each(|line| board.add_line(line).unwrap());
            board.finish(Vec::new()).unwrap().into()
        })
    };
    (1..=most_cells, 1..=5usize).prop_flat_map(of_size)
}
