//! The chart of how each derivation splits the count of one board.

use num_rational::BigRational;

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{readable, whole};
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::derivation::{CATALOGUE, Term, Terms};
use crate::publish::page::plot::{self, Plot};
use crate::study::engine::Results;
use crate::study::plan::Plan;

/// The experiment's derivations and the user's own, or all the built-in ones if there are neither.
pub fn plot(board: &Board, plan: &Plan, results: &Results) -> Result<(Plot, String)> {
    let own =
        || plan.claims.iter().zip(&results.claims).filter(|(placed, _)| placed.is_derivation());
    let derivations = if plan.derivations.is_empty() && own().next().is_none() {
        CATALOGUE.iter().collect()
    } else {
        plan.derivations.clone()
    };
    let built_in = derivations
        .into_iter()
        .filter_map(|derivation| Some((derivation.name.to_owned(), derivation.terms(board)?)));
    let own = own().filter_map(|(placed, judgement)| {
        Some((placed.claim.name.clone(), placed.terms_if_about(board, judgement, &plan.sweep)?))
    });
    let divided = |(name, Terms { terms, divisor })| {
        let term = |term: Term| plot::Term {
            label: term.label,
            value: term.value / whole(divisor.clone()),
        };
        (name, terms.into_iter().map(term).collect())
    };
    let sums: Vec<_> = built_in.chain(own).map(divided).collect();
    if sums.is_empty() {
        return Err(Error::new(format!("{board} is outside the range of every derivation here"))
            .help("choose a cube such as `4^3`"));
    }
    let total = whole(count::lines(board));
    let adds_up = |(_, terms): &(String, Vec<plot::Term>)| {
        terms.iter().map(|term| &term.value).sum::<BigRational>() == total
    };
    let wrong = if sums.iter().all(adds_up) {
        ""
    } else {
        " A bar that misses the dashed line is a wrong count."
    };
    let caption = format!(
        "How each derivation splits the {} lines of {board}. Terms run from left to right in the order of the formula; where a sum is halved, so is each term.{wrong}",
        readable(&total)
    );
    Ok((Plot::Terms(plot::Terms { total, sums }), caption))
}

pub fn total(Terms { terms, divisor }: &Terms) -> BigRational {
    terms.iter().map(|term| &term.value).sum::<BigRational>() / whole(divisor.clone())
}
