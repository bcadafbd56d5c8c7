//! The sides of a board, and their spellings.
//!
//! ```text
//! shape  = factor (("x" | "X" | "×" | "*") factor)*
//! factor = number (("^" | "**") number | superscript digits)?
//! ```

use std::fmt;
use std::str::FromStr;

use winnow::ascii::space0;
use winnow::combinator::{alt, delimited, opt, preceded, separated};
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::limits::{MAX_DIMENSION, MAX_SIDE, check_range};
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::{lowered, superscript};

const MAX_BOX_DIMENSION: usize = 1000;

/// The sides of a board. It parses from `4^3`, `4³`, `7x6` or `3×4×5`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Sides);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Sides {
    Equal { side: u64, dimension: u64 },
    Unequal(Box<[u64]>),
}

impl Shape {
    /// `dimension` axes of `side` cells each.
    ///
    /// # Errors
    /// If either is 0, the side is above 10¹⁸, or the dimension is above ten million.
    pub fn cube(side: u64, dimension: u64) -> Result<Self> {
        check_range("side", side, MAX_SIDE)?;
        check_range("dimension", dimension, MAX_DIMENSION)?;
        Ok(Self(Sides::Equal { side, dimension }))
    }

    /// A box with these sides.
    ///
    /// # Errors
    /// If there are none or over 1,000, or one is 0 or above 10¹⁸.
    pub fn new(sides: impl IntoIterator<Item = u64>) -> Result<Self> {
        let sides: Box<[u64]> = sides.into_iter().take(MAX_BOX_DIMENSION + 1).collect();
        check_range("dimension of a box", sides.len() as u64, MAX_BOX_DIMENSION as u64)?;
        sides.iter().try_for_each(|&side| check_range("side", side, MAX_SIDE))?;
        match sides.iter().all(|&side| side == sides[0]) {
            true => Self::cube(sides[0], sides.len() as u64),
            false => Ok(Self(Sides::Unequal(sides))),
        }
    }

    /// The number of axes.
    pub fn dimension(&self) -> u64 {
        match &self.0 {
            Sides::Equal { dimension, .. } => *dimension,
            Sides::Unequal(sides) => sides.len() as u64,
        }
    }

    /// The side of each axis, in order.
    pub fn sides(&self) -> impl Iterator<Item = u64> + '_ {
        (0..self.dimension() as usize).map(|axis| match &self.0 {
            Sides::Equal { side, .. } => *side,
            Sides::Unequal(sides) => sides[axis],
        })
    }

    pub(crate) fn side(&self) -> Option<u64> {
        match self.0 {
            Sides::Equal { side, .. } => Some(side),
            Sides::Unequal(_) => None,
        }
    }

    /// `4^3` or `7x6`, as typed on a command line.
    pub(crate) fn ascii(&self) -> String {
        match self.0 {
            Sides::Equal { side, dimension } => format!("{side}^{dimension}"),
            Sides::Unequal(_) => self.joined("x"),
        }
    }

    /// Every side, even of a cube: `4×4×4`.
    pub(crate) fn joined(&self, times: &str) -> String {
        self.sides().map(|side| side.to_string()).collect::<Vec<_>>().join(times)
    }
}

/// `4³` or `7×6`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Sides::Equal { side, dimension } if dimension != 2 => {
                write!(f, "{side}{}", superscript(dimension))
            }
            _ => f.write_str(&self.joined("×")),
        }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let times = delimited(space0, one_of(['x', 'X', '×', '*']), space0);
        let factors: Vec<(u64, u64)> =
            separated(1.., factor, times).parse(text.trim()).map_err(|_| {
                Error::new(format!("cannot read `{}` as a board", excerpt(text)))
                    .help("write a cube as `4^3`, or a box as `7x6` or `3x4x5`; a file of lines ends in `.txt`, `.csv` or `.json`")
            })?;
        if let [(side, dimension)] = factors[..] {
            return Self::cube(side, dimension);
        }
        factors
            .iter()
            .try_for_each(|&(_, count)| check_range("dimension", count, MAX_DIMENSION))?;
        Self::new(
            factors.into_iter().flat_map(|(side, count)| std::iter::repeat_n(side, count as usize)),
        )
    }
}

fn factor(input: &mut &str) -> winnow::Result<(u64, u64)> {
    let caret = preceded((space0, alt(("^", "**")), space0), number);
    let digit = |c| lowered(c)?.to_digit(10);
    let raised = take_while(1.., move |c| digit(c).is_some())
        .map(|digits: &str| saturating(digits.chars().filter_map(digit)));
    (number, opt(alt((caret, raised))).map(|count| count.unwrap_or(1))).parse_next(input)
}

/// Digits, perhaps grouped as in `1_000`. A number too large for 64 bits reads as the largest,
/// so that the limit that it breaks gets named.
pub(crate) fn number(input: &mut &str) -> winnow::Result<u64> {
    (one_of('0'..='9'), take_while(0.., ('0'..='9', '_')))
        .take()
        .map(|digits: &str| saturating(digits.chars().filter_map(|c| c.to_digit(10))))
        .parse_next(input)
}

fn saturating(digits: impl Iterator<Item = u32>) -> u64 {
    digits.fold(0, |value: u64, digit| value.saturating_mul(10).saturating_add(digit.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings() {
        for (text, shown) in [
            ("4^3", "4³"),
            ("4³", "4³"),
            ("4 ** 3", "4³"),
            ("4x4x4", "4³"),
            ("7 X 6", "7×6"),
            (" 7×6 ", "7×6"),
            ("1_000^12", "1000¹²"),
            ("3^2x4", "3×3×4"),
            ("5", "5¹"),
        ] {
            assert_eq!(text.parse::<Shape>().unwrap().to_string(), shown);
        }
        for text in ["", "x", "7x", "0x3", "3^0", "3^2^2", "-3^2", "3.5^2", "3^0x4", "3^9999x4"] {
            assert!(text.parse::<Shape>().is_err(), "{text}");
        }
    }
}
