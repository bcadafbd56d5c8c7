//! Polynomials with whole coefficients, in the parameters and the indices of sums.

pub mod ratio;

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::maths::formula::evaluate::arithmetic::{gcd, product};
use crate::maths::formula::{Budget, Limit, Parameter};

const SYMBOLS: usize = Parameter::COUNT + MAX_NESTED_SUMS;
const MAX_NESTED_SUMS: usize = 5;
/// What a term costs beyond its arithmetic.
const TERM_STEPS: u64 = 150;

/// A parameter, or the index of a sum by how deeply it is nested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol(usize);

impl Symbol {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SYMBOLS).map(Self)
    }

    pub fn of(parameter: Parameter) -> Self {
        Self(parameter.place())
    }

    pub fn index(depth: usize) -> Option<Self> {
        Self::all().nth(Parameter::COUNT + depth)
    }

    pub fn parameter(self) -> Option<Parameter> {
        Parameter::every().nth(self.0)
    }
}

/// The power of each symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Monomial([u16; SYMBOLS]);

impl Monomial {
    pub fn powers(self) -> impl Iterator<Item = (Symbol, u16)> {
        Symbol::all().zip(self.0).filter(|&(_, power)| power > 0)
    }

    pub fn degree(self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }

    fn zip(mut self, other: Self, combine: fn(u16, u16) -> Option<u16>) -> Option<Self> {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine = combine(*mine, theirs)?;
        }
        Some(self)
    }
}

/// No coefficient is zero, so equal polynomials are equal as data.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(BTreeMap<Monomial, BigInt>);

impl Polynomial {
    pub fn constant(number: impl Into<BigInt>) -> Self {
        Self::default().offset(number)
    }

    pub fn symbol(symbol: Symbol) -> Self {
        let mut monomial = Monomial::default();
        monomial.0[symbol.0] = 1;
        Self([(monomial, BigInt::one())].into())
    }

    /// The leading term comes first.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (Monomial, &BigInt)> {
        self.0.iter().rev().map(|(monomial, coefficient)| (*monomial, coefficient))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn constant_term(&self) -> BigInt {
        self.0.get(&Monomial::default()).cloned().unwrap_or_default()
    }

    pub fn as_constant(&self) -> Option<BigInt> {
        self.0.keys().all(|monomial| *monomial == Monomial::default()).then(|| self.constant_term())
    }

    pub fn mentions(&self, symbol: Symbol) -> bool {
        self.0.keys().any(|monomial| monomial.0[symbol.0] > 0)
    }

    pub fn mentions_an_index(&self) -> bool {
        Symbol::all().any(|symbol| symbol.parameter().is_none() && self.mentions(symbol))
    }

    pub fn degree(&self, symbol: Symbol) -> u16 {
        self.0.keys().map(|monomial| monomial.0[symbol.0]).max().unwrap_or(0)
    }

    /// The coefficient of each power of a symbol, from the 0th.
    pub fn by_powers(&self, symbol: Symbol) -> Vec<Self> {
        let mut all = vec![Self::default(); usize::from(self.degree(symbol)) + 1];
        for (mut monomial, coefficient) in self.terms() {
            let power = std::mem::take(&mut monomial.0[symbol.0]);
            all[usize::from(power)].add_term(monomial, coefficient.clone());
        }
        all
    }

    /// The terms whose coefficients are positive.
    pub fn positive_part(mut self) -> Self {
        self.0.retain(|_, coefficient| coefficient.is_positive());
        self
    }

    pub fn is_linear(&self) -> bool {
        self.0.keys().all(|monomial| monomial.degree() <= 1)
    }

    pub fn leads_negative(&self) -> bool {
        self.terms().next().is_some_and(|(_, coefficient)| coefficient.is_negative())
    }

    fn add_term(&mut self, monomial: Monomial, coefficient: BigInt) {
        let total = self.0.entry(monomial).or_default();
        *total += coefficient;
        if total.is_zero() {
            self.0.remove(&monomial);
        }
    }

    pub fn offset(mut self, number: impl Into<BigInt>) -> Self {
        self.add_term(Monomial::default(), number.into());
        self
    }

    pub fn plus(mut self, other: &Self) -> Self {
        other
            .terms()
            .for_each(|(monomial, coefficient)| self.add_term(monomial, coefficient.clone()));
        self
    }

    pub fn negated(&self) -> Self {
        Self(self.terms().map(|(monomial, coefficient)| (monomial, -coefficient)).collect())
    }

    pub fn minus(&self, other: &Self) -> Self {
        other.negated().plus(self)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        let mut total = Self::default();
        for (monomial, coefficient) in self.terms() {
            total.add_multiple(other, monomial, coefficient, budget)?;
        }
        Ok(total)
    }

    fn add_multiple(
        &mut self,
        other: &Self,
        monomial: Monomial,
        coefficient: &BigInt,
        budget: &Budget,
    ) -> Result<(), Limit> {
        for (theirs, factor) in other.terms() {
            budget.spend(TERM_STEPS)?;
            let monomial = monomial.zip(theirs, u16::checked_add).ok_or(Limit::Work)?;
            self.add_term(monomial, product(coefficient, factor, budget)?);
        }
        Ok(())
    }

    /// The quotient, if nothing is left over.
    pub fn divided(&self, divisor: &Self, budget: &Budget) -> Result<Option<Self>, Limit> {
        let Some((lead, lead_coefficient)) = divisor.terms().next() else { return Ok(None) };
        let (mut rest, mut quotient) = (self.clone(), Self::default());
        while let Some((monomial, coefficient)) = rest.0.last_key_value() {
            budget.spend_on_product(coefficient.bits(), lead_coefficient.bits())?;
            let (coefficient, remainder) = coefficient.div_rem(lead_coefficient);
            let monomial = monomial.zip(lead, u16::checked_sub).filter(|_| remainder.is_zero());
            let Some(monomial) = monomial else { return Ok(None) };
            rest.add_multiple(divisor, monomial, &-&coefficient, budget)?;
            quotient.add_term(monomial, coefficient);
        }
        Ok(Some(quotient))
    }

    /// The gcd of `number` and every coefficient.
    pub fn common_factor(&self, number: &BigInt, budget: &Budget) -> Result<BigInt, Limit> {
        self.0.values().try_fold(number.clone(), |common, next| match common.is_one() {
            true => Ok(common),
            false => gcd(&common, &next.abs(), budget),
        })
    }

    /// The polynomial with `value` in place of `symbol`, by Horner's rule.
    pub fn substituted(
        &self,
        symbol: Symbol,
        value: &Self,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        if !self.mentions(symbol) {
            return Ok(self.clone());
        }
        budget.spend(TERM_STEPS * (self.0.len() as u64 + u64::from(self.degree(symbol))))?;
        self.by_powers(symbol).iter().rev().try_fold(Self::default(), |total, coefficient| {
            Ok(total.times(value, budget)?.plus(coefficient))
        })
    }
}
