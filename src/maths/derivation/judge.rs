//! From a claim and a sweep to a verdict: try the boards, then the algebra, then boards beyond.

use super::known::Known;
use super::spread::Spread;
use super::trial::{Trial, trial};
use super::{Claim, Counterexample, Judgement, Verdict, beyond, cause, holds, point};
use crate::base::diagnostic::Result;
use crate::maths::board::Board;
use crate::maths::formula::{Budget, Proof, Region};

/// A second or two: some 200,000 boards, for a closed form.
const SWEEP_STEPS: u64 = 1_000_000_000;

/// A board with its place in the sweep.
pub type Placed<'a> = (usize, &'a Board);

/// Boards go by dimension, then side, then length. A box goes by its longest side.
pub fn rank(board: &Board) -> [u64; 3] {
    let side = board.side().or_else(|| board.shape().sides().max());
    [board.dimension(), side.unwrap_or_default(), board.length()]
}

/// The sweep, tried from its least board until the end or a limit.
struct Trials<'a> {
    /// Each with whether the claim agrees on it.
    tried: Vec<(Placed<'a>, bool)>,
    untried: &'a [Placed<'a>],
    counterexample: Option<Counterexample>,
}

/// `range` is given for a derivation, and holds only unwrapped tic-tac-toe cubes.
pub fn judge(claim: &Claim, range: Option<Region>, boards: &[Board]) -> Result<Judgement> {
    let needs_a_side = claim.needs_a_side();
    let is_in_range = |(_, board): &Placed| match range {
        Some(range) => board.is_plain_cube() && range.contains(point(board)),
        None => board.side().is_some() || !needs_a_side,
    };
    let mut sweep: Vec<Placed> = boards.iter().enumerate().filter(is_in_range).collect();
    sweep.sort_by_cached_key(|(_, board)| rank(board));
    let spread = Spread::of(sweep.iter().map(|(_, board)| *board));
    let Trials { tried, untried, counterexample } = try_in_order(claim, &sweep)?;
    let mut judgement = Judgement {
        name: claim.name.clone(),
        verdict: Verdict::Untested,
        hint: None,
        counterexample: None,
        tried: tried.len() as u64,
        untried: untried.len() as u64,
        tried_beyond: 0,
        cause: None,
        holds: None,
        proof: None,
        unproved: None,
    };
    if let Some(counterexample) = counterexample {
        if untried.is_empty() {
            let boards: Vec<Placed> = tried.iter().map(|(placed, _)| *placed).collect();
            judgement.cause = cause::find(claim, &boards, &counterexample, spread);
        }
        judgement.holds = holds::describe(&tried).map(|holds| match untried {
            [] => holds,
            _ => format!("{holds}, as far as it was tried"),
        });
        return Ok(failed(judgement, counterexample));
    }
    if tried.is_empty() {
        return Ok(judgement);
    }
    let unproved = match prove(claim, range, spread, &sweep, untried) {
        Ok(proof) => {
            return Ok(Judgement { verdict: Verdict::Proved, proof: Some(proof), ..judgement });
        }
        Err(why) => why,
    };
    if let Some(spread) = spread.filter(|_| claim.formula().is_some() && range.is_none()) {
        let search = beyond::search(claim, &spread, &sweep);
        judgement.tried_beyond = search.tried;
        if let Some(counterexample) = search.counterexample {
            let holds = "it holds on every board tried: the counterexample lies beyond the sweep";
            return Ok(failed(
                Judgement { holds: Some(holds.into()), ..judgement },
                counterexample,
            ));
        }
    }
    Ok(Judgement { verdict: Verdict::Agrees, unproved: Some(unproved), ..judgement })
}

fn failed(judgement: Judgement, counterexample: Counterexample) -> Judgement {
    let holds = judgement.holds.iter().map(|holds| format!("in the sweep, {holds}"));
    let hints: Vec<String> = judgement.cause.iter().cloned().chain(holds).collect();
    let hint = (!hints.is_empty()).then(|| hints.join("; "));
    Judgement { verdict: Verdict::Fails, hint, counterexample: Some(counterexample), ..judgement }
}

fn try_in_order<'a>(claim: &Claim, sweep: &'a [Placed<'a>]) -> Result<Trials<'a>> {
    let budget = &Budget::new(SWEEP_STEPS);
    let mut trials = Trials { tried: Vec::new(), untried: &[], counterexample: None };
    for (done, &(place, board)) in sweep.iter().enumerate() {
        match trial(claim, place, board, budget) {
            Ok(Trial::NoCount) => {}
            Ok(Trial::Agrees) => trials.tried.push(((place, board), true)),
            Ok(Trial::Differs(counterexample)) => {
                trials.counterexample.get_or_insert(*counterexample);
                trials.tried.push(((place, board), false));
            }
            Err(limit) if trials.tried.is_empty() => return Err(limit),
            Err(_) => return Ok(Trials { untried: &sweep[done..], ..trials }),
        }
    }
    Ok(trials)
}

/// A proof for the widest region that has one, or why there is none.
fn prove(
    claim: &Claim,
    range: Option<Region>,
    spread: Option<Spread>,
    sweep: &[Placed],
    untried: &[Placed],
) -> Result<Proof, String> {
    let formula = claim.formula().ok_or("a list of values says nothing of other boards")?;
    let spread = spread.ok_or("proofs are for cubes under one rule and one wrapping")?;
    let mut regions = match range {
        Some(range) => vec![range],
        None if spread.varies() => vec![spread.widest(), spread.onwards()],
        None => return Err("the sweep is one board, and varies nothing".into()),
    };
    let no_closed_form = "there is no closed form of the count to compare it with on these boards";
    let lengths = range.map_or(spread.lengths, |range| range.length);
    let known = Known::of(claim.metric(), spread.like, lengths).ok_or(no_closed_form)?;
    regions = regions.into_iter().filter_map(|region| known.clipped(region)).collect();
    regions.dedup();
    let mut why = no_closed_form.to_owned();
    for region in regions {
        let is_inside = |(_, board): &Placed| region.contains(point(board));
        if !sweep.iter().any(is_inside) {
            continue;
        }
        why = match known.prove(formula, region) {
            Ok(proof) if untried.iter().all(is_inside) => return Ok(proof),
            Ok(_) => {
                "some boards of the sweep were neither tried nor covered by the algebra".into()
            }
            Err(unproved) => unproved.to_string(),
        };
    }
    Err(why)
}
