//! A number that is not exact, worked out far enough that every digit shown of it is right.

use num_rational::BigRational;

use super::budget::{Budget, Fault, Undefined};
use super::interval::Interval;
use super::real::{FIRST_PRECISION, Real};
use crate::base::exact::{self, Rounded, Shown, parse_number};

/// Each is settled to this many digits at first.
const USUAL_DIGITS: u32 = 28;
/// A shorter rounding can go wrong only if all of these last digits are 0, as they are at a tie.
const GUARD_DIGITS: u32 = 5;
/// A number that is still at a tie with this many more digits is as near to one side as to the other.
const DIGITS_PAST_A_TIE: u32 = 30;
const SETTLING_STEPS: u64 = 4_000_000_000;

#[derive(Clone, Debug)]
pub struct Approximate {
    real: Real,
    /// It rounds as the number does, to as many as `digits` significant digits.
    near: BigRational,
    digits: u32,
}

impl PartialEq for Approximate {
    fn eq(&self, other: &Self) -> bool {
        self.near.numer() == other.near.numer() && self.near.denom() == other.near.denom()
    }
}

impl Eq for Approximate {}

/// What both ends round to.
fn shared(ends: &[BigRational; 2], digits: u32) -> Option<Rounded> {
    let [low, high] = ends.each_ref().map(|end| Rounded::to_significant(end, digits));
    (low == high).then_some(low)
}

impl Approximate {
    pub fn of(real: Real) -> Result<Self, Fault> {
        Self::settled(real, USUAL_DIGITS)
    }

    fn settled(real: Real, digits: u32) -> Result<Self, Fault> {
        let is_rough = real.node().is_some_and(|node| node.is_rough);
        let settle = |bounds: &Interval| {
            let ends = bounds.is_positive().map(|_| bounds.ends())?;
            if is_rough {
                let (digits, rounded) =
                    (1..=digits).rev().find_map(|it| Some((it, shared(&ends, it)?)))?;
                return Some((parse_number(&rounded.padded())?, digits));
            }
            let rounded = shared(&ends, digits)?;
            let is_tie = rounded.ends_in_zeros(GUARD_DIGITS)
                && shared(&ends, digits + DIGITS_PAST_A_TIE).is_none();
            let [low, _] = ends;
            (!is_tie).then_some((low, digits - GUARD_DIGITS))
        };
        let bits = (u64::from(digits) * 4).next_power_of_two().max(FIRST_PRECISION);
        let (near, digits) = real.decide(bits, &Budget::new(SETTLING_STEPS), settle)?;
        Ok(Self { real, near, digits })
    }

    pub fn real(&self) -> Real {
        self.real.clone()
    }

    /// For drawing and for ordering.
    pub fn near(&self) -> &BigRational {
        &self.near
    }

    /// As `show` rounds it, or with fewer digits if no more can be had.
    pub fn shown(&self, show: impl Fn(&BigRational) -> Shown) -> Shown {
        self.in_full(show).unwrap_or_else(|_| self.known_digits())
    }

    /// As `show` rounds it, unless that needs digits that cannot be had.
    pub fn in_full(&self, show: impl Fn(&BigRational) -> Shown) -> Result<Shown, Fault> {
        let shown = show(&self.near);
        let digits =
            shown.digits.bytes().filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0');
        let shown = match digits.count() as u32 {
            _ if self.is_rough() && shown.is_exact => return Err(Undefined::TooRough.into()),
            wanted if wanted <= self.digits => shown,
            _ if self.is_rough() => return Err(Undefined::TooRough.into()),
            wanted => show(&Self::settled(self.real(), wanted + 1 + GUARD_DIGITS)?.near),
        };
        Ok(Shown { is_exact: false, ..shown })
    }

    /// Whether only a few of its digits can be known.
    pub fn is_rough(&self) -> bool {
        self.real.node().is_some_and(|node| node.is_rough)
    }

    fn rounded(&self) -> Rounded {
        let mut rounded = Rounded::to_significant(&self.near, self.digits.min(6));
        rounded.is_exact = false;
        rounded
    }

    fn known_digits(&self) -> Shown {
        match self.rounded() {
            rounded if (-4..i64::from(self.digits.min(6))).contains(&rounded.magnitude()) => {
                Shown::padded(&rounded)
            }
            rounded => Shown::scientific(&rounded),
        }
    }

    /// The decimal of the data files.
    pub fn decimal(&self) -> String {
        match self.is_rough().then(|| self.rounded()) {
            Some(rounded) => {
                format!("{}e{}", rounded.in_units(rounded.magnitude()), rounded.magnitude())
            }
            None => exact::decimal(&self.near),
        }
    }
}
