//! A condition as alternatives that have no `or` and no `not`, so that each is close to one region.

use super::Region;
use super::stated::LARGEST_MODULUS;
use crate::maths::formula::expr::{Expr, Relation, Test};
use crate::maths::formula::linear::Bound;
use crate::maths::formula::{Condition, Parameter};

const MOST_BRANCHES: usize = 64;
/// A lower bound far below any that a condition can state.
const FAR_BELOW: i128 = 1 << 100;

impl Condition {
    /// Conditions whose parts are joined only by `and`. A board meets this condition exactly if
    /// it meets one of them. `None` if there would be too many.
    pub fn branches(&self) -> Option<Vec<Self>> {
        let branch = |parts| Self { test: Test::all(parts), notation: self.notation.clone() };
        Some(branches(&self.test, true)?.into_iter().map(branch).collect())
    }

    /// Whether one of its parts is about this parameter and no other, as `a ≥ 3` is.
    pub fn restricts_alone(&self, parameter: Parameter) -> bool {
        let is_own = |expr: &Expr| *expr == Expr::Parameter(parameter);
        let is_other = |expr: &Expr| matches!(expr, Expr::Parameter(_)) && !is_own(expr);
        self.parts().iter().any(|part| part.any(&is_own) && !part.any(&is_other))
    }

    /// Whether one of its parts starts the parameter at 1 or less, as `a > 0` and `a = 1` do.
    pub fn starts_from_one(&self, parameter: Parameter) -> bool {
        let own = Some(parameter);
        let unbounded =
            Region::default().bounded(Bound { upper: None, lower: own, gap: FAR_BELOW });
        let comparisons = self.parts().iter().filter(|part| matches!(part, Test::Compare(..)));
        comparisons
            .filter_map(|part| unbounded.clone().passing(part).gap(None, own))
            .any(|gap| (-1..FAR_BELOW).contains(&gap))
    }
}

/// The ways for a test to have this truth value, each as a list of simple tests that must all hold.
fn branches(test: &Test, truth: bool) -> Option<Vec<Vec<Test>>> {
    let found = match (test, truth) {
        (Test::Not(inner), _) => branches(inner, !truth)?,
        (Test::Any(parts), true) | (Test::All(parts), false) => {
            parts.iter().map(|part| branches(part, truth)).collect::<Option<Vec<_>>>()?.concat()
        }
        (Test::All(parts), true) | (Test::Any(parts), false) => {
            parts.iter().try_fold(vec![Vec::new()], |earlier, part| {
                let own = branches(part, truth)?;
                let extended = |start: &Vec<Test>| {
                    Vec::from_iter(own.iter().map(|end| [&start[..], end].concat()))
                };
                (earlier.len() * own.len() <= MOST_BRANCHES)
                    .then(|| earlier.iter().flat_map(extended).collect())
            })?
        }
        (Test::Compare(left, relation, right), _) => {
            let compared = |relation| vec![Test::Compare(left.clone(), relation, right.clone())];
            match if truth { *relation } else { relation.negated() } {
                Relation::Differs => vec![compared(Relation::Below), compared(Relation::Above)],
                relation => vec![compared(relation)],
            }
        }
        (&Test::Remainder { of: ref of @ Expr::Parameter(_), modulus, remainder }, false)
            if modulus <= LARGEST_MODULUS =>
        {
            let leaving = |remainder| vec![Test::Remainder { of: of.clone(), modulus, remainder }];
            (0..modulus).filter(|&other| other != remainder).map(leaving).collect()
        }
        (_, true) => vec![vec![test.clone()]],
        (_, false) => vec![vec![Test::Not(Box::new(test.clone()))]],
    };
    (found.len() <= MOST_BRANCHES).then_some(found)
}
