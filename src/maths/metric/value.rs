//! What a metric gives: a number, a word or a breakdown.

use std::fmt;

use num_bigint::BigUint;
use num_rational::BigRational;
use rayon::iter::Either;

use crate::base::diagnostic::{Error, Result, choose};
use crate::base::exact::Shown;
use crate::base::exact::{self, Factors, digits};
use crate::maths::any_board::AnyBoard;
use crate::maths::formula::{Approximate, Budget, Fault, Real};
use crate::maths::game::Reason;
use crate::maths::range::Values;

/// The form of a metric's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Count,
    Ratio,
    /// A small number that points to something, such as a Δ.
    Index,
    Factors,
    Outcome,
    Breakdown(&'static Breakdown),
}

impl Kind {
    /// Whether a value is one number, which a chart can plot and a formula can use.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Count | Self::Ratio | Self::Index)
    }

    /// Whether it is one number, or has one for each key.
    pub fn is_numeric(self) -> bool {
        self.is_number() || self.breakdown().is_some()
    }

    pub fn breakdown(self) -> Option<&'static Breakdown> {
        if let Self::Breakdown(breakdown) = self { Some(breakdown) } else { None }
    }
}

/// How a metric that maps keys to counts is labelled and filed.
#[derive(Clone, Debug)]
pub struct Breakdown {
    /// The key's name in experiments.
    pub variable: &'static str,
    /// The key's heading in the metric's CSV file.
    pub field: &'static str,
    /// The key in a heading or legend, and on an axis.
    pub symbol: &'static str,
    pub axis: &'static str,
    /// A sentence that explains the key.
    pub meaning: &'static str,
    /// What the counts count.
    pub counted: &'static str,
    /// The name and caption of its table.
    pub table: &'static str,
    pub caption: &'static str,
    pub keys: Keys,
    /// Whether JSON has a list from key 1, in place of an object.
    pub is_list: bool,
    /// Whether its parts are ratios, and not counts.
    pub has_ratios: bool,
    /// One part, as `count` prints it.
    pub phrase: fn(&Key, &str) -> String,
}

impl Breakdown {
    /// Reads one of its keys.
    pub fn key(&self, text: &str) -> Result<Key> {
        match self.keys {
            Keys::Words(words) => {
                choose(self.variable, text, words.iter().copied().zip(Key::words(words)))
            }
            Keys::Run { .. } | Keys::Scattered { .. } => {
                match Values::parse_keys(text, self.variable)? {
                    values if values.is_single() => Ok(Key::Number(values.list(0)[0])),
                    _ => Err(Error::new(format!("this takes one `{}`", self.variable))
                        .help("write one whole number")),
                }
            }
        }
    }
}

/// Two breakdowns may have keys of one name, as both of those by `result` do.
impl PartialEq for Breakdown {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for Breakdown {}

#[derive(Clone, Copy, Debug)]
pub enum Keys {
    /// Consecutive numbers, from `first` of a board to at most `last`, which counts its `unit`. A table has a column
    /// for each, up to `shown`.
    Run {
        first: fn(&AnyBoard) -> u64,
        last: fn(&AnyBoard) -> u64,
        shown: u64,
        unit: &'static str,
    },
    /// Numbers with gaps. A table lists them under `heading`, as in `4 on 2` with its `link`.
    Scattered {
        heading: &'static str,
        link: &'static str,
    },
    Words(&'static [&'static str]),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Number(u64),
    Large(Box<BigUint>),
    /// A word, after its index among the breakdown's words, by which it sorts.
    Word(u8, &'static str),
}

impl From<BigUint> for Key {
    fn from(number: BigUint) -> Self {
        u64::try_from(&number).map_or_else(|_| Self::Large(Box::new(number)), Self::Number)
    }
}

impl Key {
    pub fn words(words: &'static [&'static str]) -> impl Iterator<Item = Self> {
        (0..).zip(words).map(|(place, word)| Self::Word(place, word))
    }

    pub fn number(&self) -> Option<BigRational> {
        match self {
            Self::Number(number) => Some(exact::whole(*number)),
            Self::Large(number) => Some(exact::whole((**number).clone())),
            Self::Word(..) => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Large(number) => f.write_str(&digits(number)),
            Self::Word(_, word) => f.write_str(word),
        }
    }
}

/// The numbers of a breakdown, by ascending key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parts {
    /// Consecutive keys take no memory of their own.
    Run {
        first: u8,
        values: Box<[Value]>,
    },
    Keyed(Box<[(Key, Value)]>),
}

impl Parts {
    pub fn run(first: u8, values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::Run { first, values: values.into_iter().map(Into::into).collect() }
    }

    pub fn keyed(parts: impl IntoIterator<Item = (Key, impl Into<Value>)>) -> Self {
        Self::Keyed(parts.into_iter().map(|(key, value)| (key, value.into())).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &Value)> {
        match self {
            Self::Run { first, values } => {
                Either::Left((u64::from(*first)..).map(Key::Number).zip(values))
            }
            Self::Keyed(parts) => {
                Either::Right(parts.iter().map(|(key, value)| (key.clone(), value)))
            }
        }
    }

    pub fn get(&self, key: &Key) -> Option<&Value> {
        match (self, key) {
            (Self::Run { first, values }, Key::Number(number)) => {
                values.get(usize::try_from(number.checked_sub((*first).into())?).ok()?)
            }
            (Self::Run { .. }, _) => None,
            (Self::Keyed(parts), _) => {
                Some(&parts[parts.binary_search_by(|part| part.0.cmp(key)).ok()?].1)
            }
        }
    }

    pub fn total(&self) -> Option<Value> {
        Value::sum(self.iter().map(|(_, value)| value))
    }
}

/// Large variants are boxed, as a sweep holds millions of values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Count(BigUint),
    Ratio(Box<BigRational>),
    Approximate(Box<Approximate>),
    Index(u64),
    Factors(Box<Factors>),
    /// The argument that settled the board, from which the outcome follows.
    Outcome(Box<Reason>),
    Parts(Parts),
}

impl From<BigUint> for Value {
    fn from(count: BigUint) -> Self {
        Self::Count(count)
    }
}

impl Value {
    pub fn of_real(real: Real) -> Result<Self, Fault> {
        Ok(match real {
            Real::Exact(ratio) => Self::ratio(ratio),
            real => Self::Approximate(Box::new(Approximate::of(real)?)),
        })
    }

    /// `None` unless all are numbers. Counts add up to a count.
    pub fn sum<'a>(values: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let (mut count, mut rest) = (BigUint::ZERO, None::<Real>);
        let budget = &Budget::new(u64::MAX);
        for value in values {
            match (value, rest.take()) {
                (Self::Count(more), others) => (count, rest) = (count + more, others),
                (_, Some(others)) => rest = Some(others.plus(value.real()?, budget).ok()?),
                (_, None) => rest = Some(value.real()?),
            }
        }
        let Some(rest) = rest else { return Some(Self::Count(count)) };
        rest.plus(exact::whole(count).into(), budget).and_then(Self::of_real).ok()
    }

    /// Whether it is a whole number, or all its parts are.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Count(_) | Self::Index(_) => true,
            Self::Ratio(ratio) => ratio.is_integer(),
            Self::Parts(parts) => parts.iter().all(|(_, part)| part.is_whole()),
            Self::Approximate(_) | Self::Factors(_) | Self::Outcome(_) => false,
        }
    }

    pub fn real(&self) -> Option<Real> {
        self.approximate().map(Approximate::real).or_else(|| self.number().map(Real::Exact))
    }

    pub fn count(&self) -> Option<&BigUint> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }

    pub fn approximate(&self) -> Option<&Approximate> {
        if let Self::Approximate(number) = self { Some(number) } else { None }
    }

    /// Its number, or one near enough to draw and to order it by.
    pub fn near(&self) -> Option<BigRational> {
        self.approximate().map(|it| it.near().clone()).or_else(|| self.number())
    }

    /// Its number, as `show` rounds it.
    pub fn shown(&self, show: impl Fn(&BigRational) -> Shown) -> Option<Shown> {
        self.approximate().map(|it| it.shown(&show)).or_else(|| self.number().as_ref().map(show))
    }

    pub fn ratio(ratio: BigRational) -> Self {
        Self::Ratio(Box::new(ratio))
    }

    /// Its number, if that is exact.
    pub fn number(&self) -> Option<BigRational> {
        match self {
            Self::Count(count) => Some(exact::whole(count.clone())),
            Self::Ratio(ratio) => Some((**ratio).clone()),
            Self::Index(index) => Some(exact::whole(*index)),
            Self::Approximate(_) | Self::Factors(_) | Self::Outcome(_) | Self::Parts(_) => None,
        }
    }

    pub fn parts(&self) -> Option<&Parts> {
        if let Self::Parts(parts) = self { Some(parts) } else { None }
    }
}
