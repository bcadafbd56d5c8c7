//! Exact numbers as text, and back. Whatever is approximate says so.

use std::fmt::Display;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use super::{Rounded, coprime_ratio, power, signed_digits, whole};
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

pub fn superscript(number: impl Display) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    number.to_string().chars().map(raise).collect()
}

/// `8/9`, or `8`.
pub fn fraction(value: &BigRational) -> String {
    match value.is_integer() {
        true => signed_digits(value.numer()),
        false => format!("{}/{}", signed_digits(value.numer()), signed_digits(value.denom())),
    }
}

/// For a reader: whole numbers of up to 24 digits in full, anything else to six digits.
pub fn readable(value: &BigRational) -> String {
    shortened(value, 24)
}

/// As [`readable`], with room for `room` digits.
pub fn shortened(value: &BigRational, room: u64) -> String {
    if value.is_integer() && *value.numer().magnitude() < power(10u8, room) {
        return grouped(value.numer());
    }
    let rounded = Rounded::to_significant(value, 6);
    match rounded.magnitude() {
        -4..5 => marked(&rounded, grouped(rounded.plain())),
        5..9 if !value.is_integer() => {
            let rounded = Rounded::to_places(value, 1);
            marked(&rounded, grouped(rounded.plain()))
        }
        _ => marked(&rounded, rounded.scientific().replace('-', "−")),
    }
}

/// To a fixed number of places, unless that would show too many digits or too few.
pub fn to_places(value: &BigRational, places: u32) -> String {
    let magnitude = Rounded::to_significant(value, 6).magnitude();
    if !value.is_zero() && !(2 - i64::from(places)..12).contains(&magnitude) {
        return shortened(value, 12);
    }
    let rounded = Rounded::to_places(value, places);
    marked(&rounded, grouped(rounded.padded()))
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

fn marked(rounded: &Rounded, text: String) -> String {
    if rounded.is_exact { text } else { format!("≈\u{a0}{text}") }
}

/// For a sentence: `49`, `about 1.81`, `about 2.26 million`.
pub fn in_words(value: &BigRational) -> String {
    let rounded = Rounded::to_significant(value, 3);
    let text = match rounded.magnitude() {
        ..6 if value.is_integer() => return grouped(value.numer()),
        -4..6 => grouped(rounded.plain()),
        6..9 => format!("{} million", rounded.in_units(6)),
        9..12 => format!("{} billion", rounded.in_units(9)),
        _ => rounded.scientific(),
    };
    if rounded.is_exact { text } else { format!("about {text}") }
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
