//! The chart of how each derivation splits the count of one board.

use super::plot::{self, Plot};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{readable, whole};
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::derivation::{CATALOGUE, Derivation, Terms};
use crate::study::plan::Plan;

/// The experiment's derivations, or all of them if it names none.
pub fn plot(board: &Board, plan: &Plan) -> Result<(Plot, String)> {
    let derivations = if plan.derivations.is_empty() {
        CATALOGUE.iter().collect()
    } else {
        plan.derivations.clone()
    };
    let sum = |derivation: &Derivation| {
        let Terms { terms, divisor } = derivation.terms(board)?;
        let divided = terms.into_iter().map(|term| plot::Term {
            label: term.label,
            value: term.value / whole(divisor.clone()),
        });
        Some((derivation.name.to_owned(), divided.collect()))
    };
    let sums: Vec<_> = derivations.into_iter().filter_map(sum).collect();
    if sums.is_empty() {
        return Err(Error::new(format!("{board} is outside the range of every derivation here"))
            .help("choose a cube such as `4^3`"));
    }
    let total = whole(count::lines(board));
    let caption = format!(
        "How each derivation splits the {} lines of {board}. Terms run from left to right in the order of the formula; where a sum is halved, so is each term.",
        readable(&total)
    );
    Ok((Plot::Terms(plot::Terms { total, sums }), caption))
}
