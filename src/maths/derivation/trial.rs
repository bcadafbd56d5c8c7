//! One claim against the count on one board.

use num_rational::BigRational;

use super::{Claim, Counterexample};
use crate::base::diagnostic::Result;
use crate::maths::board::{Board, Shape};
use crate::maths::formula::{Budget, Fault, Parameter, Point};
use crate::maths::metric::{Metric, Size, Subject};

pub enum Trial {
    Agrees,
    Differs(Box<Counterexample>),
    /// The metric has no value here, as growth has none in dimension 1.
    NoCount,
}

/// An error is a limit.
pub fn trial(claim: &Claim, place: usize, board: &Board, budget: &Budget) -> Result<Trial> {
    let Some(actual) = count(claim.metric(), board, budget)? else { return Ok(Trial::NoCount) };
    let claimed = match claim.evaluate(place, board, budget) {
        Ok(claimed) if same(&claimed, &actual) => return Ok(Trial::Agrees),
        Ok(claimed) => Ok(claimed),
        Err(Fault::Undefined(why)) => Err(why),
        Err(Fault::Limit(limit)) => return Err(limit.error(board)),
    };
    let board = board.clone();
    Ok(Trial::Differs(Box::new(Counterexample { board, claimed, actual, is_beyond_sweep: false })))
}

pub fn count(metric: &Metric, board: &Board, budget: &Budget) -> Result<Option<BigRational>> {
    let bits = metric.digits(Size::of(board)?)?.saturating_mul(4);
    let axes = if board.side().is_some() { 1 } else { board.dimension() };
    let paid = budget.spend(600 * axes).and_then(|()| budget.spend_on_product(bits / 2, bits / 2));
    paid.map_err(|limit| limit.error(board))?;
    Ok(metric.compute(&Subject::new(board)).and_then(|value| value.number()))
}

/// Equality of fractions in lowest terms. The library's own test divides, and recurses.
pub fn same(left: &BigRational, right: &BigRational) -> bool {
    left.numer() == right.numer() && left.denom() == right.denom()
}

/// The board with these parameters, under the rule and wrapping of `like`. With no side, it keeps
/// the shape.
pub fn board_at(point: Point, like: &Board) -> Option<Board> {
    let shape = match point.get(Parameter::Side) {
        Some(side) => Shape::cube(side, point.get(Parameter::Dimension)?).ok()?,
        None => like.shape().clone(),
    };
    let board = Board::new(shape, point.get(Parameter::Length)?).ok()?;
    board.with_rule(like.rule()).ok()?.with_wrap(like.wrap().clone()).ok()
}
