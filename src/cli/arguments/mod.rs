//! The arguments that several commands share.

pub mod board;
pub mod setup;
pub mod sweep;
