use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::exact::whole;
use crate::maths::board::{Rule, Shape, Wrap};
use crate::maths::formula::Parameter;
use crate::maths::formula::{Budget, Formula, Letters};
use crate::maths::metric::{self, Subject};
use crate::maths::testing::{all_lines, seeded};
use crate::study::sweep::{Options, Sweep, Values};

fn sweep([sides, dimensions, lengths]: [&str; 3]) -> Vec<Board> {
    let values = |text, parameter| Values::parse(text, parameter).unwrap();
    let (sides, dimensions) =
        (values(sides, Parameter::Side), values(dimensions, Parameter::Dimension));
    let options = Options { lengths: values(lengths, Parameter::Length), ..Options::default() };
    Sweep::Cubes { sides, dimensions, options }.boards().unwrap()
}

fn claim(text: &str) -> Claim {
    Claim::new(text, Content::Formula(Formula::parse(text, &Letters::default()).unwrap()))
}

const SPANNING: [&str; 3] = ["2..6", "1..6", "side"];
const ANY_LENGTH: [&str; 3] = ["2..6", "1..6", "2..side"];

#[test]
fn derivations_count_the_lines_in_their_range() {
    for board in sweep(["1..4", "1..4", "1..6"]) {
        let lines = Outcome::Value(whole(all_lines(&board).len()));
        for derivation in &CATALOGUE {
            let expected = if derivation.covers(&board) { &lines } else { &Outcome::OutsideRange };
            assert_eq!(derivation.value(&board), *expected, "{} on {board}", derivation.name);
        }
    }
}

#[test]
fn every_derivation_is_proved_for_its_whole_range() {
    for ranges in [SPANNING, ANY_LENGTH, ["1..5", "1..4", "1..8"]] {
        for derivation in &CATALOGUE {
            let judgement = derivation.judge(&sweep(ranges)).unwrap();
            assert_eq!(judgement.verdict, Verdict::Proved, "{judgement:?}");
            assert_eq!(judgement.proof.unwrap().region.text(), derivation.range());
        }
    }
    let flat = Derivation::named("Orientations").unwrap().judge(&sweep(["2..6", "2", "side"]));
    assert_eq!(flat.unwrap().verdict, Verdict::Untested);
}

#[test]
fn terms_split_the_count() {
    for (name, side, values, divisor) in [
        ("orientations", 4, &[48, 24, 4][..], 1),
        ("by-delta", 4, &[48, 24, 4], 1),
        ("faces", 4, &[8, 48, 96], 2),
        ("stacked-planes", 3, &[72, -27, 4], 1),
        ("outer-shell", 4, &[216, -64], 2),
    ] {
        let terms = Derivation::named(name).unwrap().terms(&Board::cube(side, 3).unwrap()).unwrap();
        let found: Vec<_> = terms.terms.into_iter().map(|term| term.value).collect();
        assert_eq!(found, values.iter().map(|&value| whole(value)).collect::<Vec<_>>(), "{name}");
        assert_eq!(terms.divisor, divisor.into());
    }
    for derivation in &CATALOGUE {
        let Terms { terms, divisor } = derivation.terms(&Board::cube(4, 3).unwrap()).unwrap();
        let total: num_rational::BigRational = terms.into_iter().map(|term| term.value).sum();
        assert_eq!(total, whole(divisor * 76), "{}", derivation.name);
    }
}

#[test]
fn boxes_and_mixed_sweeps_are_tried_but_not_proved() {
    let connect_four = Board::new("7x6".parse().unwrap(), 4).unwrap();
    let boards = [connect_four, Board::cube(3, 2).unwrap()];
    let judgement = claim("((a+2)^n - a^n)/2").judge(&boards).unwrap();
    assert_eq!((judgement.verdict, judgement.tried), (Verdict::Agrees, 1));
    let values = Claim::new("table", Content::Values(vec![whole(44), whole(8)]));
    let entry = serde_json::to_value(values.judge(&boards).unwrap()).unwrap();
    assert_eq!(entry["counterexample"]["actual"], "69");
    assert!(entry["counterexample"]["side"].is_null());

    // In dimension 1 the two rules agree.
    let lines = sweep(["2..6", "1", "side"]);
    let others = lines.iter().map(|board| board.clone().with_rule(Rule::HalesJewett).unwrap());
    let mixed: Vec<Board> = others.chain(lines.clone()).collect();
    assert_eq!(claim("1").judge(&mixed).unwrap().verdict, Verdict::Agrees);
}

#[test]
fn the_search_leaves_the_sweep_only_along_what_varies() {
    for (extra, ranges, expected) in [
        ("C(a, 30)", SPANNING, Some([1, 30, 30])),
        ("C(a, 30) C(n, 20)", SPANNING, Some([20, 30, 30])),
        ("C(n, 700)", ["3", "1..6", "side"], Some([700, 3, 3])),
        ("(k-2)(k-3)", ["10", "1..6", "2..3"], Some([1, 10, 4])),
        ("floor(a/30)", ["3", "1..6", "side"], None),
        ("a/2 - floor(a/2)", ["2..8 step 2", "1..6", "side"], None),
    ] {
        let judgement = claim(&format!("((3a-2k+2)^n - a^n)/2 + {extra}")).judge(&sweep(ranges));
        let found = judgement.unwrap().counterexample.map(|found| judge::rank(&found.board));
        assert_eq!(found, expected, "{extra}");
    }
}

/// Boards at the edges of every condition, and far from any sweep here.
fn distant_boards() -> impl Iterator<Item = Board> {
    let sides = (1..=10).chain([50, 51, 1009]);
    let shapes =
        sides.flat_map(|side| (1..=9).chain([20, 41]).map(move |dimension| (side, dimension)));
    shapes.flat_map(|(side, dimension): (u64, u64)| {
        let lengths = (1..=5).chain(side.saturating_sub(2).max(6)..=side + 2);
        lengths
            .map(move |length| Board::new(Shape::cube(side, dimension).unwrap(), length).unwrap())
    })
}

/// Whether it was proved. If so, it must be the count wherever its conditions hold.
fn is_soundly_proved(claim: &Claim, boards: &[Board]) -> bool {
    let Some(proof) = claim.judge(boards).ok().and_then(|judgement| judgement.proof) else {
        return false;
    };
    for board in distant_boards().filter(|board| proof.region.contains(point(board))) {
        let board = trial::board_at(point(&board), &boards[0]).unwrap();
        let count = claim.metric().compute(&Subject::new(&board)).and_then(|value| value.number());
        let claimed = claim.evaluate(0, &board, &Budget::for_one_value());
        assert_eq!(claimed.ok(), Some(count.unwrap()), "{} on {board}", claim.name);
    }
    true
}

#[test]
fn other_rules_and_metrics_are_proved() {
    use {Rule::*, metric::*};
    for (text, metric, rule, wrap, ranges) in [
        ("(a+1)^n - a^n", &LINES, HalesJewett, Wrap::None, SPANNING),
        ("(2a-k+1)^n - a^n", &LINES, HalesJewett, Wrap::None, ANY_LENGTH),
        ("2^n - 1", &DIRECTIONS, HalesJewett, Wrap::None, ANY_LENGTH),
        ("(3^n - 1)/2", &DIRECTIONS, TicTacToe, Wrap::None, ANY_LENGTH),
        ("(3^n - 1)/2", &DIRECTIONS, TicTacToe, Wrap::All, ["3..6", "1..4", "side"]),
        ("(3^n - 1) a^(n-1)/2", &LINES, TicTacToe, Wrap::All, ["3..6", "1..4", "side"]),
        ("(3^n - 1) a^n/2", &LINES, TicTacToe, Wrap::All, ["3..6", "1..4", "2..side-1"]),
        ("((1 + 2/a)^n - 1)/2", &LINES_PER_CELL, TicTacToe, Wrap::None, SPANNING),
        ("2a + 2", &GROWTH, TicTacToe, Wrap::None, ["2..6", "2", "side"]),
        ("2 + 2/a", &LINES_PER_CELL_GROWTH, TicTacToe, Wrap::None, ["2..6", "2", "side"]),
        ("prod(i=1..n, a)", &CELLS, TicTacToe, Wrap::None, SPANNING),
    ] {
        let vary = |board: Board| board.with_rule(rule).unwrap().with_wrap(wrap.clone()).unwrap();
        let boards: Vec<Board> = sweep(ranges).into_iter().map(vary).collect();
        assert!(is_soundly_proved(&claim(text).about(metric).unwrap(), &boards), "{text}");
    }
}

/// Changes to one number or letter, `X`. Most keep its value on small boards, or on most boards.
#[rustfmt::skip]
const MUTATIONS: [&str; 30] = [
    "X", "X + 1", "X - 1", "a", "k", "n", "X + C(n, 7)", "X + C(a, 8)", "X + C(k, 7)", "X + a - k",
    "X (a-50)/(a-50)", "X (n-1)/(n-1)", "X (a-k+1)/(a-k+1)", "X (k-2)^(n-1)/(k-2)^(n-1)", "X + 0^n",
    "X + 0^(n-1)", "X + 0^(a-k+1)", "X (a-2)^0", "X + 0/(n-20)", "X + sum(i=8..n, 1)",
    "X + sum(i=n..6, 1) + n - 7", "X + sum(i=3..n, 1) - n + 2", "X + C(n-3, n-3) - 1",
    "X + sum(i=0..n-1, (a-1)^i) (a-2) - (a-1)^n + 1", "X + sum(i=0..n-1, C(n-1, i) (-1)^i)",
    "X + (a-2)^n - (2a-5)^n", "min(X, 9)", "max(X, 0)", "X + (-1)^(2n) - 1", "X + (n-1)(n-2)(n-3)",
];

#[test]
fn mutated_formulas_are_proved_only_if_right() {
    let sweeps = [
        SPANNING,
        ["2..4", "1..3", "2..side"],
        ["3", "1..6", "side"],
        ["2..6", "3", "side"],
        ["3..5", "3..5", "3"],
        ["1..4", "2..3", "2..side+1"],
        ["5", "2..4", "3..4"],
        ["3..6", "1..3", "side-1"],
    ];
    let sweeps = sweeps.map(sweep);
    let proofs = std::cell::Cell::new(0);
    let choices = (0..CATALOGUE.len(), any::<usize>(), select(&MUTATIONS[..]), 0..sweeps.len());
    proptest!(seeded(600), |((entry, place, mutation, boards) in choices)| {
        let mut text = CATALOGUE[entry].formula().plain();
        let places: Vec<usize> = text.match_indices(['a', 'n', 'k', '1', '2']).map(|(at, _)| at).collect();
        let at = places[place % places.len()];
        text.replace_range(at..=at, &format!("({})", mutation.replace('X', &text[at..=at])));
        proofs.set(proofs.get() + u32::from(is_soundly_proved(&claim(&text), &sweeps[boards])));
    });
    assert!(proofs.get() > 100, "only {} were proved", proofs.get());
}
