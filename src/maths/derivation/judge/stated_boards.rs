//! The boards that a claim's own condition speaks of, which may reach far outside the sweep.
//!
//! A parameter that the condition names takes every value that the condition allows. A side or a
//! length starts at 2, unless the condition states 1, or has an `or` that leaves that side free.
//! Every other parameter keeps to the sweep's pattern.

use crate::maths::board::CellChoice;
use crate::maths::derivation::claim::Claim;
use crate::maths::derivation::probe::Probe;
use crate::maths::derivation::quantity::Part;
use crate::maths::derivation::ranges::{SweepRanges, excesses};
use crate::maths::formula::{Condition, Parameter, Region, Residue, Start};
use crate::maths::metric::{GROWTH, LINES_PER_CELL_GROWTH};

pub struct ClaimedBoards<'a> {
    pub pieces: Vec<Piece>,
    /// The parameters that the condition sets free from the sweep.
    pub widened: Vec<Parameter>,
    /// The sweep's ranges, lowered so that a recurrence finds its earlier terms on these boards.
    pub ranges: SweepRanges<'a>,
}

/// The boards of a region that meet a condition. The region alone may be wider, since it cannot
/// express a comparison such as `k ≤ 2a`.
#[derive(Clone)]
pub struct Piece {
    pub region: Region,
    pub condition: Condition,
}

impl<'a> ClaimedBoards<'a> {
    /// `None` if the claim has no condition.
    pub fn of(claim: &Claim, ranges: &SweepRanges<'a>, sweep: &[Probe]) -> Option<Self> {
        let condition = claim.surroundings.condition.as_ref()?;
        let split = condition.branches();
        let branches = split.as_deref().unwrap_or(std::slice::from_ref(condition));
        let is_written = |each| !claim.surroundings.implied.contains(&each);
        // A formula for `--side 3` has that side built in, and `k ≤ a` does not take it out.
        let is_general = |each| {
            let mentions = claim.formula().is_some_and(|formula| formula.mentions(each));
            mentions || branches.iter().any(|branch| branch.restricts_alone(each))
        };
        let varied = ranges.varied();
        let is_widened = |&each: &Parameter| {
            let may_leave = each != Parameter::Delta && is_written(each) && is_general(each);
            condition.mentions(each) && (varied.contains(&each) || may_leave)
        };
        let widened: Vec<Parameter> = ranges.steps.keys().copied().filter(is_widened).collect();
        let frees_length = widened.contains(&Parameter::Length) && is_written(Parameter::Length);

        let mut kept =
            ranges.onwards.clone().releasing(&[&widened, &[Parameter::Length][..]].concat());
        if !frees_length {
            kept = kept.and(&swept_lengths(ranges, sweep, &widened));
        }
        let kept = kept.and(&with_a_value(claim, ranges, &widened));
        let mut lowered = ranges.clone();
        let mut pieces = Vec::new();
        for branch in branches {
            let reaches_one = |each| {
                let is_left_free = split.is_none() || !branch.mentions(each);
                branch.starts_from_one(each) || is_left_free && ranges.sides.contains(&each)
            };
            let mut region = kept.clone();
            for (&each, values) in lowered.steps.iter_mut().filter(|(it, _)| widened.contains(it)) {
                let is_size = each == Parameter::Length || ranges.sides.contains(&each);
                let least = if is_size && !reaches_one(each) { 2 } else { 1 };
                region = region.from(each, least.min(ranges.steps[&each].least));
                values.least = values.least.min(least);
            }
            // A length that follows the side goes down to 1 only with the side.
            if !frees_length && !ranges.sides.iter().any(|&side| region.least(side) == 1) {
                region =
                    region.from(Parameter::Length, lowered.steps[&Parameter::Length].least.min(2));
            }
            pieces.push(Piece { region: region.narrowed(branch), condition: branch.clone() });
        }
        // Start values are judged apart.
        for start in &claim.surroundings.starts {
            let fixed = |region: Region, &(each, key): &_| region.fixed(each, key);
            pieces = outside(&pieces, &start.at.iter().fold(Region::default(), fixed));
        }
        Some(Self { pieces, widened, ranges: lowered })
    }
}

/// The parts of these pieces that lie outside a region.
pub fn outside(pieces: &[Piece], covered: &Region) -> Vec<Piece> {
    let parts = |Piece { region, condition }: &Piece| {
        let left = region.minus(covered).into_iter().filter(|part| !condition.is_false_on(part));
        Vec::from_iter(left.map(|region| Piece { region, condition: condition.clone() }))
    };
    pieces.iter().flat_map(parts).collect()
}

/// The lengths that the sweep would give to any side: `side`, `2..side`, `4` or `2..4`.
fn swept_lengths(ranges: &SweepRanges, sweep: &[Probe], widened: &[Parameter]) -> Region {
    let (length, values) = (Parameter::Length, ranges.steps[&Parameter::Length]);
    let least = if widened.contains(&length) { 1 } else { values.least };
    let mut following = Region::default();
    for &side in &ranges.sides {
        let Some((shortest, longest)) = excesses(sweep, length, side) else { continue };
        let sides = ranges.steps[&side];
        if ranges.follows(length, side) || shortest == longest && values.varies() {
            return Region::over([length]).tied(length, side, longest);
        }
        let keeps_pace = values.most == sides.most.saturating_add_signed(longest);
        if values.varies() && keeps_pace && (sides.varies() || longest.abs() <= 1) {
            following = following.within(length, side, longest);
        }
    }
    let bounded =
        if following.has(length) { following } else { following.up_to(length, values.most) };
    bounded.from(length, least)
}

/// The boards of the sweep's family on which the count, and any earlier term, can exist.
fn with_a_value(claim: &Claim, ranges: &SweepRanges, widened: &[Parameter]) -> Region {
    let mut boards = ranges.family().boards();
    if [&GROWTH, &LINES_PER_CELL_GROWTH].contains(&claim.metric()) {
        boards = boards.from(Parameter::Dimension, 2);
        boards =
            ranges.sides.iter().fold(boards, |all, &side| all.within(Parameter::Length, side, 0));
    }
    if matches!(claim.quantity().part, Some(Part::Cell(CellChoice::Centre))) {
        let odd = Residue { modulus: 2, remainder: 1 };
        boards = ranges.sides.iter().fold(boards, |all, &side| all.with_residue(side, odd));
    }
    if ranges.varied().contains(&Parameter::Delta) {
        boards = boards.within(Parameter::Delta, Parameter::Dimension, 0);
    }
    // Terms built on a start with no board, such as `L(0)`, are tried apart, but only on the sweep.
    let reaches_further = |start: &Start| {
        start.at.iter().any(|&(key, at)| at == 0 && widened.iter().any(|&other| other != key))
    };
    if claim.surroundings.starts.iter().any(reaches_further) {
        return boards;
    }
    let earlier = claim.formula().and_then(|it| it.earlier_terms()).unwrap_or_default();
    earlier.iter().fold(boards.clone(), |region, moves| {
        region.and(&boards.clone().before(&ranges.with_followers(moves)))
    })
}
