//! The one parser of cells, for flags, keys, calls and files of lines.
//!
//! ```text
//! cell = number | word | "(" x "," y … ")" | "[" x "," y … "]" | x "," y …
//! ```

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::cell_text;
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::parse_number;

/// In JSON it is a number, a string or a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a cell is a whole number, a word or a list of coordinates")]
pub enum CellName {
    Number(i64),
    Word(String),
    Point(Vec<i64>),
}

impl CellName {
    /// Reads `7`, `a1`, `(1, 2)`, `[1 2]` or `1,2`.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        if !text.is_empty() && !text.contains(|c| is_punctuation(c) || char::is_control(c)) {
            // `07` stays a word, so that it is printed as it was written.
            let number = text.parse().ok().filter(|number: &i64| number.to_string() == text);
            return Ok(number.map_or_else(|| Self::Word(text.to_owned()), Self::Number));
        }
        let inside = [('(', ')'), ('[', ']')]
            .into_iter()
            .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        let parts = inside.unwrap_or(text).split([',', ';', ' ', '\t']).filter(|x| !x.is_empty());
        match parts.map(str::parse).collect::<Result<Vec<i64>, _>>() {
            Ok(coordinates) if !coordinates.is_empty() => Ok(Self::Point(coordinates)),
            _ => Err(Error::new(format!("cannot read `{}` as a cell", excerpt(text))).help(
                "a cell is a number, a word with no spaces, or whole coordinates such as `(1,2)`",
            )),
        }
    }

    /// `7.0` and `7.00E+00` are 7, as a spreadsheet means them, and an accent is joined to its letter.
    pub fn in_one_spelling(self) -> Self {
        let Self::Word(word) = &self else { return self };
        let narrow = |c: char| match c {
            '０'..='９' => c.nfkc().next().unwrap_or(c),
            '−' => '-',
            _ => c,
        };
        let digits: String = word.chars().map(narrow).collect();
        // `07` and `1e2` may be names, such as a row and a column.
        let is_respelt = digits.len() < 30 && (digits != *word || digits.contains(['.', '+']));
        let whole =
            is_respelt.then(|| parse_number(&digits)).flatten().filter(|it| it.is_integer());
        let number = whole.and_then(|it| it.numer().try_into().ok());
        number.map_or_else(|| Self::Word(word.nfc().collect()), Self::Number)
    }

    pub fn coordinates(&self) -> Option<&[i64]> {
        match self {
            Self::Point(coordinates) => Some(coordinates),
            Self::Number(_) | Self::Word(_) => None,
        }
    }

    /// Numbers come before words, and among coordinates the first axis runs fastest.
    pub fn flat_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one.cmp(other),
            (Self::Word(one), Self::Word(other)) => one.cmp(other),
            (Self::Point(one), Self::Point(other)) => one.iter().rev().cmp(other.iter().rev()),
            (Self::Number(_), _) | (_, Self::Point(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Word(word) => f.write_str(word),
            Self::Point(coordinates) => f.write_str(&cell_text(coordinates)),
        }
    }
}

/// The characters that separate cells or group coordinates, so that no word can hold them.
fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || ",;()[]{}\"#".contains(c)
}

/// Cuts the first cell off a list, and gives its text and what follows it. Outside brackets and
/// quotes, a cell ends at white space, a semicolon, a comment or, if `ends_at_comma`, a comma.
pub fn split_first_cell(list: &str, ends_at_comma: bool) -> Result<(&str, &str)> {
    let is_end = |c: char| is_punctuation(c) && (c != ',' || ends_at_comma);
    let length = match list.chars().next() {
        Some('"') => list[1..].find('"').map(|close| close + 2),
        Some('(' | '[') => list.find([')', ']']).map(|close| close + 1),
        _ => list.find(is_end).filter(|&end| end > 0).or(Some(list.len())),
    };
    let (cell, rest) = list.split_at(length.ok_or_else(|| {
        Error::new(format!("cannot read `{}` as a cell, for it is not closed", excerpt(list)))
            .help("write cells such as `(1,1) (0,0)`")
    })?);
    Ok((cell.trim_matches('"'), rest))
}
