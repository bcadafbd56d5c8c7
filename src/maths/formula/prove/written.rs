//! A normal form as a formula that people can read.

use num_traits::{One, Signed};

use super::facts::Index;
use super::form::{Form, Term};
use super::polynomial::{Monomial, Polynomial, Symbol};
use super::ratio::Ratio;
use crate::maths::formula::expr::{Expr, Function, Role, Sign};

pub fn written(form: &Form, indices: &[Index]) -> Expr {
    let writer = Writer(indices);
    let mut terms = Vec::new();
    for term in &form.0 {
        match Form::from(term.clone()).as_polynomial() {
            Some(polynomial) => terms.extend(writer.monomials(&polynomial)),
            None => terms.push(writer.term(term)),
        }
    }
    if let Some(positive) = terms.iter().position(|(sign, _)| *sign == Sign::Plus) {
        terms[..=positive].rotate_right(1);
    }
    Expr::sum(terms)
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
        polynomial
            .terms()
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
        let mut factors = ratio.factors.clone();
        factors.sort();
        let mut below = self.monomial((Monomial::default(), &ratio.scale));
        below.extend(
            factors.chunk_by(|x, y| x == y).map(|run| raised(self.polynomial(&run[0]), run.len())),
        );
        let above = above.into_iter().map(|factor| (Role::Times, factor));
        let below = (!below.is_empty()).then(|| (Role::Over, product(below)));
        (sign(is_negative), Expr::product(above.chain(below).collect()))
    }

    fn term(&self, term: &Term) -> (Sign, Expr) {
        let binomials = term.binomials.iter().map(|(top, bottom)| {
            Expr::Call(Function::Binomial, vec![self.polynomial(top), self.polynomial(bottom)])
        });
        let powers = term.bases.iter().map(|(symbol, base)| {
            Expr::sum(vec![self.scaled(base, Vec::new())]).power(self.symbol(*symbol))
        });
        self.scaled(&term.coefficient, binomials.chain(powers).collect())
    }
}
