//! Positions and games.

pub fn rows() {}
