use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::base::exact::whole;
use crate::maths::board::{Rule, Wrap};
use crate::maths::testing::own_boards;
use crate::maths::testing::{Cell, all_cells, all_lines, seeded, small_boards};

fn board(shape: &str, length: u64) -> Board {
    Board::new(shape.parse().unwrap(), length).unwrap()
}

/// Each player's cells.
type Position = [u32; 2];

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |cell| set >> cell & 1 == 1)
}

/// The group that these generate.
fn closure(generators: &[Vec<usize>]) -> BTreeSet<Vec<usize>> {
    let mut found = BTreeSet::new();
    let mut pending = vec![(0..generators[0].len()).collect::<Vec<_>>()];
    while let Some(map) = pending.pop() {
        if found.insert(map.clone()) {
            pending
                .extend(generators.iter().map(|next| map.iter().map(|&cell| next[cell]).collect()));
        }
    }
    found
}

/// What the shifts generate, with those motions of the box that keep its lines.
fn symmetries(board: &Board, cells: &[Cell], lines: &BTreeSet<u32>) -> BTreeSet<Vec<usize>> {
    let axes = Vec::from_iter(board.axes());
    let map = |change: &dyn Fn(&mut Cell)| {
        let image = |mut cell: Cell| {
            change(&mut cell);
            cells.binary_search(&cell).unwrap()
        };
        Vec::from_iter(cells.iter().cloned().map(image))
    };
    let pairs = (0..axes.len()).flat_map(|i| (0..=i).map(move |j| (i, j)));
    let turns = pairs.filter(|&(i, j)| axes[i].side == axes[j].side).map(|(i, j)| {
        map(&|cell| if i == j { cell[i] = axes[i].side - 1 - cell[i] } else { cell.swap(i, j) })
    });
    let mut generators = Vec::from_iter(closure(&Vec::from_iter(turns)));
    generators.retain(|map| lines.iter().all(|&line| lines.contains(&image(map, line))));
    let wrapped = (0..axes.len()).filter(|&i| axes[i].wraps);
    generators.extend(wrapped.map(|i| map(&|cell| cell[i] = (cell[i] + 1) % axes[i].side)));
    closure(&generators)
}

fn image(map: &[usize], set: u32) -> u32 {
    members(set).map(|cell| 1 << map[cell]).sum()
}

/// The census, the classes and the chance of each result, by playing every move from every position.
fn play_out(
    cells: usize,
    lines: &BTreeSet<u32>,
    start: Position,
    symmetries: &BTreeSet<Vec<usize>>,
) -> (Census, Classes, [BigRational; 3]) {
    let played = u64::from((start[0] | start[1]).count_ones());
    let (mut census, mut classes) = (Census { played, ..Census::default() }, Classes::default());
    let (mut ways, mut chance) = (BTreeMap::from([(start, 1u128)]), whole(1));
    let mut chances: [BigRational; 3] = Default::default();
    for moves in (played..).take_while(|&moves| moves <= cells as u64) {
        if ways.is_empty() {
            break;
        }
        census.positions_by_move.push(ways.len() as u64);
        let (mut next, mut distinct, mut ended) = (BTreeMap::new(), 0, ByResult::default());
        for (position, count) in ways {
            let is_least =
                symmetries.iter().all(|map| position <= position.map(|set| image(map, set)));
            let empty = (1 << cells) - 1 - position[0] - position[1];
            let [first, second] = position.map(|set| lines.iter().any(|line| line & !set == 0));
            let results = [first, second, empty == 0 && !first && !second];
            let each = |count: u128| {
                let [first, second, draw] = results.map(|is| u128::from(is) * count);
                ByResult { first, second, draw }
            };
            (census.final_positions, ended) =
                (census.final_positions + each(1), ended + each(count));
            (census.tree_nodes, distinct) =
                (census.tree_nodes + count, distinct + u64::from(is_least));
            classes.final_positions += u64::from(is_least && results.contains(&true));
            for cell in members(empty).filter(|_| !results.contains(&true)) {
                let mut after = position;
                after[moves as usize % 2] |= 1 << cell;
                *next.entry(after).or_default() += count;
            }
        }
        chances
            .iter_mut()
            .zip([ended.first, ended.second, ended.draw])
            .for_each(|(sum, games)| *sum += &chance * whole(games));
        census.games_by_move.extend((moves > played || next.is_empty()).then_some((moves, ended)));
        census.free += u64::from(moves == played && !next.is_empty()) * (cells as u64 - played);
        classes.by_move.push(distinct);
        (ways, chance) = (next, chance / whole(1.max(cells as u64 - moves)));
    }
    (census, classes, chances)
}

fn chances(census: &Census) -> [BigRational; 3] {
    [
        census.chance(|_, it| it.first),
        census.chance(|_, it| it.second),
        census.chance(|_, it| it.draw),
    ]
}

fn census(board: &AnyBoard) -> Option<Census> {
    Some(Start::of_board(board)?.census())
}

fn counted(board: &Board) -> (Census, Classes) {
    let census = census(&board.clone().into()).unwrap();
    let classes = classes(board, &census).unwrap();
    (census, classes)
}

fn played(board: &Board) -> (Census, Classes) {
    let cells = all_cells(board);
    let mask = |line: &BTreeSet<Cell>| -> u32 {
        line.iter().map(|cell| 1 << cells.binary_search(cell).unwrap()).sum()
    };
    let lines: BTreeSet<u32> = all_lines(board).iter().map(mask).collect();
    let (census, classes, _) =
        play_out(cells.len(), &lines, [0, 0], &symmetries(board, &cells, &lines));
    (census, classes)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn small_boards_agree_with_play(
        board in small_boards().prop_filter("few cells", |board| all_cells(board).len() <= 9),
    ) {
        prop_assert_eq!(counted(&board), played(&board), "{}", board);
    }

    #[test]
    fn games_and_chances_from_a_position_agree_with_play(board in own_boards(11, 12), moves in prop::collection::vec(0..11usize, 0..12)) {
        let (mut game, mut start) = (Game::new(&board).unwrap(), [0, 0]);
        let cells = game.holders().len();
        for cell in moves.into_iter().filter(|&cell| cell < cells) {
            let player = game.to_move() as usize;
            start[player] |= u32::from(game.play(cell).is_ok()) << cell;
        }
        let lines = game.all_lines().iter().map(|line| line.iter().map(|cell| 1 << cell).sum()).collect();
        let (expected, _, expected_chances) = play_out(cells, &lines, start, &BTreeSet::new());
        let census = Start::of_game(&game).unwrap().census();
        prop_assert_eq!((chances(&census), census), (expected_chances, expected));
    }
}

#[test]
fn boards_that_lose_symmetries_agree_with_play() {
    for board in [
        board("3x3", 3).with_rule(Rule::HalesJewett),
        board("2^3", 2).with_rule(Rule::HalesJewett),
        board("3x3", 2).with_wrap("1".parse().unwrap()),
        board("3x1x3", 3).with_wrap("3".parse().unwrap()),
        board("3x3", 3).with_wrap("1".parse().unwrap()),
        board("2x5", 3).with_wrap(Wrap::All),
    ] {
        let board = board.unwrap();
        assert_eq!(counted(&board), played(&board), "{board}");
    }
}

/// Games are OEIS A061526 to A061529. Distinct positions are sums of A008907 and A317575.
#[test]
fn published_counts_agree() {
    let (three, distinct) = counted(&board("3x3", 3));
    assert_eq!((three.positions(), distinct.final_positions), (5478, 138));
    assert_eq!(distinct.by_move, [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]);
    assert_eq!(chances(&three).map(|it| it.to_string()), ["737/1260", "121/420", "8/63"]);
    assert_eq!(three.games(), ByResult { first: 131_184, second: 77_904, draw: 46_080 });
    assert_eq!(three.final_positions, ByResult { first: 626, second: 316, draw: 16 });
    assert_eq!(three.tree_nodes, 549_946);
    let (four, distinct) = counted(&board("4x4", 4));
    assert_eq!((four.positions(), distinct.by_move.iter().sum::<u64>()), (9_722_011, 1_217_977));
    assert_eq!(
        four.games(),
        ByResult { first: 3_225_291_101_568, second: 3_106_180_802_304, draw: 8_707_262_054_400 }
    );
}

#[test]
fn with_no_lines_every_order_of_moves_is_a_draw() {
    // Past `LIGHT_CELLS`, and from inside a rayon job, as in a sweep.
    let (census, ()) =
        rayon::join(|| census(&board("3x7", u64::pow(10, 18)).into()).unwrap(), || ());
    assert_eq!(census.games(), ByResult { first: 0, second: 0, draw: (1..=21).product() });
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
