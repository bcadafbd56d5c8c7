//! The search for a counterexample outside the sweep, along the parameters that it varies.

use std::collections::BTreeSet;

use super::judge::{Placed, rank};
use super::spread::{Spread, Steps};
use super::trial::{Trial, board_at, trial};
use super::{Claim, Counterexample, point};
use crate::maths::board::Board;
use crate::maths::formula::{Budget, Parameter, Point};

/// Small, since `check` answers at once.
const SEARCH_STEPS: u64 = 30_000_000;
/// How many values past the sweep are tried one by one. After that the distance doubles.
const NEAR: u64 = 100;
const DOUBLINGS: u32 = 20;

pub struct Search {
    pub tried: u64,
    pub counterexample: Option<Counterexample>,
}

struct Searcher<'a> {
    claim: &'a Claim,
    spread: &'a Spread<'a>,
    /// In order of rank.
    sweep: &'a [Placed<'a>],
    seen: BTreeSet<[u64; 3]>,
    tried: u64,
}

pub fn search(claim: &Claim, spread: &Spread, sweep: &[Placed]) -> Search {
    let mut searcher = Searcher { claim, spread, sweep, seen: BTreeSet::new(), tried: 0 };
    // Each ray has its own budget, so that dear dimensions do not starve cheap sides.
    let rays = rays(spread);
    let share = SEARCH_STEPS / rays.len() as u64;
    let found = rays.into_iter().filter_map(|ray| searcher.first_failure(ray, &Budget::new(share)));
    let least = found.min_by_key(|found| rank(&found.board));
    let counterexample = least.map(|found| searcher.lowered(found));
    Search { tried: searcher.tried, counterexample }
}

/// The values past the sweep, after any that it skipped at the start.
fn outwards(steps: Steps) -> Vec<u64> {
    if !steps.varies() {
        return vec![steps.least];
    }
    let past = |count: u64| steps.most.saturating_add(count.saturating_mul(steps.stride));
    let far = (1..=DOUBLINGS).map(|doubling| NEAR << doubling);
    upwards(steps, steps.most).take(NEAR as usize).chain((0..=NEAR).chain(far).map(past)).collect()
}

fn upwards(steps: Steps, below: u64) -> impl Iterator<Item = u64> {
    (steps.least..below).step_by(steps.stride as usize)
}

/// Runs of boards that lead away from the sweep: by side, by dimension, by both, and by length.
fn rays(spread: &Spread) -> Vec<Vec<Point>> {
    let (sides, dimensions) = (outwards(spread.sides), outwards(spread.dimensions));
    let at = |(side, dimension): (u64, u64)| {
        let (least, most) = spread.lengths.ends(side);
        let lengths =
            [least, least.midpoint(most), most].into_iter().filter(move |_| least <= most);
        lengths.map(move |length| Point::new(Some(side), dimension, length))
    };
    let by_side = |dimension| sides.iter().flat_map(|&side| at((side, dimension))).collect();
    let by_dimension = |side| dimensions.iter().flat_map(|&each| at((side, each))).collect();
    let (side, dimension) = (spread.sides.most, spread.dimensions.most);
    let (least, most) = spread.lengths.ends(side);
    vec![
        by_side(spread.dimensions.least),
        by_side(dimension),
        by_dimension(side),
        sides.iter().copied().zip(dimensions.iter().copied()).flat_map(at).collect(),
        (least..=most).take(1000).map(|length| Point::new(Some(side), dimension, length)).collect(),
    ]
}

impl Searcher<'_> {
    fn is_new(&mut self, board: &Board) -> bool {
        self.sweep.binary_search_by_key(&rank(board), |(_, board)| rank(board)).is_err()
            && self.seen.insert(rank(board))
    }

    fn first_failure(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        budget: &Budget,
    ) -> Option<Counterexample> {
        let region = self.spread.onwards();
        for point in points {
            budget.spend(200).ok()?;
            let board = board_at(point, self.spread.like).filter(|_| region.contains(point));
            let Some(board) = board.filter(|board| self.is_new(board)) else { continue };
            match trial(self.claim, 0, &board, budget).ok()? {
                Trial::NoCount => {}
                Trial::Agrees => self.tried += 1,
                Trial::Differs(found) => {
                    self.tried += 1;
                    return Some(Counterexample { is_beyond_sweep: true, ..*found });
                }
            }
        }
        None
    }

    /// Lowers the dimension, then the side, then the length, as far as the claim still fails.
    fn lowered(&mut self, mut found: Counterexample) -> Counterexample {
        let spread = self.spread;
        for parameter in [Parameter::Dimension, Parameter::Side, Parameter::Length] {
            let (start, [dimension, side, length]) = (point(&found.board), rank(&found.board));
            let lower: Box<dyn Iterator<Item = Point>> = match parameter {
                Parameter::Dimension => Box::new(
                    upwards(spread.dimensions, dimension)
                        .map(|each| start.with(parameter, Some(each))),
                ),
                Parameter::Side => Box::new(upwards(spread.sides, side).map(|side| {
                    Point::new(Some(side), dimension, length.min(spread.lengths.ends(side).1))
                })),
                _ => Box::new(
                    (spread.lengths.ends(side).0..length)
                        .map(|each| start.with(parameter, Some(each))),
                ),
            };
            found = self.first_failure(lower, &Budget::new(SEARCH_STEPS)).unwrap_or(found);
        }
        found
    }
}
