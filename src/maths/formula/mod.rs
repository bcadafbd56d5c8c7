//! Formulas: parse, evaluate, typeset and prove.
//!
//! - [`Formula::parse`] reads text with some [`Letters`]. An error has a span in that text, and no
//!   source.
//! - [`Formula::evaluate`] gives the exact value at a [`Point`], within a [`Budget`], or a [`Fault`].
//! - For a column, add names by [`Letters::with_variables`], ask [`Formula::uses`], and supply
//!   their values to [`Formula::evaluate_with`].
//! - [`Formula::plain`] and [`Formula::latex`] show how it was read; [`Formula::legend`] says what
//!   its letters mean.
//! - A [`Condition`] compares formulas, and is read and evaluated in the same way.
//! - [`prove`] shows two formulas equal on a [`Region`], in steps fit to print.

mod arithmetic;
mod budget;
mod condition;
mod evaluate;
mod expr;
mod letters;
mod notation;
mod parameter;
mod parse;
mod prove;
mod region;
mod spelling;
mod statement;
mod typeset;

use crate::base::diagnostic::{Result, listed};
use expr::Expr;
use notation::Notation;
use typeset::{Markup, typeset};

pub use arithmetic::{add, divide, multiply};
pub use budget::{Budget, Fault, Limit, Undefined};
pub use condition::Condition;
pub use evaluate::{NO_VARIABLES, Variables};
pub use letters::Letters;
pub use parameter::{MAX_NAMED_SIDES, Parameter, Point};
pub use parse::heading;
pub use prove::{Goal, Proof, Unproved, difference, prove};
pub use region::{Extent, Lengths, Region};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    expr: Expr,
    notation: Notation,
    /// Letters that would have stood for a parameter, had a series not taken them as its index.
    taken: Vec<(char, Parameter)>,
}

impl Formula {
    pub fn parse(text: &str, letters: &Letters) -> Result<Self> {
        parse::parse(text, letters)
    }

    pub fn mentions(&self, parameter: Parameter) -> bool {
        self.expr.contains(&Expr::Parameter(parameter))
    }

    /// Whether it needs this one of the caller's variables.
    pub fn uses(&self, variable: &str) -> bool {
        self.expr.any(&|expr| expr.is_variable(variable))
    }

    /// Text that parses back to this formula, given the same letters.
    pub fn plain(&self) -> String {
        typeset(&self.expr, &self.notation, Markup::Plain)
    }

    /// LaTeX for maths mode, with amsmath.
    pub fn latex(&self) -> String {
        typeset(&self.expr, &self.notation, Markup::Latex)
    }

    /// The letter or word by which this formula knows a parameter.
    pub fn symbol(&self, parameter: Parameter) -> String {
        typeset(&Expr::Parameter(parameter), &self.notation, Markup::Plain)
    }

    /// `a is the side and n is the dimension`, unless no letter needs explaining.
    pub fn legend(&self) -> Option<String> {
        let mentioned = Parameter::every().filter(|&parameter| self.mentions(parameter));
        let meanings = listed(mentioned.filter_map(|parameter| {
            let name = self.notation.name(parameter);
            (name != parameter.name()).then(|| format!("{name} is the {}", parameter.noun()))
        }));
        let indices = self.taken.iter().map(|(letter, parameter)| {
            format!("{letter} is the index here, not the {}", parameter.noun())
        });
        let parts: Vec<String> =
            [meanings].into_iter().chain(indices).filter(|part| !part.is_empty()).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

#[cfg(test)]
mod tests;
