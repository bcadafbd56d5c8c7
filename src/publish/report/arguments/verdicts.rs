//! What a user must hear of the verdicts on their claims, each at its place.

use crate::base::diagnostic::Error;
use crate::maths::derivation::{Expectation, Judgement, Verdict};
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

/// A warning for each that is only not refuted. With `math`, the page itself would not say so.
pub fn unproved(plan: &Plan, results: &Results) -> Vec<String> {
    let doubt = |(placed, judgement): (&PlacedClaim, &Judgement)| {
        let (verdict, place) = (judgement.verdict, placed.origin.blame(Error::new("")).place());
        let place = place.unwrap_or_else(|| judgement.name.clone());
        (verdict == Verdict::Agrees)
            .then(|| format!("{place}: this claim is not proved. {}", judgement.summary()))
    };
    plan.claims.iter().zip(&results.claims).filter_map(doubt).collect()
}
