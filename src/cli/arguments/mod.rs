//! The arguments that several commands share.

pub mod board;
pub mod own;
pub mod setup;
pub mod sweep;
