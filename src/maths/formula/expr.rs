//! The tree of a formula. Sums and products are flat lists, so its depth follows the nesting.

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

    pub fn power(self, exponent: Self) -> Self {
        Self::Power(Box::new(self), Box::new(exponent))
    }

    pub fn offset(self, by: i64) -> Self {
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
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Series(series) => vec![&series.from, &series.to, &series.body],
        }
    }

    pub fn contains(&self, part: &Self) -> bool {
        self == part || self.children().into_iter().any(|child| child.contains(part))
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
