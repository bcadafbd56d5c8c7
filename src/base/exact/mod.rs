//! Big numbers: reducing, rounding, measuring and writing them, with no floats.

mod digits;
mod factor;
mod round;
mod script;
mod text;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive, Zero};

pub use digits::{digits, signed_digits, with_digits};
pub use factor::Factors;
pub use round::{Rounded, decimal, is_exact_decimal};
pub use script::{RAISED, SUNK, lowered, subscript, superscript};
pub use text::{
    Shown, Unit, fraction, grouped, grouped_fraction, in_words, parse_number, parse_numbers,
    percent, readable, shortened,
};

/// Up to this length, multiplying in place by a word at a time beats squaring, which allocates.
const SHORT_BITS: u64 = 1024;

pub fn power(base: impl Into<BigUint>, exponent: u64) -> BigUint {
    let base = base.into();
    let Some(small @ 2..) =
        base.to_u64().filter(|_| base.bits().saturating_mul(exponent) <= SHORT_BITS)
    else {
        return Pow::pow(base, exponent);
    };
    let per_word = u64::from(u64::MAX.ilog(small));
    let word = small.pow(per_word as u32);
    let mut result = BigUint::from(small.pow((exponent % per_word) as u32));
    (0..exponent / per_word).for_each(|_| result *= word);
    result
}

pub fn whole(number: impl Into<BigInt>) -> BigRational {
    BigRational::from_integer(number.into())
}

/// The fraction of two numbers that the caller knows to be coprime.
pub fn coprime_ratio(top: BigUint, bottom: BigUint) -> BigRational {
    BigRational::new_raw(top.into(), bottom.into())
}

/// The fraction in lowest terms, by a full gcd. `None` where `bottom` is zero.
pub fn ratio(top: BigUint, bottom: BigUint) -> Option<BigRational> {
    (!bottom.is_zero()).then(|| BigRational::new(top.into(), bottom.into()))
}

/// Compares by cross-multiplying, since `Ord` for fractions recurses deeply on close values.
pub fn compare(a: &BigRational, b: &BigRational) -> std::cmp::Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

/// The gcd of a big and a small number, in one pass over the big one.
pub fn small_gcd(big: &BigUint, small: u128) -> u128 {
    if small == 1 {
        return 1;
    }
    if small.is_power_of_two() {
        return 1 << big.trailing_zeros().unwrap_or(u64::MAX).min(small.ilog2().into());
    }
    (big % small).to_u128().map_or(1, |rest| rest.gcd(&small))
}

/// Works in place, because the library's division by a `u128` would allocate.
pub fn over(big: BigUint, small: u128) -> BigUint {
    match u64::try_from(small) {
        _ if small.is_power_of_two() => big >> small.ilog2(),
        Ok(word) => big / word,
        Err(_) => big / small,
    }
}

/// An upper bound, within a few percent, on the decimal digits of `base^exponent`.
pub fn digits_of_power(base: u128, exponent: u64) -> u64 {
    // The bit length of a high power of the base gives its logarithm to a fraction of a bit.
    let bits = |number: u128| u64::from(128 - number.saturating_sub(1).leading_zeros());
    let times = 127 / bits(base).clamp(1, 127);
    let millionths = (bits(base.pow(times as u32)) * 301_030).div_ceil(times);
    exponent.saturating_mul(millionths) / 1_000_000 + 1
}

/// C(n, 0), C(n, 1), …, C(n, n).
pub fn binomials(n: u64) -> impl Iterator<Item = BigUint> {
    (0..=n).scan(BigUint::from(1u8), move |next, r| {
        let following = &*next * (n - r) / (r + 1);
        Some(std::mem::replace(next, following))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_powers_agree_with_the_library() {
        for base in [0, 1, 2, 3, 10, 255, u32::MAX.into(), 1 << 32, u64::MAX] {
            for exponent in 0..600 {
                assert_eq!(power(base, exponent), Pow::pow(BigUint::from(base), exponent));
            }
        }
    }

    #[test]
    fn digit_estimates_are_close_upper_bounds() {
        for base in [1u128, 2, 3, 5, 10, 255, 256, 1 << 70, u128::MAX] {
            for exponent in [1, 7, 1000] {
                let actual = power(base, exponent).to_string().len() as u64;
                let estimate = digits_of_power(base, exponent);
                assert!(
                    actual <= estimate && estimate <= actual + actual / 20 + 1,
                    "{base}^{exponent}"
                );
            }
        }
    }
}
