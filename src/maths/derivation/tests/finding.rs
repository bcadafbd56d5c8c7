use num_rational::BigRational;
use proptest::prelude::*;

use super::Question;
use crate::base::exact::{parse_numbers, whole};
use crate::maths::derivation::find::{self, Finding, Standing};
use crate::maths::formula::{Budget, Formula, Kind, Letters, Parameter, Point};
use crate::maths::testing::seeded;

fn fitted(terms: &[BigRational]) -> Finding {
    find::fit(terms, Parameter::Dimension, 1, &Letters::default())
}

#[test]
fn every_family_with_a_closed_form_gets_a_proved_formula() {
    let families = [
        "side=4",
        "dimension=3",
        "",
        "length=2..side",
        "length=3 side=1..6",
        "dimension=300",
        "length=40 dimension=2",
        "w=1..5 h=2..5 length=3",
        "w=5 h=4..7 length=2..3",
    ];
    let options = ["", "rule=hales-jewett", "rule=progression", "wrap=all", "wrap=1"];
    for flags in
        families.into_iter().flat_map(|family| options.map(|option| format!("{family} {option}")))
    {
        let Question { boards, quantity, letters } = Question::new(&flags);
        let finding = find::formula(&quantity, &boards, &letters).unwrap();
        assert_eq!(finding.verdict, Standing::Proved, "{flags}: {finding:?}");
        assert!(finding.python.is_some(), "{flags}");
    }
}

/// Polynomials times powers, with perhaps a floor, after some terms that fit nothing.
fn sequences() -> impl Strategy<Value = (String, Vec<i64>)> {
    let base = prop::sample::select(&["1", "-1", "2", "-3", "10", "1/2", "5/3", "1000003"][..]);
    let power = (-9..9, 0..3, base)
        .prop_map(|(weight, degree, base)| format!("({weight}) n^{degree} ({base})^n"));
    let floor = (1..7).prop_map(|period| format!("floor(n/{period})"));
    let terms = (prop::collection::vec(power, 1..3), floor)
        .prop_map(|(powers, floor)| powers.join(" + ") + " + " + &floor);
    (terms, prop::collection::vec(100..999i64, 0..3))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_fit_predicts_terms_that_it_was_not_given((text, exceptions) in sequences()) {
        let (letters, budget) = (&Letters::default(), &Budget::for_one_value());
        let value = |formula: &Formula, n| formula.evaluate(Point::new(None, n, 1), budget).unwrap();
        let truth = Formula::parse(&text, letters).unwrap();
        let mut terms: Vec<BigRational> = (1..=34).map(|n| value(&truth, n)).collect();
        terms.splice(..exceptions.len(), exceptions.iter().map(|&term| whole(term)));
        let finding = fitted(&terms);
        prop_assert_eq!(finding.verdict, Standing::Fitted);
        let found = Formula::parse(&finding.formula.unwrap(), letters).unwrap();
        for n in [exceptions.len() as u64 + 1, 60, 61] {
            prop_assert_eq!(value(&found, n), value(&truth, n), "{}", found.plain());
        }
        let series = Formula::pasted(&format!("G.f.: {}", finding.generating_function.unwrap_or("0".into())), letters);
        let Kind::Generating(series) = series.unwrap().1.kind else { panic!() };
        for (n, term) in [(1, &terms[0]), (60, &value(&truth, 60))] {
            prop_assert_eq!(&series.coefficient(n, Point::default(), budget).unwrap(), term);
        }
    }

    #[test]
    fn random_numbers_fit_nothing(terms in prop::collection::vec(0..1_000_000i64, 1..150)) {
        prop_assert_eq!(fitted(&terms.into_iter().map(whole).collect::<Vec<_>>()).verdict, Standing::None);
    }
}

#[test]
fn too_few_terms_are_told_how_many_more() {
    // A005059.
    let terms = parse_numbers("1, 8, 49, 272, 1441, 7448, 37969").unwrap();
    for given in 4..7 {
        let remark = fitted(&terms[..given]).remark.unwrap();
        assert!(remark.contains(&format!("at least {} more", 7 - given)), "{remark}");
    }
    assert_eq!(fitted(&terms).spare_terms, Some(3));
    assert_eq!(fitted(&[]).verdict, Standing::None);
}

#[test]
fn a_pattern_that_breaks_late_is_no_fit() {
    let terms: Vec<BigRational> = (1..=300).map(|n| whole(n + n / 250)).collect();
    assert!(fitted(&terms).remark.unwrap().contains("breaks at term 250"));
}
