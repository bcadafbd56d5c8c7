//! The catalogue of derivations, users' claims, the judge of both, and the finder of formulas.
//!
//! - [`CATALOGUE`] and [`Derivation::named`] give the derivations. Each has its
//!   [`formula`](Derivation::formula), its [`range`](Derivation::range), and its
//!   [`terms`](Derivation::terms) on a board.
//! - A [`Claim`] is a user's formula or list of values, about a [`Quantity`].
//! - [`Derivation::judge`] and [`Claim::judge`] compare one with the count over a sweep, and give
//!   a [`Judgement`], which serialises as its entry in `data.json`.
//! - [`Derivation::value`] and [`Claim::value`] give the [`Outcome`] on one board.
//! - [`find`] gives the formula for a family of boards, or for some terms.

mod catalogue;
mod claim;
mod count_formula;
mod diagnose;
pub mod find;
mod judge;
mod judgement;
mod own;
mod probe;
mod quantity;
mod ranges;
mod terms;
mod trial;

pub use catalogue::{CATALOGUE, Derivation};
pub use claim::{Claim, Content, Expectation, Outcome};
pub use judgement::{Judgement, Proof, Verdict};
pub use own::OwnQuantity;
pub use probe::point;
pub use quantity::Quantity;
pub use terms::{Term, Terms};

#[cfg(test)]
mod tests;
