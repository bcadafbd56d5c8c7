//! Bounds on a real number, which each operation rounds outwards. The only user of dashu.

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use dashu_int::IBig;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

type Float = FBig<HalfEven, 2>;

/// From `low` to `high`, times 2^`exponent`. An operation keeps about `bits` bits of them, and
/// gives `None` where the bounds are too loose for it.
#[derive(Clone, Debug)]
pub struct Interval {
    low: BigInt,
    high: BigInt,
    exponent: i64,
}

/// Rounds down.
fn shifted(number: &BigInt, by: i64) -> BigInt {
    if by < 0 { number >> by.unsigned_abs() } else { number << by }
}

impl Interval {
    pub fn around(number: &BigRational, bits: u64) -> Self {
        let by = bits as i64 + number.denom().bits() as i64 - number.numer().bits() as i64;
        let top = shifted(number.numer(), by.max(0));
        let (low, rest) = top.div_mod_floor(&shifted(number.denom(), (-by).max(0)));
        Self { high: &low + u8::from(!rest.is_zero()), low, exponent: -by }
    }

    /// From its own low end to the high end of another.
    pub fn up_to(&self, other: &Self, bits: u64) -> Self {
        let [low, high] = self.aligned(other, bits);
        Self { high: high.high, ..low }
    }

    pub fn pi(bits: u64) -> Self {
        Self::around_float(Float::pi(bits as usize), bits)
    }

    /// Its numbers are less than 2 to this power, in size.
    pub fn magnitude(&self) -> i64 {
        self.exponent + self.low.bits().max(self.high.bits()) as i64
    }

    /// A little wider than it is, with no end that is a whole number or a decimal.
    pub fn ends(&self) -> [BigRational; 2] {
        let bottom = shifted(&BigInt::from(3), (-self.exponent).max(0));
        let end = |end: BigInt, outwards: i8| {
            BigRational::new_raw(shifted(&end, self.exponent.max(0)) * 3 + outwards, bottom.clone())
        };
        [end(self.low.clone(), -1), end(self.high.clone(), 1)]
    }

    /// Whether it is positive, unless it holds 0.
    pub fn is_positive(&self) -> Option<bool> {
        (self.low.is_positive() || self.high.is_negative()).then(|| self.low.is_positive())
    }

    /// Whether its ends agree to seven digits or so.
    pub fn is_narrow(&self) -> bool {
        (&self.high - &self.low).bits() + 24 < self.low.bits()
    }

    fn at(&self, exponent: i64) -> Self {
        let by = self.exponent - exponent;
        Self { low: shifted(&self.low, by), high: -shifted(&-&self.high, by), exponent }
    }

    fn aligned(&self, other: &Self, bits: u64) -> [Self; 2] {
        let exponent = self.magnitude().max(other.magnitude()) - bits as i64;
        [self.at(exponent), other.at(exponent)]
    }

    pub fn plus(&self, other: &Self, bits: u64) -> Self {
        let [a, b] = self.aligned(other, bits);
        Self { low: a.low + b.low, high: a.high + b.high, exponent: a.exponent }
    }

    pub fn times(&self, other: &Self, bits: u64) -> Self {
        let (a, b) = (self, other);
        let mut ends = [&a.low * &b.low, &a.low * &b.high, &a.high * &b.low, &a.high * &b.high];
        ends.sort();
        let [low, _, _, high] = ends;
        let product = Self { low, high, exponent: a.exponent + b.exponent };
        product.at(product.magnitude() - bits as i64)
    }

    pub fn inverse(&self, bits: u64) -> Option<Self> {
        self.is_positive()?;
        let by = (bits + self.low.bits().max(self.high.bits())) as i64;
        let one = shifted(&BigInt::one(), by);
        let (low, high) = (one.div_floor(&self.high), one.div_ceil(&self.low));
        Some(Self { low, high, exponent: -by - self.exponent })
    }

    pub fn square_root(&self, bits: u64) -> Option<Self> {
        self.is_positive().filter(|&is| is)?;
        let half = self.magnitude().div_euclid(2) - bits as i64;
        let wide = self.at(2 * half);
        Some(Self { low: wide.low.sqrt(), high: wide.high.sqrt() + 1, exponent: half })
    }

    /// One logarithm serves for both ends, since ln(h) − ln(l) is at most (h − l)/l.
    pub fn logarithm(&self, bits: u64) -> Option<Self> {
        self.is_positive().filter(|&is| is)?;
        let growth = BigRational::new_raw(&self.high - &self.low, self.low.clone());
        let rise = Self { low: BigInt::zero(), ..Self::around(&growth, bits) };
        Some(Self::around_float(self.low_end(bits).ln(), bits).plus(&rise, bits))
    }

    /// So does one exponential, since exp(d) is at most 1 + 2d for d up to 1.
    pub fn exponential(&self, bits: u64) -> Option<Self> {
        let rise =
            Self { low: BigInt::zero(), high: &self.high - &self.low, exponent: self.exponent + 1 };
        (rise.high.is_zero() || rise.magnitude() <= 1).then_some(())?;
        let factor = Self::around(&BigRational::one(), bits).plus(&rise, bits);
        Some(Self::around_float(self.low_end(bits).exp(), bits).times(&factor, bits))
    }

    fn low_end(&self, bits: u64) -> Float {
        let digits = IBig::from_le_bytes(&self.low.to_signed_bytes_le());
        let precision = bits.max(self.low.bits()) as usize;
        Float::from_parts(digits, self.exponent as isize).with_precision(precision).value()
    }

    /// The float is rightly rounded to at least this many bits.
    fn around_float(float: Float, bits: u64) -> Self {
        let (digits, exponent) = float.into_repr().into_parts();
        let digits = BigInt::from_signed_bytes_le(&digits.to_le_bytes());
        let point = Self { low: digits.clone(), high: digits, exponent: exponent as i64 };
        let Self { low, high, exponent } = point.at(point.magnitude() - bits as i64);
        Self { low: low - 1, high: high + 1, exponent }
    }
}
