//! What can stop the algebra.

use std::fmt;

use super::polynomial::Polynomial;
use crate::maths::formula::{Limit, Parameter};

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproved {
    OutsideClass,
    SpecialCases,
    TooLarge,
    FormsDiffer,
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutsideClass => "it is outside the class of formulas that the algebra can reduce",
            Self::SpecialCases => {
                "a divisor may vanish, or a range or a sign may turn, on some board"
            }
            Self::TooLarge => "the algebra grew too large",
            Self::FormsDiffer => {
                "its normal form differs from the count's, so it may well fail on a board not tried"
            }
        })
    }
}

/// What stops one attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The sign of this polynomial could not be settled.
    UnknownSign(SignedValue, Polynomial),
    /// The remainder of a parameter by this number is not known.
    Remainder(Parameter, u64),
    Outside,
    TooLarge,
    FormsDiffer,
}

/// The role of a polynomial whose sign the algebra needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignedValue {
    Divisor,
    Terms,
    Difference,
    Exponent,
    Binomial,
}

impl SignedValue {
    /// Why cases are taken apart, in words that lead up to the polynomial.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Divisor => {
                "The working divides by the following, so the boards where it is 0 are checked apart"
            }
            Self::Terms => {
                "A range runs backwards where the following is negative, so those boards are checked apart"
            }
            Self::Difference => {
                "Which of two values is greater depends on the sign of their difference, so each sign is checked apart"
            }
            Self::Exponent => {
                "A power of 0 depends on whether its exponent is 0, so those boards are checked apart. The exponent is"
            }
            Self::Binomial => {
                "The rules for binomial coefficients need the following to be at least 0, so the other boards are checked apart"
            }
        }
    }
}

impl From<Limit> for Obstacle {
    fn from(_: Limit) -> Self {
        Self::TooLarge
    }
}

impl From<Obstacle> for Unproved {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::UnknownSign(..) | Obstacle::Remainder(..) => Self::SpecialCases,
            Obstacle::Outside => Self::OutsideClass,
            Obstacle::TooLarge => Self::TooLarge,
            Obstacle::FormsDiffer => Self::FormsDiffer,
        }
    }
}
