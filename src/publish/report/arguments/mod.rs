//! Formulas on a page: derivations, claims and found formulas, with their verdicts and proofs.

pub mod comparison;
pub mod derivations;
pub mod formulas;
pub mod proofs;
pub mod sequences;
pub mod verdicts;
