use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::maths::board::{Rule, Wrap};
use crate::maths::testing::{Cell, all_cells, all_lines, seeded, small_boards};

fn board(shape: &str, length: u64) -> Board {
    Board::new(shape.parse().unwrap(), length).unwrap()
}

/// Each player's cells.
type Position = [u32; 2];

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |cell| set >> cell & 1 == 1)
}

/// The group that reflecting one axis and swapping two equal ones generate, as maps of cells.
fn motions(board: &Board, cells: &[Cell]) -> BTreeSet<Vec<usize>> {
    let sides: Vec<u64> = board.shape().sides().collect();
    let mut found = BTreeSet::new();
    let mut pending = vec![(0..cells.len()).collect::<Vec<_>>()];
    while let Some(map) = pending.pop() {
        if !found.insert(map.clone()) {
            continue;
        }
        for (i, j) in (0..sides.len()).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let moved = |&cell: &usize| {
                let mut cell = cells[cell].clone();
                if i == j {
                    cell[i] = sides[i] - 1 - cell[i]
                } else {
                    cell.swap(i, j)
                }
                cells.binary_search(&cell).unwrap()
            };
            pending.extend((sides[i] == sides[j]).then(|| map.iter().map(moved).collect()));
        }
    }
    found
}

/// The census and the distinct positions, by playing every move from every position.
fn play_out(board: &Board) -> (Census, u64) {
    let cells = all_cells(board);
    let mask = |line: &BTreeSet<Cell>| -> u32 {
        line.iter().map(|cell| 1 << cells.binary_search(cell).unwrap()).sum()
    };
    let lines: BTreeSet<u32> = all_lines(board).iter().map(mask).collect();
    let image = |map: &Vec<usize>, set: u32| members(set).map(|cell| 1 << map[cell]).sum::<u32>();
    let mut symmetries = motions(board, &cells);
    symmetries.retain(|map| lines.iter().all(|&line| lines.contains(&image(map, line))));

    let mut census = Census::default();
    let mut distinct = 0;
    let mut ways = BTreeMap::<Position, u128>::from([([0, 0], 1)]);
    while !ways.is_empty() {
        let player = census.positions_by_move.len() % 2;
        census.positions_by_move.push(ways.len() as u64);
        let mut next = BTreeMap::new();
        for (position, count) in ways {
            let is_least = |map| position <= position.map(|set| image(map, set));
            distinct += u64::from(symmetries.iter().all(is_least));
            let empty = (1 << cells.len()) - 1 - position[0] - position[1];
            census.tree_nodes += count;
            let (finals, games) = (&mut census.final_positions, &mut census.games);
            match position.map(|set| lines.iter().any(|line| line & !set == 0)) {
                [true, _] => (finals.first, games.first) = (finals.first + 1, games.first + count),
                [_, true] => {
                    (finals.second, games.second) = (finals.second + 1, games.second + count)
                }
                _ if empty == 0 => {
                    (finals.draw, games.draw) = (finals.draw + 1, games.draw + count)
                }
                _ => members(empty).for_each(|cell| {
                    let mut after = position;
                    after[player] |= 1 << cell;
                    *next.entry(after).or_default() += count;
                }),
            }
        }
        ways = next;
    }
    (census, distinct)
}

fn counted(board: &Board) -> (Census, u64) {
    let census = census(&board.clone().into()).unwrap();
    let distinct = distinct_positions(board, &census).unwrap();
    (census, distinct)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn small_boards_agree_with_play(
        board in small_boards().prop_filter("few cells", |board| all_cells(board).len() <= 9),
    ) {
        prop_assert_eq!(counted(&board), play_out(&board), "{}", board);
    }
}

#[test]
fn boards_that_lose_symmetries_agree_with_play() {
    for board in [
        board("3x3", 3).with_rule(Rule::HalesJewett),
        board("2^3", 2).with_rule(Rule::HalesJewett),
        board("3x3", 2).with_wrap("1".parse().unwrap()),
        board("3x1x3", 3).with_wrap("3".parse().unwrap()),
        board("2x5", 3).with_wrap(Wrap::All),
    ] {
        let board = board.unwrap();
        assert_eq!(counted(&board), play_out(&board), "{board}");
    }
}

/// Games are OEIS A061526 to A061529. Distinct positions are sums of A008907 and A317575.
#[test]
fn published_counts_agree() {
    let (three, distinct) = counted(&board("3x3", 3));
    assert_eq!((three.positions(), distinct), (5478, 765));
    assert_eq!(three.games, ByResult { first: 131_184, second: 77_904, draw: 46_080 });
    assert_eq!(three.final_positions, ByResult { first: 626, second: 316, draw: 16 });
    assert_eq!(three.tree_nodes, 549_946);
    let (four, distinct) = counted(&board("4x4", 4));
    assert_eq!((four.positions(), distinct), (9_722_011, 1_217_977));
    assert_eq!(
        four.games,
        ByResult { first: 3_225_291_101_568, second: 3_106_180_802_304, draw: 8_707_262_054_400 }
    );
}

#[test]
fn with_no_lines_every_order_of_moves_is_a_draw() {
    // Past `LIGHT_CELLS`, and from inside a rayon job, as in a sweep.
    let (census, ()) =
        rayon::join(|| census(&board("3x7", u64::pow(10, 18)).into()).unwrap(), || ());
    assert_eq!(census.games, ByResult { first: 0, second: 0, draw: (1..=21).product() });
}

#[test]
fn the_limit_is_on_cells_alone() {
    assert_eq!(census(&board("1^1000", 1).into()).unwrap().positions_by_move, [1, 1]);
    assert!(steps(&board("3^3", 3).into()).is_some());
    for shape in ["4x7", "2^64", "1000000^1000000"] {
        let board = board(shape, 3).into();
        assert_eq!((steps(&board), census(&board)), (None, None));
    }
}
