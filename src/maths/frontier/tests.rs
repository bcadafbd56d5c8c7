use proptest::prelude::*;

use super::*;
use crate::maths::board::{Board, Rule, Wrap};
use crate::maths::testing::{own_boards, seeded, small_boards};

const ALL: [Marking; 4] = [Marking::Drawn, Marking::ByWinner, Marking::ByLines, Marking::LineFree];

fn board(shape: &str, length: u64) -> Board {
    Board::new(shape.parse().unwrap(), length).unwrap()
}

fn counted(board: Board, marking: Marking) -> Vec<BigUint> {
    counts(&board.into(), marking).unwrap()
}

/// Looks at every set of cells.
fn by_brute_force(board: &AnyBoard, marking: Marking) -> Vec<BigUint> {
    let cells = board.size().unwrap().cells as u32;
    let mask = |line: &Vec<usize>| line.iter().map(|cell| 1 << cell).sum::<u32>();
    let lines = Vec::from_iter(board.lines().unwrap().iter().map(mask));
    let mut list = vec![0u32; if marking == Marking::ByWinner { 4 } else { 1 }];
    for set in 0..1u32 << cells {
        let [x, o] = [set, !set].map(|set| lines.iter().filter(|&line| line & !set == 0).count());
        let is_full = set.count_ones() == cells.div_ceil(2);
        let place = match marking {
            Marking::Drawn if is_full && x + o == 0 => 0,
            Marking::ByWinner if is_full => x.min(1) + 2 * o.min(1),
            Marking::ByLines if is_full => x + o,
            Marking::LineFree if x == 0 => set.count_ones() as usize,
            _ => continue,
        };
        list.resize(list.len().max(place + 1), 0);
        list[place] += 1;
    }
    list.into_iter().map(BigUint::from).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn counts_agree_with_brute_force(board in prop_oneof![
        own_boards(13, 200),
        own_boards(13, 12),
        small_boards().prop_map(AnyBoard::from).prop_filter("few cells", |it| it.size().unwrap().cells <= 16),
    ]) {
        for marking in ALL {
            prop_assert_eq!(counts(&board, marking).unwrap(), by_brute_force(&board, marking), "{:?}", marking);
        }
        let lines = board.lines().unwrap();
        let size_and_lines = |marking, players: &[bool]| {
            let marks = example(&board, marking).unwrap();
            let is_held = |line: &&Vec<usize>| players.iter().any(|&is_x| line.iter().all(|&cell| marks[cell] == is_x));
            (marks.iter().filter(|&&is_x| is_x).count(), lines.iter().filter(is_held).count())
        };
        let largest = by_brute_force(&board, Marking::LineFree).len() - 1;
        prop_assert_eq!(counts(&board, Marking::Largest).unwrap(), [largest.into()]);
        prop_assert_eq!(size_and_lines(Marking::LineFree, &[true]), (largest, 0));
        let fewest = by_brute_force(&board, Marking::ByLines).iter().position(|boards| boards.bits() > 0).unwrap();
        prop_assert_eq!(size_and_lines(Marking::ByLines, &[true, false]), (board.size().unwrap().cells.div_ceil(2) as usize, fewest));
    }
}

/// OEIS A061529 and A339633. That of 7×6 is from a separate program.
#[test]
fn drawn_boards_are_as_published() {
    for (shape, length, drawn) in [
        ("4x4", 4, 5356u64),
        ("7x7", 7, 54_014_711_203_135),
        ("3x40", 3, 362_601_356),
        ("7x6", 4, 713_305_820),
        ("3^3", 3, 0),
    ] {
        assert_eq!(counted(board(shape, length), Marking::Drawn), [drawn.into()], "{shape}");
    }
}

/// OEIS A003142, A156989, A090245 and A181018.
#[test]
fn the_largest_line_free_sets_are_as_published() {
    for (board, largest) in [
        (board("3^3", 3), 16),
        (board("3^3", 3).with_rule(Rule::HalesJewett).unwrap(), 18),
        (board("3^3", 3).with_wrap(Wrap::All).unwrap(), 9),
        (board("9x9", 3), 42),
    ] {
        assert_eq!(counted(board.clone(), Marking::LineFree).len() - 1, largest);
        assert_eq!(counted(board, Marking::Largest), [largest.into()]);
    }
    // Such a set is an antichain, so they add up to a Dedekind number, A000372.
    let subsets = board("2^5", 2).with_rule(Rule::HalesJewett).unwrap();
    assert_eq!(counted(subsets, Marking::LineFree).iter().sum::<BigUint>(), 7581u32.into());
}

#[test]
fn counts_of_many_words_are_binomials() {
    let choose = |n: u32, k: u32| num_integer::binomial(BigUint::from(n), k.into());
    for marking in [Marking::ByWinner, Marking::ByLines] {
        assert_eq!(counted(board("3x67", 3), marking).iter().sum::<BigUint>(), choose(201, 101));
    }
    let with_no_neighbours = Vec::from_iter((0..=200).map(|size| choose(401 - size, size)));
    assert_eq!(counted(board("400^1", 2), Marking::LineFree), with_no_neighbours);
}

#[test]
fn a_board_with_too_many_cells_is_refused_before_any_work() {
    for shape in ["101x101", "2^64", "1000000^1000000"] {
        assert!(steps(&board(shape, 3).into(), Marking::Drawn).is_err(), "{shape}");
    }
}
