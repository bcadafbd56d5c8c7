use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::maths::testing::{self, Cell, seeded, small_boards};

fn walked(board: &Board, selection: Selection) -> Vec<BTreeSet<Cell>> {
    let walk = Walk::new(Grid::of(board).unwrap(), selection).unwrap();
    let cells = |line: Vec<u64>| {
        line.into_iter().map(|cell| walk.grid.coordinates(cell).collect()).collect()
    };
    let mut lines: Vec<_> = walk.lines().into_iter().map(cells).collect();
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_walk_lists_each_line_of_the_definition_once(board in small_boards(), pick in any::<prop::sample::Index>()) {
        let mut lines: Vec<_> = testing::all_lines(&board).into_iter().collect();
        prop_assert_eq!(&walked(&board, Selection::default()), &lines);

        let cell = pick.get(&testing::all_cells(&board)).clone();
        lines.retain(|line| line.contains(&cell));
        prop_assert_eq!(walked(&board, Selection { delta: None, through: Some(cell) }), lines);
    }

    #[test]
    fn both_counts_agree_with_the_definition(board in small_boards()) {
        let expected = Tally(testing::lines_by_delta(&board));
        prop_assert_eq!(&count(&board, &Progress::default()).unwrap(), &expected);
        prop_assert_eq!(count_within(&board, u64::MAX), Some(expected));
    }
}

#[test]
fn the_bit_set_agrees_with_the_plain_walk_across_blocks() {
    for (shape, length) in [("40^3", 7), ("63x64x9", 9), ("70000", 65), ("200x3x130", 4)] {
        let board = Board::new(shape.parse().unwrap(), length).unwrap();
        let grid = Grid::of(&board).unwrap();
        let fast = bits::BitBoard::of(&grid).unwrap().count(&Progress::default());
        assert_eq!(Some(fast), count_within(&board, u64::MAX), "{board}");
    }
}
