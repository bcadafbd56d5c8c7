//! Proves two formulas equal on a region, by bringing both to one normal form.
//!
//! No value is ever sampled. A step that needs a divisor not to vanish, or a range not to run
//! backwards, is taken only once `facts` has shown that for the whole region. Where it cannot, an
//! edge of the region is cut off and proved apart.

mod facts;
mod form;
mod polynomial;
mod ratio;
mod reduce;
mod summation;
mod written;

use std::fmt;

use serde::Serialize;

use super::expr::{Expr, Function, Relation};
use super::statement::Statement;
use super::{Budget, Extent, Formula, Limit, Region};
use crate::base::diagnostic::listed;
use polynomial::{Polynomial, Symbol};
use reduce::{Reducer, Removal};
use summation::Method;
use written::written;

const MAX_CASES_APART: usize = 12;
const PROOF_STEPS: u64 = 40_000_000;

/// What a formula is to be shown equal to.
pub struct Goal<'a> {
    pub formula: &'a Formula,
    /// Why that formula is known to be right. It opens the proof.
    pub reason: &'a str,
    /// Whether all its values are whole numbers.
    pub is_whole: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Proof {
    /// One each for the side, the dimension and the length.
    pub conditions: [Statement; 3],
    pub steps: Vec<Statement>,
    /// The boards that meet the conditions, for tests to try the proof on.
    #[cfg(test)]
    #[serde(skip)]
    pub region: Region,
}

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproved {
    OutsideClass,
    SpecialCases,
    TooLarge,
    FormsDiffer,
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutsideClass => "it is outside the class of formulas that the algebra can reduce",
            Self::SpecialCases => {
                "a divisor may vanish, or a range or a sign may turn, on some board"
            }
            Self::TooLarge => "the algebra grew too large",
            Self::FormsDiffer => {
                "its normal form differs from the count's, so it may well fail on a board not tried"
            }
        })
    }
}

/// What stops one attempt.
#[derive(Debug)]
enum Obstacle {
    /// The sign of this could not be settled.
    Doubt(Polynomial),
    Outside,
    TooLarge,
    FormsDiffer,
}

impl From<Limit> for Obstacle {
    fn from(_: Limit) -> Self {
        Self::TooLarge
    }
}

/// A part of the region on which both sides were found to have one normal form.
struct Case {
    region: Region,
    removals: Vec<Removal>,
    form: Expr,
}

pub fn prove(formula: &Formula, goal: &Goal, region: Region) -> Result<Proof, Unproved> {
    // If x equals a whole number then so does ⌊x⌋, which covers Python's `… // 2`.
    let unrounded = match &formula.expr {
        Expr::Call(Function::Floor | Function::Ceiling, inside) if goal.is_whole => &inside[0],
        expr => expr,
    };
    let cases = cases(unrounded, &goal.formula.expr, region)?;
    let notation = &formula.notation;
    let mut steps = Vec::new();
    let mut say = |sentence: String, first: &Expr, second: Option<&Expr>| {
        let rest = second.map(|second| (Relation::Equals, second.clone())).into_iter().collect();
        steps.push(Statement { sentence, first: first.clone(), rest, notation: notation.clone() });
    };
    say(goal.reason.to_owned(), &goal.formula.expr, None);
    for (place, case) in cases.iter().enumerate() {
        let within = listed(case.region.restrictions(notation).map(|condition| condition.plain()));
        let opening = |words: &str| match cases.len() {
            1 => words[..1].to_uppercase() + &words[1..],
            _ => format!("Where {within}, {words}"),
        };
        if place > 0 {
            say(opening("which is checked apart, both reduce to"), &case.form, None);
            continue;
        }
        for removal in &case.removals {
            say(opening(&removal.reason()), &removal.series, Some(&removal.value));
        }
        say(
            opening("after collecting terms, the formula and the count are both"),
            &case.form,
            None,
        );
    }
    if *unrounded != formula.expr {
        say(
            "The count is whole, so rounding changes nothing".into(),
            &formula.expr,
            Some(unrounded),
        );
    }
    Ok(Proof {
        conditions: region.conditions(notation),
        steps,
        #[cfg(test)]
        region,
    })
}

/// Cases that cover the region, the general one first.
fn cases(claimed: &Expr, known: &Expr, region: Region) -> Result<Vec<Case>, Unproved> {
    let budget = &Budget::new(PROOF_STEPS);
    let (mut pending, mut cases) = (vec![region.tightened()], Vec::new());
    while let Some(region) = pending.pop() {
        match case(claimed, known, region, budget) {
            Ok(case) => cases.push(case),
            Err(Obstacle::Doubt(doubt)) => {
                let parts = region.split(|parameter| doubt.mentions(Symbol::of(parameter)));
                let has_room = cases.len() + pending.len() < MAX_CASES_APART;
                pending.extend(parts.filter(|_| has_room).ok_or(Unproved::SpecialCases)?);
            }
            Err(Obstacle::Outside) => return Err(Unproved::OutsideClass),
            Err(Obstacle::TooLarge) => return Err(Unproved::TooLarge),
            Err(Obstacle::FormsDiffer) => return Err(Unproved::FormsDiffer),
        }
    }
    Ok(cases)
}

fn case(claimed: &Expr, known: &Expr, region: Region, budget: &Budget) -> Result<Case, Obstacle> {
    let mut reducer = Reducer::new(region, budget);
    let (claimed, known) = (reducer.reduce(claimed)?, reducer.reduce(known)?);
    let form = written(&known, &[]);
    match claimed.minus(known, budget)?.0.is_empty() {
        true => Ok(Case { region, removals: reducer.removals, form }),
        false => Err(Obstacle::FormsDiffer),
    }
}

impl Removal {
    fn reason(&self) -> String {
        let name = |method: &Method| match method {
            Method::BinomialTheorem => "the binomial theorem",
            Method::GeometricSeries => "the geometric series",
            Method::SumsOfPowers => "the formulas for sums of powers",
        };
        match self.methods.is_empty() {
            true => "writing out the terms".to_owned(),
            false => format!("by {}", listed(self.methods.iter().map(name))),
        }
    }
}

/// `left − right` and `right − left` with their terms collected, as they are in high dimensions.
/// They are guesses until they have been checked.
pub fn difference(left: &Formula, right: &Formula, mut region: Region) -> Option<[Formula; 2]> {
    if let Extent::From(least) = &mut region.dimension {
        *least += MAX_CASES_APART as u64;
    }
    let budget = &Budget::new(PROOF_STEPS / 4);
    let mut reducer = Reducer::new(region.tightened(), budget);
    let excess = reducer.reduce(&left.expr).ok()?;
    let excess = excess.minus(reducer.reduce(&right.expr).ok()?, budget).ok()?;
    let formula = |form| Formula {
        expr: written(&form, &[]),
        notation: left.notation.clone(),
        taken: Vec::new(),
    };
    Some([excess.clone(), excess.negated()].map(formula))
}
