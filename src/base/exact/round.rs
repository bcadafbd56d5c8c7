//! Decimals, rounded from the exact fraction. A tie goes away from zero.

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::{digits, power};

/// The number `digits` × 10^`exponent`, and whether rounding lost anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rounded {
    negative: bool,
    digits: String,
    exponent: i64,
    pub is_exact: bool,
}

impl Rounded {
    /// Rounds to `places` digits after the point.
    pub fn to_places(value: &BigRational, places: u32) -> Self {
        let exponent = -i64::from(places);
        let (doubled, is_exact) = doubled_quotient(value, exponent);
        Self {
            negative: value.is_negative(),
            is_exact: is_exact && doubled.is_even(),
            digits: digits(&((doubled + 1u8) >> 1u8)),
            exponent,
        }
    }

    /// Rounds to `count` significant digits, at least one.
    pub fn to_significant(value: &BigRational, count: u32) -> Self {
        if value.is_zero() {
            return Self::to_places(value, 0);
        }
        let count = count.max(1) as usize;
        // Divide once, with digits to spare, and round by the first spare digit.
        let exponent = magnitude_below(value) - count as i64;
        let (doubled, is_exact) = doubled_quotient(value, exponent);
        let is_exact = is_exact && doubled.is_even();
        let all = digits(&(doubled >> 1u8));
        let (kept, spare) = all.split_at(count);
        let mut rounded = Self {
            negative: value.is_negative(),
            digits: kept.to_owned(),
            exponent: exponent + spare.len() as i64,
            is_exact: is_exact && spare.bytes().all(|digit| digit == b'0'),
        };
        if spare >= "5" {
            rounded.round_up();
        }
        rounded
    }

    fn round_up(&mut self) {
        let count = self.digits.len();
        self.digits.truncate(self.digits.trim_end_matches('9').len());
        match self.digits.pop() {
            Some(digit) => self.digits.push(char::from(digit as u8 + 1)),
            None => {
                self.digits.push('1');
                self.exponent += 1;
            }
        }
        self.digits.extend(std::iter::repeat_n('0', count - self.digits.len()));
    }

    /// The power of ten of the leading digit.
    pub fn magnitude(&self) -> i64 {
        self.exponent + self.digits.len() as i64 - 1
    }

    pub fn ends_in_zeros(&self, count: u32) -> bool {
        self.digits.len() - self.digits.trim_end_matches('0').len() >= count as usize
    }

    /// `0.888889`. Trailing zeros stay unless the number is exact, so 5.000000 is never 5.
    pub fn plain(&self) -> String {
        self.in_units(0)
    }

    /// As [`Self::plain`], but with every place written, so that a column lines up.
    pub fn padded(&self) -> String {
        Self { is_exact: false, ..self.clone() }.plain()
    }

    /// The number that multiplies 10^`unit`, as 2.26 does in 2.26 million.
    pub fn in_units(&self, unit: i64) -> String {
        let exponent = self.exponent - unit;
        let places = exponent.min(0).unsigned_abs() as usize;
        let mut text = "0".repeat((places + 1).saturating_sub(self.digits.len()));
        text += &self.digits;
        text += &"0".repeat(exponent.max(0) as usize);
        if places > 0 {
            text.insert(text.len() - places, '.');
            if self.is_exact {
                text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
            }
        }
        if self.negative && self.digits != "0" {
            text.insert(0, '-');
        }
        text
    }
}

/// The decimal of the data files: six places, and never fewer than six significant digits.
/// From 10¹⁵ up and below 10⁻⁶ it takes the form `1.234567e22`.
pub fn decimal(value: &BigRational) -> String {
    match for_decimal(value) {
        (rounded, 0) => rounded.plain(),
        (rounded, unit) => format!("{}e{unit}", rounded.in_units(unit)),
    }
}

/// Whether [`decimal`] loses nothing.
pub fn is_exact_decimal(value: &BigRational) -> bool {
    for_decimal(value).0.is_exact
}

/// The rounded value, and the power of ten to write it with.
fn for_decimal(value: &BigRational) -> (Rounded, i64) {
    if (0..13).contains(&magnitude_below(value)) || value.is_zero() {
        return (Rounded::to_places(value, 6), 0);
    }
    let rounded = Rounded::to_significant(value, 7);
    match rounded.magnitude() {
        -6..-1 => (Rounded::to_significant(value, 6), 0),
        -1..15 => (Rounded::to_places(value, 6), 0),
        magnitude => (rounded, magnitude),
    }
}

/// A lower bound on the power of ten of the leading digit, short by at most two.
fn magnitude_below(value: &BigRational) -> i64 {
    let bits = value.numer().bits() as i128 - value.denom().bits() as i128 - 1;
    let log10_of_2 = if bits < 0 { 301_029_995_664 } else { 301_029_995_663 };
    (bits * log10_of_2).div_euclid(1_000_000_000_000) as i64
}

/// ⌊2·|value| / 10^exponent⌋, and whether the division was exact.
fn doubled_quotient(value: &BigRational, exponent: i64) -> (BigUint, bool) {
    let (top, bottom) = (value.numer().magnitude(), value.denom().magnitude());
    let places = exponent.unsigned_abs();
    // 10ᵖ is 5ᵖ and a shift.
    match exponent <= 0 {
        true => shifted_quotient(&(power(5u8, places) * top), bottom, places as i64 + 1),
        false => shifted_quotient(top, &(power(5u8, places) * bottom), 1 - exponent),
    }
}

/// ⌊top·2^shift / bottom⌋, and whether the division was exact.
fn shifted_quotient(top: &BigUint, bottom: &BigUint, shift: i64) -> (BigUint, bool) {
    if let Some(quotient) = by_leading_bits(top, bottom, shift) {
        return (quotient.into(), false);
    }
    let (quotient, rest) = match u64::try_from(shift) {
        Ok(up) => (top << up).div_rem(bottom),
        Err(_) => top.div_rem(&(bottom << shift.unsigned_abs())),
    };
    (quotient, rest.is_zero())
}

/// A short quotient, if the leading bits leave the fraction strictly between two whole numbers.
fn by_leading_bits(top: &BigUint, bottom: &BigUint, shift: i64) -> Option<u128> {
    let ((top, up), (bottom, down)) = (leading(top), leading(bottom));
    let shift = u32::try_from(shift + up - down).ok().filter(|&shift| shift < 63)?;
    let (least, most) = (top << shift, (top + 1) << shift);
    let quotient = least / (bottom + 1);
    (top > 0 && most <= (quotient + 1) * bottom).then_some(quotient)
}

/// ⌊number / 2^shift⌋, which has 64 bits unless it is 0, and the shift.
fn leading(number: &BigUint) -> (u128, i64) {
    let mut words = number.iter_u64_digits().rev().map(u128::from);
    let two = (words.next().unwrap_or(0) << 64) | words.next().unwrap_or(0);
    (two >> 64u32.saturating_sub(two.leading_zeros()), number.bits() as i64 - 64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::exact::{parse_number, whole};

    fn ratio(top: i128, bottom: i128) -> BigRational {
        BigRational::new(top.into(), bottom.into())
    }

    #[test]
    fn decimals_of_the_data_files() {
        for (value, text) in [
            (ratio(8, 9), "0.888889"),
            (ratio(8, 1), "8"),
            (ratio(100, 1), "100"),
            (ratio(0, 1), "0"),
            (ratio(49, 8), "6.125"),
            (ratio(-1, 3), "-0.333333"),
            (ratio(1, 300), "0.00333333"),
            (ratio(50_000_001, 10_000_000), "5.000000"),
            (ratio(10_000_005, 10_000_000), "1.000001"),
            (ratio(99_999_995, 10_000_000), "10.000000"),
            (ratio(2, 3_000_000_000), "6.666667e-10"),
            (whole(power(10u8, 400) - 1u8), "1.000000e400"),
            (whole(power(10u8, 400)), "1e400"),
        ] {
            assert_eq!(decimal(&value), text);
        }
    }

    #[test]
    fn a_quotient_from_leading_bits_is_that_of_long_division() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut short_cuts = 0;
        for _ in 0..20_000 {
            let bottom = power(random.u64(2..100), random.u64(..60));
            // Near a whole number, where the leading bits must give way, and far from one.
            let excess = [BigUint::zero(), 1u8.into(), &bottom - 1u8, &bottom / 3u8];
            let top = &bottom * (random.u64(..) >> random.u32(..64)) + &excess[random.usize(..4)];
            let shift = random.i64(-8..8);
            let (quotient, rest) = (&top << (8 + shift)).div_rem(&(&bottom << 8u8));
            assert_eq!(shifted_quotient(&top, &bottom, shift), (quotient, rest.is_zero()));
            short_cuts += usize::from(by_leading_bits(&top, &bottom, shift).is_some());
        }
        assert!(short_cuts > 5_000, "{short_cuts}");
    }

    #[test]
    fn rounding_is_within_half_a_unit_and_knows_when_it_is_exact() {
        for top in (1..3000).step_by(7).chain([9995, 9999, 99_949, 1000]) {
            for bottom in [1, 3, 8, 10, 999, 1024, 1_000_000] {
                let value = ratio(top, bottom);
                let rounded = Rounded::to_significant(&value, 3);
                let error = (parse_number(&rounded.plain()).unwrap() - &value).abs();
                let unit = whole(10).pow(rounded.exponent as i32);
                assert!(&error * whole(2) <= unit, "{value}");
                assert_eq!(rounded.digits.len(), 3, "{value}");
                assert_eq!(rounded.is_exact, error.is_zero(), "{value}");
            }
        }
    }
}
