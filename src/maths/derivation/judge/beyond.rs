//! The search for a counterexample outside the sweep, along the parameters that it varies.

use std::collections::BTreeSet;

use crate::maths::derivation::judgement::Counterexample;
use crate::maths::derivation::probe::{Probe, board_at};
use crate::maths::derivation::ranges::{SweepRanges, SweptValues};
use crate::maths::derivation::trial::{Tester, Trial};
use crate::maths::formula::{Budget, Parameter, Point};

/// The search gets little work, because `check` should answer at once.
const SEARCH_STEPS: u64 = 30_000_000;
/// How many values past the sweep are tried one by one. After that the distance doubles.
const NEAR: u64 = 100;
const DOUBLINGS: u32 = 20;

#[derive(Default)]
pub struct Search {
    pub tried: u64,
    pub counterexample: Option<Counterexample>,
}

struct Searcher<'a> {
    tester: Tester<'a>,
    /// The parameter ranges already checked.
    ranges: &'a SweepRanges<'a>,
    /// The parameters that the search raises. The others take whatever values those allow.
    leaders: Vec<Parameter>,
    seen: BTreeSet<Point>,
    tried: u64,
}

/// A counterexample, with the values of the leaders there.
type Found = (Vec<u64>, Counterexample);

pub fn search(tester: Tester, sweep: &[Probe]) -> Search {
    let claim = tester.claim;
    let ranges = SweepRanges::of(sweep, claim.is_about_boxes());
    let may_leave = |ranges: &SweepRanges| !ranges.is_irregular && !claim.stays_in_the_sweep();
    let Some(ranges) = &ranges.filter(may_leave) else { return Search::default() };
    let leaders = [Parameter::Dimension].into_iter().chain(ranges.sides.iter().copied());
    let leaders = leaders.filter(|each| ranges.varied().contains(each)).collect();
    let seen = sweep.iter().map(Probe::point).collect();
    let mut searcher = Searcher { tester, ranges, leaders, seen, tried: 0 };
    // Each ray has its own budget, so that costly dimensions leave work for the cheap sides.
    let rays = searcher.rays();
    let share = SEARCH_STEPS / rays.len() as u64;
    let found = rays.into_iter().filter_map(|ray| searcher.first_failure(ray, &Budget::new(share)));
    let least = found.min_by_key(|(_, found)| found.probe().rank());
    let counterexample = least.map(|found| searcher.lowered(found));
    Search { tried: searcher.tried, counterexample }
}

/// The values past the sweep, after any that it skipped at the start.
fn outwards(steps: SweptValues) -> Vec<u64> {
    let past = |count: u64| steps.most.saturating_add(count.saturating_mul(steps.stride));
    let far = (1..=DOUBLINGS).map(|doubling| NEAR << doubling);
    upwards(steps, steps.most).take(NEAR as usize).chain((0..=NEAR).chain(far).map(past)).collect()
}

fn upwards(steps: SweptValues, below: u64) -> impl Iterator<Item = u64> {
    (steps.least..below).step_by(steps.stride as usize)
}

fn replaced(values: &[u64], place: usize, value: u64) -> Vec<u64> {
    [&values[..place], &[value], &values[place + 1..]].concat()
}

fn ends_and_middle(least: u64, most: u64) -> Vec<u64> {
    vec![least, least.midpoint(most), most]
}

fn from_least(least: u64, most: u64) -> Vec<u64> {
    (least..=most).take(NEAR as usize).chain([most]).collect()
}

impl Searcher<'_> {
    /// Runs of boards that lead away from the sweep: along each leader from the least corner and
    /// from the greatest, along all at once, and through the lengths.
    fn rays(&self) -> Vec<Vec<Point>> {
        let steps: Vec<SweptValues> =
            self.leaders.iter().map(|each| self.ranges.steps[each]).collect();
        let values: Vec<Vec<u64>> = steps.iter().copied().map(outwards).collect();
        let (least, most): (Vec<u64>, Vec<u64>) =
            steps.iter().map(|steps| (steps.least, steps.most)).unzip();
        let mut rays = Vec::new();
        for (place, values) in values.iter().enumerate() {
            for corner in [&least, &most] {
                let points =
                    |&value| self.completed(&replaced(corner, place, value), ends_and_middle);
                rays.push(values.iter().flat_map(points).collect());
            }
        }
        let together = |step| {
            values.iter().map(|values| values.get(step).copied()).collect::<Option<Vec<_>>>()
        };
        let diagonal = (0..values.first().map_or(0, Vec::len)).map_while(together);
        rays.push(diagonal.flat_map(|values| self.completed(&values, ends_and_middle)).collect());
        rays.push(self.completed(&most, from_least));
        rays.dedup();
        rays
    }

    /// Points with these values of the leaders. `choose` picks from the range of each other.
    fn completed(&self, values: &[u64], choose: fn(u64, u64) -> Vec<u64>) -> Vec<Point> {
        let led = self
            .leaders
            .iter()
            .zip(values)
            .fold(Point::default(), |point, (&each, &value)| point.with(each, Some(value)));
        let others = self.ranges.steps.keys().filter(|each| !self.leaders.contains(each));
        others.fold(vec![led], |points, &parameter| {
            let extended = |point: Point| {
                let (least, most) = self.ranges.onwards.ends(parameter, point);
                let mut values = if least <= most { choose(least, most) } else { Vec::new() };
                values.dedup();
                values.into_iter().map(move |value| point.with(parameter, Some(value)))
            };
            points.into_iter().flat_map(extended).collect()
        })
    }

    fn first_failure(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        budget: &Budget,
    ) -> Option<Found> {
        for point in points {
            budget.spend(200).ok()?;
            let Some(board) = board_at(point, self.ranges.like) else { continue };
            let probe = Probe::at(&board, point);
            let is_new = self.ranges.onwards.contains(point) && self.seen.insert(probe.point());
            if !is_new || !self.tester.claim.admits(probe, budget).ok()? {
                continue;
            }
            match self.tester.trial(probe, budget).ok()? {
                Trial::Skipped(_) => {}
                Trial::Agrees => self.tried += 1,
                Trial::Differs(found) => {
                    self.tried += 1;
                    let values = self.leaders.iter().filter_map(|&each| point.get(each)).collect();
                    return Some((values, Counterexample { is_beyond_sweep: true, ..*found }));
                }
            }
        }
        None
    }

    /// Lowers the dimension, then the sides, then the length, as far as the claim still fails.
    fn lowered(&mut self, mut found: Found) -> Counterexample {
        for place in 0..self.leaders.len() {
            let budget = &Budget::new(SEARCH_STEPS);
            let mut lower = upwards(self.ranges.steps[&self.leaders[place]], found.0[place])
                .take_while(|_| budget.spend(1000).is_ok());
            let failure = lower.find_map(|value| {
                self.first_failure(
                    self.completed(&replaced(&found.0, place, value), ends_and_middle),
                    budget,
                )
            });
            found = failure.unwrap_or(found);
        }
        let rank = found.1.probe().rank();
        let shorter =
            self.first_failure(self.completed(&found.0, from_least), &Budget::new(SEARCH_STEPS));
        shorter.filter(|(_, shorter)| shorter.probe().rank() < rank).unwrap_or(found).1
    }
}
