//! What a user must hear of the verdicts on their claims, each at its place.

use crate::base::diagnostic::Error;
use crate::maths::derivation::{Expectation, Judgement};
use crate::study::engine::Results;
use crate::study::plan::{PlacedClaim, Plan};

/// Those whose verdict is not the one expected.
pub fn false_claims(plan: &Plan, results: &Results) -> Vec<Error> {
    let surprise = |(placed, judgement): (&PlacedClaim, &Judgement)| {
        let expectation = placed.claim.expectation;
        let finding = match expectation {
            _ if expectation.is_met_by(judgement.verdict) => return None,
            Expectation::Holds => "this claim fails",
            Expectation::Fails => "this claim was expected to fail, and does not",
        };
        let error = Error::new(format!("{finding}. {}", judgement.summary()));
        Some(placed.origin.blame(judgement.hint.iter().fold(error, Error::help)))
    };
    plan.claims.iter().zip(&results.claims).filter_map(surprise).collect()
}
