//! Which boards are asked about, and what tells them apart. Files and flags build the same types.

mod boards;
mod options;
mod ranges;
mod sides;
mod variable;

pub use crate::maths::range::{Values, check_grouping, parse_budget};
pub use boards::{Listed, ListedBoard, Sweep};
pub use options::{Options, check_size};
pub use ranges::{Defaults, Ranges};
pub use sides::NamedSide;
pub use variable::{Case, Entry, Setting, Variable};
