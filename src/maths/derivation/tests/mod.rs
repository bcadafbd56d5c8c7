mod conditions;
mod finding;
mod soundness;

use super::*;
use crate::base::exact::whole;
use crate::maths::board::{Board, Rule, Shape};
use crate::maths::formula::Letters;
use crate::maths::metric::Metric;
use crate::maths::testing::all_lines;

/// `2..6`, `3`, `2,4,6` or `2..side-1`.
fn numbers(text: &str, side: u64) -> Vec<u64> {
    let number = |text: &str| match text.strip_prefix("side") {
        Some(excess) => side.saturating_add_signed(excess.parse().unwrap_or(0)),
        None => text.parse().unwrap(),
    };
    let range = |text: &str| {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        number(first)..=number(last)
    };
    text.split(',').flat_map(range).collect()
}

fn sweep([sides, dimensions, lengths]: [&str; 3]) -> Vec<Board> {
    let mut boards = Vec::new();
    for side in numbers(sides, 0) {
        for shape in numbers(dimensions, 0)
            .into_iter()
            .map(|dimension| Shape::cube(side, dimension).unwrap())
        {
            boards.extend(
                numbers(lengths, side)
                    .into_iter()
                    .map(|length| Board::new(shape.clone(), length).unwrap()),
            );
        }
    }
    boards
}

/// Boards and what is counted on them, from words such as `side=4 length=3 delta=2`, or
/// `w=3..6 h=3..6` for boxes.
struct Question {
    boards: Vec<Board>,
    quantity: Quantity,
    letters: Letters,
}

impl Question {
    fn new(flags: &str) -> Self {
        let flag = |name: &str| {
            flags.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
        };
        let lengths = flag("length").unwrap_or("side");
        let mut letters = Letters::default();
        let mut boards =
            sweep([flag("side").unwrap_or("2..5"), flag("dimension").unwrap_or("1..5"), lengths]);
        if let (Some(widths), Some(heights)) = (flag("w"), flag("h")) {
            letters = letters.with_sides(["w", "h"]).unwrap();
            let shapes = numbers(widths, 0).into_iter().flat_map(|w| {
                numbers(heights, 0).into_iter().map(move |h| Shape::new([w, h]).unwrap())
            });
            boards = shapes
                .flat_map(|shape| {
                    numbers(lengths, 0)
                        .into_iter()
                        .map(move |k| Board::new(shape.clone(), k).unwrap())
                })
                .collect();
        }
        let varied = |board: Board| {
            let board =
                board.with_rule(flag("rule").map_or(Rule::default(), |rule| rule.parse().unwrap()));
            board.unwrap().with_wrap(flag("wrap").unwrap_or("none").parse().unwrap()).unwrap()
        };
        let metric = Metric::named(flag("metric").unwrap_or("lines")).unwrap();
        let quantity = Quantity::new(
            metric,
            flag("delta").map(|it| it.parse().unwrap()),
            flag("cell").map(|it| it.parse().unwrap()),
        );
        Self {
            boards: boards.into_iter().map(varied).collect(),
            quantity: quantity.unwrap(),
            letters: letters.with_delta(),
        }
    }

    fn claim(&self, text: &str) -> Option<Claim> {
        Some(Claim::read(text, text, &self.letters).ok()?.counting(self.quantity.clone()))
    }

    fn judge(&self, text: &str) -> Judgement {
        self.claim(text).expect(text).judge(&self.boards).unwrap()
    }
}

fn claim(text: &str) -> Claim {
    Claim::read(text, text, &Letters::default()).unwrap()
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
        ("a/2 - floor(a/2)", ["2,4,6,8", "1..6", "side"], None),
    ] {
        let judgement = claim(&format!("((3a-2k+2)^n - a^n)/2 + {extra}")).judge(&sweep(ranges));
        let found =
            judgement.unwrap().counterexample.map(|found| found.probe().rank()[..3].to_vec());
        assert_eq!(found, expected.map(Vec::from), "{extra}");
    }
}

#[test]
fn a_claim_has_terms_like_a_derivation() {
    let terms = claim(r"\frac12 \sum_{j=1}^n \binom{n}{j} 2^j a^{n-j}")
        .terms(&Board::cube(4, 3).unwrap())
        .unwrap();
    let found: Vec<_> = terms.terms.into_iter().map(|term| (term.label, term.value)).collect();
    assert_eq!(
        found,
        [("j = 1", 96), ("j = 2", 48), ("j = 3", 8)]
            .map(|(label, value)| (label.to_owned(), whole(value)))
    );
    assert_eq!(terms.divisor, 2.into());
    assert_eq!(claim("2a + 2 for n = 2").terms(&Board::cube(4, 3).unwrap()), None);
}

#[test]
fn a_wrong_sum_over_delta_has_its_term_named() {
    for (text, cause) in [
        (
            "sum(j=1..n, C(n,j) j a^(n-j))",
            "its term for Δ = 3 is wrong: on 2³ it gives 3, but the count for that Δ is 4",
        ),
        ("sum(j=2..n, C(n,j) 2^(j-1) a^(n-j))", "it has no term for Δ = 1"),
        ("sum(j=0..n, C(n,j) 2^j a^(n-j))/2", "it has a term for j = 0"),
    ] {
        let found = Question::new("").judge(text).cause.unwrap();
        assert!(found.starts_with(cause), "{found}");
    }
    // This one runs over the dimension of a face.
    let cause =
        Question::new("").judge("sum(x=1..n-1, C(n,x) 2^(n-x) a^x)/2").cause.unwrap_or_default();
    assert!(!cause.contains("term"), "{cause}");
}

#[test]
fn skipped_boards_are_counted_and_explained() {
    let judgement = Question::new("w=3..4 h=5..6 length=3").judge("4a^2 - 12a + 8");
    assert_eq!(judgement.verdict, Verdict::Untested);
    assert!(
        judgement.skipped.is_some_and(|why| why.starts_with("4 boards") && why.contains("`sides`"))
    );
}

#[test]
fn a_derivation_over_a_limit_is_named() {
    let refusal =
        Derivation::named("faces").unwrap().judge(&[Board::cube(3, 5000).unwrap()]).unwrap_err();
    assert!(refusal.message().contains("the derivation `faces`"), "{refusal}");
}

#[test]
fn values_that_round_alike_show_their_difference() {
    let summary = Question::new("side=3 dimension=2000").judge("(5^n - 3^n)/2 + 7").summary();
    assert!(summary.ends_with("it is too large by 7."), "{summary}");
}
