//! Formulas: parse, evaluate, typeset and prove.
//!
//! - [`Formula::parse`] reads text with some [`Letters`]. An error has a span in that text, and no
//!   source.
//! - [`Formula::evaluate`] gives the exact value at a [`Point`], within a [`Budget`], or a [`Fault`].
//! - For a column, add names by [`Letters::with_variables`], ask [`Formula::uses`], and supply
//!   their values to [`Formula::evaluate_with`].
//! - [`Formula::plain`] and [`Formula::latex`] show how it was read; [`Formula::legend`] says what
//!   its letters mean.
//! - [`Formula::pasted`] also reads what surrounds it: a condition, start values, a chain of equals.
//! - A [`Condition`] compares formulas, and is read and evaluated in the same way.
//! - [`prove`] shows two formulas equal on a [`Region`], in steps fit to print.

mod condition;
mod evaluate;
mod expr;
mod letters;
mod linear;
mod notation;
mod parameter;
mod parse;
mod pasted;
mod prove;
mod region;
mod spelling;
mod typeset;

use crate::base::diagnostic::{Error, Result};
use expr::Expr;
use linear::Linear;
use notation::Notation;
use typeset::{Markup, typeset};

pub use condition::Condition;
pub use evaluate::approximate::Approximate;
pub use evaluate::arithmetic::{add, divide, multiply, power};
pub use evaluate::budget::{Budget, Fault, Limit, Undefined};
pub use evaluate::expand::Meaning;
pub use evaluate::real::Real;
pub use evaluate::{NO_VARIABLES, Summand, Variables};
pub use letters::{Letters, Words};
pub use parameter::{MAX_NAMED_SIDES, Parameter, Point};
pub use pasted::{Kind, Start, Surroundings};
pub use prove::{Generating, Goal, Growth, Unproved, difference, prove};
pub use region::{Region, Residue};
pub use typeset::phrase::{Fragment, Phrase};
pub use typeset::statement::Statement;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    expr: Expr,
    notation: Notation,
    /// Letters that would have stood for a parameter, had a series not taken them as its index.
    taken: Vec<(char, Parameter)>,
}

impl Formula {
    /// A formula alone, though it may have a heading. Text that says more is refused.
    pub fn parse(text: &str, letters: &Letters) -> Result<Self> {
        match Self::pasted(text, letters)? {
            (formula, Surroundings { kind: Kind::Direct, condition: None, equals, starts, .. })
                if equals.is_empty() && starts.is_empty() =>
            {
                Ok(formula)
            }
            _ => Err(Error::new(
                "only a claim can have a condition, a chain of equals or earlier terms",
            )
            .help("write the formula alone")
            .at(0..text.len())),
        }
    }

    /// A formula with whatever surrounds it, such as `for n > 1` or `a(1) = 1`.
    pub fn pasted(text: &str, letters: &Letters) -> Result<(Self, Surroundings)> {
        pasted::read(text, letters)
    }

    /// The formula 0 in these letters, for callers that need only their notation.
    pub fn zero(letters: &Letters) -> Self {
        Self { expr: Expr::number(0u8), notation: letters.notation(|_| false), taken: Vec::new() }
    }

    /// Another formula in the letters of this one.
    pub fn restating(&self, other: &Self) -> Self {
        self.with_expr(other.expr.clone())
    }

    fn with_expr(&self, expr: Expr) -> Self {
        Self { expr, notation: self.notation.clone(), taken: Vec::new() }
    }

    /// With `n - 1` in place of n, for a move of n by −1.
    pub fn shifted(&self, moves: &[(Parameter, i64)]) -> Self {
        let mut shifted = self.clone();
        shifted.expr.shift(moves);
        shifted
    }

    /// The moves that lead to each term that a recurrence refers to, if all are plain shifts.
    pub fn earlier_terms(&self) -> Option<Vec<Vec<(Parameter, i64)>>> {
        let (mut terms, mut pending) = (Vec::new(), vec![&self.expr]);
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Entry(_, keys) => terms.push(moves_of(keys)?),
                _ => pending.extend(expr.children()),
            }
        }
        Some(terms)
    }

    /// A recurrence, with a formula in place of each earlier term.
    pub fn with_earlier_terms(&self, term: impl Fn(&[(Parameter, i64)]) -> Self) -> Self {
        let mut whole = self.expr.clone();
        let mut pending = vec![&mut whole];
        while let Some(expr) = pending.pop() {
            match if let Expr::Entry(_, keys) = expr { moves_of(keys) } else { None } {
                Some(moves) => *expr = term(&moves).expr,
                None => pending.extend(expr.children_mut()),
            }
        }
        self.with_expr(whole)
    }

    /// Whether its letters name the sides of a box, even if it mentions none of them.
    pub fn has_named_sides(&self) -> bool {
        Parameter::axes().any(|axis| self.notation.name(axis) != axis.name() || self.mentions(axis))
    }

    pub fn mentions(&self, parameter: Parameter) -> bool {
        self.expr.contains(&Expr::Parameter(parameter))
    }

    /// Whether it takes a floor or a ceiling.
    pub fn rounds(&self) -> bool {
        self.expr
            .any(&|it| matches!(it, Expr::Call(expr::Function::Floor | expr::Function::Ceiling, _)))
    }

    /// Whether it needs this one of the caller's variables.
    pub fn uses(&self, variable: &str) -> bool {
        self.expr.any(&|expr| expr.is_variable(variable))
    }

    /// Text that parses back to this formula, given the same letters.
    pub fn plain(&self) -> String {
        typeset(&self.expr, &self.notation, Markup::Plain)
    }

    /// The same with a word for each parameter, which any letters can read and no index can hide.
    pub fn in_words(&self) -> String {
        typeset(&self.expr, &Notation::default(), Markup::Plain)
    }

    /// The same with raised exponents and fewer signs, for people to read: `(5ⁿ − 3ⁿ)/2`.
    pub fn pretty(&self) -> String {
        typeset(&self.expr, &self.notation, Markup::Pretty)
    }

    /// LaTeX for maths mode, with amsmath.
    pub fn latex(&self) -> String {
        typeset(&self.expr, &self.notation, Markup::Latex)
    }

    /// The letter or word by which this formula knows a parameter.
    pub fn symbol(&self, parameter: Parameter) -> String {
        typeset(&Expr::Parameter(parameter), &self.notation, Markup::Plain)
    }

    /// That letter or word as a phrase, which a page sets as mathematics.
    pub fn letter(&self, parameter: Parameter) -> Phrase {
        Phrase::of(&Expr::Parameter(parameter), &self.notation)
    }

    /// `a is the side and n is the dimension`, unless no letter needs explaining.
    pub fn legend(&self) -> Option<Phrase> {
        self.legend_for(&Region::default())
    }

    /// What its letters mean, and those that the conditions of this region use.
    pub fn meanings(&self, region: &Region) -> Phrase {
        let is_used = |&each: &Parameter| self.mentions(each) || region.has(each);
        let lettered = Parameter::every().filter(|&each| self.notation.name(each) != each.name());
        Phrase::listed(lettered.filter(is_used).map(|it| self.letter(it) + " is the " + it.noun()))
    }

    /// Those meanings, and a word on any letter that an index has taken.
    pub fn legend_for(&self, region: &Region) -> Option<Phrase> {
        let indices = self.taken.iter().map(|&(letter, parameter)| {
            Phrase::of(&Expr::Index(letter), &self.notation)
                + " is the index here, not the "
                + parameter.noun()
        });
        let parts = [self.meanings(region)].into_iter().chain(indices);
        let legend = Phrase::joined(parts.filter(|part| !part.is_empty()), "; ");
        (!legend.is_empty()).then_some(legend)
    }
}

fn moves_of(keys: &[Expr]) -> Option<Vec<(Parameter, i64)>> {
    keys.iter().map(|key| Linear::of(key)?.as_shift()).collect()
}

#[cfg(test)]
mod tests;
