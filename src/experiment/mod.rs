//! From a YAML file to a validated plan, with its cost known before any work.

mod range;
mod sweep;

pub use range::{Parameter, Values};
pub use sweep::{Sweep, lengths_on};
