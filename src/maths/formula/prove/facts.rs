//! The signs and remainders of polynomials throughout a region.
//!
//! Write each symbol as a bound plus or minus a new symbol that is at least 0. If every
//! coefficient is then at least 0, so is the polynomial. The test can miss, but it cannot err.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::obstacle::{Obstacle, SignedValue};
use super::polynomial::ratio::Ratio;
use super::polynomial::{Polynomial, Symbol};
use crate::maths::formula::evaluate::arithmetic::gcd;
use crate::maths::formula::linear::{Bound, Node};
use crate::maths::formula::{Budget, Limit, Parameter, Region};

/// Trying more ways to rewrite the symbols would settle few more signs.
const MOST_REWRITINGS: usize = 24;

/// Substitutions, in order, after which every symbol that is left is at least 0.
type Substitutions = Vec<(Symbol, Polynomial)>;

/// The index of a sum whose body is being reduced.
pub struct Index {
    pub symbol: Symbol,
    pub letter: char,
    pub first: Polynomial,
    pub last: Polynomial,
}

pub struct Facts<'a> {
    pub region: &'a Region,
    /// The outermost comes first.
    pub indices: Vec<Index>,
    pub budget: &'a Budget,
    rewritings: Vec<Substitutions>,
}

fn above(symbol: Symbol, bound: &Polynomial) -> (Symbol, Polynomial) {
    (symbol, Polynomial::symbol(symbol).plus(bound))
}

fn below(symbol: Symbol, bound: &Polynomial) -> (Symbol, Polynomial) {
    (symbol, bound.minus(&Polynomial::symbol(symbol)))
}

fn node_plus(node: Node, offset: i128) -> Polynomial {
    node.map(|parameter| Polynomial::symbol(Symbol::of(parameter)))
        .unwrap_or_default()
        .offset(offset)
}

/// The ways to reach every free parameter from 0 along edges of the region.
fn rewritings(region: &Region) -> Vec<Substitutions> {
    let edges = region.edges();
    let mut rewritings = vec![Substitutions::new()];
    for _ in region.free() {
        let mut longer: Vec<Substitutions> = Vec::new();
        for (rewriting, &Bound { upper, lower, gap }) in
            rewritings.iter().flat_map(|rewriting| edges.iter().map(move |edge| (rewriting, edge)))
        {
            let is_new =
                |node: &Parameter| rewriting.iter().all(|(symbol, _)| *symbol != Symbol::of(*node));
            let step = match (upper.filter(is_new), lower.filter(is_new)) {
                (Some(new), None) => below(Symbol::of(new), &node_plus(lower, gap)),
                (None, Some(new)) => above(Symbol::of(new), &node_plus(upper, -gap)),
                _ => continue,
            };
            let rewriting = [&[step], &rewriting[..]].concat();
            let is_known =
                longer.iter().any(|known| rewriting.iter().all(|step| known.contains(step)));
            if !is_known && longer.len() < MOST_REWRITINGS {
                longer.push(rewriting);
            }
        }
        rewritings = longer;
    }
    rewritings
}

impl<'a> Facts<'a> {
    pub fn new(region: &'a Region, budget: &'a Budget) -> Self {
        Self { region, indices: Vec::new(), budget, rewritings: rewritings(region) }
    }

    /// A parameter's symbol, or what the region ties it to.
    pub fn value(&self, parameter: Parameter) -> Result<Polynomial, Obstacle> {
        let (anchor, offset) = self.region.anchor(parameter);
        self.region.has(parameter).then(|| node_plus(anchor, offset)).ok_or(Obstacle::Outside)
    }

    fn rewritings(&self) -> Vec<Substitutions> {
        self.indices.iter().fold(
            self.rewritings.clone(),
            |rewritings, Index { symbol, first, last, .. }| {
                let ends = [above(*symbol, first), below(*symbol, last)];
                let extended = |rewriting: &Substitutions| {
                    ends.clone().map(|end| [&[end], &rewriting[..]].concat())
                };
                rewritings.iter().flat_map(extended).collect()
            },
        )
    }

    /// Whether the polynomial is surely at least `bound` everywhere.
    pub fn is_at_least(&self, polynomial: &Polynomial, bound: i8) -> Result<bool, Limit> {
        let excess = polynomial.clone().offset(-bound);
        if let Some(number) = excess.as_constant() {
            return Ok(!number.is_negative());
        }
        self.budget.spend((1000 * self.rewritings.len() as u64) << self.indices.len())?;
        for rewriting in self.rewritings() {
            let shifted =
                rewriting.iter().try_fold(excess.clone(), |shifted, (symbol, value)| {
                    shifted.substituted(*symbol, value, self.budget)
                })?;
            if shifted.terms().all(|(_, coefficient)| coefficient.is_positive()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn is_nonzero(&self, polynomial: &Polynomial) -> Result<bool, Limit> {
        Ok(self.is_at_least(polynomial, 1)? || self.is_at_least(&polynomial.negated(), 1)?)
    }

    pub fn require_nonnegative(
        &self,
        what: SignedValue,
        polynomial: &Polynomial,
    ) -> Result<(), Obstacle> {
        match self.is_at_least(polynomial, 0)? {
            true => Ok(()),
            false => Err(Obstacle::UnknownSign(what, polynomial.clone())),
        }
    }

    /// The remainder of a symbol by `modulus`, which must be the same everywhere.
    pub fn remainder(&self, symbol: Symbol, modulus: u64) -> Result<u64, Obstacle> {
        let parameter = symbol.parameter().ok_or(Obstacle::Outside)?;
        match self.region.residue(parameter) {
            known if known.modulus.is_multiple_of(modulus) => Ok(known.remainder % modulus),
            _ => Err(Obstacle::Remainder(parameter, modulus)),
        }
    }

    /// The greatest whole number that is at most a polynomial over a number.
    pub fn floor(&self, ratio: &Ratio) -> Result<Ratio, Obstacle> {
        if !ratio.factors.is_empty() {
            return Err(Obstacle::Outside);
        }
        let mut rest = BigInt::zero();
        for (monomial, coefficient) in ratio.top.terms() {
            let mut value = coefficient.mod_floor(&ratio.scale);
            // 2a/6 depends on a only through its remainder by 3.
            let period = &ratio.scale / gcd(&value, &ratio.scale, self.budget)?;
            for (symbol, power) in monomial.powers().filter(|_| !period.is_one()) {
                let remainder =
                    self.remainder(symbol, period.to_u64().ok_or(Obstacle::Outside)?)?;
                value *= BigInt::from(remainder).modpow(&power.into(), &period);
            }
            rest += value;
        }
        let rest = rest.mod_floor(&ratio.scale);
        let lowered = Ratio { top: ratio.top.clone().offset(-rest), ..ratio.clone() };
        Ok(lowered.cancelled(self.budget)?)
    }
}
