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
use super::count_formula::CountFormula;
use super::judgement::{Judgement, Verdict};
use super::probe::{Probe, board_at};
use super::quantity::Quantity;
use super::ranges::SweepRanges;
use super::trial::same;
use crate::base::diagnostic::counted;
use crate::base::diagnostic::{Error, Result, listed};
use crate::base::exact::readable;
use crate::maths::board::Board;
use crate::maths::formula::{Budget, Formula, Letters, Parameter, Region};
use sequence::Sequence;

pub use finding::{Case, Finding, Standing};

/// The work allowed for counting the terms to fit: a second or so.
const TERM_STEPS: u64 = 1_000_000_000;

/// Enough for a recurrence of the highest order that is looked for.
const MOST_TERMS: usize = 60;

/// The formula for a quantity on a family of boards. `letters` must name the sides of boxes.
///
/// It is an error if the boards are no family, or if even the least is over a limit.
pub fn formula(quantity: &Quantity, boards: &[Board], letters: &Letters) -> Result<Finding> {
    Search::run(quantity, boards, letters, |search| {
        match CountFormula::best(quantity, &search.ranges, search.sweep) {
            // The algebra may have left a user's own formula as it was, where a fit can do better.
            Some(known) => match search.derived(&known) {
                Ok(finding) if finding.verdict == Standing::Proved => Ok(finding),
                _ if quantity.own().is_some() => search.fitted(None),
                finding => finding,
            },
            None => search.fitted(None),
        }
    })
}

/// The formula that comes from the quantity's closed form, if it has one. Nothing is fitted.
pub fn derived(quantity: &Quantity, boards: &[Board], letters: &Letters) -> Option<Finding> {
    let derive = |search: &Search| {
        let known = CountFormula::best(quantity, &search.ranges, search.sweep);
        known.map(|known| search.derived(&known)).transpose()
    };
    Search::run(quantity, boards, letters, derive).ok()?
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
    ranges: SweepRanges<'a>,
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
        let ranges =
            SweepRanges::of(sweep, Formula::zero(letters).has_named_sides()).ok_or_else(|| {
                Error::new("these boards are not one family")
                    .help("sweep cubes, or boxes with named sides, under one rule and one wrapping")
            })?;
        if ranges.varied().is_empty() {
            return Err(Error::new("a formula needs more than one board").help(
                "give a range, as in `--dimension 1..12`; `toolkit count` counts one board",
            ));
        }
        work(&Search { quantity, boards, sweep, ranges, letters })
    }

    fn claim(&self, text: &str) -> Result<Claim> {
        Ok(Claim::read(text, text, self.letters)?.counting(self.quantity.clone()))
    }

    fn derived(&self, known: &CountFormula) -> Result<Finding> {
        let region = self.ranges.widest.clone().and(&known.region);
        let formula = Formula::zero(self.letters).restating(&known.formula);
        let count = known.divisor.as_ref().filter(|_| self.quantity.own().is_some());
        let quotient = count.and_then(|count| formula.over_power_of(count, &region));
        let formula = quotient.unwrap_or_else(|| formula.simplified(&region));
        let mut finding = Finding::of(&formula, &region, self.quantity.is_whole());
        if let Some(sequence) = self.sequence(&formula, &region) {
            // The recurrence is a guess from how each piece grows, so it needs a proof of its own.
            let onwards = region.clone().from(sequence.parameter, sequence.settled());
            finding = finding.with_sequence(&sequence, self.letters, |text| {
                let proof = self.at_start(text, &sequence, &region).and_then(|it| it.proof);
                proof.is_some_and(|proof| onwards.is_within(&proof.region))
            });
        }
        self.judged(finding, &region)
    }

    /// The formula's terms, if one parameter varies without end and they obey a linear recurrence.
    fn sequence(&self, formula: &Formula, region: &Region) -> Option<Sequence> {
        let [parameter] = region.free().collect::<Vec<_>>()[..] else { return None };
        region.is_endless(parameter).then_some(())?;
        let first = region.least(parameter);
        let (point, budget) = (self.sweep[0].point(), &Budget::for_one_value());
        let term = |at: u64| {
            let point = self
                .ranges
                .placed(point, &[(parameter, at)])
                .filter(|point| region.contains(*point))?;
            formula.evaluate(point, budget).ok()
        };

        Sequence::of_growths(&formula.growths(region, parameter)?, parameter, first, term)
    }

    /// The judgement of a recurrence or a series, on boards from where it starts.
    fn at_start(&self, text: &str, sequence: &Sequence, region: &Region) -> Option<Judgement> {
        let board = |at| {
            let point = self.ranges.placed(self.sweep[0].point(), &[(sequence.parameter, at)])?;
            board_at(point, self.ranges.like).filter(|_| region.contains(point))
        };
        let boards: Vec<Board> =
            (sequence.first..sequence.settled() + 2).filter_map(board).collect();
        self.claim(text).and_then(|claim| claim.judge(&boards)).ok()
    }

    fn fitted(&self, values: Option<&[BigRational]>) -> Result<Finding> {
        let opening = if values.is_some() {
            ""
        } else {
            "The count has no closed form here, so its terms are fitted. "
        };
        let varied = self.ranges.varied();
        let parameter = varied[0];
        let first = self.ranges.steps[&parameter].least;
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
            None => self.counts(parameter, first)?,
        };
        let fit = match fit::fit(&terms, parameter, first) {
            Ok(fit) => fit,
            Err(_) if values.is_none() => {
                return Ok(Finding::none(format!(
                    "{opening}No polynomial, and no linear recurrence with constant coefficients, fits the {} \
                     that could be worked out exactly.",
                    counted(terms.len(), "term")
                )));
            }
            Err(why) => return Ok(Finding::none(why)),
        };
        let mut finding = Finding::fitted(&fit, self.letters, |text| {
            self.at_start(text, &fit.sequence, &self.ranges.widest)
                .is_some_and(|it| matches!(it.verdict, Verdict::Proved | Verdict::Agrees))
        });
        let wrong = values.and_then(|values| self.first_wrong_term(values)).unwrap_or_default();
        finding.remark = finding.remark.map(|remark| format!("{opening}{remark}{wrong}"));
        let mut finding =
            self.judged(finding, &self.ranges.onwards.clone().from(parameter, fit.holds_from))?;
        // A series has no last term.
        let proof = finding.judgement.as_ref().and_then(|judgement| judgement.proof.as_ref());
        if !proof.map_or(&self.ranges.onwards, |proof| &proof.region).is_endless(parameter) {
            (finding.generating_function, finding.generating_function_latex) = (None, None);
            (finding.recurrence, finding.recurrence_latex) = (None, None);
        }
        Ok(finding)
    }

    /// A fit may start late, and so pass over a term that is wrong.
    fn first_wrong_term(&self, values: &[BigRational]) -> Option<String> {
        let budget = &Budget::new(TERM_STEPS);
        values.iter().zip(self.sweep).find_map(|(value, &probe)| {
            let count = self.quantity.count(probe, budget).ok()??;
            let (value, board, is_right) = (readable(value), probe.board, same(value, &count));
            (!is_right).then(|| {
                format!(
                    " The term {value} is not the count on {board}, which is {}.",
                    readable(&count)
                )
            })
        })
    }

    /// The counts from the first board that has one, and where they start. They go on past the
    /// sweep until they fit, or until a limit.
    fn counts(&self, parameter: Parameter, first: u64) -> Result<(Vec<BigRational>, u64)> {
        let budget = &Budget::new(TERM_STEPS);
        let (mut terms, mut start) = (Vec::new(), first);
        for (place, at) in (first..).take(self.sweep.len().max(MOST_TERMS)).enumerate() {
            let is_beyond = place >= self.sweep.len();
            if is_beyond && place % 4 == 0 && fit::fit(&terms, parameter, start).is_ok() {
                break;
            }
            let point = self.ranges.placed(self.sweep[0].point(), &[(parameter, at)]);
            let board = point.and_then(|point| Some((board_at(point, self.ranges.like)?, point)));
            let Some((board, point)) = board else { break };
            match self.quantity.count(Probe::at(&board, point), budget) {
                Ok(Some(term)) => terms.push(term),
                Ok(None) if terms.is_empty() => start += 1,
                Err(limit) if terms.is_empty() && !is_beyond => return Err(limit),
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
            let condition = region.stated_beyond(&self.ranges.widest, &Formula::zero(self.letters));
            *text += &if is_partial && !condition.is_empty() {
                format!(" for {condition}")
            } else {
                String::new()
            };
        }
        let judgement = self.claim(text)?.judge(self.boards)?;
        let conditions = self.ranges.conditions(region, &Formula::zero(self.letters));
        Ok(Finding { conditions, quantity: self.quantity.to_string().replace('_', " "), ..finding }
            .with_judgement(judgement))
    }
}
