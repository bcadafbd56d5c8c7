//! Proves two formulas equal on a region, by bringing both to one normal form.
//!
//! No value is ever sampled. A step that needs a divisor not to vanish, or a range not to run
//! backwards, is taken only once `facts` has shown that for the whole region. Where it cannot, the
//! region is cut, and each part is proved apart.

mod cancel;
mod cases;
mod clear;
mod facts;
mod form;
mod generating;
mod obstacle;
mod polynomial;
mod python;
mod reduce;
mod refute;
mod series;
mod simplify;
mod written;

use clear::Count;

use super::expr::{Expr, Function, Relation};
use super::notation::Notation;
use super::{Budget, Formula, Phrase, Region, Statement};
use cases::{Cases, by_cases};
use obstacle::Obstacle;
use reduce::{Note, Reducer};
use written::written;

pub use generating::Generating;
pub use obstacle::Unproved;
pub use simplify::{Growth, difference};

const PROOF_STEPS: u64 = 40_000_000;

/// What a formula is to be shown equal to.
pub struct Goal<'a> {
    pub formula: &'a Formula,
    /// A divisor in that formula that the caller knows to be nowhere zero.
    pub divisor: Option<&'a Formula>,
    /// Whether all its values are whole numbers.
    pub is_whole: bool,
    /// Whether it is known to have a value throughout the region. A user's formula may divide by 0.
    pub is_defined: bool,
}

/// How both sides were found to have one normal form on part of the region.
struct Working {
    notes: Vec<Note>,
    form: Expr,
    /// The count by which both were multiplied, and how many times.
    cleared: Option<(Expr, i32)>,
}

/// The steps from the goal's formula to this one. There are none if the two are the same.
pub fn prove(formula: &Formula, goal: &Goal, region: &Region) -> Result<Vec<Statement>, Unproved> {
    if goal.is_defined && formula.expr == goal.formula.expr {
        return Ok(Vec::new());
    }
    let (notation, budget) = (&formula.notation, &Budget::new(PROOF_STEPS));
    let attempt = |claimed: &Expr| {
        let cases =
            by_cases(region, |part| working(claimed, goal, Reducer::new(part, notation, budget)))?;
        Ok::<_, Obstacle>(steps(cases, region, notation))
    };
    // If x equals a whole number then so does ⌊x⌋, which covers Python's `… // 2`.
    if let Expr::Call(Function::Floor | Function::Ceiling, inside) = &formula.expr
        && goal.is_whole
        && let Ok(mut steps) = attempt(&inside[0])
    {
        let sentence = "The count is whole, so rounding changes nothing";
        steps.push(Statement::equal(sentence, formula, &[&formula.with_expr(inside[0].clone())]));
        return Ok(steps);
    }
    attempt(&formula.expr).or_else(|obstacle| {
        // Too large to expand, it may still be the closed form with the fixed values put in.
        let is_same = goal.is_defined
            && formula.restating(goal.formula).simplified(region).expr == formula.expr;
        let sentence = "With the fixed values put in, and terms collected, that is the formula";
        is_same.then(|| vec![Statement::equal(sentence, formula, &[])]).ok_or(obstacle.into())
    })
}

fn working(claimed: &Expr, goal: &Goal, mut reducer: Reducer) -> Result<Working, Obstacle> {
    let count = goal.divisor.map(|divisor| Count::of(&divisor.expr, &mut reducer)).transpose()?;
    let (claimed, known, cleared) = match count.flatten() {
        Some(count) => {
            let claimed = count.quotient(claimed, &mut reducer)?;
            let known = count.quotient(&goal.formula.expr, &mut reducer)?;
            let power = claimed.power.max(known.power).max(0);
            let mut cleared = |quotient| count.reduced(quotient, power, &mut reducer);
            let divisor = written(&count.form, &[]);
            (cleared(claimed)?, cleared(known)?, (power > 0).then_some((divisor, power)))
        }
        None => (reducer.reduce(claimed)?, reducer.reduce(&goal.formula.expr)?, None),
    };
    let form = written(&known, &[]);
    match claimed.minus(known, reducer.facts.budget)? {
        excess if excess.0.is_empty() => Ok(Working { notes: reducer.notes, form, cleared }),
        excess => Err(excess.alternation().unwrap_or(Obstacle::FormsDiffer)),
    }
}

fn steps(cases: Cases<Working>, region: &Region, notation: &Notation) -> Vec<Statement> {
    let mut steps = Vec::new();
    let mut say = |sentence: Phrase, first: Expr, second: Option<Expr>| {
        let rest = second.map(|second| (Relation::Equals, second)).into_iter().collect();
        steps.push(Statement::chain(sentence, first, rest, notation));
    };
    for obstacle in cases.obstacles {
        match obstacle {
            Obstacle::UnknownSign(what, doubt) => {
                say(what.reason().into(), written(&doubt.into(), &[]), None)
            }
            Obstacle::Remainder(parameter, modulus) => {
                let why = format!(
                    "The working depends on the remainder when the following is divided by {modulus}, so each remainder is checked apart"
                );
                say(why.into(), Expr::Parameter(parameter), None);
            }
            _ => {}
        }
    }
    for (part, Working { notes, form, cleared }) in cases.parts {
        let within = part.beyond(region, notation);
        let opening = |words: Phrase| match within.is_empty() {
            true => words.capitalised(),
            false => Phrase::from("Where ") + within.clone() + ", " + words,
        };
        for note in notes {
            say(opening(note.reason), note.part, Some(note.value));
        }
        if let Some((count, power)) = cleared {
            let multiplier =
                if power == 1 { count } else { count.power(Expr::number(power.unsigned_abs())) };
            say(
                opening("multiply both by the following, which is positive".into()),
                multiplier,
                None,
            );
        }
        let both = "after collecting terms, the formula and the count are both";
        say(opening(both.into()), form, None);
    }
    steps
}
