//! One number or name in a table, however a language spells it.

use num_bigint::BigUint;

const RADIX_PREFIXES: [(&str, u32); 15] = [
    ("0x", 16),
    ("0o", 8),
    ("0b", 2),
    ("#x", 16),
    ("#o", 8),
    ("#b", 2),
    ("&h", 16),
    ("&o", 8),
    ("&b", 2),
    ("16r", 16),
    ("2r", 2),
    ("16#", 16),
    ("2#", 2),
    ("$", 16),
    ("%", 2),
];
/// What may follow a number's digits to give its type.
const SUFFIXES: [&str; 26] = [
    "", "u", "l", "ul", "lu", "ll", "ull", "llu", "us", "uy", "n", "f", "s", "#", "u8", "u16",
    "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
];
/// Enough for a mask of a thousand cells in binary, and quick to convert.
const MAX_DIGITS: usize = 1500;

/// A number, or a name that ends in one, such as `a1` or `button7`.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    /// What stands before the digits of a name. It is empty for a number.
    pub letters: &'a str,
    /// They may have `_`, `'` or a point between them.
    digits: &'a str,
    /// The base, where the spelling gives it.
    radix: Option<u32>,
    /// Whether a prefix or a suffix says so, and not just a digit above 9.
    pub states_radix: bool,
    pub is_negative: bool,
    /// The power of ten that the digits are multiplied by.
    exponent: u8,
}

impl<'a> Value<'a> {
    pub fn bare(digits: &'a str, radix: Option<u32>) -> Self {
        Self { letters: "", digits, radix, states_radix: false, is_negative: false, exponent: 0 }
    }

    pub fn parse(word: &'a str) -> Option<Self> {
        if word.len() > MAX_DIGITS {
            return None;
        }
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        let is_negative = unsigned.len() < word.len();
        let number = |text: &'a str, radix: Option<u32>| {
            let is_digit = |c: char| c.is_digit(radix.unwrap_or(10)) || "_'".contains(c);
            let (digits, rest) = text.split_at(text.find(|c| !is_digit(c)).unwrap_or(text.len()));
            // A spreadsheet or a data frame may write 3 as `3.0`.
            let suffix = rest.strip_prefix('.').map_or(rest, |rest| rest.trim_start_matches('0'));
            (digits.starts_with(char::is_alphanumeric)
                && SUFFIXES.iter().any(|known| known.eq_ignore_ascii_case(suffix)))
            .then_some(Self {
                letters: "",
                digits,
                radix,
                states_radix: radix.is_some(),
                is_negative,
                exponent: 0,
            })
        };
        // NumPy saves 12 as `1.200e+01`.
        let scientific = || {
            let (mantissa, power) = unsigned.split_once("e+").or(unsigned.split_once("E+"))?;
            let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let places = fraction.trim_end_matches('0').len();
            let exponent = power.parse::<u8>().ok()?.checked_sub(places.try_into().ok()?)?;
            let digits = &mantissa[..units.len() + places + usize::from(places > 0)];
            let is_decimal = units.bytes().chain(fraction.bytes()).all(|c| c.is_ascii_digit());
            is_decimal.then_some(Self { is_negative, exponent, ..Self::bare(digits, None) })
        };
        let prefixed = |&(prefix, radix): &(&str, u32)| {
            let (start, rest) = unsigned.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then(|| number(rest, Some(radix)))?
        };
        let hexadecimal = || {
            let digits = unsigned.trim_end_matches(['h', 'H']);
            let value = digits
                .starts_with(|c: char| c.is_ascii_digit())
                .then(|| number(digits, Some(16)))?;
            value.map(|value| Self { states_radix: digits != unsigned, ..value })
        };
        let name = || {
            let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let digits = &word[letters.len()..];
            (letters.starts_with(|c: char| c.is_alphabetic() || c == '#') && !digits.is_empty())
                .then_some(Self { letters, ..Self::bare(digits, None) })
        };
        number(unsigned, None)
            .or_else(|| RADIX_PREFIXES.iter().find_map(prefixed))
            .or_else(scientific)
            .or_else(hexadecimal)
            .or_else(name)
    }

    pub fn is_name(&self) -> bool {
        !self.letters.is_empty()
    }

    /// A number too large to hold is off every board, so it saturates.
    pub fn number(&self) -> i64 {
        let radix = i64::from(self.radix.unwrap_or(10));
        let size = self.digits().fold(0, |sum: i64, x| sum.saturating_mul(radix).saturating_add(x));
        if self.is_negative { -size } else { size }
    }

    pub fn digits(&self) -> impl Iterator<Item = i64> + use<'a> {
        self.digits
            .chars()
            .filter_map(|c| c.to_digit(16))
            .map(i64::from)
            .chain(std::iter::repeat_n(0, self.exponent.into()))
    }

    pub fn has_leading_zero(&self) -> bool {
        self.digits.starts_with('0')
    }

    /// Its size, read in the base that it gives, or else in this one.
    pub fn magnitude(&self, radix: u32) -> Option<BigUint> {
        let digits: Vec<u8> = self.digits().map(|digit| digit as u8).collect();
        BigUint::from_radix_be(&digits, self.radix.unwrap_or(radix))
    }
}
