//! The value of a formula at a point, whole or term by term.

pub mod approximate;
pub mod arithmetic;
pub mod budget;
pub mod expand;
mod interval;
mod rational;
pub mod real;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use rayon::iter::Either;
use real::Real;

use super::expr::{Expr, Operator, Role, Series, Sign};
use super::{Formula, Point};
use crate::base::exact::whole;
use arithmetic::range_length;
use budget::{Budget, Fault, MAX_WORK, STEP, Undefined};

/// One of the numbers that a formula adds up.
pub struct Summand {
    /// Which term of the written formula it comes from, counted from 0.
    pub part: usize,
    /// That term, unless it is a sum over an index.
    pub text: String,
    /// The index and its value, if that term is a sum over one.
    pub index: Option<(char, BigInt)>,
    pub value: BigRational,
}

/// The values of the caller's variables on one board. `None` is undefined.
pub trait Variables {
    fn number(&self, name: &str) -> Option<Real>;

    /// `by_delta(2)`. There are as many keys as were declared.
    fn entry(&self, _name: &str, _keys: &[BigInt]) -> Option<Real> {
        None
    }

    /// The keys that `sum(j in by_delta, …)` runs over.
    fn keys(&self, _name: &str) -> Option<Vec<BigInt>> {
        None
    }

    /// The value of a word variable, in its standard spelling.
    fn word(&self, _name: &str) -> Option<String> {
        None
    }
}

impl<F: Fn(&str) -> Option<BigRational>> Variables for F {
    fn number(&self, name: &str) -> Option<Real> {
        self(name).map(Real::Exact)
    }
}

pub const NO_VARIABLES: &dyn Variables = &|_: &str| None;

impl Formula {
    pub fn evaluate(&self, point: Point, budget: &Budget) -> Result<BigRational, Fault> {
        self.evaluate_with(point, NO_VARIABLES, budget)
    }

    /// The value, where `variables` gives that of each named variable that is defined.
    pub fn evaluate_with(
        &self,
        point: Point,
        variables: &dyn Variables,
        budget: &Budget,
    ) -> Result<BigRational, Fault> {
        Ok(self.real_value(point, variables, budget)?.exact()?)
    }

    /// The same, where it may be approximate.
    pub fn real_value(
        &self,
        point: Point,
        variables: &dyn Variables,
        budget: &Budget,
    ) -> Result<Real, Fault> {
        budget.lend(MAX_WORK, |budget| Evaluator::new(&point, variables, budget).value(&self.expr))
    }

    /// The index, if the whole formula is one sum, or that over a number.
    pub fn outer_index(&self) -> Option<char> {
        match self.undivided().0 {
            Expr::Series(series) if series.operator == Operator::Sum => Some(series.index),
            _ => None,
        }
    }

    /// `x` and 2, from `x/2` or `1/2 * x`.
    fn undivided(&self) -> (&Expr, BigInt) {
        let Expr::Product(factors) = &self.expr else { return (&self.expr, BigInt::one()) };
        let one = Expr::number(1u8);
        match &factors[..] {
            [(_, total), (Role::Over, Expr::Number(divisor))] => (total, divisor.clone().into()),
            [(_, first), (Role::Over, Expr::Number(divisor)), (Role::Times, total)]
                if *first == one =>
            {
                (total, divisor.clone().into())
            }
            [(_, Expr::Product(share)), (Role::Times, total)] => match &share[..] {
                [(_, first), (Role::Over, Expr::Number(divisor))] if *first == one => {
                    (total, divisor.clone().into())
                }
                _ => (&self.expr, BigInt::one()),
            },
            _ => (&self.expr, BigInt::one()),
        }
    }

    /// The numbers that the outermost sum adds, and the number that divides their total.
    pub fn summands(&self, point: Point) -> Result<(Vec<Summand>, BigInt), Fault> {
        let (total, divisor) = self.undivided();
        if divisor.is_zero() {
            return Err(Undefined::DivisionByZero.into());
        }
        let parts = match total {
            Expr::Sum(terms) => terms.iter().map(|(sign, term)| (*sign, term)).collect(),
            total => vec![(Sign::Plus, total)],
        };
        let budget = &Budget::for_one_value();
        let mut evaluator = Evaluator::new(&point, NO_VARIABLES, budget);
        let mut summands = Vec::new();
        for (part, (sign, term)) in parts.into_iter().enumerate() {
            let mut push = |text, index, value| {
                summands.push(Summand { part, text, index, value: signed(sign, value)?.exact()? });
                Ok(())
            };
            match term {
                Expr::Series(series) if series.operator == Operator::Sum => {
                    evaluator.each_term(series, |index, value| {
                        push(String::new(), Some((series.index, index.clone())), value)
                    })?;
                }
                term => push(self.with_expr(term.clone()).plain(), None, evaluator.value(term)?)?,
            }
        }
        Ok((summands, divisor))
    }
}

fn signed(sign: Sign, value: Real) -> Result<Real, Fault> {
    if sign == Sign::Minus { value.negated() } else { Ok(value) }
}

pub(super) struct Evaluator<'a> {
    point: &'a Point,
    pub variables: &'a dyn Variables,
    pub budget: &'a Budget,
    indices: Vec<(char, BigInt)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(point: &'a Point, variables: &'a dyn Variables, budget: &'a Budget) -> Self {
        Self { point, variables, budget, indices: Vec::new() }
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Real, Fault> {
        let budget = self.budget;
        let value = match expr {
            Expr::Number(number) => whole(number.clone()).into(),
            Expr::Parameter(parameter) => {
                whole(self.point.get(*parameter).ok_or(Undefined::Missing)?).into()
            }
            Expr::Variable(name) => self.variables.number(name).ok_or(Undefined::Missing)?,
            Expr::Entry(name, keys) => {
                let key = |key| match self.value(key)?.exact()? {
                    key if key.is_integer() => Ok(key.into_raw().0),
                    _ => Err(Undefined::Key.into()),
                };
                let keys = keys.iter().map(key).collect::<Result<Vec<_>, Fault>>()?;
                self.variables.entry(name, &keys).ok_or(Undefined::Missing)?
            }
            Expr::Index(letter) => {
                let bound = self.indices.iter().rfind(|(index, _)| index == letter);
                whole(bound.ok_or(Undefined::Missing)?.1.clone()).into()
            }
            Expr::Sum(terms) => {
                let first = signed(terms[0].0, self.value(&terms[0].1)?)?;
                terms[1..].iter().try_fold(first, |total, (sign, term)| {
                    total.plus(signed(*sign, self.value(term)?)?, budget)
                })?
            }
            Expr::Product(factors) => {
                let first = self.value(&factors[0].1)?;
                factors[1..].iter().try_fold(first, |total, (role, factor)| match role {
                    Role::Times => total.times(self.value(factor)?, budget),
                    Role::Over => total.over(self.value(factor)?, budget),
                })?
            }
            Expr::Power(base, exponent) => {
                self.value(base)?.power(self.value(exponent)?, budget)?
            }
            Expr::Call(function, arguments) => {
                let values = arguments.iter().map(|argument| self.value(argument));
                Real::call(*function, values.collect::<Result<_, _>>()?, budget)?
            }
            Expr::Series(series) => self.series(series)?,
        };
        // Charging for each value by its size bounds the memory too.
        budget.spend(match &value {
            Real::Exact(number) => STEP + (number.numer().bits() + number.denom().bits()) / 8,
            Real::Inexact(_) => 20 * STEP,
        })?;
        Ok(value)
    }

    fn series(&mut self, series: &Series) -> Result<Real, Fault> {
        let (budget, is_sum) = (self.budget, series.operator == Operator::Sum);
        let mut total = Real::from(whole(u8::from(!is_sum)));
        self.each_term(series, |_, term| {
            let so_far = std::mem::replace(&mut total, BigRational::zero().into());
            total = if is_sum { so_far.plus(term, budget) } else { so_far.times(term, budget) }?;
            Ok(())
        })?;
        Ok(total)
    }

    fn each_term(
        &mut self,
        series: &Series,
        mut take: impl FnMut(&BigInt, Real) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut indices = match series.breakdown() {
            Some(name) => {
                Either::Left(self.variables.keys(name).ok_or(Undefined::Missing)?.into_iter())
            }
            None => {
                let first = self.value(&series.from)?.exact()?;
                let length = range_length(&first, &self.value(&series.to)?.exact()?)?;
                Either::Right((0..length).map(move |step| first.numer() + step))
            }
        };
        let level = self.indices.len();
        self.indices.push((series.index, BigInt::zero()));
        let outcome = indices.try_for_each(|index| {
            self.indices[level].1 = index;
            let term = self.value(&series.body)?;
            take(&self.indices[level].1, term)
        });
        self.indices.pop();
        outcome
    }
}
