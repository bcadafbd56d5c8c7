//! No proof may be false anywhere within its conditions.

use proptest::prelude::*;
use proptest::sample::select;

use super::super::count_formula::CountFormula;
use super::super::probe::{Probe, board_at};
use super::super::ranges::SweepRanges;
use super::super::trial::same;
use super::{Question, numbers};
use crate::base::exact::whole;
use crate::maths::board::Board;
use crate::maths::derivation::{CATALOGUE, Claim, Quantity, Verdict, point};
use crate::maths::formula::Real;
use crate::maths::formula::{Budget, Kind, Parameter, Point, Variables};
use crate::maths::metric;
use crate::maths::testing::{all_lines, lines_by_delta, seeded, small_boards};

/// A true formula of each class that can be proved.
#[rustfmt::skip]
const PROVABLE: [(&str, &str); 36] = [
    ("(a+1)^n - a^n", "rule=hales-jewett"),
    ("(2a-k+1)^n - a^n", "rule=hales-jewett length=2..side"),
    ("2^n - 1", "rule=hales-jewett length=2..side metric=directions"),
    ("(3^n - 1)/2", "wrap=all side=3..5 metric=directions"),
    ("(3^n - 1) a^(n-1)/2", "wrap=all side=3..5"),
    ("(3^n - 1) a^n/2", "wrap=all side=3..5 length=2..side-1"),
    ("(3a (3a-2k+2)^(n-1) - a^n)/2", "wrap=1 side=3..5 length=2..side-1"),
    ("3a ((a+2)^(n-1) - a^(n-1))/2 + a^(n-1)", "wrap=2 side=3..5 dimension=2..4"),
    ("((1 + 2/a)^n - 1)/2", "metric=lines_per_cell"),
    ("2 + 2/a", "dimension=2 metric=lines_per_cell_growth"),
    ("((a+2)^n - a^n)/((a+2)^(n-1) - a^(n-1))", "metric=growth"),
    ("a + 2 + 2a^(n-1)/((a+2)^(n-1) - a^(n-1))", "metric=growth"),
    ("prod(i=1..n, a)", "metric=cells"),
    ("4w h - 9w - 9h + 18", "w=3..6 h=3..6 length=4"),
    ("h (w-k+1) + w (h-k+1) + 2 (w-k+1) (h-k+1)", "w=4..6 h=4..6 length=2..4"),
    ("h max(0, w-3) + w max(0, h-3) + 2 max(0, w-3) max(0, h-3)", "w=1..5 h=1..5 length=4"),
    ("w h + 3w (h-2)", "w=4..6 h=2..5 length=3 wrap=1"),
    ("2 (w-2) (h-2)", "w=2..5 h=2..5 length=3 delta=2"),
    ("((a + 2 max(0, a-k+1))^n - a^n)/2", "length=2..8 dimension=1..3"),
    ("0 for k > a", "length=2..8 dimension=1..3"),
    ("(ceil(a^2/2)^2 - a^2)/2", "dimension=2 length=3 rule=progression side=2..9"),
    ("a^2 (a^2 - 4)/8 for a even", "dimension=2 length=3 rule=progression side=2..9"),
    ("sum(s=1..floor((a-1)/2), a - 2s)", "dimension=1 length=3 rule=progression side=2..9"),
    ("sum(j=0..floor((n-1)/2), C(n, 2j+1) (a+1)^(n-2j-1))", ""),
    ("sum(j=1..n, n/j * C(n-1, j-1) 2^(j-1) a^(n-j))", ""),
    ("C(2^n, 2)", "side=2"),
    ("C(n, n-Δ) 2^(Δ-1) a^(n-Δ)", "delta=1..dimension"),
    ("n a^(n-1) (a-k+1)", "delta=1 length=2..side"),
    ("2^n - 1", "cell=corner length=2..side"),
    ("(3^n - 1)/2", "cell=centre side=3..7"),
    ("L(n) = (a+2) L(n-1) + a^(n-1), L(1) = 1", ""),
    ("L(a) = 2 L(a-1) - L(a-2) + 6", "dimension=3 side=2..8"),
    ("L(w, h) = L(w-1, h) + 4h - 9", "w=3..6 h=3..6 length=4"),
    ("G.f.: x/((1 - a x) (1 - (a+2) x))", ""),
    ("G.f.: x^2 (28 - 35x + 13x^2)/(1 - x)^3", "dimension=3 side=2..8"),
    ("L = 2 (a+1) = 2a + 2", "dimension=2"),
];

/// Changes to one number or letter, `X`. Most keep its value on small boards, or on most boards.
#[rustfmt::skip]
const MUTATIONS: [&str; 38] = [
    "X", "X + 1", "X - 1", "a", "k", "n", "X + C(n, 7)", "X + C(a, 10)", "X + C(k, 9)", "X + a - k",
    "X (a-50)/(a-50)", "X (n-1)/(n-1)", "X (a-k+1)/(a-k+1)", "X (k-2)^(n-1)/(k-2)^(n-1)", "X + 0^n",
    "X + 0^(n-1)", "X + 0^(a-k+1)", "X (a-2)^0", "X + 0/(n-20)", "X + sum(i=8..n, 1)",
    "X + sum(i=n..6, 1) + n - 7", "X + sum(i=3..n, 1) - n + 2", "X + C(n-3, n-3) - 1",
    "X + sum(i=0..n-1, (a-1)^i) (a-2) - (a-1)^n + 1", "X + sum(i=0..n-1, C(n-1, i) (-1)^i)",
    "X + (a-2)^n - (2a-5)^n", "min(X, 9)", "max(X, 0)", "X + (-1)^(2n) - 1", "X + (n-1)(n-2)(n-3)",
    "X + floor(a/10)", "X + floor(a/2) + ceil(a/2) - a", "X + (-1)^a - 1 + 2a - 4 floor(a/2)", "X + max(0, k-a-7)",
    "X + max(0, a-k-7)", "X + floor(n/7)", "max(X, 3)", "X + floor(a^2/4) - floor(a/2) ceil(a/2)",
];

/// Points at the edges of every condition, and far from any sweep here.
fn distant_points(is_box: bool, has_delta: bool) -> Vec<Point> {
    let mut points = Vec::new();
    let deltas = if has_delta { vec![Some(1), Some(2), Some(3), Some(8)] } else { vec![None] };
    for side in numbers("1..5,10,11,50,51", 0) {
        for other in numbers("1..4,7,8,20", 0) {
            for length in numbers("1..4,9,side-1..side+2,side+9", side) {
                let point = match is_box {
                    true => Point::new(None, 2, length).with_sides([side, other]),
                    false => Point::new(Some(side), other, length),
                };
                points.extend(deltas.iter().map(|&delta| point.with(Parameter::Delta, delta)));
            }
        }
    }
    points
}

/// The true counts, for a recurrence to refer to.
struct Counts<'a>(&'a dyn Fn(&[num_bigint::BigInt]) -> Option<num_rational::BigRational>);

impl Variables for Counts<'_> {
    fn number(&self, _: &str) -> Option<Real> {
        None
    }

    fn entry(&self, _: &str, keys: &[num_bigint::BigInt]) -> Option<Real> {
        self.0(keys).map(Real::Exact)
    }
}

/// Whether it was proved. If so, it must be the count wherever its conditions hold.
fn is_soundly_proved(claim: &Claim, question: &Question) -> bool {
    let Some(proof) = claim.judge(&question.boards).ok().and_then(|judgement| judgement.proof)
    else {
        return false;
    };
    let like = question.boards.last().unwrap();
    let count = |point: Point| {
        claim
            .quantity()
            .count(Probe::at(&board_at(point, like)?, point), &Budget::for_one_value())
            .unwrap()
    };
    let spans = question.boards.iter().all(|board| board.side() == Some(board.length()));
    let points = distant_points(proof.region.has(Parameter::Axis(0)), claim.quantity().has_delta());
    for point in points.into_iter().filter(|point| proof.region.contains(*point)) {
        for formula in claim.formula().into_iter().chain(&claim.surroundings.equals) {
            let budget = &Budget::for_one_value();
            let claimed = match &claim.surroundings.kind {
                Kind::Direct => formula.evaluate(point, budget),
                Kind::Generating(series) => {
                    let running = if proof.region.fixed_value(Parameter::Dimension).is_some() {
                        Parameter::Side
                    } else {
                        Parameter::Dimension
                    };
                    series.coefficient(point.get(running).unwrap(), point, budget)
                }
                Kind::Recurrence(parameters) => {
                    let earlier = |keys: &[num_bigint::BigInt]| {
                        let at = parameters
                            .iter()
                            .zip(keys)
                            .fold(point, |at, (&each, key)| at.with(each, key.try_into().ok()));
                        count(if spans {
                            at.with(Parameter::Length, at.get(Parameter::Side))
                        } else {
                            at
                        })
                    };
                    formula.evaluate_with(point, &Counts(&earlier), budget)
                }
            };
            assert!(
                claimed.is_ok_and(|claimed| same(&claimed, &count(point).unwrap())),
                "{} at {point:?}",
                claim.name
            );
        }
    }
    true
}

#[test]
fn a_formula_of_every_class_is_proved() {
    for (text, flags) in PROVABLE {
        let question = Question::new(flags);
        assert!(
            is_soundly_proved(&question.claim(text).expect(text), &question),
            "{:?}",
            question.judge(text)
        );
    }
}

/// How many of these mutants of true formulas are proved.
fn proved_mutants(cases: u32, originals: Vec<(String, &'static str)>) -> u32 {
    let proofs = std::cell::Cell::new(0);
    proptest!(seeded(cases), |((mut text, flags) in select(originals), place: usize, mutation in select(&MUTATIONS[..]))| {
        let is_alone = |at: &usize| ![at.wrapping_sub(1), at + 1].iter().any(|&next| text.as_bytes().get(next).is_some_and(u8::is_ascii_alphabetic));
        let places: Vec<usize> = text.match_indices(['a', 'n', 'k', 'w', 'h', '1', '2', '3']).map(|(at, _)| at).filter(is_alone).collect();
        let at = places[place % places.len()];
        let mutation = if flags.contains("w=") { mutation.replace("(a", "(w").replace(" a", " h").replace("-a", "-h") } else { mutation.to_owned() };
        text.replace_range(at..=at, &format!("({})", mutation.replace('X', &text[at..=at])));
        let question = Question::new(flags);
        proofs.set(proofs.get() + u32::from(question.claim(&text).is_some_and(|claim| is_soundly_proved(&claim, &question))));
    });
    proofs.get()
}

#[test]
fn mutated_derivations_are_proved_only_if_right() {
    let sweeps = [
        "",
        "side=2..4 dimension=1..3 length=2..side",
        "side=3",
        "dimension=3",
        "side=3..5 dimension=3..5 length=3",
        "side=1..4 dimension=2..3 length=2..side+1",
        "side=5 dimension=2..4 length=3..4",
        "side=3..6 dimension=1..3 length=side-1",
    ];
    let originals =
        CATALOGUE.iter().flat_map(|entry| sweeps.map(|flags| (entry.formula().plain(), flags)));
    let proofs = proved_mutants(400, originals.collect());
    assert!(proofs > 60, "only {proofs} were proved");
}

#[test]
fn mutated_formulas_of_every_class_are_proved_only_if_right() {
    let proofs = proved_mutants(600, PROVABLE.map(|(text, flags)| (text.to_owned(), flags)).into());
    assert!(proofs > 100, "only {proofs} were proved");
}

/// The value by the definition of a line, for the quantities that need no more than that.
fn by_brute_force(flags: &str, board: &Board) -> Option<usize> {
    let through =
        |cell: Vec<u64>| all_lines(board).iter().filter(|line| line.contains(&cell)).count();
    Some(match flags {
        "" => all_lines(board).len(),
        "delta=2" => lines_by_delta(board).get(2).map_or(0, |&lines| lines as usize),
        "cell=corner" => through(board.shape().sides().map(|_| 0).collect()),
        "cell=centre" => through(board.shape().sides().map(|side| side / 2).collect()),
        _ => return None,
    })
}

#[test]
fn every_closed_form_is_the_count_throughout_its_region() {
    let parts = ["", "delta=2", "cell=corner", "cell=centre"]
        .map(|flags| (flags, Question::new(flags).quantity));
    let metrics = metric::CATALOGUE
        .into_iter()
        .filter_map(|metric| Some((metric.name, Quantity::new(metric, None, None).ok()?)));
    let quantities: Vec<_> = parts.into_iter().chain(metrics).collect();
    let compared = std::cell::Cell::new(0);
    proptest!(seeded(150), |(board in small_boards())| {
        for ((flags, quantity), is_box) in quantities.iter().flat_map(|each| [(each, false), (each, true)]) {
            let probes = quantity.probes(std::slice::from_ref(&board)).unwrap();
            let Some(ranges) = SweepRanges::of(&probes, is_box) else { continue };
            let (probe, budget) = (probes[0], &Budget::for_one_value());
            let forms = quantity.closed_forms(&ranges.family()).len();
            prop_assert_eq!(CountFormula::all(quantity, &ranges).count(), forms, "a form of {} does not parse", quantity);
            for known in CountFormula::all(quantity, &ranges).filter(|known| known.region.contains(probe.point())) {
                let count = by_brute_force(flags, &board).map(whole).or_else(|| quantity.count(probe, budget).unwrap());
                prop_assert_eq!(known.formula.evaluate(point(&board).with(Parameter::Delta, probe.delta), budget).ok(), count, "{}", known.formula.plain());
                compared.set(compared.get() + 1);
            }
        }
    });
    assert!(compared.get() > 1000, "only {} were compared", compared.get());
}

#[test]
fn conditions_narrow_a_claim_and_are_never_dropped() {
    for (text, flags, verdict) in [
        ("3a^2 + 6a + 4", "side=1..6 dimension=3", Verdict::Fails),
        ("3a^2 + 6a + 4 for a > 1", "side=1..6 dimension=3", Verdict::Proved),
        ("3a^2 + 6a + 4 (2 < n < 4)", "dimension=3..5", Verdict::Proved),
        ("3a^2 + 6a + 4 (n < 4)", "dimension=3..5", Verdict::Fails),
        ("3a^2 + 6a + 4 for n > 2", "", Verdict::Fails),
        ("(n-1)(2a+1) + 1 if n = 1 or n = 2", "", Verdict::Agrees),
        ("1 for n > 30", "", Verdict::Fails),
        ("Table[(5^n - 3^n)/2 + 0/(n-1), {n, 2, 9}]", "side=3", Verdict::Proved),
        ("L(n+1) = (5^n - 3^n)/2", "side=3", Verdict::Fails),
        ("L(n) = 5 L(n-1) + 3^(n-1), L(1) = 2", "side=3 dimension=3..6", Verdict::Fails),
        ("L(n) = 5 L(n-1) + 3^(n-1), L(0) = 1", "side=3", Verdict::Fails),
        ("L(n) = (a+2) L(n-1) + a^(n-1), L(1) = 1 + C(a, 9)", "", Verdict::Fails),
        ("G.f.: x/((1-3x)(1-5x)) + x^40", "side=3", Verdict::Fails),
    ] {
        assert_eq!(Question::new(flags).judge(text).verdict, verdict, "{text}");
    }
}
