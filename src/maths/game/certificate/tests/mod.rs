mod covers;

use proptest::prelude::*;

use super::offers::{Guard, guard};
use super::*;
use crate::base::diagnostic::Source;
use crate::maths::board::{Board, Rule, Wrap};
use crate::maths::game::Game;
use crate::maths::game::provers::pairing;
use crate::maths::game::strategy::{Entry, Strategy};
use crate::maths::game::tests::{Minimax, board, boards_up_to, solved, win};
use crate::maths::testing::seeded;

fn certificate(board: &Board) -> Certificate {
    solved(board).certificate.unwrap()
}

fn paired(board: &Board) -> Certificate {
    let pairs = pairing::find(&Lines::of(board).unwrap()).unwrap();
    Certificate { setup: board.into(), outcome: Outcome::Draw, proof: Proof::Pairing(pairs) }
}

fn flaw(certificate: &Certificate) -> Option<String> {
    let verdict = certificate.verify(&certificate.setup).unwrap();
    verdict.err().map(|flaw| flaw.0)
}

fn one_of_each_kind() -> Vec<Certificate> {
    let cylinder = board("4x3", 3).with_wrap(Wrap::Axes([2].into())).unwrap();
    let combinatorial = board("3x3", 3).with_rule(Rule::HalesJewett).unwrap();
    let plain = [("3x3", 4), ("2^3", 2), ("4x4", 4), ("3x3", 3), ("3^3", 3), ("3^9", 3)];
    let boards = plain.map(|(shape, length)| board(shape, length)).into_iter();
    let solved = boards.chain([cylinder, combinatorial]).map(|board| certificate(&board));
    solved.chain([paired(&board("5x5", 5))]).collect()
}

#[test]
fn each_kind_is_read_back_and_proves_only_its_own_outcome() {
    for certificate in one_of_each_kind() {
        let text = certificate.to_json().unwrap();
        assert_eq!(Certificate::parse(&Source::new("test", &*text)).unwrap(), certificate);
        for outcome in Outcome::ALL {
            let is_accepted = flaw(&Certificate { outcome, ..certificate.clone() }).is_none();
            assert_eq!(is_accepted, outcome == certificate.outcome, "{outcome:?} in {text}");
        }
    }
}

#[test]
fn counting_arguments_fail_where_they_do_not_hold() {
    // On 5×1 with length 3, 3 lines and 3 through a cell are under 8; on 7×1, 5 and 3 are not.
    for (shape, length, proof, outcome, holds) in [
        ("5x1", 3, Proof::ErdosSelfridge, Outcome::Draw, true),
        ("7x1", 3, Proof::ErdosSelfridge, Outcome::Draw, false),
        ("3^40", 3, Proof::ErdosSelfridge, Outcome::Draw, false),
        ("3x3", 3, Proof::NoLines, Outcome::Draw, false),
        ("3^40", 3, Proof::NoLines, Outcome::Draw, false),
        ("2x1", 2, Proof::ShortLines, Outcome::FirstPlayerWin, false),
        ("3x3", 3, Proof::ShortLines, Outcome::FirstPlayerWin, false),
        ("2^40", 2, Proof::ShortLines, Outcome::Draw, false),
    ] {
        let certificate = Certificate { setup: (&board(shape, length)).into(), outcome, proof };
        assert_eq!(flaw(&certificate).is_none(), holds, "{certificate:?}");
    }
}

#[test]
fn a_tampered_pairing_is_rejected() {
    let sound = paired(&board("5x5", 5));
    let tampered = |change: fn(&mut Vec<[Cell; 2]>)| {
        let mut certificate = sound.clone();
        let Proof::Pairing(pairs) = &mut certificate.proof else { unreachable!() };
        change(pairs);
        flaw(&certificate).unwrap()
    };
    assert!(tampered(|pairs| pairs.truncate(11)).contains("holds no pair"));
    assert!(tampered(|pairs| pairs[0][0] = pairs[1][0]).contains("twice"));
    assert!(tampered(|pairs| pairs[0][0] = pairs[0][1]).contains("twice"));
    assert!(tampered(|pairs| pairs[0][0] = 25).contains("not on the board"));
}

#[test]
fn a_tampered_strategy_is_rejected() {
    for sound in [certificate(&board("6x5", 4)), certificate(&board("3x3", 3))] {
        let tampered = |change: fn(&mut Strategy)| {
            let mut certificate = sound.clone();
            let Proof::Strategy(strategy) = &mut certificate.proof else { unreachable!() };
            change(strategy);
            flaw(&certificate).unwrap()
        };
        tampered(|s| s.entries.truncate(1));
        tampered(|s| drop(s.entries.remove(0)));
        assert!(tampered(|s| s.entries[0].play = 30).contains("off the board"));
        assert!(tampered(|s| s.entries[1].play = s.entries[1].other[0]).contains("taken twice"));
        assert!(tampered(|s| s.symmetries.clear()).contains("no answer"));
        assert!(tampered(|s| s.symmetries[0].swap(0, 1)).contains("lines to lines"));
        assert!(tampered(|s| s.symmetries[0][0] = s.symmetries[0][1]).contains("permutation"));
    }
}

/// Each position is checked as a lone entry, with every short finish on offer.
#[test]
fn no_false_entry_is_accepted() {
    let board = board("3x3", 3);
    let (lines, mut minimax) = (Lines::of(&board).unwrap(), Minimax::on(&board));
    let finishes: Vec<Vec<Cell>> = (0..81).map(|n| vec![n / 9, n % 9]).collect();
    let mut accepted = 0;
    for number in 0..9usize.pow(5) {
        let moves: Vec<Cell> = (0..5).map(|place| number / 9usize.pow(place) % 9).collect();
        for (moves, owner) in [(&moves[..4], Player::Second), (&moves[..], Player::First)] {
            let (&play, earlier) = moves.split_last().unwrap();
            let cells = |skip| earlier.iter().rev().skip(skip).step_by(2).copied().collect();
            let entry = Entry {
                own: cells(1),
                other: cells(0),
                play,
                finishes: finishes.clone(),
                pairings: Vec::new(),
            };
            let strategy = Strategy { entries: vec![entry], ..Strategy::default() };
            let holds = |goal| Replay::new(&lines, &strategy, owner, goal).check_entries().is_ok();
            if holds(Goal::Win) {
                assert_eq!(minimax.ending(moves), win(owner), "{moves:?}");
                accepted += 1;
            }
            if holds(Goal::Hold) {
                assert_ne!(minimax.ending(moves), win(owner.other()), "{moves:?}");
            }
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn a_strategy_needs_its_pairings() {
    let sound = certificate(&board("6x6", 5));
    let tampered = |change: fn(&mut Vec<Pair>)| {
        let mut certificate = sound.clone();
        let Proof::Strategy(strategy) = &mut certificate.proof else { unreachable!() };
        let later = strategy.entries.iter_mut().flat_map(|entry| &mut entry.pairings);
        strategy.pairings.iter_mut().chain(later).for_each(change);
        flaw(&certificate)
    };
    assert_eq!(tampered(|_| ()), None);
    assert!(tampered(|pairs| pairs.truncate(pairs.len() / 2)).is_some());
    assert!(tampered(|pairs| pairs.iter_mut().for_each(|pair| pair[1] = pair[0])).is_some());
    assert!(tampered(|pairs| pairs.iter_mut().for_each(|pair| pair[1] = 36)).is_some());
    // Every line then holds a pair, but the pairs overlap.
    assert!(tampered(|pairs| *pairs = (0..36 * 36).map(|n| [n / 36, n % 36]).collect()).is_some());
}

/// Random positions, with random finishes and pairings on offer and no entries.
#[test]
fn no_false_offer_is_accepted() {
    let board = board("4x3", 3);
    let (lines, mut minimax) = (Lines::of(&board).unwrap(), Minimax::on(&board));
    let mut random = fastrand::Rng::with_seed(49);
    let (mut cells, mut by_pairing, mut by_block): (Vec<Cell>, _, _) = ((0..12).collect(), 0, 0);
    for _ in 0..4000 {
        random.shuffle(&mut cells);
        let moves = &cells[..random.usize(2..=7)];
        let text = moves.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        if !Game::parse(&board, &text).is_ok_and(|game| !game.is_over()) {
            continue;
        }
        // Four pairs that share no cell, among three that may.
        let mut pairing = || {
            let mut cells: Vec<Cell> = (0..12).collect();
            random.shuffle(&mut cells);
            cells.truncate(8);
            cells.extend((0..6).map(|_| random.usize(..12)));
            let mut pairs = cells.as_chunks().0.to_vec();
            random.shuffle(&mut pairs);
            pairs
        };
        let finishes = (0..12).map(|cell| vec![cell]).collect();
        let pairings = (0..60).map(|_| pairing()).collect();
        let bare = Strategy { finishes, ..Strategy::default() };
        let paired = Strategy { pairings, ..bare.clone() };
        for owner in [Player::First, Player::Second] {
            let follow = |strategy, goal| Replay::new(&lines, strategy, owner, goal).follow(moves);
            let mut ending =
                |next: Option<Cell>| minimax.ending(&[moves, next.as_slice()].concat());
            if let Ok(next) = follow(&paired, Goal::Hold) {
                assert_ne!(ending(next), win(owner.other()), "{moves:?}");
                by_pairing += usize::from(follow(&bare, Goal::Hold).is_err());
            }
            if let Ok(next) = follow(&paired, Goal::Win) {
                assert_eq!(ending(next), win(owner), "{moves:?}");
                by_block += usize::from(follow(&bare, Goal::Hold).is_err());
            }
        }
    }
    assert!(by_pairing > 10 && by_block > 100, "{by_pairing} and {by_block}");
}

/// Otherwise a pair could come into force in mid-game and take a cell from one that is needed.
#[test]
fn a_pair_that_overlaps_an_earlier_one_never_counts() {
    let lines = Lines::of(&board("4x1", 4)).unwrap();
    let table = MarkedBoard::after(&lines, Player::Second, &[0]);
    let is_guarded = |pairs: &[Pair]| matches!(guard(&table, pairs), Some(Guard::Whole));
    assert!(is_guarded(&[[0, 1], [2, 3]]));
    assert!(!is_guarded(&[[0, 1], [1, 2]]));
}

#[test]
fn a_corner_passes_exactly_when_every_filling_has_a_line() {
    let mut passed = 0;
    let plain = boards_up_to(12).into_iter().filter(|board| *board.wrap() == Wrap::None);
    for board in plain.filter(|board| board.length() <= 4) {
        let Minimax { cells, lines, .. } = Minimax::on(&board);
        let has_line = |marks: u64| lines.iter().any(|line| [0, *line].contains(&(line & marks)));
        let holds = check_corner(&board, board.shape()).is_ok();
        assert_eq!(holds, (0..1 << cells).all(has_line), "{board}");
        passed += usize::from(holds && board.length() > 2);
    }
    assert!(passed > 0);
}

#[test]
fn a_corner_must_fit_and_takes_the_boards_rule() {
    let combinatorial = board("3^9", 3).with_rule(Rule::HalesJewett).unwrap();
    for (board, corner, message) in [
        (board("3x3", 3), "3^3", "has no corner"),
        (board("9x2x9x2", 3), "3^3", "has no corner"),
        (board("4^9", 4), "3^3", "can be filled"),
        (combinatorial, "3^3", "can be filled"),
        (board("3^9", 3), "3^9", "over 100 cells"),
    ] {
        let proof = Proof::NoDrawnFilling { corner: corner.parse().unwrap() };
        let certificate =
            Certificate { setup: (&board).into(), outcome: Outcome::FirstPlayerWin, proof };
        assert!(flaw(&certificate).unwrap().contains(message), "{certificate:?}");
    }
}

#[test]
fn a_finish_may_not_ignore_a_threat() {
    // Cell 6 threatens twice. It blocks the diagonal from 2, but not the column from 1.
    let lines = Lines::of(&board("3x3", 3)).unwrap();
    let strategy = Strategy { finishes: vec![vec![6]], ..Strategy::default() };
    let next =
        |moves: &[Cell]| Replay::new(&lines, &strategy, Player::First, Goal::Win).follow(moves);
    assert_eq!(next(&[0, 2, 8, 4]), Ok(Some(6)));
    assert!(next(&[0, 1, 8, 4]).is_err());
}

static SAMPLES: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
    one_of_each_kind().iter().map(|certificate| certificate.to_json().unwrap()).collect()
});

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_file_never_panics_or_proves_a_falsehood(
        mut text in prop::sample::select(SAMPLES.clone()),
        place in any::<prop::sample::Index>(),
        cut in 0..3usize,
        patch in "[0-5]|[0-9],|[\\[\\]{}\",é-]|18446744073709551615|",
    ) {
        let digits: Vec<usize> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
        let at = *place.get(&digits);
        text.replace_range(at..at + cut, &patch);
        if let Ok(read) = Certificate::parse(&Source::new("test", &*text))
            && read.setup.board.size().is_ok_and(|size| size.cells < 10_000)
            && let Ok(Ok(_)) = read.verify(&read.setup)
        {
            prop_assert_eq!(read.outcome, solved(&read.setup).outcome, "{}", text);
        }
    }
}
