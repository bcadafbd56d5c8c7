//! Exact numbers as text, and back. Whatever is approximate says so.

use std::fmt::Display;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use super::{Rounded, coprime_ratio, power, signed_digits, superscript, whole};
use crate::base::diagnostic::{Error, Result, excerpt};

/// `1234567.891` as `1,234,567.891`, with a true minus sign.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, text) = text.strip_prefix('-').map_or(("", &*text), |rest| ("−", rest));
    let (integer, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let mut out = String::from(sign);
    for (index, digit) in integer.chars().enumerate() {
        if index > 0 && (integer.len() - index) % 3 == 0 {
            out.push(',');
        }
        out.push(digit);
    }
    out + rest
}

/// `8/9`, or `8`.
pub fn fraction(value: &BigRational) -> String {
    fraction_with(value, signed_digits)
}

/// `7,448/729`, with a true minus sign.
pub fn grouped_fraction(value: &BigRational) -> String {
    fraction_with(value, |part| grouped(signed_digits(part)))
}

fn fraction_with(value: &BigRational, write: fn(&BigInt) -> String) -> String {
    match value.is_integer() {
        true => write(value.numer()),
        false => format!("{}/{}", write(value.numer()), write(value.denom())),
    }
}

/// For a reader: whole numbers of up to 24 digits in full, anything else to six digits.
pub fn readable(value: &BigRational) -> String {
    shortened(value, 24)
}

/// As [`readable`], with room for `room` digits.
pub fn shortened(value: &BigRational, room: u64) -> String {
    Shown::within(value, room).marked()
}

/// A number as a reader sees it, before any mark of rounding.
#[derive(Clone, Debug)]
pub struct Shown {
    /// Grouped, with a true minus sign.
    pub digits: String,
    pub unit: Unit,
    pub is_exact: bool,
}

/// What the digits are multiplied by.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    One,
    Percent,
    Named(&'static str),
    PowerOfTen(i64),
}

impl Shown {
    /// Whole numbers of up to `room` digits in full, anything else to six digits.
    pub fn within(value: &BigRational, room: u64) -> Self {
        if value.is_integer() && *value.numer().magnitude() < power(10u8, room) {
            return Self::exactly(value.numer());
        }
        let rounded = Rounded::to_significant(value, 6);
        match rounded.magnitude() {
            -4..5 => Self::plain(&rounded),
            5..9 if !value.is_integer() => Self::plain(&Rounded::to_places(value, 1)),
            _ => Self::scientific(&rounded),
        }
    }

    /// Three digits, or all of a whole number below a million: `49`, `1.81`, `2.26 million`.
    pub fn briefly(value: &BigRational) -> Self {
        let rounded = Rounded::to_significant(value, 3);
        match rounded.magnitude() {
            ..6 if value.is_integer() => Self::exactly(value.numer()),
            -4..6 => Self::plain(&rounded),
            6..9 => Self::in_units(&rounded, 6, Unit::Named("million")),
            9..12 => Self::in_units(&rounded, 9, Unit::Named("billion")),
            _ => Self::scientific(&rounded),
        }
    }

    pub fn exactly(number: &BigInt) -> Self {
        Self { digits: grouped(signed_digits(number)), unit: Unit::One, is_exact: true }
    }

    pub fn padded(rounded: &Rounded) -> Self {
        Self { digits: grouped(rounded.padded()), unit: Unit::One, is_exact: rounded.is_exact }
    }

    pub fn percent(share: &BigRational, places: u32) -> Self {
        // Rounding does not need lowest terms.
        let hundredfold = BigRational::new_raw(share.numer() * 100, share.denom().clone());
        Self { unit: Unit::Percent, ..Self::padded(&Rounded::to_places(&hundredfold, places)) }
    }

    pub fn scientific(rounded: &Rounded) -> Self {
        Self::in_units(rounded, rounded.magnitude(), Unit::PowerOfTen(rounded.magnitude()))
    }

    fn plain(rounded: &Rounded) -> Self {
        Self::in_units(rounded, 0, Unit::One)
    }

    fn in_units(rounded: &Rounded, power: i64, unit: Unit) -> Self {
        Self { digits: grouped(rounded.in_units(power)), unit, is_exact: rounded.is_exact }
    }

    /// The text with no sign of rounding, for places that already say that numbers are rounded.
    pub fn bare(&self) -> String {
        match self.unit {
            Unit::One => self.digits.clone(),
            Unit::Percent => format!("{}%", self.digits),
            Unit::Named(name) => format!("{} {name}", self.digits),
            Unit::PowerOfTen(power) => {
                format!("{}\u{a0}×\u{a0}10{}", self.digits, superscript(power))
            }
        }
    }

    /// The text, with `mark` before it if the number is rounded.
    pub fn after(&self, mark: &str) -> String {
        if self.is_exact { self.bare() } else { mark.to_owned() + &self.bare() }
    }

    pub fn marked(&self) -> String {
        self.after("≈\u{a0}")
    }
}

/// `part` of `whole` in whole percent, rounded, but never to 0% or 100%.
pub fn percent(part: &BigUint, whole: &BigUint) -> String {
    // Rounding does not need lowest terms.
    let rounded = Rounded::to_places(&coprime_ratio(part * 100u8, whole.clone()), 0);
    match (&*rounded.plain(), rounded.is_exact) {
        ("0", false) => "<1%".to_owned(),
        ("100", false) => ">99%".to_owned(),
        (text, _) => format!("{text}%"),
    }
}

/// For a sentence: `49`, `about 1.81`, `about 2.26 million`.
pub fn in_words(value: &BigRational) -> String {
    Shown::briefly(value).after("about ")
}

/// Reads `49`, `-8/9`, `6.125` or `1.5e20` exactly. Exponents stop at a million.
pub fn parse_number(text: &str) -> Option<BigRational> {
    let text = text.trim();
    if let Some((top, bottom)) = text.split_once('/') {
        let bottom = parse_decimal(bottom.trim()).filter(|bottom| !bottom.is_zero())?;
        return Some(parse_decimal(top.trim())? / bottom);
    }
    parse_decimal(text)
}

/// Reads numbers as pasted from a spreadsheet or a list. Commas part them, except where all of a
/// word's commas group digits, as in `7,448`.
pub fn parse_numbers(text: &str) -> Result<Vec<BigRational>> {
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || ";[]".contains(c))
        .map(|word| word.trim_matches(','))
        .filter(|word| !word.is_empty())
        .collect();
    let is_grouped = |word: &str| {
        let mut groups =
            word.trim_start_matches('-').split('.').next().unwrap_or_default().split(',');
        groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3)
    };
    let number = |word: &str| {
        parse_number(&word.replace([',', '_'], "")).ok_or_else(|| {
            Error::new(format!("cannot read `{}` as a number", excerpt(word)))
                .help("write whole numbers, decimals or fractions, such as `1, 8/9, 1.5`")
        })
    };
    words
        .into_iter()
        .flat_map(|word| if is_grouped(word) { vec![word] } else { word.split(',').collect() })
        .map(number)
        .collect()
}

fn parse_decimal(text: &str) -> Option<BigRational> {
    let (sign, text) = text.strip_prefix(['-', '−']).map_or((1, text), |rest| (-1, rest));
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (integer, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let places = places.trim_end_matches('0');
    let digits = format!("{integer}{places}");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let exponent = exponent.parse::<i64>().ok().filter(|e| e.unsigned_abs() <= 1_000_000)?;
    let exponent = exponent - places.len() as i64;
    let number = digits.parse::<BigInt>().ok()? * sign;
    let scale = BigInt::from(power(10u8, exponent.unsigned_abs()));
    Some(if exponent >= 0 { whole(number * scale) } else { BigRational::new(number, scale) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> BigRational {
        parse_number(text).unwrap()
    }

    #[test]
    fn approximations_are_marked() {
        for (value, text) in [
            ("465661184362173210488", "465,661,184,362,173,210,488"),
            ("49/8", "6.125"),
            ("8/9", "≈ 0.888889"),
            ("-1234", "−1,234"),
            ("2261686.4535", "≈ 2,261,686.5"),
            ("1e30", "1 × 10³⁰"),
            ("1234567e30", "≈ 1.23457 × 10³⁶"),
        ] {
            assert_eq!(readable(&number(value)).replace('\u{a0}', " "), text);
        }
        assert_eq!(in_words(&number("2261686.4535")), "about 2.26 million");
        assert_eq!(in_words(&number("999999.9")), "about 1.00 million");
        assert_eq!(in_words(&number("7448")), "7,448");
    }

    #[test]
    fn only_numbers_are_read() {
        for text in ["", "-", ".", "1/0", "1e", "1e9999999", "0x3", "1_0", "1,000", "+-1", "1.2.3"]
        {
            assert_eq!(parse_number(text), None, "{text}");
        }
    }
}
