//! The normal form: a sum of terms p · ∏ bˢ · ∏ C(x, y), where p and each b are ratios of
//! polynomials and each s is a symbol.
//!
//! A form has a value at every point of the region, and each operation here keeps that value:
//! - a divisor is nowhere zero, and mentions no index;
//! - a base mentions no index, and is nowhere zero unless its symbol is never negative.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::facts::Facts;
use super::obstacle::{Obstacle, SignedValue};
use super::polynomial::ratio::Ratio;
use super::polynomial::{Polynomial, Symbol};
use crate::maths::formula::{Budget, Limit};

pub type Reduced = Result<Form, Obstacle>;

/// A sum of terms, no two of which can be collected, and none of which is zero.
#[derive(Clone, Debug, Default)]
pub struct Form(pub Vec<Term>);

#[derive(Clone, Debug)]
pub struct Term {
    pub coefficient: Ratio,
    /// The base that each symbol is the exponent of. None is 1.
    pub bases: BTreeMap<Symbol, Ratio>,
    /// The two arguments of each binomial coefficient, sorted.
    pub binomials: Vec<(Polynomial, Polynomial)>,
}

impl From<Ratio> for Term {
    fn from(coefficient: Ratio) -> Self {
        Self { coefficient, bases: BTreeMap::new(), binomials: Vec::new() }
    }
}

impl From<Term> for Form {
    fn from(term: Term) -> Self {
        Self(if term.coefficient.is_zero() { Vec::new() } else { vec![term] })
    }
}

impl From<Ratio> for Form {
    fn from(ratio: Ratio) -> Self {
        Term::from(ratio).into()
    }
}

impl From<Polynomial> for Form {
    fn from(polynomial: Polynomial) -> Self {
        Ratio::from(polynomial).into()
    }
}

impl Term {
    fn is_like(&self, other: &Self, budget: &Budget) -> Result<bool, Limit> {
        budget.spend(50)?;
        if self.binomials != other.binomials || !self.bases.keys().eq(other.bases.keys()) {
            return Ok(false);
        }
        let mut pairs = self.bases.values().zip(other.bases.values());
        pairs.try_fold(true, |alike, (mine, theirs)| Ok(alike && mine.equals(theirs, budget)?))
    }

    fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        let mut bases = self.bases.clone();
        for (symbol, theirs) in &other.bases {
            let base = bases.remove(symbol).unwrap_or(Ratio::whole(1)).times(theirs, budget)?;
            bases.extend((!base.is_one()).then_some((*symbol, base)));
        }
        let mut binomials = [&self.binomials[..], &other.binomials[..]].concat();
        budget.spend(500 * (1 + binomials.len() as u64))?;
        binomials.sort();
        Ok(Self {
            coefficient: self.coefficient.times(&other.coefficient, budget)?,
            bases,
            binomials,
        })
    }
}

impl Form {
    pub fn whole(number: impl Into<BigInt>) -> Self {
        Ratio::whole(number).into()
    }

    pub fn as_ratio(&self) -> Option<Ratio> {
        match &self.0[..] {
            [] => Some(Ratio::whole(0)),
            [term] if term.bases.is_empty() && term.binomials.is_empty() => {
                Some(term.coefficient.clone())
            }
            _ => None,
        }
    }

    pub fn as_constant(&self) -> Option<BigRational> {
        self.as_ratio()?.as_constant()
    }

    /// The form as a polynomial with whole coefficients, whose values are therefore whole.
    pub fn as_polynomial(&self) -> Option<Polynomial> {
        self.as_ratio()?.as_polynomial().cloned()
    }

    pub fn negated(mut self) -> Self {
        self.0.iter_mut().for_each(|term| term.coefficient = term.coefficient.negated());
        self
    }

    pub fn plus(mut self, other: Self, budget: &Budget) -> Reduced {
        'terms: for term in other.0 {
            for (place, mine) in self.0.iter_mut().enumerate() {
                if mine.is_like(&term, budget)? {
                    mine.coefficient = mine.coefficient.plus(&term.coefficient, budget)?;
                    if mine.coefficient.is_zero() {
                        self.0.remove(place);
                    }
                    continue 'terms;
                }
            }
            self.0.push(term);
        }
        Ok(self)
    }

    pub fn minus(self, other: Self, budget: &Budget) -> Reduced {
        self.plus(other.negated(), budget)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Reduced {
        let mut total = Self::default();
        for mine in &self.0 {
            for theirs in &other.0 {
                total = total.plus(mine.times(theirs, budget)?.into(), budget)?;
            }
        }
        Ok(total)
    }

    pub fn inverse(&self, facts: &Facts) -> Reduced {
        let [term] = &self.0[..] else { return Err(Obstacle::Outside) };
        if !term.binomials.is_empty() {
            return Err(Obstacle::Outside);
        }
        let mut inverse = Term::from(inverted(&term.coefficient, facts)?);
        for (symbol, base) in &term.bases {
            inverse.bases.insert(*symbol, inverted(base, facts)?);
        }
        Ok(inverse.into())
    }

    /// The single term that gives this form when multiplied by `other`, if there is one.
    pub fn share_of(&self, other: &Self, facts: &Facts) -> Result<Option<Self>, Obstacle> {
        let Some(first) = self.0.first().filter(|_| self.0.len() == other.0.len()) else {
            return Ok(None);
        };
        for theirs in &other.0 {
            let share = Self::from(theirs.clone())
                .inverse(facts)?
                .times(&first.clone().into(), facts.budget)?;
            if share.times(other, facts.budget)?.minus(self.clone(), facts.budget)?.0.is_empty() {
                return Ok(Some(share));
            }
        }
        Ok(None)
    }

    /// The parity that would take a power of −1 out of the form.
    pub fn alternation(&self) -> Option<Obstacle> {
        let mut bases = self.0.iter().flat_map(|term| &term.bases);
        let (symbol, _) = bases.find(|(_, base)| base.negated().is_one())?;
        Some(Obstacle::Remainder(symbol.parameter()?, 2))
    }

    fn whole_power(&self, exponent: &BigInt, facts: &Facts) -> Reduced {
        let base = if exponent.is_negative() { self.inverse(facts)? } else { self.clone() };
        let mut total = Self::whole(1);
        for bit in (0..exponent.bits()).rev() {
            facts.budget.spend(100)?;
            total = total.times(&total, facts.budget)?;
            if exponent.magnitude().bit(bit) {
                total = total.times(&base, facts.budget)?;
            }
        }
        Ok(total)
    }

    pub fn power(&self, exponent: &Polynomial, facts: &Facts) -> Reduced {
        if let Some(exponent) = exponent.as_constant() {
            return self.whole_power(&exponent, facts);
        }
        let base = self.as_ratio().filter(|base| !base.top.mentions_an_index());
        let base = base.filter(|_| exponent.is_linear()).ok_or(Obstacle::Outside)?;
        if base.is_zero() {
            return zero_to_the(exponent, facts);
        }
        // A negative multiple of a symbol, or a negative constant, asks for the base's inverse.
        let mut term = Term::from(Ratio::whole(1));
        for (monomial, multiple) in exponent.terms() {
            let mut raised =
                self.whole_power(multiple, facts)?.as_ratio().ok_or(Obstacle::Outside)?;
            let Some((symbol, _)) = monomial.powers().next() else {
                term.coefficient = term.coefficient.times(&raised, facts.budget)?;
                continue;
            };
            if !facts.is_at_least(&Polynomial::symbol(symbol), 0)? {
                inverted(&base, facts)?;
            }
            // Where the parity of the exponent is known, the sign of the base comes out.
            if let (true, Ok(parity)) = (raised.top.leads_negative(), facts.remainder(symbol, 2)) {
                raised = raised.negated();
                term.coefficient =
                    if parity == 1 { term.coefficient.negated() } else { term.coefficient };
            }
            term.bases.extend((!raised.is_one()).then_some((symbol, raised)));
        }
        Ok(term.into())
    }

    /// C(self, chosen), as the polynomial that it is for a fixed number chosen.
    pub fn choose(&self, chosen: &BigInt, budget: &Budget) -> Reduced {
        if chosen.is_negative() {
            return Ok(Self::default());
        }
        (0..chosen.to_u16().ok_or(Limit::Work)?).try_fold(Self::whole(1), |total, taken| {
            let factor = self.clone().minus(Self::whole(taken), budget)?;
            let share = Ratio::from(BigRational::new_raw(1.into(), (u32::from(taken) + 1).into()));
            total.times(&factor, budget)?.times(&share.into(), budget)
        })
    }

    pub fn binomial(top: &Polynomial, bottom: &Polynomial, facts: &Facts) -> Reduced {
        if let Some(chosen) = bottom.as_constant() {
            return Self::from(top.clone()).choose(&chosen, facts.budget);
        }
        if let Some(left) = top.minus(bottom).as_constant() {
            // C(x, y) = C(x, x − y) fails for negative x.
            facts.require_nonnegative(SignedValue::Binomial, top)?;
            return Self::from(top.clone()).choose(&left, facts.budget);
        }
        // Of C(n, Δ) and C(n, n − Δ), the shorter stands for both.
        let left = top.minus(bottom);
        let turns = left.terms().len() < bottom.terms().len()
            && !bottom.mentions_an_index()
            && !top.mentions_an_index()
            && facts.is_at_least(top, 0)?;
        let bottom = if turns { left } else { bottom.clone() };
        Ok(Term { binomials: vec![(top.clone(), bottom)], ..Ratio::whole(1).into() }.into())
    }
}

/// One over a ratio, once it is shown to be nowhere zero.
pub fn inverted(ratio: &Ratio, facts: &Facts) -> Result<Ratio, Obstacle> {
    if ratio.top.mentions_an_index() {
        return Err(Obstacle::Outside);
    }
    if !facts.is_nonzero(&ratio.top)? {
        return Err(Obstacle::UnknownSign(SignedValue::Divisor, ratio.top.clone()));
    }
    Ok(ratio.inverse(facts.budget)?)
}

fn zero_to_the(exponent: &Polynomial, facts: &Facts) -> Reduced {
    if facts.is_at_least(exponent, 1)? {
        return Ok(Form::default());
    }
    let index = facts.indices.iter().find(|index| Polynomial::symbol(index.symbol) == *exponent);
    let index =
        index.ok_or_else(|| Obstacle::UnknownSign(SignedValue::Exponent, exponent.clone()))?;
    facts.require_nonnegative(SignedValue::Exponent, exponent)?;
    Ok(Term { bases: [(index.symbol, Ratio::whole(0))].into(), ..Ratio::whole(1).into() }.into())
}
