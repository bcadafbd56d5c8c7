//! The filters that prose can put a number through.

use num_rational::BigRational;

use super::arguments::Arguments;
use super::piece::Numeral;
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::{Rounded, Shown};

pub const NAMES: [&str; 5] = ["grouped", "rounded", "scientific", "readable", "in_words"];
const MOST_DIGITS: u32 = 10_000;

pub fn apply(filter: &str, numeral: Numeral, arguments: &Arguments) -> Result<Numeral> {
    let value: &BigRational = &numeral.value;
    let digits = |name: &'static [&'static str; 1], default| {
        let Some(text) = arguments.only(name)?.get(name[0]) else { return Ok(default) };
        text.parse().ok().filter(|&digits| digits <= MOST_DIGITS).ok_or_else(|| {
            Error::new(format!("`{}` cannot be `{}`", name[0], excerpt(&text)))
                .help(format!("choose a whole number up to {MOST_DIGITS}"))
        })
    };
    let (shown, mark) = match filter {
        "rounded" => (Shown::padded(&Rounded::to_places(value, digits(&["places"], 0)?)), ""),
        "scientific" => {
            (Shown::scientific(&Rounded::to_significant(value, digits(&["digits"], 4)?)), "")
        }
        "readable" => arguments.only(&[]).map(|_| (Shown::within(value, 24), "≈\u{a0}"))?,
        "in_words" => arguments.only(&[]).map(|_| (Shown::briefly(value), "about "))?,
        _ => {
            let separator = arguments.only(&["separator"])?.get("separator");
            return Ok(Numeral { separator: separator.unwrap_or(numeral.separator), ..numeral });
        }
    };
    Ok(Numeral { rounded: Some(shown), mark, ..numeral })
}
