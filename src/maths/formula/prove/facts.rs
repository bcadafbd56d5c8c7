//! The signs of polynomials throughout a region.
//!
//! Write each symbol as a bound plus or minus a new symbol that is at least 0. If every
//! coefficient is then at least 0, so is the polynomial. The test can miss, but it cannot err.

use num_traits::Signed;

use super::Obstacle;
use super::polynomial::{Polynomial, Symbol};
use crate::maths::formula::{Budget, Extent, Lengths, Limit, Parameter, Region};

/// Substitutions, in order, after which every symbol that is left is at least 0.
type Chart = Vec<(Symbol, Polynomial)>;

/// The index of a sum whose body is being reduced.
pub struct Index {
    pub symbol: Symbol,
    pub letter: char,
    pub first: Polynomial,
    pub last: Polynomial,
}

pub struct Facts<'a> {
    pub region: Region,
    /// The outermost comes first.
    pub indices: Vec<Index>,
    pub budget: &'a Budget,
}

fn above(symbol: Symbol, bound: &Polynomial) -> (Symbol, Polynomial) {
    (symbol, Polynomial::symbol(symbol).plus(bound))
}

fn below(symbol: Symbol, bound: &Polynomial) -> (Symbol, Polynomial) {
    (symbol, bound.minus(&Polynomial::symbol(symbol)))
}

impl Facts<'_> {
    /// A parameter's symbol, or what the region ties it to.
    pub fn value(&self, parameter: Parameter) -> Polynomial {
        let Region { side, dimension, length } = self.region;
        match (parameter, side, dimension, length) {
            (Parameter::Side, Extent::Exactly(value), _, _)
            | (Parameter::Dimension, _, Extent::Exactly(value), _)
            | (Parameter::Length, _, _, Lengths::Exactly(value)) => Polynomial::constant(value),
            (Parameter::Length, _, _, Lengths::Side(excess)) => {
                self.value(Parameter::Side).offset(excess)
            }
            _ => Polynomial::symbol(Symbol::of(parameter)),
        }
    }

    fn charts(&self) -> Vec<Chart> {
        let [side, dimension, length] = Parameter::ALL.map(Symbol::of);
        let from = |symbol, least: u64| above(symbol, &Polynomial::constant(least));
        let least_side = from(side, self.region.side.least());
        let mut charts = match self.region.length {
            Lengths::Between { least, excess } => vec![
                vec![above(side, &Polynomial::symbol(length).offset(-excess)), from(length, least)],
                vec![
                    below(length, &self.value(Parameter::Side).offset(excess)),
                    least_side.clone(),
                ],
                vec![from(length, least), least_side],
            ],
            _ => vec![vec![least_side]],
        };
        charts
            .iter_mut()
            .for_each(|chart| chart.push(from(dimension, self.region.dimension.least())));
        for Index { symbol, first, last, .. } in &self.indices {
            let ends = [above(*symbol, first), below(*symbol, last)];
            let extended = |chart: &Chart| ends.clone().map(|end| [&[end], &chart[..]].concat());
            charts = charts.iter().flat_map(extended).collect();
        }
        charts
    }

    /// Whether the polynomial is surely at least `bound` everywhere.
    pub fn is_at_least(&self, polynomial: &Polynomial, bound: i8) -> Result<bool, Limit> {
        let excess = polynomial.clone().offset(-bound);
        if let Some(number) = excess.as_constant() {
            return Ok(!number.is_negative());
        }
        self.budget.spend(3000 << self.indices.len())?;
        for chart in self.charts() {
            let shifted = chart.iter().try_fold(excess.clone(), |shifted, (symbol, value)| {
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

    pub fn require_nonnegative(&self, polynomial: &Polynomial) -> Result<(), Obstacle> {
        match self.is_at_least(polynomial, 0)? {
            true => Ok(()),
            false => Err(Obstacle::Doubt(polynomial.clone())),
        }
    }
}
