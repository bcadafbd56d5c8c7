//! How a formula splits the count on one board.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::maths::formula::{Formula, Point, Summand};

/// The terms add up to the formula's value times `divisor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub terms: Vec<Term>,
    pub divisor: BigInt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub label: String,
    pub value: BigRational,
}

impl Terms {
    /// `labels` say what each term of the written formula counts, and a sum's terms add their index
    /// to theirs. A term with no label goes by its text, or by its index alone.
    pub(super) fn of(formula: &Formula, point: Point, labels: &[&str]) -> Option<Self> {
        let (summands, divisor) = formula.summands(point).ok()?;
        let term = |Summand { part, text, index, value }| {
            let label = match (labels.get(part), index) {
                (Some(label), Some((letter, at))) => format!("{label} {letter} = {at}"),
                (Some(label), None) => (*label).to_owned(),
                (None, Some((letter, at))) => format!("{letter} = {at}"),
                (None, None) => text,
            };
            Term { label, value }
        };
        Some(Self { terms: summands.into_iter().map(term).collect(), divisor })
    }
}
