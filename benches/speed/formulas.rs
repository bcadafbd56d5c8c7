//! Finding formulas.

pub fn rows() {}
