//! The closed form that a proof starts from.

use super::probe::Probe;
use super::quantity::Quantity;
use super::ranges::SweepRanges;
use crate::maths::formula::{self, Formula, Goal, Letters, Region, Statement, Unproved};
use crate::maths::metric::closed::ClosedForm;

/// A quantity on a family of boards, as a formula.
pub struct CountFormula {
    pub formula: Formula,
    /// The boards on which it is the count.
    pub region: Region,
    /// The argument for the formula, in words that lead up to it.
    pub reason: String,
    pub divisor: Option<Formula>,
    is_whole: bool,
    is_own: bool,
}

impl CountFormula {
    /// Every closed form of the quantity for this family of boards, the simplest first.
    pub fn all(quantity: &Quantity, ranges: &SweepRanges) -> impl Iterator<Item = Self> {
        quantity.closed_forms(&ranges.family()).into_iter().filter_map(
            move |ClosedForm { text, divisor, reason, region }| {
                let parse = |text: &str| Formula::parse(text, &Letters::default().with_delta());
                Some(Self {
                    formula: parse(&text).ok()?,
                    divisor: divisor.as_deref().map(parse).transpose().ok()?,
                    reason: match quantity.own() {
                        Some(_) => format!(
                            "{reason}. With the closed form of each count put in, {quantity} is"
                        ),
                        None => format!("{reason}, so the count of {quantity} is"),
                    },
                    region,
                    is_whole: quantity.is_whole(),
                    is_own: quantity.own().is_some(),
                })
            },
        )
    }

    /// The closed form that holds on the most boards of a sweep. A tie goes to the simplest.
    pub fn best(quantity: &Quantity, ranges: &SweepRanges, sweep: &[Probe]) -> Option<Self> {
        let mut best = (0, None);
        for known in Self::all(quantity, ranges) {
            let covered = sweep.iter().filter(|probe| known.region.contains(probe.point())).count();
            if covered == sweep.len() {
                return Some(known);
            } else if covered > best.0 {
                best = (covered, Some(known));
            }
        }
        best.1
    }

    /// The steps that show a formula equal to this one, on a part of this one's region.
    pub fn prove(&self, formula: &Formula, region: &Region) -> Result<Vec<Statement>, Unproved> {
        let goal = Goal {
            formula: &self.formula,
            divisor: self.divisor.as_ref(),
            is_whole: self.is_whole,
            is_defined: !self.is_own,
        };
        formula::prove(formula, &goal, region)
    }
}
