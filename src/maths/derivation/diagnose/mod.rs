//! Says why a claim fails, and where it still holds.

pub mod cause;
pub mod holds;
pub mod shift;
mod wrong_term;
