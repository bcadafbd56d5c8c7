//! Formulas such as `n - 1` and `k - a`, seen as whole multiples of parameters plus a number.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::Parameter;
use super::expr::{Expr, Sign};

/// A parameter, or with `None` the number 0.
pub type Node = Option<Parameter>;

/// `upper − lower ≤ gap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub upper: Node,
    pub lower: Node,
    pub gap: i128,
}

impl Bound {
    /// The opposite bound, which holds exactly where this one fails.
    pub fn negated(self) -> Self {
        Self { upper: self.lower, lower: self.upper, gap: -self.gap - 1 }
    }
}

#[derive(Default)]
pub struct Linear {
    multiples: BTreeMap<Parameter, i64>,
    constant: i64,
}

impl Linear {
    /// `None` unless it only adds and takes away parameters and numbers.
    pub fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Number(number) => Some(Self { constant: number.to_i64()?, ..Self::default() }),
            Expr::Parameter(parameter) => {
                Some(Self { multiples: [(*parameter, 1)].into(), constant: 0 })
            }
            Expr::Sum(terms) => terms.iter().try_fold(Self::default(), |total, (sign, term)| {
                total.plus(if *sign == Sign::Plus { 1 } else { -1 }, Self::of(term)?)
            }),
            _ => None,
        }
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.plus(-1, other)
    }

    fn plus(mut self, times: i64, other: Self) -> Option<Self> {
        for (parameter, multiple) in other.multiples {
            *self.multiples.entry(parameter).or_default() += times * multiple;
        }
        self.multiples.retain(|_, multiple| *multiple != 0);
        self.constant = self.constant.checked_add(other.constant.checked_mul(times)?)?;
        Some(self)
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.multiples.is_empty().then_some(self.constant)
    }

    /// `n - 1` as n and −1.
    pub fn as_shift(&self) -> Option<(Parameter, i64)> {
        let (&parameter, &multiple) = self.multiples.first_key_value()?;
        (multiple == 1 && self.multiples.len() == 1).then_some((parameter, self.constant))
    }

    /// The bound that says that this is at most 0, if one can.
    pub fn at_most_zero(&self) -> Option<Bound> {
        let with = |wanted| {
            self.multiples.iter().find(|(_, multiple)| **multiple == wanted).map(|(each, _)| *each)
        };
        let (upper, lower) = (with(1), with(-1));
        let is_all = upper.iter().chain(&lower).count() == self.multiples.len();
        is_all.then_some(Bound { upper, lower, gap: -i128::from(self.constant) })
    }
}

impl Expr {
    /// Puts `n + by` in place of each parameter n that moves, so that `n + 1` less 1 reads `n`.
    pub fn shift(&mut self, moves: &[(Parameter, i64)]) {
        match Linear::of(self).and_then(|linear| linear.as_shift()) {
            Some((parameter, offset)) => {
                if let Some((_, by)) = moves.iter().find(|(moved, _)| *moved == parameter) {
                    *self = Self::Parameter(parameter).offset(i128::from(offset) + i128::from(*by));
                }
            }
            None => self.children_mut().into_iter().for_each(|child| child.shift(moves)),
        }
    }
}
