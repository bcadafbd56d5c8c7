//! The tree of a formula. Sums and products are flat lists, so its depth follows the nesting.

use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;

use super::Parameter;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(BigUint),
    Parameter(Parameter),
    /// A variable that the caller named.
    Variable(Arc<str>),
    /// Such a variable at some keys: `by_delta(j)`.
    Entry(Arc<str>, Vec<Expr>),
    /// The index of an enclosing series. Until names are bound, any letter.
    Index(char),
    Sum(Vec<(Sign, Expr)>),
    /// Worked from left to right. The first factor multiplies.
    Product(Vec<(Role, Expr)>),
    Power(Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Series(Box<Series>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Times,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Binomial,
    Factorial,
    Floor,
    Ceiling,
    Abs,
    Min,
    Max,
    Sqrt,
    Exp,
    /// Natural, unless a second argument is its base.
    Log,
    /// It has no arguments.
    Pi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Sum,
    Product,
}

/// A sum or product over an index, with both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub operator: Operator,
    pub index: char,
    pub from: Expr,
    pub to: Expr,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equals,
    Differs,
    Below,
    AtMost,
    Above,
    AtLeast,
}

/// The tree of a condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Compare(Expr, Relation, Expr),
    Word { variable: Arc<str>, relation: Relation, word: String },
    Remainder { of: Expr, modulus: u64, remainder: u64 },
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Relation {
    pub fn negated(self) -> Self {
        match self {
            Self::Equals => Self::Differs,
            Self::Differs => Self::Equals,
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Above => Self::AtMost,
            Self::AtLeast => Self::Below,
        }
    }

    pub fn admits(self, order: Ordering) -> bool {
        match self {
            Self::Equals => order.is_eq(),
            Self::Differs => order.is_ne(),
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Above => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

impl Test {
    pub fn all(parts: Vec<Self>) -> Self {
        let opened = |part| if let Self::All(inner) = part { inner } else { vec![part] };
        let mut parts: Vec<Self> = parts.into_iter().flat_map(opened).collect();
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    /// Whether the predicate holds for any part of any formula in the test.
    pub fn any(&self, is_such: &dyn Fn(&Expr) -> bool) -> bool {
        match self {
            Self::Compare(left, _, right) => left.any(is_such) || right.any(is_such),
            Self::Word { variable, .. } => is_such(&Expr::Variable(variable.clone())),
            Self::Remainder { of, .. } => of.any(is_such),
            Self::Not(inner) => inner.any(is_such),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.any(is_such)),
        }
    }

    pub fn formulas_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Word { .. } => Vec::new(),
            Self::Remainder { of, .. } => vec![of],
            Self::Not(inner) => inner.formulas_mut(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().flat_map(Self::formulas_mut).collect()
            }
        }
    }
}

impl Series {
    /// The breakdown whose keys it runs over. Both its ends are then that name, with no key.
    pub fn breakdown(&self) -> Option<&Arc<str>> {
        match &self.from {
            Expr::Entry(name, keys) if keys.is_empty() => Some(name),
            _ => None,
        }
    }
}

impl Function {
    pub fn name(self) -> &'static str {
        match self {
            Self::Binomial => "C",
            Self::Factorial => "factorial",
            Self::Floor => "floor",
            Self::Ceiling => "ceil",
            Self::Abs => "abs",
            Self::Min => "min",
            Self::Max => "max",
            Self::Sqrt => "sqrt",
            Self::Exp => "exp",
            Self::Log => "log",
            Self::Pi => "pi",
        }
    }
}

impl Expr {
    pub fn number(number: impl Into<BigUint>) -> Self {
        Self::Number(number.into())
    }

    pub fn integer(number: &BigInt) -> Self {
        let sign = if number.is_negative() { Sign::Minus } else { Sign::Plus };
        Self::sum(vec![(sign, Self::Number(number.magnitude().clone()))])
    }

    pub fn sum(mut terms: Vec<(Sign, Self)>) -> Self {
        match terms[..] {
            [] => Self::number(0u8),
            [(Sign::Plus, _)] => terms.remove(0).1,
            _ => Self::Sum(terms),
        }
    }

    pub fn product(mut factors: Vec<(Role, Self)>) -> Self {
        if factors.first().is_none_or(|(role, _)| *role == Role::Over) {
            factors.insert(0, (Role::Times, Self::number(1u8)));
        }
        if factors.len() == 1 { factors.remove(0).1 } else { Self::Product(factors) }
    }

    pub fn over(self, divisor: Self) -> Self {
        Self::Product(vec![(Role::Times, self), (Role::Over, divisor)])
    }

    /// Digits over a power of ten, which is kept as one so that it can be shown as it was typed.
    pub fn decimal(digits: Self, places: usize) -> Self {
        digits.over(Self::number(10u8).power(Self::number(places)))
    }

    /// Its digits with their point, if it is such a decimal.
    pub fn as_decimal(&self) -> Option<String> {
        let Self::Product(factors) = self else { return None };
        let [(_, Self::Number(digits)), (Role::Over, Self::Power(base, places))] = &factors[..]
        else {
            return None;
        };
        let Self::Number(places) = &**places else { return None };
        let places = usize::from(u8::try_from(places).ok()?);
        let digits = format!("{digits:0>0$}", places + 1);
        let (whole, rest) = digits.split_at(digits.len() - places);
        (**base == Self::number(10u8) && places > 0).then(|| format!("{whole}.{rest}"))
    }

    pub fn power(self, exponent: Self) -> Self {
        Self::Power(Box::new(self), Box::new(exponent))
    }

    pub fn offset(self, by: i128) -> Self {
        let sign = if by < 0 { Sign::Minus } else { Sign::Plus };
        match by {
            0 => self,
            _ => Self::Sum(vec![(Sign::Plus, self), (sign, Self::number(by.unsigned_abs()))]),
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Parameter(_) | Self::Variable(_) | Self::Index(_) => Vec::new(),
            Self::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Self::Product(factors) => factors.iter().map(|(_, factor)| factor).collect(),
            Self::Power(base, exponent) => vec![base, exponent],
            Self::Call(_, arguments) | Self::Entry(_, arguments) => arguments.iter().collect(),
            Self::Series(series) => vec![&series.from, &series.to, &series.body],
        }
    }

    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Number(_) | Self::Parameter(_) | Self::Variable(_) | Self::Index(_) => Vec::new(),
            Self::Sum(terms) => terms.iter_mut().map(|(_, term)| term).collect(),
            Self::Product(factors) => factors.iter_mut().map(|(_, factor)| factor).collect(),
            Self::Power(base, exponent) => vec![base, exponent],
            Self::Call(_, arguments) | Self::Entry(_, arguments) => arguments.iter_mut().collect(),
            Self::Series(series) => vec![&mut series.from, &mut series.to, &mut series.body],
        }
    }

    /// Whether the predicate holds for the expression, or for any part of it.
    pub fn any(&self, is_such: &dyn Fn(&Self) -> bool) -> bool {
        is_such(self) || self.children().into_iter().any(|child| child.any(is_such))
    }

    pub fn contains(&self, part: &Self) -> bool {
        self.any(&|expr| expr == part)
    }

    /// A variable such as `games_by_result(first)` is both of its words.
    pub fn is_variable(&self, name: &str) -> bool {
        matches!(self, Self::Variable(own) | Self::Entry(own, _) if own.split(['(', ')']).any(|word| word == name))
    }

    /// Whether the letter occurs outside every series that has it as its index.
    pub fn has_free(&self, letter: char) -> bool {
        match self {
            Self::Index(index) => *index == letter,
            Self::Series(series) if series.index == letter => {
                series.from.has_free(letter) || series.to.has_free(letter)
            }
            _ => self.children().into_iter().any(|child| child.has_free(letter)),
        }
    }
}
