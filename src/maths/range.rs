//! Ranges of whole numbers, and budgets, as flags, keys and calls all spell them.
//!
//! ```text
//! values = span ("," span)*
//! span   = bound (through bound (("step" | "by") number)?)?
//! through = ".." | "..=" | "..." | "…" | "to" | "-" | "–"
//! bound  = number | ("side" | "dimension" | "n") (("+" | "-") number)?
//! ```

use std::fmt;
use std::str::FromStr;

use winnow::ascii::{Caseless, space0};
use winnow::combinator::{alt, delimited, opt, preceded, separated};
use winnow::prelude::*;

use crate::base::diagnostic::{Error, Result, excerpt, listed};
use crate::maths::board::{Board, MAX_DIMENSION, MAX_SIDE, check_range, number};
use crate::maths::formula::Parameter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bound {
    Number(u64),
    /// The board's side or its dimension, plus this.
    Relative(Parameter, i128),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    first: Bound,
    last: Bound,
    step: u64,
}

/// Positive whole numbers; for a length, they may depend on the side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values(Vec<Span>);

impl Values {
    /// The length that spans the board.
    pub fn side() -> Self {
        let side = Bound::Relative(Parameter::Side, 0);
        Self(vec![Span { first: side, last: side, step: 1 }])
    }

    pub fn parse(text: &str, parameter: Parameter) -> Result<Self> {
        Self::read(text, parameter.name())?.checked(parameter, 1)
    }

    /// The keys of a breakdown, which may start at 0.
    pub fn parse_keys(text: &str, name: &str) -> Result<Self> {
        Self::read(text, name)?.checked(Parameter::Side, 0)
    }

    fn checked(self, parameter: Parameter, least: u64) -> Result<Self> {
        self.0.iter().try_for_each(|span| span.check(parameter, least))?;
        Ok(Self::join([self]))
    }

    fn read(text: &str, name: &str) -> Result<Self> {
        let text = text.trim();
        let bare =
            text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text).trim();
        check_grouping(bare, [',', '.'])?;
        let spans: Vec<Span> =
            separated(1.., span, (space0, ',', space0)).parse(bare).map_err(|_| {
                Error::new(format!("cannot read `{}` as a {name}", excerpt(text))).help(
                    "write a whole number, a list, or a range such as `2..12` or `2..20 step 2`",
                )
            })?;
        Ok(Self(spans))
    }

    /// Sorts the spans and merges those that touch, so that `[3, 1, 2]` is `1..3` in every way.
    pub fn join(lists: impl IntoIterator<Item = Self>) -> Self {
        let mut spans: Vec<Span> = lists.into_iter().flat_map(|list| list.0).collect();
        spans.sort();
        spans.dedup_by(|next, kept| match (&mut kept.last, next.first, next.last) {
            (Bound::Number(end), Bound::Number(first), Bound::Number(last))
                if (kept.step, next.step) == (1, 1) && first <= *end + 1 =>
            {
                *end = last.max(*end);
                true
            }
            _ => next == kept,
        });
        Self(spans)
    }

    /// These numbers, as runs.
    pub fn of(numbers: impl IntoIterator<Item = u64>) -> Self {
        let span =
            |number| Span { first: Bound::Number(number), last: Bound::Number(number), step: 1 };
        Self::join([Self(numbers.into_iter().map(span).collect())])
    }

    /// How many numbers and ranges it takes to write.
    pub fn parts(&self) -> usize {
        self.0.len()
    }

    pub fn uses_side(&self) -> bool {
        let mut bounds = self.0.iter().flat_map(|span| [span.first, span.last]);
        bounds.any(|bound| matches!(bound, Bound::Relative(Parameter::Side, _)))
    }

    /// How many values there are on a board of this side, counting any repeats.
    pub fn count(&self, side: u64) -> u64 {
        let count =
            |span: &Span| span.ends(side).map_or(0, |(first, last)| (last - first) / span.step + 1);
        self.0.iter().map(count).fold(0, u64::saturating_add)
    }

    /// Whether it is written as one value, such as `4` or `side`.
    pub fn is_single(&self) -> bool {
        matches!(self.0[..], [span] if span.first == span.last)
    }

    pub fn contains(&self, value: u64, side: u64) -> bool {
        let holds = |span: &Span| {
            span.ends(side).is_some_and(|(first, last)| {
                (first..=last).contains(&value) && (value - first).is_multiple_of(span.step)
            })
        };
        self.0.iter().any(holds)
    }

    /// The values, ascending and each once. Check [`Self::count`] first.
    pub fn list(&self, side: u64) -> Vec<u64> {
        let values = |span: &Span| {
            span.ends(side).map(|(first, last)| (first..=last).step_by(span.step as usize))
        };
        let mut list: Vec<u64> = self.0.iter().filter_map(values).flatten().collect();
        list.sort_unstable();
        list.dedup();
        list
    }
}

/// `3`, `1 to 30`, `2 to the side`.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |span: &Span| match span.step {
            _ if span.first == span.last => span.first.to_string(),
            1 => format!("{} to {}", span.first, span.last),
            step => format!("{} to {} in steps of {step}", span.first, span.last),
        };
        f.write_str(&listed(self.0.iter().map(text)))
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Relative(base, 0) => write!(f, "the {}", base.name()),
            Self::Relative(base, more @ 1..) => write!(f, "the {} + {more}", base.name()),
            Self::Relative(base, less) => write!(f, "the {} − {}", base.name(), -less),
        }
    }
}

impl Span {
    fn check(&self, parameter: Parameter, least: u64) -> Result<()> {
        let counts_axes = matches!(parameter, Parameter::Dimension | Parameter::Delta);
        let most = if counts_axes { MAX_DIMENSION } else { MAX_SIDE };
        for bound in [self.first, self.last] {
            let size = match (bound, parameter) {
                (Bound::Number(0), _) if least == 0 => continue,
                (Bound::Number(number), _) => number,
                (Bound::Relative(Parameter::Side, offset), Parameter::Length)
                | (Bound::Relative(Parameter::Dimension, offset), Parameter::Delta) => {
                    offset.unsigned_abs().max(1) as u64
                }
                (Bound::Relative(base, _), _) => {
                    let only = if base == Parameter::Side { "the length" } else { "Δ" };
                    return Err(Error::new(format!("only {only} can depend on `{}`", base.name()))
                        .help("write a number here"));
                }
            };
            check_range(parameter.name(), size, most)?;
        }
        if self.step == 0 {
            return Err(Error::new("the step cannot be 0").help("the least is 1"));
        }
        match (self.first, self.last) {
            (Bound::Number(first), Bound::Number(last)) if first > last => {
                Err(Error::new("this range runs backwards")
                    .help(format!("write `{last}..{first}`")))
            }
            (Bound::Relative(_, first), Bound::Relative(_, last)) if first > last => {
                Err(Error::new("this range runs backwards").help("put the lesser end first"))
            }
            _ => Ok(()),
        }
    }

    /// The first and last value, if there is any. `base` is the side, or for Δ the dimension.
    fn ends(&self, base: u64) -> Option<(u64, u64)> {
        let [first, last] = [self.first, self.last].map(|bound| match bound {
            Bound::Number(number) => i128::from(number),
            Bound::Relative(_, offset) => i128::from(base) + offset,
        });
        // A range such as `side-4..side` starts at its first positive value.
        let is_cut = first < 1 && matches!(self.first, Bound::Relative(..));
        let first = if is_cut { 1 + (first - 1).rem_euclid(self.step.into()) } else { first };
        (first <= last).then_some((first as u64, last as u64))
    }
}

/// Values of Δ, such as `2`, `1-3` or `2..dimension`. A line of one cell has Δ = 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deltas(Values);

impl FromStr for Deltas {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Values::read(text, "Δ")?.checked(Parameter::Delta, 0).map(Self)
    }
}

impl From<u64> for Deltas {
    fn from(delta: u64) -> Self {
        Self(Values::of([delta]))
    }
}

impl Deltas {
    pub fn contains(&self, delta: u64, board: &Board) -> bool {
        self.contains_in(delta, board.dimension())
    }

    pub fn contains_in(&self, delta: u64, dimension: u64) -> bool {
        self.0.contains(delta, dimension)
    }

    /// Whether it has no value that a line in this many dimensions could have.
    pub fn is_beyond(&self, dimension: u64) -> bool {
        self.0.0.iter().filter_map(|span| span.ends(dimension)).all(|(first, _)| first > dimension)
    }

    /// The values on this board, ascending. Those written as numbers may pass its dimension.
    pub fn list(&self, board: &Board) -> Vec<u64> {
        self.0.list(board.dimension())
    }

    /// The value, if it is the same one number on every board.
    pub fn single(&self) -> Option<u64> {
        match self.0.0[..] {
            [Span { first: first @ Bound::Number(delta), last, .. }] if first == last => {
                Some(delta)
            }
            _ => None,
        }
    }

    pub fn has_zero(&self) -> bool {
        self.0.contains(0, 0)
    }
}

impl fmt::Display for Deltas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A number of positions to search.
pub fn parse_budget(text: &str) -> Result<u64> {
    whole_number.parse(text.trim()).map_err(|_| {
        Error::new(format!("cannot read `{}` as a number of positions", excerpt(text)))
            .help("write a whole number, such as `5_000_000`")
    })
}

fn span(input: &mut &str) -> winnow::Result<Span> {
    let through =
        delimited(space0, alt(("..=", "...", "..", "…", Caseless("to"), "-", "–")), space0);
    let step = preceded(
        (space0, opt(','), space0, alt((Caseless("step"), Caseless("by"))), space0),
        whole_number,
    );
    let (first, rest) = (bound, opt((preceded(through, bound), opt(step)))).parse_next(input)?;
    let (last, step) = rest.unwrap_or((first, None));
    Ok(Span { first, last, step: step.unwrap_or(1) })
}

fn bound(input: &mut &str) -> winnow::Result<Bound> {
    let sign = delimited(space0, alt(('+'.value(1), alt(('-', '−')).value(-1))), space0);
    let offset =
        opt((sign, number)).map(|offset| offset.map_or(0, |(sign, size)| sign * i128::from(size)));
    let dimension = alt((Caseless("dimension"), "n")).value(Parameter::Dimension);
    let base = alt((Caseless("side").value(Parameter::Side), dimension));
    let relative = (base, offset).map(|(base, offset)| Bound::Relative(base, offset));
    alt((whole_number.map(Bound::Number), relative)).parse_next(input)
}

/// Spreadsheets write 3 as `3.0`.
fn whole_number(input: &mut &str) -> winnow::Result<u64> {
    winnow::combinator::terminated(number, opt(('.', winnow::token::take_while(1.., '0'))))
        .parse_next(input)
}

/// Refuses a mark that stands as in `1,000` or `1.000`: after one to three digits, before just three.
pub fn check_grouping<const N: usize>(text: &str, marks: [char; N]) -> Result<()> {
    let may_group = |(at, _): (usize, &str)| {
        let before = text[..at].bytes().rev().take_while(u8::is_ascii_digit).count();
        let after = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        (1..=3).contains(&before) && after == 3
    };
    if !text.match_indices(marks).any(may_group) {
        return Ok(());
    }
    Err(Error::new(format!("`{}` may or may not have its digits grouped", excerpt(text)))
        .help("write one number as `1000` or `1_000`, and a list with spaces, as `100, 200`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(text: &str, side: u64) -> Vec<u64> {
        Values::parse(text, Parameter::Length).unwrap().list(side)
    }

    #[test]
    fn spellings_of_a_range() {
        for text in [
            "1..3",
            "1-3",
            "1 to 3",
            "1..=3",
            "1 .. 3",
            "1...3",
            "1–3",
            "3, 1,2,2",
            "[1, 2..3]",
            "1.0..3.0",
            "1..Side",
        ] {
            assert_eq!(lengths(text, 3), [1, 2, 3], "{text}");
        }
        assert_eq!(lengths("1_000", 3), [1000]);
        assert_eq!(lengths("010", 3), [10]);
        assert_eq!(lengths("2..9 step 3", 3), [2, 5, 8]);
        assert_eq!(lengths("side-1", 5), [4]);
        assert_eq!(lengths("2-side", 3), [2, 3]);
        assert_eq!(lengths("side-4..side+1 step 2", 3), [1, 3]);
        assert_eq!(lengths("4..side", 3), [0; 0]);
    }

    #[test]
    fn doubtful_ranges_are_refused() {
        for text in [
            "",
            "0",
            "-1",
            "3..1",
            "1..",
            "..3",
            "1.5",
            "0x3",
            "1e3",
            "1:3",
            "1,000",
            "1..1.000",
            "1..2,500",
            "1..3 step 0",
            "1 2",
        ] {
            assert!(Values::parse(text, Parameter::Length).is_err(), "{text}");
        }
        assert!(Values::parse("2..side", Parameter::Dimension).is_err());
    }
}
