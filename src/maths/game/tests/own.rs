//! Both games on random sets of lines against plain minimax, and the reader of own boards.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::base::diagnostic::{Result, Source};
use crate::maths::any_board::AnyBoard;
use crate::maths::any_board::OwnBoard;
use crate::maths::game::certificate::{Formulas, Proof};

fn read(name: &str, text: &str) -> Result<OwnBoard> {
    OwnBoard::parse(name, &Source::new(name, text))
}

/// Lines of 1 to 4 cells among up to 10. The cells have coordinates, so that symmetries are tried.
fn random_board(random: &mut Rng) -> AnyBoard {
    let (cells, length) = (random.usize(5..=10), [1, 2, 3, 3, 3, 3, 4, 4][random.usize(..8)]);
    let line = |random: &mut Rng| BTreeSet::from_iter(random.choose_multiple(0..cells, length));
    let lines: BTreeSet<_> =
        (0..random.usize(1..=1 << (length + 1))).map(|_| line(random)).collect();
    let row = |line: &BTreeSet<usize>| {
        line.iter().map(|cell| format!("({},{}) ", cell % 3, cell / 3)).collect::<String>() + "\n"
    };
    read("random.txt", &format!("# as written\n{}", String::from_iter(lines.iter().map(row))))
        .unwrap()
        .into()
}

fn minimax(setup: &Setup) -> Minimax {
    let lines = setup.board.lines().unwrap();
    let lines = lines.iter().map(|line| line.iter().map(|cell| 1 << cell).sum()).collect();
    Minimax::new(setup.board.size().unwrap().cells as usize, lines, setup.game)
}

fn accepts(certificate: &Certificate) -> Option<Verified> {
    certificate.verify(&certificate.setup).unwrap().ok()
}

#[test]
fn both_games_agree_with_minimax_on_random_lines() {
    let mut random = Rng::with_seed(49);
    let mut seen = BTreeSet::new();
    // Few random boards meet Beck's criterion, and this one does.
    let torus = AnyBoard::from(board("3x3", 3).with_wrap(Wrap::All).unwrap());
    for number in 0..100 {
        let board = if number < 5 { torus.clone() } else { random_board(&mut random) };
        for setup in GameKind::ALL.map(|game| Setup { board: board.clone(), game }) {
            let mut minimax = minimax(&setup);
            let Solution { outcome, reason, certificate } = solved(&setup);
            assert_eq!(outcome, minimax.ending(&[]), "{setup:?}");
            seen.insert((outcome.name(), reason.name()));
            let text = certificate.unwrap().to_json().unwrap();
            let verified = accepts(&Certificate::parse(&Source::new("c", text)).unwrap()).unwrap();
            // The owner follows the advice, and the other moves at random.
            let mut game = Game::new(&setup).unwrap();
            while !game.is_over() {
                let analysis = within(u64::MAX).analyse(&game).unwrap();
                let moves = game.moves.clone();
                assert_eq!(analysis.outcome, minimax.ending(&moves), "{setup:?} {moves:?}");
                if let Some(next) = analysis.next {
                    assert_eq!(minimax.ending(&[&moves[..], &[next]].concat()), analysis.outcome);
                }
                let is_lost = analysis.outcome.winner() == Some(game.to_move().other());
                assert_eq!(analysis.next.is_none(), is_lost, "{setup:?} {moves:?}");
                let free = Vec::from_iter((0..minimax.cells).filter(|cell| !moves.contains(cell)));
                let is_advised = verified.owner() == Some(game.to_move());
                let cell = if is_advised { verified.advise(&game) } else { random.choice(free) };
                game.play(cell.unwrap()).unwrap();
            }
            let is_won = |outcome: Outcome| outcome.winner() == Some(Player::First);
            assert_eq!(is_won(game.result().unwrap()), is_won(outcome), "{setup:?}");
        }
    }
    for outcome in ["first-player-win", "draw", "maker-win", "breaker-win"] {
        assert!(seen.contains(&(outcome, "search")), "{seen:?}");
    }
    assert!(seen.contains(&("maker-win", "beck")), "{seen:?}");
}

#[test]
fn a_certificate_that_is_damaged_or_moved_to_the_other_game_proves_no_falsehood() {
    let (mut random, mut rejected) = (Rng::with_seed(49), 0);
    for _ in 0..80 {
        let board = random_board(&mut random);
        let sound = GameKind::ALL.map(|game| solved(&Setup { board: board.clone(), game }));
        for (sound, game) in sound.iter().flat_map(|sound| GameKind::ALL.map(|game| (sound, game)))
        {
            let setup = Setup { board: board.clone(), game };
            let truth = minimax(&setup).ending(&[]);
            for outcome in Outcome::ALL.into_iter().filter(|&outcome| outcome != truth) {
                let proof = sound.certificate.clone().unwrap().proof;
                assert!(accepts(&Certificate { setup: setup.clone(), outcome, proof }).is_none());
            }
        }
        for solution in sound {
            let mut text = solution.certificate.unwrap().to_json().unwrap();
            let lines = text.find("\"lines\"").unwrap();
            let digits = Vec::from_iter(text[lines..].match_indices(char::is_numeric));
            let at = lines + random.choice(digits).unwrap().0;
            text.replace_range(at..=at, &random.usize(..10).to_string());
            let damaged = Certificate::parse(&Source::new("c", text)).ok();
            match damaged.filter(|damaged| accepts(damaged).is_some()) {
                Some(valid) => assert_eq!(valid.outcome, minimax(&valid.setup).ending(&[])),
                None => rejected += 1,
            }
        }
    }
    assert!(rejected > 40, "{rejected}");
}

#[test]
fn becks_bound_by_formula_holds_for_the_listed_lines() {
    let mut shown = 0;
    let cubes =
        (2..=5).flat_map(|side| (2..=4).map(move |dimension| format!("{side}^{dimension}")));
    for (shape, length) in cubes.flat_map(|shape| (2..=4).map(move |k| (shape.clone(), k))) {
        for board in Rule::ALL.map(|rule| board(&shape, length).with_rule(rule).unwrap()) {
            if let Some(Basis::Beck { overlap, .. }) = Formulas::of(&board).check(&Proof::Beck) {
                let lines = Lines::of(&board).unwrap();
                assert!(certificate::most_through_two_cells(&lines) <= overlap, "{board}");
                shown += 1;
            }
        }
    }
    assert!(shown > 30, "{shown}");
    let torus = board("4^3", 4).with_wrap(Wrap::All).unwrap();
    assert_eq!(certificate::most_through_two_cells(&Lines::of(&torus).unwrap()), 4);
}

#[test]
fn a_position_is_read_exactly_when_play_reaches_it() {
    for game in GameKind::ALL {
        let setup = Setup { board: board("3x3", 3).into(), game };
        let picture = |game: &Game| -> String {
            game.holders()
                .iter()
                .map(|holder| holder.map_or('.', |p| ['X', 'O'][p as usize]))
                .collect()
        };
        let (mut reached, mut pending) = (HashMap::new(), vec![String::new()]);
        while let Some(moves) = pending.pop() {
            let Ok(game) = Game::parse(&setup, &moves) else { continue };
            if reached.insert(picture(&game), game.result()).is_none() && !game.is_over() {
                pending.extend((0..9).map(|cell| format!("{moves} {cell}")));
            }
        }
        assert!(game != GameKind::Ordinary || reached.len() == 5478);
        for number in 0..3usize.pow(9) {
            let text: String =
                (0..9).map(|c| ['.', 'X', 'O'][number / 3usize.pow(c) % 3]).collect();
            let read = Game::at_position(&setup, &text).ok();
            assert_eq!(read.as_ref().map(Game::result), reached.get(&text).copied(), "{text}");
            assert!(read.is_none_or(|game| picture(&game) == text));
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_file_panics(text in "[0-2ab(),;#\" \n\\[\\]é-]{0,24}") {
        if let Ok(board) = read("b.txt", &text) {
            prop_assert_ne!(solved(&AnyBoard::from(board)).outcome, Outcome::Unknown);
        }
    }
}
