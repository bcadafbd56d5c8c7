//! Formulas on a page: derivations, claims and found formulas, with their verdicts and proofs.

pub mod comparison;
pub mod derivations;
pub mod formulas;
pub mod proofs;
pub mod sequences;
mod side_by_side;
pub mod verdicts;
