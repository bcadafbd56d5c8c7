//! Exact counts of the winning lines of n-dimensional tic-tac-toe.
//!
//! Describe a [`Board`], then ask for its [`cells`], its [`lines`] or its [`lines_by_delta`].
//! Experiments, reports, proofs and figures belong to the `toolkit` command.
//!
//! ```
//! use toolkit::{Board, Rule};
//!
//! let qubic = Board::cube(4, 3)?;
//! assert_eq!(toolkit::lines(&qubic), 76u8.into());
//!
//! let combinatorial = qubic.with_rule(Rule::HalesJewett)?;
//! assert_eq!(toolkit::lines(&combinatorial), 61u8.into());
//! # Ok::<(), toolkit::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each group imports only from the groups above it.
mod diagnostic;
mod exact;
mod input;
mod progress;

mod board;

mod count;
mod enumerate;
mod formula;

mod game;

mod metric;

mod derivation;

mod experiment;

mod engine;

mod report;

mod figure;

mod render;

mod output;

#[doc(hidden)]
pub mod cli;

#[cfg(test)]
mod testing;

pub use board::{Board, Rule, Shape, Wrap};
pub use count::{cells, lines, lines_by_delta};
pub use diagnostic::Error;
pub use num_bigint::BigUint;
