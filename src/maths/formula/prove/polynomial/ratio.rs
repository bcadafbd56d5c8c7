//! Quotients of polynomials. The divisor is kept in factors, so cancelling needs no gcd of them.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{Polynomial, Symbol};
use crate::maths::formula::evaluate::arithmetic::product;
use crate::maths::formula::{Budget, Limit};

/// `top / (scale · ∏ factors)`. Only [`Ratio::inverse`] brings in a new factor.
#[derive(Clone, Debug)]
pub struct Ratio {
    pub top: Polynomial,
    /// The constant part of the divisor, which is positive.
    pub scale: BigInt,
    pub factors: Vec<Polynomial>,
}

impl From<Polynomial> for Ratio {
    fn from(top: Polynomial) -> Self {
        Self { top, scale: BigInt::one(), factors: Vec::new() }
    }
}

impl From<BigRational> for Ratio {
    fn from(number: BigRational) -> Self {
        let (top, scale) = number.into_raw();
        Self { top: Polynomial::constant(top), scale, factors: Vec::new() }
    }
}

impl Ratio {
    pub fn whole(number: impl Into<BigInt>) -> Self {
        Polynomial::constant(number).into()
    }

    pub fn is_zero(&self) -> bool {
        self.top.is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.as_constant().is_some_and(|number| number.is_one())
    }

    pub fn as_polynomial(&self) -> Option<&Polynomial> {
        (self.scale.is_one() && self.factors.is_empty()).then_some(&self.top)
    }

    pub fn as_constant(&self) -> Option<BigRational> {
        let top = self.top.as_constant().filter(|_| self.factors.is_empty())?;
        Some(BigRational::new_raw(top, self.scale.clone()))
    }

    pub fn negated(&self) -> Self {
        Self { top: self.top.negated(), ..self.clone() }
    }

    pub fn equals(&self, other: &Self, budget: &Budget) -> Result<bool, Limit> {
        Ok(self.top.times(&other.bottom(budget)?, budget)?
            == other.top.times(&self.bottom(budget)?, budget)?)
    }

    fn bottom(&self, budget: &Budget) -> Result<Polynomial, Limit> {
        multiplied(&self.scale, &self.factors, budget)
    }

    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        let (mut only_mine, mut only_theirs) = (self.factors.clone(), Vec::new());
        for factor in &other.factors {
            match only_mine.iter().position(|mine| mine == factor) {
                Some(place) => drop(only_mine.remove(place)),
                None => only_theirs.push(factor.clone()),
            }
        }
        let mine = self.top.times(&multiplied(&other.scale, &only_theirs, budget)?, budget)?;
        let theirs = other.top.times(&multiplied(&self.scale, &only_mine, budget)?, budget)?;
        let scale = product(&self.scale, &other.scale, budget)?;
        let factors = [self.factors.clone(), only_theirs].concat();
        Self { top: mine.plus(&theirs), scale, factors }.cancelled(budget)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        Self {
            top: self.top.times(&other.top, budget)?,
            scale: product(&self.scale, &other.scale, budget)?,
            factors: [&self.factors[..], &other.factors[..]].concat(),
        }
        .cancelled(budget)
    }

    /// The reciprocal. The caller must know that it is nowhere zero.
    pub fn inverse(&self, budget: &Budget) -> Result<Self, Limit> {
        let scale = self.top.common_factor(&BigInt::zero(), budget)?;
        let sign = Polynomial::constant(if self.top.leads_negative() { -1 } else { 1 });
        let content = sign.times(&Polynomial::constant(scale.clone()), budget)?;
        let mut rest = self.top.divided(&content, budget)?.ok_or(Limit::Work)?;
        let mut factors = Vec::new();
        for symbol in Symbol::all().map(Polynomial::symbol) {
            while let Some(quotient) = rest.divided(&symbol, budget)? {
                rest = quotient;
                factors.push(symbol.clone());
            }
        }
        factors.extend(rest.as_constant().is_none().then_some(rest));
        Self { top: self.bottom(budget)?.times(&sign, budget)?, scale, factors }.cancelled(budget)
    }

    /// With `value` in place of an index, which no divisor ever mentions.
    pub fn at(&self, index: Symbol, value: &Polynomial, budget: &Budget) -> Result<Self, Limit> {
        Self { top: self.top.substituted(index, value, budget)?, ..self.clone() }.cancelled(budget)
    }

    pub fn cancelled(mut self, budget: &Budget) -> Result<Self, Limit> {
        for factor in std::mem::take(&mut self.factors) {
            budget.spend(100 * (self.top.terms().len() + factor.terms().len()) as u64)?;
            match self.top.divided(&factor, budget)? {
                Some(quotient) => self.top = quotient,
                None => self.factors.push(factor),
            }
        }
        let common = self.top.common_factor(&self.scale, budget)?;
        if !common.is_one()
            && let Some(top) = self.top.divided(&Polynomial::constant(common.clone()), budget)?
        {
            self.top = top;
            self.scale /= common;
        }
        Ok(self)
    }
}

fn multiplied(
    scale: &BigInt,
    factors: &[Polynomial],
    budget: &Budget,
) -> Result<Polynomial, Limit> {
    let scale = Polynomial::constant(scale.clone());
    factors.iter().try_fold(scale, |total, factor| total.times(factor, budget))
}
