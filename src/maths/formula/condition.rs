//! Formulas compared, and the comparisons joined by `and`, `or` and `not`.

use num_bigint::BigInt;
use num_integer::Integer;

use super::evaluate::Evaluator;
use super::evaluate::budget::MAX_WORK;
use super::expr::{Expr, Relation, Test};
use super::notation::Notation;
use super::typeset::{Markup, typeset_test};
use super::{Budget, Fault, Letters, Parameter, Point, Undefined, Variables, parse};
use crate::base::diagnostic::Result;

/// A variable that has this word may be any other, so only a test for this word itself is settled.
const UNKNOWN: &str = "unknown";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub(super) test: Test,
    pub(super) notation: Notation,
}

impl Condition {
    pub fn parse(text: &str, letters: &Letters) -> Result<Self> {
        let (test, notation) = parse::condition(&parse::Passage::whole(text), letters)?;
        Ok(Self { test, notation })
    }

    pub fn mentions(&self, parameter: Parameter) -> bool {
        self.test.any(&|expr| *expr == Expr::Parameter(parameter))
    }

    /// The condition without those parts, joined by `and`, that mention any of these parameters.
    pub fn without(&self, parameters: &[Parameter]) -> Self {
        let is_one = |expr: &Expr| parameters.iter().any(|&each| *expr == Expr::Parameter(each));
        let kept = self.parts().iter().filter(|part| !part.any(&is_one));
        Self { test: Test::all(kept.cloned().collect()), notation: self.notation.clone() }
    }

    /// Whether it sets this parameter to a formula in the others, as `length = side - 1` does.
    pub fn determines(&self, parameter: Parameter) -> bool {
        let own = Expr::Parameter(parameter);
        let may_depend =
            |expr: &Expr| *expr == own || matches!(expr, Expr::Variable(_) | Expr::Entry(..));
        let sets = |one: &Expr, other: &Expr| *one == own && !other.any(&may_depend);
        self.parts().iter().any(|part| {
            matches!(part, Test::Compare(left, Relation::Equals, right) if sets(left, right) || sets(right, left))
        })
    }

    pub(super) fn parts(&self) -> &[Test] {
        if let Test::All(parts) = &self.test { parts } else { std::slice::from_ref(&self.test) }
    }

    /// Whether it needs this one of the caller's variables.
    pub fn uses(&self, variable: &str) -> bool {
        self.test.any(&|expr| expr.is_variable(variable))
    }

    /// Text that parses back to this condition, given the same letters.
    pub fn plain(&self) -> String {
        typeset_test(&self.test, &self.notation, Markup::Plain)
    }

    /// Whether it holds. With an undefined part it is undefined, unless another part settles it:
    /// `dimension = 1 or growth > 5` holds in dimension 1, which has no growth.
    pub fn evaluate_with(
        &self,
        point: Point,
        variables: &dyn Variables,
        budget: &Budget,
    ) -> Result<bool, Fault> {
        budget.lend(MAX_WORK, |budget| Evaluator::new(&point, variables, budget).truth(&self.test))
    }
}

impl Evaluator<'_> {
    fn truth(&mut self, test: &Test) -> Result<bool, Fault> {
        match test {
            Test::Compare(left, relation, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                Ok(relation.admits(left.compare(&right, self.budget)?))
            }
            Test::Word { variable, relation, word } => {
                let actual = self.variables.word(variable).ok_or(Undefined::Missing)?;
                if actual == UNKNOWN && **word != *UNKNOWN {
                    return Err(Undefined::Unknown.into());
                }
                Ok((actual == *word) == (*relation == Relation::Equals))
            }
            Test::Remainder { of, modulus, remainder } => {
                let value = self.value(of)?.exact()?;
                let rest = value.numer().mod_floor(&BigInt::from(*modulus));
                Ok(value.is_integer() && rest == BigInt::from(*remainder))
            }
            Test::Not(inner) => Ok(!self.truth(inner)?),
            Test::All(parts) => self.settled_by(false, parts),
            Test::Any(parts) => self.settled_by(true, parts),
        }
    }

    /// Gives `decisive` if any part has that truth value, even where other parts are undefined.
    fn settled_by(&mut self, decisive: bool, parts: &[Test]) -> Result<bool, Fault> {
        let mut outcome = Ok(!decisive);
        for part in parts {
            match self.truth(part) {
                Ok(truth) if truth == decisive => return Ok(decisive),
                Ok(_) => {}
                Err(Fault::Limit(limit)) => return Err(limit.into()),
                Err(undefined) => outcome = Err(undefined),
            }
        }
        outcome
    }
}
