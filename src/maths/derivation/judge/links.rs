//! A whole claim: its formula, the other sides of its chain of equals, and its start values.
//!
//! Each is judged as a claim of its own, and the whole claim gets the weakest of their verdicts.

use std::collections::HashSet;

use super::judge;
use crate::base::diagnostic::{Error, Result};
use crate::maths::board::Board;
use crate::maths::derivation::claim::{Claim, Content};
use crate::maths::derivation::diagnose::shift;
use crate::maths::derivation::judgement::{Counterexample, Judgement, Verdict};
use crate::maths::derivation::probe::{Probe, board_at};
use crate::maths::derivation::ranges::SweepRanges;
use crate::maths::derivation::trial::Tester;
use crate::maths::formula::{Formula, Kind, Parameter, Region, Start, Statement};

impl Claim {
    /// Compares it with the count on the boards of a sweep.
    ///
    /// It is refused if its values are not one for each board, or if even the least board is
    /// over a limit.
    pub fn judge(&self, boards: &[Board]) -> Result<Judgement> {
        let sweep = self.quantity().probes(boards)?;
        self.check(sweep.len())?;
        let mut whole = judge(self, None, sweep.clone())?;
        let Some(first) = self.formula() else { return Ok(whole) };
        let equals = &self.surroundings.equals;
        for (left, right) in [first].into_iter().chain(equals).zip(equals) {
            if whole.verdict == Verdict::Fails {
                break;
            }
            let side =
                judge(&self.link(right, self.surroundings.condition.clone()), None, sweep.clone())?;
            let link = format!("{} = {}", left.plain(), right.plain());
            whole = joined(whole, side, right, &format!("the link {link} of the chain"), &[]);
        }
        let ranges = SweepRanges::of(&sweep, self.is_about_boxes());
        for start in &self.surroundings.starts {
            whole = match &ranges {
                Some(ranges) if whole.verdict != Verdict::Fails => {
                    self.with_start(whole, start, ranges, &sweep)?
                }
                _ => whole,
            };
        }
        if let (Some(found), Some(ranges)) = (&whole.counterexample, &ranges)
            && let Some(cause) = shift::describe(self, ranges, &sweep)
        {
            let found = found.clone();
            whole = Judgement { cause: Some(cause), holds: None, ..whole }.failed(found);
        }
        if let Kind::Generating(_) = self.surroundings.kind {
            let running = Tester { claim: self, ranges: ranges.as_ref() }.running();
            whole.notes.push(format!("the powers of the series stand for the {}", running.noun()));
        }
        Ok(whole)
    }

    fn check(&self, probes: usize) -> Result<()> {
        match &self.content {
            Content::Values(values) if values.len() != probes => Err(Error::new(format!(
                "the number of values is {}, but the number of boards is {probes}",
                values.len()
            ))
            .help("give one value for each board, in order of side, then dimension, then length")),
            _ if self.mentions(Parameter::Delta) && !self.quantity().has_delta() => {
                Err(Error::new(
                    "the formula uses Δ, but the claim is not about the lines with a given Δ",
                )
                .help("add `--delta 1..dimension`, or in an experiment `delta: 1..dimension`"))
            }
            _ => Ok(()),
        }
    }

    /// A start value is checked on its own boards, whether or not the sweep has them.
    fn with_start(
        &self,
        mut whole: Judgement,
        start: &Start,
        ranges: &SweepRanges,
        sweep: &[Probe],
    ) -> Result<Judgement> {
        let sites = sites_at(&start.at, ranges, sweep);
        let keys: Vec<_> = start.at.iter().map(|&(parameter, _)| (parameter, 0)).collect();
        let released: Vec<_> =
            ranges.with_followers(&keys).into_iter().map(|(parameter, _)| parameter).collect();
        // A condition such as `for n > 2` is about the other terms.
        let condition = self.surroundings.condition.as_ref().map(|it| it.without(&released));
        let judged = judge(&self.link(&start.value, condition), None, probes(&sites))?;
        let what = format!("the start value {}", start.text);
        Ok(match (judged.verdict, sites.len(), &mut whole.proof) {
            (Verdict::Untested, ..) => {
                if let Some(found) = self.just_after(start, ranges, sweep)? {
                    return Ok(
                        Judgement { proof: None, unproved: None, ..whole }.failed_beyond(found)
                    );
                }
                whole
                    .notes
                    .push(format!("{what} is not the count of any board, so it is taken as given"));
                whole
            }
            (Verdict::Agrees, 1, Some(proof)) => {
                let step = Statement::equal(
                    format!("On {}, as {what} says, the count is", sites[0].0),
                    &start.value,
                    &[],
                );
                proof.extend(
                    vec![step],
                    &Region::default(),
                    self.formula().unwrap_or(&start.value),
                );
                whole
            }
            _ => joined(whole, judged, &start.value, &what, &released),
        })
    }

    /// Checks a start value that has no board, such as `a(0)`, through the terms built on it.
    fn just_after(
        &self,
        start: &Start,
        ranges: &SweepRanges,
        sweep: &[Probe],
    ) -> Result<Option<Counterexample>> {
        let (&[(parameter, key)], true) = (&start.at[..], self.is_recurrence()) else {
            return Ok(None);
        };
        let later =
            (1..=self.surroundings.starts.len() as u64).map(|step| key.saturating_add(step));
        let sites: Vec<Site> =
            later.flat_map(|key| sites_at(&[(parameter, key)], ranges, sweep)).collect();
        Ok(judge(self, None, probes(&sites))?.counterexample)
    }
}

/// A board, and perhaps a Δ.
type Site = (Board, Option<u64>);

/// The sweep, with some parameters moved to these values.
fn sites_at(values: &[(Parameter, u64)], ranges: &SweepRanges, sweep: &[Probe]) -> Vec<Site> {
    let moved = |probe: &Probe| {
        let point = ranges.placed(probe.point(), values)?;
        Some((board_at(point, ranges.like)?, point.get(Parameter::Delta)))
    };
    let mut seen = HashSet::new();
    sweep.iter().filter_map(moved).filter(|site| seen.insert(site.clone())).collect()
}

fn probes(sites: &[Site]) -> Vec<Probe<'_>> {
    sites.iter().map(|(board, delta)| Probe { place: 0, board, delta: *delta }).collect()
}

/// The judgement of a claim, given that of one more thing that it says. The conditions of that
/// one's proof are added, but for those on the `released` parameters.
fn joined(
    mut whole: Judgement,
    mut part: Judgement,
    formula: &Formula,
    what: &str,
    released: &[Parameter],
) -> Judgement {
    if let Some(counterexample) = part.counterexample.take() {
        let cause = part.cause.map_or_else(String::new, |cause| format!(": {cause}"));
        let holds = part.holds.filter(|_| released.is_empty());
        let cause = Some(format!("{what} is wrong{cause}"));
        return Judgement { cause, holds, proof: None, unproved: None, ..whole }
            .failed(counterexample);
    }
    match (&mut whole.proof, part.proof) {
        (None, _) => whole,
        (Some(proof), Some(more)) => {
            let opening =
                Statement::equal(format!("For {what}, the count must also equal"), formula, &[]);
            let steps = if more.premise == proof.premise { more.working } else { more.steps };
            proof.extend(
                [vec![opening], steps].concat(),
                &more.region.releasing(released),
                formula,
            );
            whole
        }
        (Some(_), None) => {
            let unproved =
                format!("for {what}, {}", part.unproved.as_deref().unwrap_or("no board was tried"));
            Judgement { verdict: Verdict::Agrees, proof: None, unproved: Some(unproved), ..whole }
        }
    }
}
