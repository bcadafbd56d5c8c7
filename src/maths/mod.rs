//! The mathematics: no files, markup or printing. Each group imports only from those above it.

pub mod board;

pub mod count;
pub mod formula;

pub mod range;

pub mod enumerate;

pub mod any_board;

pub mod audit;
pub mod game;

pub mod frontier;
pub mod positions;

pub mod metric;

pub mod derivation;

#[cfg(test)]
pub mod testing;
