//! From a claim and a sweep to a verdict: try the boards, then the algebra, then any boards that
//! its condition names outside the proof, then boards beyond the sweep.

mod beyond;
mod gaps;
mod links;
mod proof;
mod stated_boards;

use std::collections::BTreeMap;

use super::claim::Claim;
use super::count_formula::CountFormula;
use super::diagnose::{cause, holds};
use super::judgement::{Counterexample, Judgement, Proof, Verdict, counted};
use super::probe::Probe;
use super::ranges::SweepRanges;
use super::trial::{Skip, Tester, Trial};
use crate::base::diagnostic::Error;
use crate::base::diagnostic::Result;
use crate::maths::formula::{Budget, Region};
use proof::{NO_CLOSED_FORM, Prover};
use stated_boards::ClaimedBoards;

/// The work allowed for a sweep: a second or two, or some 200,000 boards for a closed form.
const SWEEP_STEPS: u64 = 1_000_000_000;

/// The sweep, tried from its least board until the end or a limit.
#[derive(Default)]
struct Trials<'a> {
    /// The probes that were tried, each with whether the claim agrees there.
    tried: Vec<(Probe<'a>, bool)>,
    untried: Vec<Probe<'a>>,
    skipped: BTreeMap<Skip, u64>,
    counterexample: Option<Counterexample>,
}

/// Judges the claim's first formula. A derivation has a `range`, which all its probes are in.
pub fn judge(claim: &Claim, range: Option<&Region>, mut sweep: Vec<Probe>) -> Result<Judgement> {
    let mut trials = Trials::default();
    sweep.retain(|probe| {
        claim.misfit(probe.board).map(|misfit| trials.skip(Skip::Misfit(misfit))).is_none()
    });
    sweep.sort_by_cached_key(Probe::rank);
    let ranges = SweepRanges::of(&sweep, claim.is_about_boxes());
    let tester = Tester { claim, ranges: ranges.as_ref() };
    trials.run(tester, &sweep)?;
    let Trials { tried, untried, skipped, counterexample } = trials;
    let skips: Vec<String> = skipped
        .iter()
        .map(|(skip, &count)| {
            format!("{} {}", counted(count, claim.quantity().unit()), skip.reason())
        })
        .collect();
    let mut judgement = Judgement {
        tried: tried.len() as u64,
        untried: untried.len() as u64,
        skipped: (!skips.is_empty()).then(|| skips.join(", and ")),
        ..Judgement::untested(claim)
    };
    let probes: Vec<Probe> = tried.iter().map(|(probe, _)| *probe).collect();
    if let Some(counterexample) = counterexample {
        if untried.is_empty() {
            judgement.cause = cause::find(tester, &tried, &counterexample);
        }
        // Every later term of a recurrence is built on its start values.
        let is_at_start = claim.start(|each| counterexample.probe().point().get(each)).is_some();
        let holds =
            holds::describe(&tried, claim).filter(|_| !(claim.is_recurrence() && is_at_start));
        judgement.holds = holds.map(|holds| match untried[..] {
            [] => holds,
            _ => format!("{holds}, as far as it was tried"),
        });
        return Ok(judgement.failed(counterexample));
    }
    let claimed = ranges.as_ref().and_then(|it| ClaimedBoards::of(claim, it, &sweep));
    if tried.is_empty() {
        return Ok(match claimed.map(|claimed| gaps::wholly_beyond(tester, &claimed)) {
            None | Some(Ok((0, _))) => judgement,
            Some(Err(counterexample)) => judgement.failed_beyond(*counterexample),
            Some(Ok((tried_beyond, proof))) => Judgement {
                verdict: if proof.is_some() { Verdict::Proved } else { Verdict::Agrees },
                unproved: proof
                    .is_none()
                    .then(|| "no board of the sweep meets its condition".into()),
                tried_beyond,
                proof,
                ..judgement
            },
        });
    }
    let admitted = [&probes[..], &untried].concat();
    let mut proof = prove(tester, range, &admitted, &untried);
    if let Some(claimed) = claimed {
        proof = match gaps::close(tester, &claimed, proof) {
            Ok(proof) => proof,
            Err(counterexample) => return Ok(judgement.failed_beyond(*counterexample)),
        };
    }
    let unproved = match proof {
        Ok(proof) => {
            return Ok(Judgement { verdict: Verdict::Proved, proof: Some(proof), ..judgement });
        }
        Err(why) => why,
    };
    if claim.formula().is_some() && range.is_none() {
        let search = beyond::search(tester, &probes);
        judgement.tried_beyond = search.tried;
        if let Some(counterexample) = search.counterexample {
            return Ok(judgement.failed_beyond(counterexample));
        }
    }
    Ok(Judgement { verdict: Verdict::Agrees, unproved: Some(unproved), ..judgement })
}

impl<'a> Trials<'a> {
    fn skip(&mut self, skip: Skip) {
        *self.skipped.entry(skip).or_default() += 1;
    }

    fn run(&mut self, tester: Tester, sweep: &[Probe<'a>]) -> Result<()> {
        let budget = &Budget::new(SWEEP_STEPS);
        for (done, &probe) in sweep.iter().enumerate() {
            match tester.admitted_trial(probe, budget) {
                Ok(Trial::Skipped(Skip::Approximate)) => {
                    let board = probe.board;
                    return Err(Error::new(format!("a claim cannot hold an approximate value, and has one on {board}"))
                        .help("round a root or a logarithm with `floor`, or give all the digits of your data"));
                }
                Ok(Trial::Skipped(skip)) => self.skip(skip),
                Ok(Trial::Agrees) => self.tried.push((probe, true)),
                Ok(Trial::Differs(counterexample)) => {
                    self.counterexample.get_or_insert(*counterexample);
                    self.tried.push((probe, false));
                }
                Err(limit) if self.tried.is_empty() => return Err(limit),
                Err(_) => {
                    self.untried = sweep[done..].to_vec();
                    break;
                }
            }
        }
        Ok(())
    }
}

/// A proof for the widest region that has one, or why there is none.
fn prove(
    tester: Tester,
    range: Option<&Region>,
    sweep: &[Probe],
    untried: &[Probe],
) -> Result<Proof, String> {
    let claim = tester.claim;
    let formula = claim.formula().ok_or("a list of values says nothing of other boards")?;
    let ranges = tester.ranges.ok_or(
        "proofs are for cubes, or boxes with named sides, under one rule and one wrapping",
    )?;
    let (regions, known) = match range {
        Some(range) => (
            vec![range.clone()],
            CountFormula::all(claim.quantity(), ranges)
                .find(|known| range.is_within(&known.region)),
        ),
        None if ranges.varied().is_empty() => {
            return Err("there is one board to try it on, so nothing varies".into());
        }
        None => {
            let regions =
                [&ranges.widest, &ranges.onwards].map(|region| claim.narrowed(region.clone()));
            (regions.into(), CountFormula::best(claim.quantity(), ranges, sweep))
        }
    };
    Prover { tester, formula, ranges, known: known.ok_or(NO_CLOSED_FORM)? }
        .first(regions, sweep, untried)
}
