//! The boards that a claim's condition speaks of but its proof does not cover.
//!
//! A counterexample there makes the claim fail. Otherwise each gap must be proved as a further
//! case, or be small enough to try in full, or the claim only agrees.

use std::collections::BTreeSet;

use super::proof::Prover;
use super::stated_boards::{ClaimedBoards, Piece, outside};
use crate::maths::board::Board;
use crate::maths::derivation::count_formula::CountFormula;
use crate::maths::derivation::judgement::{Counterexample, Proof};
use crate::maths::derivation::probe::{Probe, board_at};
use crate::maths::derivation::trial::{Skip, Tester, Trial};
use crate::maths::formula::{
    Budget, Fault, Formula, NO_VARIABLES, Parameter, Phrase, Point, Region, Statement,
};

/// The work for searching all the gaps. It is small, because `check` should answer at once.
const SEARCH_STEPS: u64 = 30_000_000;
const MOST_POINTS: usize = 5_000;
/// The most gaps and further cases that one proof may have.
const MOST_CASES: usize = 32;

/// What the search of one gap found.
enum Search {
    Fails(Box<Counterexample>),
    /// The gap has this many boards, and the claim agrees on all of them.
    Complete(u64),
    /// It has more than the search reached, and the claim agrees on this many.
    Open(u64),
}

/// The proof of the whole claim, or why there is none, given the same for part of it. The outer
/// error is a counterexample.
pub fn close(
    tester: Tester,
    claimed: &ClaimedBoards,
    proof: Result<Proof, String>,
) -> Result<Result<Proof, String>, Box<Counterexample>> {
    let tester = Tester { ranges: Some(&claimed.ranges), ..tester };
    let gaps = match &proof {
        Ok(proof) => outside(&claimed.pieces, &proof.region),
        Err(_) => claimed.pieces.clone(),
    };
    let (mut failures, mut complete, mut open) = (Vec::new(), Vec::new(), Vec::new());
    let share = SEARCH_STEPS / gaps.len().max(1) as u64;
    for gap in gaps {
        match search(tester, claimed, &gap, &Budget::new(share)) {
            Search::Fails(found) => failures.push(found),
            Search::Complete(0) => {}
            Search::Complete(_) => complete.push(gap.region),
            Search::Open(_) => open.push(gap),
        }
    }
    // A side or a length of 1 comes first, since allowing it is the commonest slip.
    let has_one =
        |board: &Board| board.length() == 1 || board.shape().sides().any(|side| side == 1);
    if let Some(least) =
        failures.into_iter().min_by_key(|it| (!has_one(&it.board), it.probe().rank()))
    {
        return Err(least);
    }
    let Some(formula) = tester.claim.formula() else { return Ok(proof) };
    Ok(proof.and_then(|proof| completed(proof, tester, claimed, formula, &complete, open)))
}

/// For a condition that no board of the sweep meets: how many boards beyond it agree, and any proof.
pub fn wholly_beyond(
    tester: Tester,
    claimed: &ClaimedBoards,
) -> Result<(u64, Option<Proof>), Box<Counterexample>> {
    let (tester, mut tried) = (Tester { ranges: Some(&claimed.ranges), ..tester }, 0);
    for piece in &claimed.pieces {
        match search(
            tester,
            claimed,
            piece,
            &Budget::new(SEARCH_STEPS / claimed.pieces.len() as u64),
        ) {
            Search::Fails(found) => return Err(found),
            Search::Complete(agreeing) | Search::Open(agreeing) => tried += agreeing,
        }
    }
    Ok((tried, tester.claim.formula().and_then(|formula| one_proof(tester, claimed, formula))))
}

/// A proof of the whole claim with no cases.
fn one_proof(tester: Tester, claimed: &ClaimedBoards, formula: &Formula) -> Option<Proof> {
    let ([Piece { region, .. }], ranges) = (&claimed.pieces[..], &claimed.ranges) else {
        return None;
    };
    CountFormula::all(tester.claim.quantity(), ranges)
        .filter(|known| region.is_within(&known.region))
        .find_map(|known| Prover { tester, formula, ranges, known }.on_part_of(region))
        .filter(|whole| region.is_within(&whole.region))
}

/// Adds to the proof the gaps that were tried in full, and a case for each of the others.
fn completed(
    mut proof: Proof,
    tester: Tester,
    claimed: &ClaimedBoards,
    formula: &Formula,
    complete: &[Region],
    mut open: Vec<Piece>,
) -> Result<Proof, String> {
    let ranges = &claimed.ranges;
    let described =
        |region: &Region| Phrase::listed(region.stated(formula).iter().map(Statement::phrase));
    // As with no condition, a proof may restrict the parameters that the condition leaves alone.
    let moves = Vec::from_iter(claimed.widened.iter().map(|&each| (each, 0)));
    let moved = Vec::from_iter(ranges.with_followers(&moves).into_iter().map(|(each, _)| each));
    let others = proof.region.clone().releasing(&moved);
    open.iter_mut().for_each(|gap| gap.region = gap.region.clone().and(&others));
    open.retain(|gap| !gap.region.is_empty());

    if open.is_empty() && complete.is_empty() {
        return Ok(proof);
    }
    // One proof of the whole claim reads better than a proof in cases.
    if let Some(whole) = one_proof(tester, claimed, formula) {
        return Ok(whole);
    }
    let mut steps = Vec::new();
    for known in CountFormula::all(tester.claim.quantity(), ranges) {
        let prover = Prover { tester, formula, ranges, known };
        let mut tried = 0;
        while tried < open.len() && open.len() + proof.further_cases.len() <= MOST_CASES {
            let Some(case) = prover.on_part_of(&open[tried].region) else {
                tried += 1;
                continue;
            };
            let opening = Phrase::from("The condition also reaches the boards where ")
                + described(&case.region)
                + ". There too the count must agree with";
            steps.push(Statement::equal(opening, formula, &[]));
            steps.extend(if case.premise == proof.premise { case.working } else { case.steps });
            // What is left of this gap lies outside the closed form, so it is passed over next.
            open = outside(&open, &case.region);
            proof.further_cases.push(described(&case.region));
        }
    }
    if let Some(gap) = open.first() {
        return Err(format!(
            "the algebra covers only the boards where {}, and its condition also reaches boards where {}",
            described(&proof.region),
            described(&gap.region)
        ));
    }
    for region in complete {
        let sentence = Phrase::from("The condition also reaches the boards where ")
            + described(region)
            + ". They are few enough to try them all, and the count agrees with";
        steps.push(Statement::equal(sentence, formula, &[]));
        proof.further_cases.push(described(region));
    }
    proof.extend(steps, &Region::default(), formula);
    Ok(proof)
}

/// Tries a gap's boards in ever larger boxes from its least corner.
fn search(tester: Tester, claimed: &ClaimedBoards, gap: &Piece, budget: &Budget) -> Search {
    let (claim, ranges) = (tester.claim, &claimed.ranges);
    // In both cases the judge cannot tell which boards outside the sweep are meant.
    if claim.stays_in_the_sweep()
        || ranges.is_irregular && !claimed.widened.contains(&Parameter::Length)
    {
        return Search::Open(0);
    }
    let (mut seen, mut agreeing, mut has_skipped) = (BTreeSet::new(), 0, false);
    for width in (1..=MOST_POINTS.ilog2()).map(|doublings| 1 << doublings) {
        let (points, is_all) = corner(&gap.region, claimed, width);
        let is_full = points.len() == MOST_POINTS;
        let new = points.into_iter().filter(|&it| gap.region.contains(it) && seen.insert(it));
        let mut boards = Vec::new();
        for point in new {
            let board = board_at(point, ranges.like);
            has_skipped |= board.is_none();
            boards.extend(board.map(|board| (board, point)));
        }
        let mut probes = Vec::from_iter(boards.iter().map(|(board, at)| Probe::at(board, *at)));
        probes.sort_by_cached_key(Probe::rank);
        for probe in probes {
            match gap.condition.evaluate_with(probe.point(), NO_VARIABLES, budget) {
                Ok(true) => {}
                Err(Fault::Limit(_)) => return Search::Open(agreeing),
                Ok(false) | Err(Fault::Undefined(_)) => continue,
            }
            match tester.trial(probe, budget) {
                Ok(Trial::Agrees) => agreeing += 1,
                Ok(Trial::Differs(found)) => return Search::Fails(found),
                Ok(Trial::Skipped(skip)) => has_skipped |= skip == Skip::NoEarlierTerm,
                Err(_) => return Search::Open(agreeing),
            }
        }
        if is_full || is_all && has_skipped {
            break;
        } else if is_all {
            return Search::Complete(agreeing);
        }
    }
    Search::Open(agreeing)
}

/// The points at which each parameter has one of its first `width` values, and whether that is
/// all of the region.
fn corner(region: &Region, claimed: &ClaimedBoards, width: usize) -> (Vec<Point>, bool) {
    let (mut points, mut is_all) = (vec![Point::default()], true);
    for (&parameter, swept) in &claimed.ranges.steps {
        let stride = if claimed.widened.contains(&parameter) { 1 } else { swept.stride };
        let extended = |point: Point| {
            let (least, most) = region.ends(parameter, point);
            let first =
                least.saturating_add((swept.least % stride + stride - least % stride) % stride);
            let values = (first..=most).step_by(stride as usize);
            is_all &= values.clone().nth(width).is_none();
            values.take(width).map(move |value| point.with(parameter, Some(value)))
        };
        points = points.into_iter().flat_map(extended).take(MOST_POINTS).collect();
        is_all &= points.len() < MOST_POINTS;
    }
    (points, is_all)
}
