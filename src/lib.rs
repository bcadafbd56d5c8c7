//! Exact counts of the winning lines of n-dimensional tic-tac-toe.
//!
//! Describe a [`Board`], then ask for its [`cells`], its [`lines`] or its [`lines_by_delta`].
//! Those take whatever time and memory the board needs; [`try_lines`] and its kin refuse a board
//! that is too large. There are also the ratios, [`lines_through`] a cell, and [`visit_lines`].
//!
//! Experiments, reports, proofs and figures belong to the `toolkit` command. To build the library
//! without it, turn off the default features.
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
// Much of `maths` serves only the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each imports only from those above it.
mod base;

mod maths;

mod library;

#[cfg(feature = "cli")]
mod study;

#[cfg(feature = "cli")]
mod publish;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use base::diagnostic::Error;
pub use library::{
    growth, lines_per_cell, lines_per_cell_growth, lines_through, try_cells, try_lines,
    try_lines_by_delta, visit_lines,
};
pub use maths::board::{Board, Rule, Shape, Wrap};
pub use maths::count::{cells, lines, lines_by_delta};
pub use num_bigint::BigUint;
pub use num_rational::BigRational;
