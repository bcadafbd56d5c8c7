//! The normal form put to other uses: a formula at its simplest, and what its terms grow like.

use num_rational::BigRational;

use super::PROOF_STEPS;
use super::cancel::cancelled;
use super::cases::{MAX_CASES, by_cases};
use super::clear::Count;
use super::form::{Form, Reduced};
use super::polynomial::Symbol;
use super::reduce::Reducer;
use super::written::{reads_well, written};
use crate::base::exact::whole;
use crate::maths::formula::expr::Expr;
use crate::maths::formula::notation::Notation;
use crate::maths::formula::typeset::{Markup, typeset};
use crate::maths::formula::{Budget, Formula, Parameter, Phrase, Region};

/// Up to this length, a polynomial reads better multiplied out.
const READABLE_BYTES: usize = 200;

/// A formula on part of a region.
#[derive(Clone, Debug)]
pub struct Piece {
    /// What sets the part apart: `a is even`. It is empty for the whole region.
    pub condition: Phrase,
    pub formula: Formula,
}

/// A sequence is a sum of terms p(n)·baseⁿ, where p has this degree, on each class of remainders
/// by the period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    pub base: BigRational,
    pub degree: u16,
    pub period: u64,
}

impl Formula {
    /// The formula with its terms collected, in as many pieces as that takes.
    pub fn pieces(&self, region: &Region) -> Option<Vec<Piece>> {
        let piece = |(part, form): (Region, Form)| Piece {
            condition: part.beyond(region, &self.notation),
            formula: self.shortest(Some(form), &part),
        };
        Some(self.forms(region)?.into_iter().map(piece).collect())
    }

    /// One formula for the whole region: collected if that reads well, and otherwise as it stands,
    /// with each part collected that gets shorter and has no parameter as an exponent.
    pub fn simplified(&self, region: &Region) -> Self {
        let budget = &Budget::new(PROOF_STEPS / 4);
        let mut reducer = Reducer::new(region, &self.notation, budget);
        self.shortest(reducer.reduce(&self.expr).ok(), region)
    }

    /// As one quotient, over a power of a count that is nowhere 0.
    pub fn over_power_of(&self, count: &Self, region: &Region) -> Option<Self> {
        let budget = &Budget::new(PROOF_STEPS);
        let reducer = &mut Reducer::new(region, &self.notation, budget);
        let count = Count::of(&count.expr, reducer).ok()??;
        let quotient = count.quotient(&self.expr, reducer).ok()?;
        let power = quotient.power.max(0);
        let top = written(&count.reduced(quotient, power, reducer).ok()?, &[]);
        let bottom = written(&count.form, &[]).power(Expr::number(power.unsigned_abs()));
        Some(self.with_expr(cancelled(&top.over(bottom))))
    }

    /// The normal form, unless the formula as it stands reads better once it is tidied.
    fn shortest(&self, form: Option<Form>, region: &Region) -> Self {
        let length = |formula: &Self| formula.plain().len();
        let has_powers = form.as_ref().is_some_and(|form| form.as_ratio().is_none());
        let collected = form.filter(reads_well).map(|form| self.with_expr(written(&form, &[])));
        if let Some(collected) =
            collected.as_ref().filter(|it| !has_powers && length(it) <= READABLE_BYTES)
        {
            return collected.clone();
        }
        let mut tidied = self.with_expr(self.expr.clone());
        tidy(&mut tidied.expr, region, &self.notation, &Budget::new(PROOF_STEPS / 4));
        collected.filter(|it| length(it) <= length(&tidied)).unwrap_or(tidied)
    }

    /// How the formula grows along the one parameter that the region leaves free, if it obeys a
    /// linear recurrence with constant coefficients.
    pub fn growths(&self, region: &Region, parameter: Parameter) -> Option<Vec<Growth>> {
        let symbol = Symbol::of(parameter);
        let mut growths = Vec::new();
        for (part, form) in self.forms(region)? {
            for term in form.0 {
                let base =
                    term.bases.get(&symbol).map_or(Some(whole(1)), |base| base.as_constant())?;
                (term.binomials.is_empty() && term.coefficient.factors.is_empty()).then_some(())?;
                let degree = term.coefficient.top.degree(symbol);
                growths.push(Growth { base, degree, period: part.residue(parameter).modulus });
            }
        }
        Some(growths)
    }

    fn forms(&self, region: &Region) -> Option<Vec<(Region, Form)>> {
        let budget = &Budget::new(PROOF_STEPS / 2);
        let work = |part: &Region| -> Reduced {
            let form = Reducer::new(part, &self.notation, budget).reduce(&self.expr)?;
            form.alternation().map_or(Ok(form), Err)
        };
        Some(by_cases(region, work).ok()?.parts)
    }
}

fn tidy(expr: &mut Expr, region: &Region, notation: &Notation, budget: &Budget) {
    expr.children_mut().into_iter().for_each(|child| tidy(child, region, notation, budget));
    if matches!(expr, Expr::Product(_) | Expr::Power(..)) {
        *expr = cancelled(expr);
    }
    let length = |expr: &Expr| typeset(expr, notation, Markup::Plain).len();
    let is_leaf = expr.children().is_empty();
    // A share of the work each, so that one large power leaves some for the rest.
    let collected = budget
        .lend(PROOF_STEPS / 40, |budget| Reducer::new(region, notation, budget).reduce(expr).ok());
    let collected =
        collected.and_then(|form| form.as_ratio()).map(|ratio| written(&ratio.into(), &[]));
    if let Some(collected) = collected.filter(|new| is_leaf || length(new) <= length(expr)) {
        *expr = collected;
    }
}

/// `left − right` and `right − left` with their terms collected, as they are in high dimensions.
/// They are guesses until they have been checked.
pub fn difference(left: &Formula, right: &Formula, region: &Region) -> Option<[Formula; 2]> {
    let least = region.least(Parameter::Dimension) + MAX_CASES as u64;
    let high =
        Some(region.clone().from(Parameter::Dimension, least)).filter(|high| !high.is_empty());
    let budget = &Budget::new(PROOF_STEPS / 4);
    let mut reducer = Reducer::new(high.as_ref().unwrap_or(region), &left.notation, budget);
    let excess = reducer.reduce(&left.expr).ok()?;
    let excess = excess.minus(reducer.reduce(&right.expr).ok()?, budget).ok()?;
    Some([excess.clone(), excess.negated()].map(|form| left.with_expr(written(&form, &[]))))
}
