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
// Much of `maths` serves only the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each imports only from those above it.
mod base;

mod maths;

#[cfg(feature = "cli")]
mod study;

#[cfg(feature = "cli")]
mod publish;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use base::diagnostic::Error;
pub use maths::board::{Board, Rule, Shape, Wrap};
pub use maths::count::{cells, lines, lines_by_delta};
pub use num_bigint::BigUint;
