//! Limits on work and size, and the ways in which a formula can have no value.

use std::cell::Cell;
use std::fmt;

use crate::base::diagnostic::Error;
use crate::base::exact::grouped;

pub(in crate::maths::formula) const MAX_DIGITS: u64 = 2_000_000;
pub(in crate::maths::formula) const MAX_TERMS: u64 = 1_000_000;
/// In bits, of a value that is not exact.
pub(in crate::maths::formula) const MAX_PRECISION: u64 = 8192;
/// For one value of one formula.
pub(in crate::maths::formula) const MAX_WORK: u64 = 500_000_000;
/// Allocating a number costs about as much as this many products of machine words.
pub(in crate::maths::formula) const STEP: u64 = 60;

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The formula is undefined there, as in a division by zero.
    Undefined(Undefined),
    /// Working out the value would pass a limit on work or size.
    Limit(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    DivisionByZero,
    Factorial,
    Binomial,
    Bound,
    Key,
    Root,
    Logarithm,
    /// A number of the user's has too few digits to settle it.
    TooRough,
    /// A box has no one side, or the caller has no value for a variable.
    Missing,
    /// An outcome that no argument has settled.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Digits,
    Terms,
    Work,
    /// The value is approximate, where it must be exact.
    Approximate,
    /// The greatest precision does not settle a sign, a comparison or a rounding.
    Undecided,
}

impl From<Undefined> for Fault {
    fn from(undefined: Undefined) -> Self {
        Self::Undefined(undefined)
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "division by zero",
            Self::Factorial => "the factorial of a negative number or a fraction",
            Self::Binomial => "a binomial coefficient that chooses a fraction",
            Self::Bound => "a sum or product whose range ends at a fraction",
            Self::Key => "a key that is a fraction",
            Self::Root => "an even root of a negative number",
            Self::Logarithm => "the logarithm of a number that is not positive",
            Self::TooRough => "a number that was given with too few digits",
            Self::Unknown => "an outcome that is unknown",
            Self::Missing => "a quantity that this board does not have",
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Digits => {
                write!(f, "a number passes the limit of {} digits", grouped(MAX_DIGITS))
            }
            Self::Terms => {
                write!(f, "a sum or product passes the limit of {} terms", grouped(MAX_TERMS))
            }
            Self::Work => write!(f, "the work passes the limit of {} steps", grouped(MAX_WORK)),
            Self::Approximate => f.write_str("a value is approximate, where it must be exact"),
            Self::Undecided => {
                let digits = grouped(MAX_PRECISION * 3 / 10);
                write!(f, "it is still undecided at the limit of about {digits} digits")
            }
        }
    }
}

impl Limit {
    /// The refusal of a formula on a board.
    pub fn error(self, board: impl fmt::Display) -> Error {
        self.refusal("the formula", board)
    }

    /// As [`Self::error`], with `what` as the name of the thing evaluated.
    pub fn refusal(self, what: &str, board: impl fmt::Display) -> Error {
        Error::new(format!("cannot evaluate {what} on {board}: {self}")).help(match self {
            Self::Approximate => {
                "write it without roots and logarithms, or round them with `floor`"
            }
            Self::Undecided => {
                "two values may be equal, which no number of digits can show; simplify it"
            }
            _ => "check the formula's exponents and ranges, or choose smaller boards",
        })
    }
}

/// An allowance of work. A step is one product of machine words: about a nanosecond, but the same
/// on every machine, so that verdicts are too.
#[derive(Debug)]
pub struct Budget(Cell<u64>);

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self(Cell::new(steps))
    }

    /// Enough for any one value that is within the limits.
    pub fn for_one_value() -> Self {
        Self::new(MAX_WORK)
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    pub fn spend(&self, steps: u64) -> Result<(), Limit> {
        let left = self.0.get().checked_sub(steps);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(Limit::Work)
    }

    /// Charges for multiplying or dividing numbers of these bit lengths.
    pub fn spend_on_product(&self, left: u64, right: u64) -> Result<(), Limit> {
        let (short, long) = (left.min(right) / 64 + 1, left.max(right) / 64 + 1);
        // Long products split their factors, and take far less than the schoolbook's time.
        self.spend(long.saturating_mul(short.min(8 * short.isqrt())).saturating_add(STEP))
    }

    /// Lets `work` use up to `steps` of what is left.
    pub(in crate::maths::formula) fn lend<T>(
        &self,
        steps: u64,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let lent = steps.min(self.0.get());
        let loan = Self::new(lent);
        let result = work(&loan);
        self.0.set(self.0.get().saturating_sub(lent - loan.0.get()));
        result
    }
}
