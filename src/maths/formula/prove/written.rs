//! A normal form as a formula that people can read.

use std::cmp::Reverse;

use num_rational::BigRational;
use num_traits::{One, Signed};

use super::facts::Index;
use super::form::{Form, Term};
use super::polynomial::ratio::Ratio;
use super::polynomial::{Monomial, Polynomial, Symbol};
use crate::maths::formula::expr::{Expr, Function, Role, Sign};

/// Terms go from the fastest growing. A divisor that they all share is written once.
pub fn written(form: &Form, indices: &[Index]) -> Expr {
    let writer = Writer(indices);
    let mut sorted: Vec<ShiftedTerm> = form.0.iter().map(ShiftedTerm::of).collect();
    sorted.sort_by_cached_key(|lowered| Reverse(rate(&lowered.term)));
    let divisor = |lowered: &ShiftedTerm| writer.divisor(&lowered.term.coefficient);
    let shared = sorted.first().and_then(divisor).filter(|first| {
        sorted.len() > 1 && sorted.iter().all(|term| divisor(term).as_ref() == Some(first))
    });
    let mut terms = Vec::new();
    for ShiftedTerm { mut term, drops } in sorted {
        if shared.is_some() {
            term.coefficient = term.coefficient.top.into();
        }
        match Form::from(term.clone()).as_polynomial() {
            Some(polynomial) => terms.extend(writer.monomials(&polynomial)),
            None => terms.push(writer.term(&term, &drops)),
        }
    }
    if let Some(positive) = terms.iter().position(|(sign, _)| *sign == Sign::Plus) {
        terms[..=positive].rotate_right(1);
    }
    shared.into_iter().fold(Expr::sum(terms), Expr::over)
}

/// Whether no power would stand beside a divisor, as in aⁿ(2/a)^Δ.
pub fn reads_well(form: &Form) -> bool {
    form.0.iter().map(ShiftedTerm::of).all(|ShiftedTerm { term, .. }| {
        term.bases.is_empty()
            || term.bases.values().chain([&term.coefficient]).all(|it| it.factors.is_empty())
    })
}

/// A term in which aⁿ/a² has become aⁿ⁻².
struct ShiftedTerm {
    term: Term,
    /// How far the exponent of each base has dropped.
    drops: Vec<i128>,
}

impl ShiftedTerm {
    fn of(term: &Term) -> Self {
        let mut coefficient = term.coefficient.clone();
        let drop = |base: &Ratio| {
            coefficient
                .factors
                .extract_if(.., |factor| base.as_polynomial() == Some(factor))
                .count() as i128
        };
        let drops = term.bases.values().map(drop).collect();
        Self { term: Term { coefficient, ..term.clone() }, drops }
    }
}

/// A sort key: the product of a term's bases. Terms with a symbolic base rank above all others.
fn rate(term: &Term) -> (bool, Option<BigRational>) {
    let rate: Option<BigRational> =
        term.bases.values().map(|base| Some(base.as_constant()?.abs())).product();
    (rate.is_none(), rate)
}

struct Writer<'a>(&'a [Index]);

fn sign(is_negative: bool) -> Sign {
    if is_negative { Sign::Minus } else { Sign::Plus }
}

fn raised(base: Expr, power: usize) -> Expr {
    if power == 1 { base } else { base.power(Expr::number(power)) }
}

fn product(factors: Vec<Expr>) -> Expr {
    Expr::product(factors.into_iter().map(|factor| (Role::Times, factor)).collect())
}

impl Writer<'_> {
    fn symbol(&self, symbol: Symbol) -> Expr {
        let index = self.0.iter().find(|index| index.symbol == symbol);
        let letter = index.map_or('j', |index| index.letter);
        symbol.parameter().map_or(Expr::Index(letter), Expr::Parameter)
    }

    fn monomial(&self, (monomial, coefficient): (Monomial, &num_bigint::BigInt)) -> Vec<Expr> {
        let number = Some(coefficient.magnitude()).filter(|number| !number.is_one());
        let powers =
            monomial.powers().map(|(symbol, power)| raised(self.symbol(symbol), power.into()));
        number.cloned().map(Expr::Number).into_iter().chain(powers).collect()
    }

    fn monomials(&self, polynomial: &Polynomial) -> Vec<(Sign, Expr)> {
        let mut terms: Vec<_> = polynomial.terms().collect();
        terms.sort_by_key(|(monomial, _)| Reverse(monomial.degree()));
        terms
            .into_iter()
            .map(|term| (sign(term.1.is_negative()), product(self.monomial(term))))
            .collect()
    }

    fn polynomial(&self, polynomial: &Polynomial) -> Expr {
        Expr::sum(self.monomials(polynomial))
    }

    /// A ratio times some more factors, with its sign apart.
    fn scaled(&self, ratio: &Ratio, more: Vec<Expr>) -> (Sign, Expr) {
        let is_negative = ratio.top.leads_negative();
        let top = if is_negative { ratio.top.negated() } else { ratio.top.clone() };
        let mut above = match top.terms().len() {
            1 => top.terms().flat_map(|term| self.monomial(term)).collect(),
            _ => vec![self.polynomial(&top)],
        };
        above.extend(more);
        let above = above.into_iter().map(|factor| (Role::Times, factor));
        let below = self.divisor(ratio).map(|divisor| (Role::Over, divisor));
        (sign(is_negative), Expr::product(above.chain(below).collect()))
    }

    fn divisor(&self, ratio: &Ratio) -> Option<Expr> {
        let mut factors = ratio.factors.clone();
        factors.sort();
        let mut below = self.monomial((Monomial::default(), &ratio.scale));
        below.extend(
            factors.chunk_by(|x, y| x == y).map(|run| raised(self.polynomial(&run[0]), run.len())),
        );
        (!below.is_empty()).then(|| product(below))
    }

    fn term(&self, term: &Term, drops: &[i128]) -> (Sign, Expr) {
        let binomials = term.binomials.iter().map(|(top, bottom)| {
            Expr::Call(Function::Binomial, vec![self.polynomial(top), self.polynomial(bottom)])
        });
        let powers = term.bases.iter().zip(drops).map(|((symbol, base), drop)| {
            Expr::sum(vec![self.scaled(base, Vec::new())]).power(self.symbol(*symbol).offset(-drop))
        });
        self.scaled(&term.coefficient, binomials.chain(powers).collect())
    }
}
