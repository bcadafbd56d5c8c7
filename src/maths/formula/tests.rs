use crate::base::diagnostic::listed;
use crate::maths::formula::Real;
use num_rational::BigRational;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::exact::{parse_number, whole};
use crate::maths::testing::seeded;

fn read(text: &str) -> Formula {
    Formula::parse(text, &Letters::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// At side 4, dimension 3, length 2.
fn value(text: &str) -> Result<BigRational, Fault> {
    read(text).evaluate(Point::new(Some(4), 3, 2), &Budget::for_one_value())
}

fn refusal(text: &str) -> String {
    Formula::parse(text, &Letters::default()).expect_err(text).to_string()
}

#[test]
fn notations_and_conventions() {
    for (text, expected) in [
        ("-a^2 + 2^-1", "-31/2"),
        ("2^3^2", "512"),
        ("a/2/2*n", "3"),
        ("2ank", "48"),
        ("side × dimension − length", "10"),
        ("aⁿ⁻¹ + ½·a²", "24"),
        ("0.25a", "1"),
        ("-7 // 2", "-4"),
        ("1 - 7 // 2", "-2"),
        ("⌊a/n⌋ + ceil(a/n) + abs(k - a) + min(a, n, 7) + max(a, n)", "12"),
        ("a! / n!", "4"),
        ("0^0", "1"),
        ("C(n, 5) + C(n, -1) + C(-1, -1)", "0"),
        ("C(-2, 3) + C(1/2, 2)", "-33/8"),
        ("(a choose k) + math.comb(a, 1)", "10"),
        (r"$\left\lfloor \dfrac{a}{n} \right\rfloor \cdot \frac a2 \, \binom42$", "12"),
        ("sum(j=5..1, 1/0) + prod(j=5..1, 0)", "1"),
        ("sum(j**2 for j in range(1, n + 1)) + sum(j for j in range(a))", "20"),
        ("Sum(j, (j, 1, n)) + Sum[j, {j, 1, n}] + sum(j, j=1..n) + sum(j=1, n, j)", "24"),
        ("L(a, n) = Product_{i=1..n} Sum_{j=1..i} j.", "18"),
        ("sum(n=1..n, n) + n", "9"),
        ("aCk * 2 + add(j, j=1..n) + sum{j=0, j=n-1} [j]", "21"),
        (r"\prod_{i=1}^k 2 \prod_{j=1}^i a", "256"),
        (r"\sum_{j=1}^n j + 1", "7"),
    ] {
        assert_eq!(value(text), Ok(parse_number(expected).unwrap()), "{text}");
    }
}

#[test]
fn doubtful_text_is_refused_with_both_readings() {
    for (text, first, second) in [
        ("1/2 a n", "(1/2) a n", "1/(2 a n)"),
        ("a/2(n+1)", "(a/2)(n+1)", "a/(2(n+1))"),
        ("a^nk", "(a^n)k", "a^(nk)"),
        ("2^n!", "(2^n)!", "2^(n!)"),
        ("1 000", "1 * 000", "1000"),
        ("Sum_{j=1}^n+1 j", "Sum_{j=1}^(n)+1", "Sum_{j=1}^(n+1)"),
        ("Sum_{j=1}^2n j", "Sum_{j=1}^(2)n", "Sum_{j=1}^(2n)"),
        ("2²^n", "(x²)^n", "x^(2^n)"),
        ("2½", "2 * ½", "2 + ½"),
        (
            r"\prod_{i=1}^n 2 \prod_{j=1}^n a",
            r"(\prod_{i=1}^n 2) \prod_{j=1}^n a",
            r"\prod_{i=1}^n (2 \prod_{j=1}^n a)",
        ),
        ("(n-1 choose 2)", "C(n-1, 2)", "n-C(1, 2)"),
    ] {
        let message = refusal(text);
        assert!(message.ends_with(&format!("\n{first}\n{second}")), "{message}");
    }
}

#[test]
fn undefined_is_not_over_a_limit() {
    for (text, fault) in [
        ("1/(a-4)", Fault::from(Undefined::DivisionByZero)),
        ("0 * 0^-1", Undefined::DivisionByZero.into()),
        ("(k-n)!", Undefined::Factorial.into()),
        ("C(a, 1/2)", Undefined::Binomial.into()),
        ("sum(j=1..n/2, j)", Undefined::Bound.into()),
        ("9^9^9^9", Limit::Digits.into()),
        ("sum(j=1..10^12, j)", Limit::Terms.into()),
        ("(10^9)!", Limit::Terms.into()),
        ("sum(i=1..10^6, sum(j=1..10^6, 1))", Limit::Work.into()),
        ("3^900000/7^500000", Limit::Work.into()),
    ] {
        assert_eq!(value(text), Err(fault), "{text}");
    }
}

#[test]
fn deep_formulas_are_refused_and_long_ones_are_not() {
    let brackets = format!("{}a{}", "(".repeat(10_000), ")".repeat(10_000));
    let chains = ["-", "2^", "a//", r"\frac1", "sum_{j=1..2}"].map(|link| link.repeat(5000) + "a");
    for text in chains.iter().chain([&brackets]) {
        assert!(refusal(text).contains("limit of 64 levels"), "{}", &text[..20]);
    }
    for (link, expected) in [("1+", 15_001), ("1/1*", 1), ("1/", 1)] {
        let text = link.repeat(15_000) + "1";
        assert_eq!(value(&text), Ok(whole(expected)));
        assert_eq!(read(&read(&text).plain()), read(&text));
    }
}

#[test]
fn letters_add_to_the_defaults_and_override_them() {
    let letters = Letters::default().with_pairs("n=side, dim = dimension").unwrap();
    let formula = Formula::parse("100n + 10dim + k + n", &letters).unwrap();
    let value = formula.evaluate(Point::new(Some(4), 3, 2), &Budget::for_one_value());
    assert_eq!(value, Ok(whole(436)));
    for text in ["s", "s=sid", "C=side", "sum=side", "s=side,s=length", "x$=side", "side=length"] {
        assert!(Letters::default().with_pairs(text).is_err(), "{text}");
    }
}

#[test]
fn columns_use_the_callers_variables() {
    let letters = Letters::default().with_variables(["lines", "cells", "lines_per_cell"]);
    let formula = Formula::parse("k lines/cells - k*lines_per_cell/2", &letters).unwrap();
    assert!(formula.uses("lines_per_cell") && !formula.uses("growth"));
    let on_3x3 = |name: &str| {
        parse_number(match name {
            "lines" => "8",
            "cells" => "9",
            _ => "8/9",
        })
    };
    let value = formula.evaluate_with(Point::new(Some(3), 2, 3), &on_3x3, &Budget::for_one_value());
    assert_eq!(value.ok(), parse_number("4/3"));
    assert!(formula.latex().contains(r"\text{lines per cell}"));
    let error = Formula::parse("2 * line_per_cell", &letters).unwrap_err();
    assert_eq!(error.span(), Some(4..17));
    assert!(error.to_string().contains("did you mean `lines_per_cell`?"));
}

/// Qubic, as an experiment would describe it.
struct Qubic;

impl Variables for Qubic {
    fn number(&self, name: &str) -> Option<Real> {
        (name == "lines").then(|| whole(76).into())
    }

    fn entry(&self, _: &str, keys: &[num_bigint::BigInt]) -> Option<Real> {
        [0, 48, 24, 4]
            .get(usize::try_from(&keys[0]).ok()?)
            .map(|&lines| whole(lines))
            .map(Real::Exact)
    }

    fn word(&self, _: &str) -> Option<String> {
        Some("tic-tac-toe".into())
    }
}

fn qubic_letters() -> Letters {
    let rule = |word: &str| Ok(word.parse::<crate::maths::board::Rule>()?.to_string());
    let letters = Letters::default().with_variables(["lines", "growth"]);
    letters.with_indexed(["by_delta"]).with_word_variable("rule", rule)
}

#[test]
fn sides_have_names_and_variables_have_keys() {
    let letters = qubic_letters().with_sides(["w", "k", "depth_2"]).unwrap();
    let point = Point::new(None, 3, 4).with_sides([7, 6, 5]);
    for (text, expected) in
        [("4wk", 168), ("2depth_2 + length", 14), ("sum(j=1..n, j by_delta(j))", 108)]
    {
        let formula = Formula::parse(text, &letters).unwrap();
        assert_eq!(
            formula.evaluate_with(point, &Qubic, &Budget::for_one_value()),
            Ok(whole(expected))
        );
        assert_eq!(Formula::parse(&formula.plain(), &letters).unwrap(), formula);
    }
    assert!(Formula::parse("2 by_delta", &letters).is_err());
    assert!(Letters::default().with_sides(["C"]).is_err());
}

#[test]
fn conditions_are_true_false_or_undefined() {
    let letters = qubic_letters();
    for (text, expected) in [
        ("lines = 76", Some(true)),
        ("lines != 76 or not (a ≥ 4 and n == 3)", Some(false)),
        ("(a + 1) n > 14 and ((n < 4))", Some(true)),
        ("2 <= n < a ≤ 3", Some(false)),
        ("a, n >= 3, a is even, odd n", Some(true)),
        ("(lines + 1) mod 7 = 0", Some(true)),
        ("n = 1 and a = 1 or a = 4", Some(true)),
        ("sum(j=1..n, by_delta(j)) = lines", Some(true)),
        ("rule = Tic_Tac_Toe and rule != 'hales-jewett'", Some(true)),
        ("not growth > 1", None),
        ("growth > 1 and n = 3", None),
        ("growth > 1 or n = 3", Some(true)),
    ] {
        let condition =
            Condition::parse(text, &letters).unwrap_or_else(|error| panic!("{text}: {error}"));
        let truth =
            condition.evaluate_with(Point::new(Some(4), 3, 4), &Qubic, &Budget::for_one_value());
        assert_eq!(truth.ok(), expected, "{text}");
        assert_eq!(Condition::parse(&condition.plain(), &letters).unwrap(), condition);
    }
    for text in
        ["lines", "rule = hales", "rule > 2", "(n > 1", "n > 1 and", "a + 1 mod 2 = 0", "line > 2"]
    {
        assert!(Condition::parse(text, &letters).unwrap_err().span().is_some(), "{text}");
    }
}

/// Well-formed formulas of every construction.
fn formulas() -> impl Strategy<Value = String> {
    let leaves = select(&["a", "n", "k", "0", "1", "2", "12", "½"][..]).prop_map(str::to_owned);
    #[rustfmt::skip]
    let shapes = &[
        "X + Y", "X - (Y)", "-(X)", "X * Y", "(X)/(Y)", "(X)(Y)", "(X)^(Y)", "(X)!", "C(X, Y)",
        "floor(X)", "ceil(X)", "abs(X)", "min(X, Y)", "sum(Δ=1..X, Δ * Y)", "prod(k=X..3, Y)",
    ];
    leaves.prop_recursive(4, 16, 2, move |inner| {
        (select(&shapes[..]), inner.clone(), inner)
            .prop_map(|(shape, x, y)| shape.replace('X', &x).replace('Y', &y))
    })
}

/// Sums that lie in or just outside the class of the prover, with every kind of awkward edge.
fn sums() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    let choices: [&[&str]; 6] = [
        &["0", "0", "1", "1", "2", "3", "-1", "k", "n", "n-1"],
        &["n", "n", "n-1", "n-2", "n+1", "2n", "a", "a-k", "k", "2", "n-k", "floor(n/2)", "floor((n-1)/2)"],
        &["1", "1", "j", "j(j-1)", "(n-j)", "1/(a-2)", "1/(j+1)", "max(0, j-1)", "abs(a-k)", "C(j, 2)", "1/j"],
        &["1", "2", "0", "(-1)", "a", "(a-1)", "(a-2)", "(a-k)", "(a-k+1)", "(k/a)", "(2-a)", "(n-1)"],
        &["j", "j", "j-1", "n-j", "n-1-j", "2j", "j+1", "-j", "n", "n-2"],
        &[
            "1", "1", "C(n, j)", "C(n, j)", "C(n-1, j-1)", "C(n, n-j)", "C(n-2, j)", "C(n, j+1)",
            "C(n, 2j)", "C(n, 2j+1)", "C(a-k, j)", "C(n-3, n-4)", "C(j, j-1)", "n!/(j! (n-j)!)", "sum(i=1..j, 2^i)",
            "sum(i=0..j, C(j, i) (a-2)^i)", "sum(i=j..n, i)", "prod(i=2..j, a-1)", "0^(n-j)", "0^j",
        ],
    ];
    choices.map(select).prop_map(|[from, to, weight, base, exponent, factor]| {
        format!("sum(j={from}..{to}, {weight} * {base}^({exponent}) * {factor})")
    })
}

fn regions() -> impl Strategy<Value = Region> {
    use Parameter::{Dimension, Length, Side};
    let extent = || (1..4u64, prop::bool::weighted(0.25));
    (extent(), extent(), 0..3, 1..4u64, -1..2i64).prop_map(
        |(side, dimension, kind, least, excess)| {
            let extended = |region: Region, (parameter, (least, is_fixed))| match is_fixed {
                true => region.fixed(parameter, least),
                false => region.from(parameter, least),
            };
            let region = [(Side, side), (Dimension, dimension)]
                .into_iter()
                .fold(Region::over(Parameter::ALL), extended);
            match kind {
                0 => region.fixed(Length, least),
                1 => region.tied(Length, Side, excess),
                _ => region.from(Length, least).within(Length, Side, excess),
            }
        },
    )
}

/// Takes the closed form that a sum has far from the edges, and asks for a proof that includes them.
#[test]
fn sums_are_proved_only_where_they_hold() {
    let proofs = std::cell::Cell::new(0);
    proptest!(seeded(2000), |(text in sums(), region in regions())| {
        let sum = read(&text);
        let inner = match region.fixed_value(Parameter::Side) {
            None => region.clone().from(Parameter::Side, region.least(Parameter::Side) + 5),
            Some(_) => region.clone(),
        };
        let residue = Residue { modulus: 2, remainder: region.least(Parameter::Side) % 2 };
        let inner = inner.with_residue(Parameter::Dimension, residue);
        let Some([closed, _]) = difference(&sum, &read("0"), &inner).filter(|_| !inner.is_empty()) else { return Ok(()) };
        if prove(&sum, &Goal { formula: &closed, divisor: None, is_whole: false, is_defined: true }, &region).is_err() {
            return Ok(());
        }
        proofs.set(proofs.get() + 1);
        let grid = (0..216).map(|at| Point::new(Some(at % 6 + 1), at / 6 % 6 + 1, at / 36 + 1));
        for point in grid.filter(|point| region.contains(*point)) {
            let value = |formula: &Formula| formula.evaluate(point, &Budget::for_one_value());
            prop_assert!(value(&sum).is_ok() && value(&sum) == value(&closed), "{} at {:?}", closed.plain(), point);
        }
    });
    assert!(proofs.get() > 300, "only {} were proved", proofs.get());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn typeset_formulas_read_back(text in formulas()) {
        let formula = read(&text);
        prop_assert_eq!(&read(&formula.plain()).expr, &formula.expr);
        prop_assert_eq!(&read(&formula.pretty()).expr, &formula.expr, "{}", formula.pretty());
        let (latex, point) = (formula.latex(), Point::new(Some(4), 3, 2));
        let value = |formula: &Formula| formula.evaluate(point, &Budget::new(1_000_000)).ok();
        prop_assert_eq!(value(&read(&latex)), value(&formula), "{}", latex);
        let converter = math_core::LatexToMathML::new(Default::default()).unwrap();
        prop_assert!(converter.convert_with_local_state(&latex, math_core::MathDisplay::Block).is_ok(), "{}", latex);
    }

    #[test]
    fn damaged_text_is_read_or_refused_in_its_place(
        text in formulas(),
        markup in select(&DRESSES[..]),
        edits in prop::collection::vec((any::<usize>(), 0..3usize, r"[-+*/^!(){}\[\]_=<,.:;²ⁿ∑½\\ aj1C]|\PC|\\frac| nCr | for | and "), 0..4),
    ) {
        let mut chars: Vec<char> = markup.replace('X', &text).chars().collect();
        for (at, removed, inserted) in edits {
            let at = at % (chars.len() + 1);
            chars.splice(at..chars.len().min(at + removed), inserted.chars());
        }
        let text: String = chars.into_iter().collect();
        let letters = &Letters::default();
        let is_placed = |error: Error| error.span().is_some_and(|span| text.get(span).is_some());
        match Formula::pasted(&text, letters) {
            Ok((formula, surroundings)) => {
                let plain = surroundings.plain(&formula);
                let again = Formula::pasted(&plain, letters).map(|(formula, surroundings)| surroundings.plain(&formula));
                prop_assert_eq!(again.ok(), Some(plain), "{}", text);
            }
            Err(error) => prop_assert!(is_placed(error), "{}", text),
        }
        prop_assert!(Condition::parse(&text, letters).err().is_none_or(is_placed), "{}", text);
    }

    /// Bounds joined by `and` become a region exactly, and its conditions say the same again.
    #[test]
    fn a_region_is_the_points_that_meet_its_conditions(bounds in prop::collection::vec(bounds(), 1..4)) {
        let parse = |text: &str| Condition::parse(text, &Letters::default()).unwrap();
        let condition = parse(&bounds.join(" and "));
        let region = Region::over(Parameter::ALL).narrowed(&condition);
        let stated = parse(&listed(region.stated(&read("0")).iter().map(Statement::plain)));
        for point in (0..343).map(|at| Point::new(Some(at % 7 + 1), at / 7 % 7 + 1, at / 49 + 1)) {
            let holds = |it: &Condition| it.evaluate_with(point, NO_VARIABLES, &Budget::for_one_value()).unwrap();
            prop_assert_eq!(region.contains(point), holds(&condition));
            prop_assert!(region.is_empty() || holds(&stated) == holds(&condition), "{} at {:?}", stated.plain(), point);
        }
    }
}

fn bounds() -> impl Strategy<Value = String> {
    let term = || select(&["a", "n", "k", "a + 1", "n - 2", "k + 3", "2", "3", "5"][..]);
    let relation = select(&["<", "<=", "=", ">=", ">"][..]);
    prop_oneof![
        5 => (term(), relation, term()).prop_map(|(left, relation, right)| format!("{left} {relation} {right}")),
        1 => select(&["a is even", "n is odd", "k mod 3 = 1", "k <= min(a, n + 1)"][..]).prop_map(str::to_owned),
    ]
}

/// What may surround a formula, `X`.
#[rustfmt::skip]
const DRESSES: [&str; 12] = [
    "X", "X", "X for n > 1, a is even", "L(n+1) = X + L(n), L(1) = 2", "a(n) = X, with a(0) = 0.", "X = 2p where p = a",
    "G.f.: x (X)/(1 - x)", "Table[X, {n, 2, 9}]", "[X for n in range(1, 9)]", r"$T_{a,n} = X \quad \text{for } n \ge 2$",
    "def a(n): return X", "X >= 2 or not (n = 3)",
];
