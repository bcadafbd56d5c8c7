//! Finds a formula: from the closed form of the count if it has one, and otherwise by fitting terms.
//!
//! Whatever is found is written as text, read again and judged, like a formula from a user.

mod explicit;
mod finding;
mod fit;
mod linear;
mod sequence;

use num_rational::BigRational;

use super::claim::Claim;
use super::judgement::Verdict;
use super::known::Known;
use super::probe::{Probe, board_at};
use super::quantity::Quantity;
use super::spread::Spread;
use crate::base::diagnostic::{Error, Result, listed};
use crate::maths::board::Board;
use crate::maths::formula::{Budget, Formula, Letters, Parameter, Region};
use sequence::Sequence;

pub use finding::{Finding, Standing};

/// For the terms that are fitted: a second or so.
const TERM_STEPS: u64 = 1_000_000_000;

/// The formula for a quantity on a family of boards. `letters` must name the sides of boxes.
///
/// It is an error if the boards are no family, or if even the least is over a limit.
pub fn formula(quantity: &Quantity, boards: &[Board], letters: &Letters) -> Result<Finding> {
    Search::run(quantity, boards, letters, |search| {
        match Known::best(quantity, &search.spread, search.sweep) {
            Some(known) => search.derived(&known),
            None => search.fitted(None),
        }
    })
}

/// The formula that fits terms that a user gives for these boards, judged against the count.
pub fn formula_for_values(
    values: &[BigRational],
    quantity: &Quantity,
    boards: &[Board],
    letters: &Letters,
) -> Result<Finding> {
    Search::run(quantity, boards, letters, |search| search.fitted(Some(values)))
}

/// The formula that fits some terms, which are for `first`, `first + 1` and so on of a parameter.
/// There is no count to judge it by, so it is at best [`Standing::Fitted`].
pub fn fit(terms: &[BigRational], parameter: Parameter, first: u64, letters: &Letters) -> Finding {
    match fit::fit(terms, parameter, first) {
        Ok(fit) => Finding::fitted(&fit, letters, |_| true),
        Err(why) => Finding::none(why),
    }
}

struct Search<'a> {
    quantity: &'a Quantity,
    boards: &'a [Board],
    sweep: &'a [Probe<'a>],
    spread: Spread<'a>,
    letters: &'a Letters,
}

impl Search<'_> {
    fn run<T>(
        quantity: &Quantity,
        boards: &[Board],
        letters: &Letters,
        work: impl Fn(&Search) -> Result<T>,
    ) -> Result<T> {
        let sweep = &quantity.probes(boards)?;
        let spread =
            Spread::of(sweep, Formula::zero(letters).has_named_sides()).ok_or_else(|| {
                Error::new("these boards are not one family")
                    .help("sweep cubes, or boxes with named sides, under one rule and one wrapping")
            })?;
        if spread.varied().is_empty() {
            return Err(Error::new("a formula needs more than one board").help(
                "give a range, as in `--dimension 1..12`; `toolkit count` counts one board",
            ));
        }
        work(&Search { quantity, boards, sweep, spread, letters })
    }

    fn claim(&self, text: &str) -> Result<Claim> {
        Ok(Claim::read(text, text, self.letters)?.counting(self.quantity.clone()))
    }

    fn derived(&self, known: &Known) -> Result<Finding> {
        let region = self.spread.widest.clone().and(&known.region);
        let formula = Formula::zero(self.letters).restating(&known.formula).simplified(&region);
        let mut finding = Finding::of(&formula, &region, self.quantity.is_whole());
        if let Some(sequence) = self.sequence(&formula, &region) {
            finding = finding.with_sequence(&sequence, self.letters, |text| {
                self.is_borne_out(text, &sequence, &region)
            });
        }
        self.judged(finding, &region)
    }

    /// The formula's terms, if one parameter varies without end and they obey a linear recurrence.
    fn sequence(&self, formula: &Formula, region: &Region) -> Option<Sequence> {
        let [parameter] = region.free().collect::<Vec<_>>()[..] else { return None };
        let first = region.least(parameter);
        let (point, budget) = (self.sweep[0].point(), &Budget::for_one_value());
        let term = |at: u64| {
            let point = self
                .spread
                .placed(point, &[(parameter, at)])
                .filter(|point| region.contains(*point))?;
            formula.evaluate(point, budget).ok()
        };
        term(first + sequence::MAX_ORDER as u64)?;
        Sequence::of_growths(&formula.growths(region, parameter)?, parameter, first, term)
    }

    /// Whether the judge accepts a recurrence or a series, on boards from where it starts.
    fn is_borne_out(&self, text: &str, sequence: &Sequence, region: &Region) -> bool {
        let board = |at| {
            let point = self.spread.placed(self.sweep[0].point(), &[(sequence.parameter, at)])?;
            board_at(point, self.spread.like).filter(|_| region.contains(point))
        };
        let boards: Vec<Board> =
            (sequence.first..sequence.settled() + 2).filter_map(board).collect();
        let judgement = self.claim(text).and_then(|claim| claim.judge(&boards));
        judgement
            .is_ok_and(|judgement| matches!(judgement.verdict, Verdict::Proved | Verdict::Agrees))
    }

    fn fitted(&self, values: Option<&[BigRational]>) -> Result<Finding> {
        let opening = if values.is_some() {
            ""
        } else {
            "The count has no closed form here, so its terms are fitted. "
        };
        let varied = self.spread.varied();
        let parameter = varied[0];
        let first = self.spread.steps[&parameter].least;
        if varied.len() > 1
            || !self
                .sweep
                .iter()
                .map(|probe| probe.point().get(parameter))
                .eq((first..).map(Some).take(self.sweep.len()))
        {
            let varied = listed(varied.iter().map(|each| format!("the {}", each.noun())));
            return Ok(Finding::none(format!(
                "{opening}A fit needs one parameter that rises by 1 at a time, and this sweep varies {varied}."
            )));
        }
        let (terms, first) = match values {
            Some(values) if values.len() > self.sweep.len() => {
                return Err(Error::new(format!(
                    "the number of values is {}, but the number of boards is {}",
                    values.len(),
                    self.sweep.len()
                ))
                .help("give a range with a board for each value"));
            }
            Some(values) => (values.to_vec(), first),
            None => self.counts(first)?,
        };
        let fit = match fit::fit(&terms, parameter, first) {
            Ok(fit) => fit,
            Err(why) => return Ok(Finding::none(format!("{opening}{why}"))),
        };
        let mut finding = Finding::fitted(&fit, self.letters, |text| {
            self.is_borne_out(text, &fit.sequence, &self.spread.widest)
        });
        finding.remark = finding.remark.map(|remark| format!("{opening}{remark}"));
        self.judged(finding, &self.spread.widest.clone().from(parameter, fit.holds_from))
    }

    /// The counts from the first board that has one until a limit, and where they start.
    fn counts(&self, first: u64) -> Result<(Vec<BigRational>, u64)> {
        let budget = &Budget::new(TERM_STEPS);
        let (mut terms, mut start) = (Vec::new(), first);
        for &probe in self.sweep {
            match self.quantity.count(probe, budget) {
                Ok(Some(term)) => terms.push(term),
                Ok(None) if terms.is_empty() => start += 1,
                Err(limit) if terms.is_empty() => return Err(limit),
                Ok(None) | Err(_) => break,
            }
        }
        Ok((terms, start))
    }

    /// The text gains a condition if some boards of the sweep are outside the region.
    fn judged(&self, mut finding: Finding, region: &Region) -> Result<Finding> {
        let Some(text) = &mut finding.formula else { return Ok(finding) };
        if finding.recurrence.as_ref() != Some(text) {
            let is_partial = self.sweep.iter().any(|probe| !region.contains(probe.point()));
            let condition = region.stated_beyond(&self.spread.widest, &Formula::zero(self.letters));
            *text += &if is_partial && !condition.is_empty() {
                format!(" for {condition}")
            } else {
                String::new()
            };
        }
        let judgement = self.claim(text)?.judge(self.boards)?;
        let conditions = self.spread.conditions(region, &Formula::zero(self.letters));
        Ok(Finding { conditions, ..finding }.with_judgement(judgement))
    }
}
