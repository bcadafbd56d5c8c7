//! Cubes whose axes are all alike. In dimension n they have (uⁿ − aⁿ)/d lines.
//!
//! With g = gcd(u, a), U = u/g and A = a/g, the numbers Sₙ = (Uⁿ − Aⁿ)/(U − A) are coprime to A
//! and to their neighbours. So every ratio comes to lowest terms with no gcd of big numbers.

use std::cell::OnceCell;

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;

use super::cycles::ShortCycles;
use super::{moves, orientations};
use crate::base::exact::{Factors, coprime_ratio, over, power, small_gcd};
use crate::maths::board::Board;

/// The boards that differ from one only in dimension, where they have lines of two cells or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    /// u: the ways an axis can stay fixed or move. Growth falls towards it.
    pub choices: u128,
    /// a: the side.
    pub side: u128,
    /// d: how many walks give each line.
    pub divisor: u128,
}

impl Family {
    pub fn of(board: &Board) -> Option<Self> {
        let ([(axis, _)], 2..) = (&board.axis_groups()[..], board.length()) else { return None };
        let divisor = match ShortCycles::on(board).first() {
            Some(cycles) => cycles.walks_per_line(board.length())?,
            None => orientations(board.rule()),
        };
        let (side, moves) = (u128::from(axis.side), moves(*axis, board));
        (moves > 0).then_some(Self { choices: side + moves, side, divisor })
    }

    /// The family that all these boards belong to, if there is one.
    pub fn shared_by<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Option<Self> {
        let mut families = boards.into_iter().map(Self::of);
        let first = families.next()?;
        first.filter(|_| families.all(|family| family == first))
    }

    pub fn member(self, dimension: u64) -> Member {
        let common = self.choices.gcd(&self.side);
        Member {
            family: self,
            dimension,
            common,
            upper: self.choices / common,
            lower: self.side / common,
            powers_below: OnceCell::new(),
            difference: OnceCell::new(),
            common_power: OnceCell::new(),
        }
    }
}

/// One dimension of a family. Its big powers are computed once, when first needed.
pub struct Member {
    family: Family,
    dimension: u64,
    common: u128,
    upper: u128,
    lower: u128,
    powers_below: OnceCell<(BigUint, BigUint)>,
    difference: OnceCell<BigUint>,
    common_power: OnceCell<BigUint>,
}

impl Member {
    /// Uⁿ⁻¹ and Aⁿ⁻¹.
    fn powers_below(&self) -> &(BigUint, BigUint) {
        self.powers_below.get_or_init(|| {
            let (upper, lower, exponent) = (self.upper, self.lower, self.dimension - 1);
            // A second core pays only once the powers take milliseconds.
            match self.dimension > 50_000 {
                true => rayon::join(|| power(upper, exponent), || power(lower, exponent)),
                false => (power(upper, exponent), power(lower, exponent)),
            }
        })
    }

    /// Uⁿ − Aⁿ.
    fn difference(&self) -> BigUint {
        let (upper, lower) = self.powers_below();
        self.difference.get_or_init(|| upper * self.upper - lower * self.lower).clone()
    }

    fn lower_power(&self) -> BigUint {
        &self.powers_below().1 * self.lower
    }

    fn times_common_power(&self, number: BigUint) -> BigUint {
        match self.common {
            1 => number,
            common => number * self.common_power.get_or_init(|| power(common, self.dimension)),
        }
    }

    /// Sₙ and Sₙ₋₁, unless the latter is zero.
    fn series(&self) -> Option<(BigUint, BigUint)> {
        let (upper, lower) = self.powers_below();
        let below = (self.dimension > 1).then(|| over(upper - lower, self.upper - self.lower))?;
        Some((&below * self.lower + upper, below))
    }

    pub fn cells(&self) -> BigUint {
        self.times_common_power(self.lower_power())
    }

    pub fn lines(&self) -> BigUint {
        over(self.times_common_power(self.difference()), self.family.divisor)
    }

    pub fn lines_per_cell(&self) -> BigRational {
        let top = self.difference();
        let shared = small_gcd(&top, self.family.divisor);
        coprime_ratio(over(top, shared), self.lower_power() * (self.family.divisor / shared))
    }

    pub fn growth(&self) -> Option<BigRational> {
        let (here, below) = self.series()?;
        let shared = small_gcd(&below, self.common);
        Some(coprime_ratio(here * (self.common / shared), over(below, shared)))
    }

    pub fn lines_per_cell_growth(&self) -> Option<BigRational> {
        self.series().map(|(here, below)| coprime_ratio(here, below * self.lower))
    }

    /// The mode of the binomial distribution, kept off Δ = 0.
    pub fn commonest_delta(&self) -> u64 {
        let Family { choices, side, .. } = self.family;
        let mode = BigUint::from(choices - side) * (self.dimension + 1) / choices;
        u64::try_from(mode).unwrap_or(self.dimension).max(1)
    }

    /// Splits Uⁿ − Aⁿ into a cyclotomic piece for each divisor of n before looking for primes.
    pub fn factors(&self) -> Factors {
        let mut cyclotomic: Vec<(u64, BigUint)> = Vec::new();
        for order in (1..=self.dimension).filter(|order| self.dimension.is_multiple_of(*order)) {
            let earlier = cyclotomic.iter().filter(|(divisor, _)| order.is_multiple_of(*divisor));
            let known: BigUint = earlier.map(|(_, piece)| piece).product();
            cyclotomic.push((order, (power(self.upper, order) - power(self.lower, order)) / known));
        }
        // The divisor goes into the first dimension's count, g·(U − A), without remainder.
        cyclotomic[0].1 = ((self.family.choices - self.family.side) / self.family.divisor).into();
        let pieces = cyclotomic.into_iter().map(|(_, piece)| (piece, 1));
        let common = (self.dimension > 1).then(|| (self.common.into(), self.dimension - 1));
        Factors::of(pieces.chain(common))
    }
}
