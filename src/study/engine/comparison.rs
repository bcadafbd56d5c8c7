//! Every formula beside the count on every board, with enumeration as the judge where it can be.

use num_rational::BigRational;
use rayon::prelude::*;

use crate::base::exact::whole;
use crate::maths::board::Board;
use crate::maths::derivation::{Judgement, Outcome};
use crate::maths::{count, enumerate, metric};
use crate::study::plan::{MAX_COMPARED_BOARDS, PlacedClaim, Plan};
use crate::study::sweep::Case;

/// A board whose walk would visit more cells than these limits allow is counted by formula.
const MAX_VISITS_PER_BOARD: u64 = 5_000_000;
const MAX_VISITS_IN_ALL: u64 = 500_000_000;

pub struct Comparison {
    /// The number of each board in the sweep, ascending.
    numbers: Vec<u32>,
    /// One for each board of the sweep.
    pub truths: Vec<Truth>,
    pub entrants: Vec<Entrant>,
}

/// The true number of lines on one board.
pub struct Truth {
    pub lines: BigRational,
    pub is_enumerated: bool,
}

/// A derivation, or a claim about the number of lines.
pub struct Entrant {
    pub name: String,
    pub outcomes: Vec<Outcome>,
    pub counterexample: Option<Refutation>,
}

/// A board on which a claim fails, and what it gives there. The claim may not be about that board.
pub struct Refutation {
    pub board: Board,
    pub outcome: Outcome,
}

impl Comparison {
    /// The index of a board in `truths`, and in each entrant's `outcomes`.
    pub fn place(&self, case: &Case) -> usize {
        self.numbers.partition_point(|&number| number < case.number)
    }

    pub fn of(plan: &Plan, cases: &[Case], claims: &[Judgement]) -> Option<Self> {
        if cases.is_empty() || cases.len() as u64 > MAX_COMPARED_BOARDS {
            return None;
        }
        let boards: Vec<&Board> =
            cases.iter().map(|case| case.board.regular()).collect::<Option<_>>()?;
        let derivations = plan.derivations.par_iter().map(|derivation| Entrant {
            name: derivation.name.to_owned(),
            counterexample: None,
            outcomes: boards.iter().map(|board| derivation.value(board)).collect(),
        });
        // A claim that ran the judge out of budget would be as slow here.
        let takes_part = |(placed, judgement): &(&PlacedClaim, &Judgement)| {
            placed.claim.quantity().is(&metric::LINES)
                && placed.claim.is_direct()
                && judgement.untried == 0
                && placed.sweep.is_none()
        };
        let claims = plan
            .claims
            .par_iter()
            .zip(claims)
            .filter(takes_part)
            .map(|(placed, judgement)| Entrant::of_claim(placed, judgement, cases, &boards));
        let entrants: Vec<Entrant> = derivations.chain(claims).collect();

        let visits = MAX_VISITS_PER_BOARD.min(MAX_VISITS_IN_ALL / cases.len() as u64);
        let truth = |board: &&Board| match enumerate::count_within(board, visits) {
            Some(tally) => Truth { lines: whole(tally.total()), is_enumerated: true },
            None => Truth { lines: whole(count::lines(board)), is_enumerated: false },
        };
        (!entrants.is_empty()).then(|| Self {
            numbers: cases.iter().map(|case| case.number).collect(),
            truths: boards.par_iter().map(truth).collect(),
            entrants,
        })
    }
}

impl Entrant {
    fn of_claim(
        placed: &PlacedClaim,
        judgement: &Judgement,
        cases: &[Case],
        boards: &[&Board],
    ) -> Self {
        let mut places = 0..;
        let outcome = |(case, board): (&Case, &&Board)| match placed
            .filter
            .keeps(case)
            .then(|| places.next())
            .flatten()
        {
            Some(place) => placed.claim.value(place, board),
            None => Outcome::OutsideRange,
        };
        Self {
            name: placed.claim.name.clone(),
            counterexample: judgement.counterexample.as_ref().map(|found| Refutation {
                board: found.board.clone(),
                outcome: found.claimed.clone().map_or_else(Outcome::Undefined, Outcome::Value),
            }),
            outcomes: cases.iter().zip(boards).map(outcome).collect(),
        }
    }
}
