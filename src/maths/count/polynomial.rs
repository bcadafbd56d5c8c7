//! The two things that a count can be: a total, or a polynomial whose t marks a moving axis.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::base::exact::power;

pub trait Tally: Sized {
    /// (fixed + moves·t)^count.
    fn power(fixed: u64, moves: u128, count: u64) -> Self;
    fn product(factors: impl Iterator<Item = Self>) -> Self;
    fn plus(self, other: &Self) -> Self;
    fn minus(self, other: &Self) -> Self;
    fn over(&self, divisor: u128) -> Self;
}

/// The total is the polynomial at t = 1.
impl Tally for BigUint {
    fn power(fixed: u64, moves: u128, count: u64) -> Self {
        power(u128::from(fixed) + moves, count)
    }

    fn product(factors: impl Iterator<Item = Self>) -> Self {
        factors.product()
    }

    fn plus(self, other: &Self) -> Self {
        self + other
    }

    fn minus(self, other: &Self) -> Self {
        self - other
    }

    fn over(&self, divisor: u128) -> Self {
        self / divisor
    }
}

/// Coefficients, from the constant up.
#[derive(Default)]
pub struct Polynomial(Vec<BigUint>);

impl Polynomial {
    /// The coefficients of t, t², …, t^degree.
    pub fn above_constant(mut self, degree: usize) -> Vec<BigUint> {
        self.0.resize(degree + 1, BigUint::zero());
        self.0.split_off(1)
    }

    fn times(self, other: Self) -> Self {
        let mut product = vec![BigUint::zero(); self.0.len() + other.0.len() - 1];
        for (i, left) in self.0.iter().enumerate() {
            for (j, right) in other.0.iter().enumerate() {
                product[i + j] += left * right;
            }
        }
        Self(product)
    }

    fn combine(mut self, other: &Self, operation: impl Fn(&mut BigUint, &BigUint)) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), BigUint::zero());
        self.0.iter_mut().zip(&other.0).for_each(|(left, right)| operation(left, right));
        self
    }
}

impl Tally for Polynomial {
    fn power(fixed: u64, moves: u128, count: u64) -> Self {
        let mut terms = vec![power(fixed, count)];
        // Each term of the binomial expansion is a small multiple of the one before.
        for r in (0..count).take_while(|_| moves > 0) {
            let next =
                &terms[r as usize] * moves * (count - r) / (u128::from(fixed) * u128::from(r + 1));
            terms.push(next);
        }
        Self(terms)
    }

    fn product(factors: impl Iterator<Item = Self>) -> Self {
        factors.reduce(Self::times).unwrap_or_else(|| Self(vec![BigUint::one()]))
    }

    fn plus(self, other: &Self) -> Self {
        self.combine(other, |left, right| *left += right)
    }

    fn minus(self, other: &Self) -> Self {
        self.combine(other, |left, right| *left -= right)
    }

    fn over(&self, divisor: u128) -> Self {
        Self(self.0.iter().map(|term| term / divisor).collect())
    }
}
