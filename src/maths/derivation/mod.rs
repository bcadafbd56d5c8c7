//! The catalogue of derivations, users' claims, and the judge of both.
//!
//! - [`CATALOGUE`] and [`Derivation::named`] give the derivations. Each has its
//!   [`formula`](Derivation::formula), its [`range`](Derivation::range), and its
//!   [`terms`](Derivation::terms) on a board.
//! - A [`Claim`] is a user's formula or list of values.
//! - [`Derivation::judge`] and [`Claim::judge`] compare one with the count over a sweep, and give
//!   a [`Judgement`], which serialises as its entry in `data.json`.
//! - [`Derivation::value`] and [`Claim::value`] give the [`Outcome`] on one board.

mod beyond;
mod catalogue;
mod cause;
mod claim;
mod holds;
mod judge;
mod judgement;
mod known;
mod spread;
mod trial;

pub use catalogue::{CATALOGUE, Derivation, Term, Terms};
pub use claim::{Claim, Content, Expectation, Outcome};
pub use judgement::{Counterexample, Judgement, Verdict};

use crate::maths::board::Board;
use crate::maths::formula::Point;

/// A board's parameters, as a formula sees them.
pub fn point(board: &Board) -> Point {
    Point::new(board.side(), board.dimension(), board.length()).with_sides(board.shape().sides())
}

#[cfg(test)]
mod tests;
