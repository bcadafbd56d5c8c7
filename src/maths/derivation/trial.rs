//! One claim against the count at one probe.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::claim::{Claim, Content, Misfit};
use super::judgement::Counterexample;
use super::probe::{Probe, board_at};
use super::ranges::SweepRanges;
use crate::base::diagnostic::Result;
use crate::maths::formula::{Budget, Fault, Kind, Parameter, Undefined, Variables};
use crate::maths::formula::{Limit, Real};

pub enum Trial {
    Agrees,
    Differs(Box<Counterexample>),
    Skipped(Skip),
}

/// Why a board of the sweep is not tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    Misfit(Misfit),
    Condition,
    NoCount,
    NoEarlierTerm,
    NoValue,
    /// It makes the whole claim an error.
    Approximate,
}

impl Skip {
    /// The reason in words, to follow a phrase such as "24 boards".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Misfit(Misfit::UnequalSides) => {
                "where the sides are unequal, since the formula uses the one side of a cube (name the sides of a box with `sides`)"
            }
            Self::Misfit(Misfit::FewAxes) => "with fewer axes than the formula names",
            Self::Condition => "outside its condition",
            Self::NoCount => "where there is no such count",
            Self::NoValue => "where its columns have no value",
            Self::Approximate => "where a value is approximate",
            Self::NoEarlierTerm => "where the sweep has no earlier term to start from",
        }
    }
}

/// A claim, with the sweep that tells a recurrence or a series which way to run.
#[derive(Clone, Copy)]
pub struct Tester<'a> {
    pub claim: &'a Claim,
    pub ranges: Option<&'a SweepRanges<'a>>,
}

/// The counts that a recurrence refers to.
struct Earlier<'a> {
    tester: Tester<'a>,
    keys: &'a [Parameter],
    probe: Probe<'a>,
    budget: &'a Budget,
}

impl Tester<'_> {
    /// As [`Self::trial`], but a probe outside the claim's condition is skipped.
    pub fn admitted_trial(&self, probe: Probe, budget: &Budget) -> Result<Trial> {
        match self.claim.admits(probe, budget)? {
            true => self.trial(probe, budget),
            false => Ok(Trial::Skipped(Skip::Condition)),
        }
    }

    /// Compares the claim with the count. It is an error only if a limit is reached.
    pub fn trial(&self, probe: Probe, budget: &Budget) -> Result<Trial> {
        let actual = match self.claim.quantity().value(probe, budget)? {
            Some(Real::Exact(actual)) => actual,
            Some(Real::Inexact(_)) => return Ok(Trial::Skipped(Skip::Approximate)),
            None => return Ok(Trial::Skipped(Skip::NoCount)),
        };
        let claimed = match &self.claim.evaluated_by {
            Some(own) => match own.value(probe.board, budget)? {
                Some(value) => value.exact().map_err(Fault::from),
                None => return Ok(Trial::Skipped(Skip::NoValue)),
            },
            None => self.claimed(probe, budget),
        };
        let claimed = match claimed {
            Err(Fault::Limit(Limit::Approximate)) => return Ok(Trial::Skipped(Skip::Approximate)),
            Ok(claimed) if same(&claimed, &actual) => return Ok(Trial::Agrees),
            Ok(claimed) => Ok(claimed),
            Err(Fault::Undefined(Undefined::Missing)) if self.claim.is_recurrence() => {
                return Ok(Trial::Skipped(Skip::NoEarlierTerm));
            }
            Err(Fault::Undefined(why)) => Err(why),
            Err(Fault::Limit(limit)) => return Err(limit.refusal(&self.claim.called, probe.board)),
        };
        let (board, delta) = (probe.board.clone(), probe.delta);
        Ok(Trial::Differs(Box::new(Counterexample {
            board,
            delta,
            claimed,
            actual,
            is_beyond_sweep: false,
        })))
    }

    pub fn claimed(&self, probe: Probe, budget: &Budget) -> Result<BigRational, Fault> {
        let formula = match &self.claim.content {
            Content::Values(values) => {
                return Ok(values.get(probe.place).ok_or(Undefined::Missing)?.clone());
            }
            Content::Formula(formula) => formula,
        };
        let point = probe.point();
        if let Some(start) = self.claim.start(|parameter| point.get(parameter)) {
            return start.value.evaluate(point, budget);
        }
        match &self.claim.surroundings.kind {
            Kind::Direct => formula.evaluate(point, budget),
            Kind::Recurrence(keys) => {
                let value = formula.evaluate_with(
                    point,
                    &Earlier { tester: *self, keys, probe, budget },
                    budget,
                );
                // An earlier term may be missing only because the budget ran out.
                budget.spend(1)?;
                value
            }
            Kind::Generating(series) => series.coefficient(
                point.get(self.running()).ok_or(Undefined::Missing)?,
                point,
                budget,
            ),
        }
    }

    /// The parameter that the powers of a generating function stand for: one that the sweep varies
    /// and the function does not mention, and the dimension if that is one.
    pub fn running(&self) -> Parameter {
        let is_free = |ranges: &SweepRanges, each| {
            !ranges
                .with_followers(&[(each, 1)])
                .iter()
                .any(|&(moved, _)| self.claim.formula().is_some_and(|it| it.mentions(moved)))
        };
        let free = self.ranges.into_iter().flat_map(|ranges| {
            ranges.varied().into_iter().filter(move |&each| is_free(ranges, each))
        });
        free.min_by_key(|&each| each != Parameter::Dimension).unwrap_or(Parameter::Dimension)
    }
}

impl Variables for Earlier<'_> {
    fn number(&self, _: &str) -> Option<Real> {
        None
    }

    /// A start value, or else the count, as far down as the sweep goes.
    fn entry(&self, _: &str, keys: &[BigInt]) -> Option<Real> {
        let Tester { claim, ranges } = self.tester;
        let at = self
            .keys
            .iter()
            .zip(keys)
            .map(|(&parameter, key)| Some((parameter, u64::try_from(key).ok()?)));
        let (at, ranges) = (at.collect::<Option<Vec<_>>>()?, ranges?);
        let point = ranges.placed(self.probe.point(), &at)?;
        if let Some(start) = claim.start(|parameter| point.get(parameter)) {
            return start.value.evaluate(point, self.budget).ok().map(Real::Exact);
        }
        let is_swept = |&(parameter, key): &(Parameter, u64)| {
            ranges.steps.get(&parameter).is_some_and(|steps| key >= steps.least)
        };
        let board = board_at(point, ranges.like).filter(|_| at.iter().all(is_swept))?;
        claim.quantity().value(Probe::at(&board, point), self.budget).ok()?
    }
}

/// Equality of fractions in lowest terms. The library's own test divides, and recurses.
pub fn same(left: &BigRational, right: &BigRational) -> bool {
    left.numer() == right.numer() && left.denom() == right.denom()
}
