//! Brings a formula to its normal form, and notes how each sum was removed.

use std::collections::BTreeSet;

use num_traits::{Signed, ToPrimitive};

use super::Obstacle;
use super::facts::{Facts, Index};
use super::form::{Form, Reduced};
use super::polynomial::{Polynomial, Symbol};
use super::ratio::Ratio;
use super::summation::{self, Method};
use super::written::written;
use crate::maths::formula::expr::{Expr, Function, Operator, Role, Series, Sign};
use crate::maths::formula::{Budget, Fault, Limit, Parameter, Region, arithmetic};

/// A sum or product, and what it came to.
pub struct Removal {
    pub series: Expr,
    pub value: Expr,
    /// Empty if no theorem was needed.
    pub methods: BTreeSet<Method>,
}

pub struct Reducer<'a> {
    facts: Facts<'a>,
    /// The value of each index: a symbol, or one term's value while a series is written out.
    bindings: Vec<(char, Polynomial)>,
    pub removals: Vec<Removal>,
}

impl<'a> Reducer<'a> {
    pub fn new(region: Region, budget: &'a Budget) -> Self {
        let facts = Facts { region, indices: Vec::new(), budget };
        Self { facts, bindings: Vec::new(), removals: Vec::new() }
    }

    pub fn reduce(&mut self, expr: &Expr) -> Reduced {
        let budget = self.facts.budget;
        budget.spend(300)?;
        match expr {
            Expr::Number(number) => Ok(Form::whole(number.clone())),
            Expr::Parameter(parameter) => match Parameter::ALL.contains(parameter) {
                true => Ok(self.facts.value(*parameter).into()),
                false => Err(Obstacle::Outside),
            },
            Expr::Variable(_) | Expr::Entry(..) => Err(Obstacle::Outside),
            Expr::Index(letter) => {
                let bound = self.bindings.iter().rfind(|(index, _)| index == letter);
                Ok(bound.ok_or(Obstacle::Outside)?.1.clone().into())
            }
            Expr::Sum(terms) => {
                terms.iter().try_fold(Form::default(), |total, (sign, term)| match sign {
                    Sign::Plus => total.plus(self.reduce(term)?, budget),
                    Sign::Minus => total.minus(self.reduce(term)?, budget),
                })
            }
            Expr::Product(factors) => self.product(factors),
            Expr::Power(base, exponent) => {
                self.reduce(base)?.power(&self.whole(exponent)?, &self.facts)
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Series(series) => self.series(series),
        }
    }

    /// An expression that is plainly a whole number on every board.
    fn whole(&mut self, expr: &Expr) -> Result<Polynomial, Obstacle> {
        self.reduce(expr)?.as_polynomial().ok_or(Obstacle::Outside)
    }

    fn product(&mut self, factors: &[(Role, Expr)]) -> Reduced {
        let (mut flat, mut above, mut below) = (Vec::new(), Vec::new(), Vec::new());
        flatten(factors, Role::Times, &mut flat);
        let mut total = Form::whole(1);
        for (role, factor) in flat {
            if let Expr::Call(Function::Factorial, arguments) = factor
                && let argument = self.whole(&arguments[0])?
                && argument.as_constant().is_none()
            {
                if role == Role::Times { &mut above } else { &mut below }.push(argument);
                continue;
            }
            let form = self.reduce(factor)?;
            let form = if role == Role::Over { form.inverse(&self.facts)? } else { form };
            total = total.times(&form, self.facts.budget)?;
        }
        match (&above[..], &below[..]) {
            ([], []) => Ok(total),
            ([top], [chosen, left]) if top.minus(chosen) == *left => {
                self.facts.require_nonnegative(chosen)?;
                self.facts.require_nonnegative(left)?;
                total.times(&Form::binomial(top, chosen, &self.facts)?, self.facts.budget)
            }
            _ => Err(Obstacle::Outside),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Reduced {
        let budget = self.facts.budget;
        let forms =
            arguments.iter().map(|each| self.reduce(each)).collect::<Result<Vec<_>, _>>()?;
        if let Some(numbers) = forms.iter().map(Form::as_constant).collect::<Option<Vec<_>>>() {
            return match arithmetic::call(function, &numbers, budget) {
                Ok(value) => Ok(Ratio::from(value).into()),
                Err(Fault::Limit(limit)) => Err(limit.into()),
                Err(Fault::Undefined(_)) => Err(Obstacle::Outside),
            };
        }
        let whole = forms.iter().map(Form::as_polynomial).collect::<Option<Vec<_>>>();
        match (function, &whole.ok_or(Obstacle::Outside)?[..]) {
            (Function::Binomial, [top, bottom]) => Form::binomial(top, bottom, &self.facts),
            (Function::Floor | Function::Ceiling, [whole]) => Ok(whole.clone().into()),
            (Function::Abs, [value]) => {
                Ok(self.greatest(&[value.clone(), value.negated()])?.into())
            }
            (Function::Max, values) => Ok(self.greatest(values)?.into()),
            (Function::Min, values) => {
                let negated: Vec<_> = values.iter().map(Polynomial::negated).collect();
                Ok(self.greatest(&negated)?.negated().into())
            }
            _ => Err(Obstacle::Outside),
        }
    }

    /// The one that is greatest throughout the region.
    fn greatest(&self, values: &[Polynomial]) -> Result<Polynomial, Obstacle> {
        let mut best = &values[0];
        for value in values {
            if !self.facts.is_at_least(&best.minus(value), 0)? {
                self.facts.require_nonnegative(&value.minus(best))?;
                best = value;
            }
        }
        Ok(best.clone())
    }

    fn series(&mut self, series: &Series) -> Reduced {
        let (first, last) = (self.whole(&series.from)?, self.whole(&series.to)?);
        let count = last.minus(&first).offset(1);
        let mut methods = BTreeSet::new();
        let total = match count.as_constant() {
            Some(count) if count.is_negative() => self.written_out(series, &first, 0)?,
            Some(count) => self.written_out(series, &first, count.to_u32().ok_or(Limit::Work)?)?,
            None => {
                // The closed forms are right for an empty range, but not for one that runs backwards.
                self.facts.require_nonnegative(&count)?;
                match series.operator {
                    Operator::Sum => self.summed(series, first, last, &mut methods)?,
                    Operator::Product if series.body.has_free(series.index) => {
                        return Err(Obstacle::Outside);
                    }
                    Operator::Product => self.reduce(&series.body)?.power(&count, &self.facts)?,
                }
            }
        };
        // Inside a series that is being written out, there would be a note for every term.
        if self.bindings.len() == self.facts.indices.len() {
            let value = written(&total, &self.facts.indices);
            let series = Expr::Series(Box::new(series.clone()));
            self.removals.push(Removal { series, value, methods });
        }
        Ok(total)
    }

    fn body(&mut self, series: &Series, index: Polynomial) -> Reduced {
        self.bindings.push((series.index, index));
        let body = self.reduce(&series.body);
        self.bindings.pop();
        body
    }

    fn written_out(&mut self, series: &Series, first: &Polynomial, count: u32) -> Reduced {
        let is_sum = series.operator == Operator::Sum;
        (0..count).try_fold(Form::whole(u8::from(!is_sum)), |total, place| {
            let (term, budget) =
                (self.body(series, first.clone().offset(place))?, self.facts.budget);
            if is_sum { total.plus(term, budget) } else { total.times(&term, budget) }
        })
    }

    fn summed(
        &mut self,
        series: &Series,
        first: Polynomial,
        last: Polynomial,
        methods: &mut BTreeSet<Method>,
    ) -> Reduced {
        let symbol = Symbol::index(self.facts.indices.len()).ok_or(Obstacle::Outside)?;
        self.facts.indices.push(Index { symbol, letter: series.index, first, last });
        let body = self.body(series, Polynomial::symbol(symbol));
        let index = self.facts.indices.pop().ok_or(Obstacle::Outside)?;
        body?.0.into_iter().try_fold(Form::default(), |total, term| {
            let (sum, method) = summation::sum(term, &index, &self.facts)?;
            methods.insert(method);
            total.plus(sum, self.facts.budget)
        })
    }
}

/// Opens inner products, so that `n!/(j! (n-j)!)` shows its three factorials. A divisor that
/// itself divides stays whole, since its own divisor must be shown not to be zero.
fn flatten<'e>(factors: &'e [(Role, Expr)], outer: Role, flat: &mut Vec<(Role, &'e Expr)>) {
    for (role, factor) in factors {
        let role = if outer == Role::Over { outer } else { *role };
        match factor {
            Expr::Product(inner)
                if role == Role::Times || inner.iter().all(|(role, _)| *role == Role::Times) =>
            {
                flatten(inner, role, flat);
            }
            factor => flat.push((role, factor)),
        }
    }
}
