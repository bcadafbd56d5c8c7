//! Whether a failing recurrence gives the right counts, but one place early or late.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::maths::derivation::claim::Claim;
use crate::maths::derivation::probe::{Probe, board_at};
use crate::maths::derivation::ranges::SweepRanges;
use crate::maths::derivation::trial::same;
use crate::maths::formula::Real;
use crate::maths::formula::{Budget, Kind, Parameter, Point, Variables};

const SHIFT_STEPS: u64 = 200_000_000;
/// With fewer terms, a shift may fit by chance.
const FEWEST_TERMS: usize = 3;

/// The terms that a recurrence would have if each were the count `by` further along.
struct Shifted<'a> {
    claim: &'a Claim,
    ranges: &'a SweepRanges<'a>,
    parameter: Parameter,
    by: i64,
    /// The values of the other parameters.
    point: Point,
    budget: &'a Budget,
}

/// `this is the count for dimension + 1`, if that fits every start value and board of the sweep.
pub fn describe(claim: &Claim, ranges: &SweepRanges, sweep: &[Probe]) -> Option<String> {
    let Kind::Recurrence(keys) = &claim.surroundings.kind else { return None };
    let (&[parameter], formula) = (&keys[..], claim.formula()?) else { return None };
    let budget = &Budget::new(SHIFT_STEPS);
    let fits = |&(by, _): &(i64, char)| {
        let mut matches = Vec::new();
        for probe in sweep.iter().filter(|&&probe| claim.admits(probe, budget).unwrap_or(false)) {
            let terms = Shifted { claim, ranges, parameter, by, point: probe.point(), budget };
            let given = claim.surroundings.starts.iter().map(|start| start.at[0].1);
            for key in given.chain(probe.point().get(parameter)) {
                let value = terms.start(key);
                let value =
                    value.or_else(|| formula.evaluate_with(terms.point, &terms, budget).ok());
                matches.extend(value.zip(terms.count(key)).map(|(x, y)| same(&x, &y)));
            }
        }
        matches.len() >= FEWEST_TERMS && !matches.contains(&false) && budget.spend(1).is_ok()
    };
    let (_, sign) = [(1, '+'), (-1, '−')].into_iter().find(fits)?;
    Some(format!("this is the count for {} {sign} 1", parameter.name()))
}

impl Shifted<'_> {
    fn start(&self, key: u64) -> Option<BigRational> {
        let point = self.ranges.placed(self.point, &[(self.parameter, key)])?;
        self.claim.start(|parameter| point.get(parameter))?.value.evaluate(point, self.budget).ok()
    }

    fn count(&self, key: u64) -> Option<BigRational> {
        let moved = [(self.parameter, key.checked_add_signed(self.by)?)];
        let point = self.ranges.placed(self.point, &moved)?;
        let board = board_at(point, self.ranges.like)?;
        self.claim.quantity().count(Probe::at(&board, point), self.budget).ok()?
    }
}

impl Variables for Shifted<'_> {
    fn number(&self, _: &str) -> Option<Real> {
        None
    }

    fn entry(&self, _: &str, keys: &[BigInt]) -> Option<Real> {
        let key = u64::try_from(keys.first()?).ok()?;
        self.start(key).or_else(|| self.count(key)).map(Real::Exact)
    }
}
