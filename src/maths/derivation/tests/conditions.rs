//! A verdict answers the claim as it was made: on every board that its own condition names.

use std::cell::RefCell;
use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Question, numbers};
use crate::maths::board::{Board, Shape};
use crate::maths::derivation::Verdict;
use crate::maths::testing::{all_lines, seeded};

/// A side, a second side or the dimension, and the length.
type At = [i64; 3];

/// A formula's text, twice its value, its sweep, and the letters for the parts of an [`At`].
type Subject = (&'static str, fn(At) -> i64, &'static str, [&'static str; 3]);

fn power(base: i64, exponent: i64) -> i64 {
    base.pow(exponent as u32)
}

#[rustfmt::skip]
const SUBJECTS: [Subject; 6] = [
    ("((3a-2k+2)^n - a^n)/2", |[a, n, k]| power(3 * a - 2 * k + 2, n) - power(a, n), "side=3..5 dimension=2..3 length=2..side", ["a", "n", "k"]),
    ("((a + 2 max(0, a-k+1))^n - a^n)/2", |[a, n, k]| power(a + 2 * (a - k + 1).max(0), n) - power(a, n), "side=3..5 dimension=2..3 length=2..side", ["a", "n", "k"]),
    ("((a+2)^n - a^n)/2", |[a, n, _]| power(a + 2, n) - power(a, n), "side=3..5 dimension=2..3 length=side", ["a", "n", "-"]),
    ("((3a)^n - a^n)/2", |[a, n, _]| power(3 * a, n) - power(a, n), "side=5..7 dimension=1..2 length=2..3 wrap=all", ["a", "n", "k"]),
    ("3a^2 + 6a + 4 + C(n-1, 3)", |[a, n, _]| 6 * a * a + 12 * a + 8 + (n - 1) * (n - 2) * (n - 3) / 3, "side=3..5 dimension=3 length=side", ["a", "-", "-"]),
    ("4wh - 9w - 9h + 18", |[w, h, _]| 8 * w * h - 18 * (w + h) + 36, "w=3..6 h=3..6 length=4", ["w", "h", "-"]),
];

/// `left relation times·right + offset`, where no `right` is 0; or the parity of `left`.
#[derive(Clone, Debug)]
struct Atom {
    left: usize,
    relation: &'static str,
    right: Option<(i64, usize)>,
    offset: i64,
    is_negated: bool,
}

impl Atom {
    fn text(&self, letters: [&str; 3]) -> String {
        let (left, Self { relation, offset, .. }) = (letters[self.left], self);
        let text = match self.right {
            _ if *relation == "is" => format!("{left} mod 2 = {}", offset % 2),
            None => format!("{left} {relation} {offset}"),
            Some((1, right)) => format!("{left} {relation} {} + {offset} - 2", letters[right]),
            Some((times, right)) => {
                format!("{left} {relation} {times}{} + {offset} - 2", letters[right])
            }
        };
        if self.is_negated { format!("not ({text})") } else { text }
    }

    fn holds(&self, at: At) -> bool {
        let right = self.offset + self.right.map_or(0, |(times, right)| times * at[right] - 2);
        let order = at[self.left].cmp(&right);
        let truth = match self.relation {
            "is" => at[self.left] % 2 == self.offset % 2,
            "<=" => order.is_le(),
            ">=" => order.is_ge(),
            ">" => order.is_gt(),
            _ => order.is_eq(),
        };
        truth != self.is_negated
    }

    fn names(&self, place: usize) -> bool {
        self.left == place || self.relation != "is" && self.right.is_some_and(|it| it.1 == place)
    }

    /// Whether it bounds this parameter from below, at 1 or less.
    fn states_one(&self, place: usize) -> bool {
        let is_bound = self.left == place && self.right.is_none() && self.relation != "is";
        let is_from_below = !self.holds([-9; 3]) && self.holds([1; 3]);
        is_bound && is_from_below
    }
}

/// A subject, and a condition as alternatives of atoms that must all hold.
fn claims() -> impl Strategy<Value = (Subject, Vec<Vec<Atom>>)> {
    select(&SUBJECTS[..]).prop_flat_map(|subject| {
        let place = || select(Vec::from_iter((0..3).filter(|&it| subject.3[it] != "-")));
        let relation = select(&["<=", "<=", ">=", ">=", ">", "=", "is"][..]);
        let right = prop::option::weighted(0.35, (select(&[1, 1, 2][..]), place()));
        let atom = (place(), relation, right, 1..6i64, prop::bool::weighted(0.15)).prop_map(
            |(left, relation, right, offset, is_negated)| Atom {
                left,
                relation,
                right: right.filter(|it| it.1 != left),
                offset,
                is_negated,
            },
        );
        (Just(subject), prop::collection::vec(prop::collection::vec(atom, 1..4), 1..3))
    })
}

/// Whether the claim speaks of this board, by the rule in the manual.
fn is_claimed(at: At, (_, _, flags, letters): Subject, condition: &[Vec<Atom>]) -> bool {
    let is_box = letters[0] == "w";
    let swept = |place: usize| {
        let name =
            if is_box { ["w", "h", "length"] } else { ["side", "dimension", "length"] }[place];
        let range = flags.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        numbers(range.unwrap(), at[0] as u64).contains(&(at[place] as u64))
    };
    condition.iter().any(|branch| {
        let allows = |place: usize| {
            if !condition.iter().flatten().any(|atom| atom.names(place)) {
                return swept(place);
            }
            let is_left_free = place < 2 && !branch.iter().any(|atom| atom.names(place));
            let is_dimension = place == 1 && !is_box;
            at[place] > 1
                || is_dimension
                || is_left_free
                || branch.iter().any(|it| it.states_one(place))
        };
        branch.iter().all(|atom| atom.holds(at)) && (0..3).all(allows)
    })
}

#[test]
fn random_conditions_get_the_verdict_of_brute_force() {
    let counts = RefCell::new(HashMap::new());
    let verdicts = RefCell::new(Vec::new());
    proptest!(seeded(400), |((subject, condition) in claims())| {
        let (formula, twice, flags, letters) = subject;
        let joined = |branch: &Vec<Atom>| Vec::from_iter(branch.iter().map(|it| it.text(letters))).join(" and ");
        let text = format!("{formula} for {}", Vec::from_iter(condition.iter().map(joined)).join(" or "));
        let (question, is_box) = (Question::new(flags), letters[0] == "w");
        let is_wrong = |at: At| {
            let [first, second, length] = at.map(|value| value as u64);
            let shape = if is_box { Shape::new([first, second]) } else { Shape::cube(first, second) };
            let board = Board::new(shape.unwrap(), length).unwrap();
            let board = board.with_wrap(question.boards[0].wrap().clone()).unwrap();
            let mut counts = counts.borrow_mut();
            twice(at) != 2 * *counts.entry(board).or_insert_with_key(|it| all_lines(it).len()) as i64
        };
        let is_small = |[first, second, _]: At| if is_box { first * second <= 50 } else { second <= 4 && power(first, second) <= 125 };
        let boards = (1..=7).flat_map(|x| (1..=7).flat_map(move |y| (1..=9).map(move |k| [x, y, k])));
        let wrong = boards.filter(|&at| is_small(at) && is_claimed(at, subject, &condition)).find(|&at| is_wrong(at));

        let judgement = question.judge(&text);
        if judgement.verdict != Verdict::Untested && wrong.is_some() {
            prop_assert_eq!(judgement.verdict, Verdict::Fails, "{} is false at {:?}", text, wrong);
        }
        if let Some(found) = &judgement.counterexample {
            let (sides, board) = (Vec::from_iter(found.board.shape().sides()), &found.board);
            let at = [sides[0], if is_box { sides[1] } else { board.dimension() }, board.length()].map(|it| it as i64);
            prop_assert!(condition.iter().any(|branch| branch.iter().all(|atom| atom.holds(at))), "{} on {}", text, board);
            prop_assert!(!is_small(at) || is_wrong(at), "{} is right on {}", text, board);
            let has_one = at[0] == 1 || at[2] == 1 || is_box && at[1] == 1;
            prop_assert!(!has_one || is_claimed(at, subject, &condition), "{} does not reach {}", text, board);
        }
        verdicts.borrow_mut().push(judgement.verdict);
    });
    for verdict in [Verdict::Proved, Verdict::Fails] {
        let count = verdicts.borrow().iter().filter(|&&it| it == verdict).count();
        assert!(count > 60, "only {count} claims got the verdict {verdict}");
    }
}

#[test]
fn a_true_claim_is_proved_on_all_of_its_condition() {
    for (text, flags, further_cases) in [
        ("((a+2)^n - a^n)/2 for n >= 2", "", 0),
        ("((3a-2k+2)^n - a^n)/2 for k <= a", "length=2..side", 0),
        ("((3a-2k+2)^n - a^n)/2 for 2k <= a + 2", "length=2..side", 0),
        ("((3a-2k+2)^n - a^n)/2 for k <= ceil(a/2)", "length=2..side", 0),
        ("((3a-4)^n - a^n)/2 for k <= a", "length=3 side=3..6", 0),
        ("((3a)^n - a^n)/2 for a >= 5", "wrap=all side=5..9 length=2..4", 0),
        ("((a+2)^n - a^n)/((a+2)^(n-1) - a^(n-1)) for a > 1, n > 0", "metric=growth", 0),
        ("(3^n - 1)/2 for a >= 3", "cell=centre side=3..7", 0),
        ("L(n) = (a+2) L(n-1) + a^(n-1) for n >= 1, a >= 2, L(1) = 1", "", 0),
        ("Table[10 - k, {k, 2, 9}]", "side=9 dimension=1 length=2..side", 0),
        ("((a + 2 max(0, a-k+1))^n - a^n)/2 for k >= 2", "length=2..side", 0),
        ("((a + 2 max(0, a-k+1))^n - a^n)/2 for k <= a or k > a + 1", "length=2..side", 1),
        ("4wh - 9w - 9h + 18 for w, h >= 3", "w=7 h=4..6 length=4", 0),
        ("1 for a >= 1", "dimension=1", 1),
    ] {
        let judgement = Question::new(flags).judge(text);
        let cases = judgement.proof.as_ref().map(|proof| proof.further_cases.len());
        assert_eq!(cases, Some(further_cases), "{judgement:?}");
    }
}

#[test]
fn terms_built_on_a_start_with_no_board_are_tried_wherever_the_condition_reaches() {
    let text = "L(n) = (2a+2) L(n-1) - a (a+2) L(n-2) for n > 1, a > 1, L(0) = C(a, 200), L(1) = 1";
    assert_eq!(Question::new("").judge(text).verdict, Verdict::Fails);
}

#[test]
fn a_claim_that_is_proved_only_in_part_agrees_and_names_that_part() {
    // No closed form covers the lines through a corner where no line fits.
    let text = "(2^n - 1) min(1, max(0, a - k + 1)) for k >= 2";
    let judgement = Question::new("cell=corner length=2..side").judge(text);
    assert_eq!(judgement.verdict, Verdict::Agrees);
    let why = judgement.unproved.unwrap();
    assert!(why.contains("2 ≤ k ≤ a,") || why.contains("2 ≤ k ≤ a "), "{why}");
    assert!(why.contains("k ≥ a + 1"), "{why}");
}
