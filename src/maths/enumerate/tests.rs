use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::base::diagnostic::Source;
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

    #[test]
    fn no_table_panics(text in r#"[\[\](){}0-9, \n#/*é-]{0,40}"#) {
        let outcome = audit(&Board::cube(3, 2).unwrap(), &Source::new("table", text), 0);
        prop_assert!(outcome.map_or_else(|error| error.to_string().contains("table:"), |audit| audit.lines == 8));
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

#[test]
fn tables_are_read_in_every_notation() {
    let board = Board::new("3x2".parse().unwrap(), 3).unwrap();
    for text in [
        "[[0,1,2],[3,4,5]]",
        "a;b;c;\n0.0;1.0;2.0;\n3.0;4.0;5.0;",
        "0 1 2\n5 4 3\n",
        "(0,0) (1,0) (2,0)\n(0,1) (1,1) (2,1)",
        "[[[0,0],[1,0],[2,0]],\n [[0,1],[1,1],[2,1]]]",
        "{ {0, 1, 2}, // top\n  {3, 4, 5}, /* bottom */ };",
        "[0, 1, 2], [3, 4, 5],",
        "\"A\",\"B\",\"C\"\n0,1,2 # top\n3,4,5",
        "(0, 1, 2),\n(3, 4, 5),",
        "cell_1,cell_2,cell_3\n0,1,2\n3,4,5\n",
        "cell_1_axis_1,and so on\n0,0,1,0,2,0\n0,1,1,1,2,1\n",
    ] {
        let audit = audit(&board, &Source::new("table", text), 0).unwrap();
        assert_eq!((audit.entries, audit.faults.len(), audit.missing.len()), (2, 0, 0), "{text}");
    }
}
